"""Rigid bodies (loose rounds, the roller, crates) on pymunk's solver.

A body is handed to the solver for one tick, alone, with whatever else is near as kinematic
stand-ins, and is taken out again. The solver remembers nothing, so snapshots stay exact.
"""

from __future__ import annotations

import math
import threading
from math import floor
from typing import TYPE_CHECKING, Final

import pymunk

from rogue_env.level import tiles
from rogue_env.level.model import Level
from rogue_env.level.terrain import Terrain
from rogue_env.level.units import TICK_RATE

from ..state import CRATE_HALF, ROUND_RADIUS, SETTLED, Crate, RigidBody
from .blocks import Block, platform_block
from .faces import CHUNK, ONE_WAY, chunk_space
from .rays import is_within

if TYPE_CHECKING:
    from ..world import World


# Less than a round's radius a tick: its centre can never get across a face.
_TOP_SPEED: Final = 0.19
_STILL_SPEED: Final = 0.004
_DEAD_SPEED: Final = 0.035  # any slower and it does not rebound, or it would rattle for ever
_BEVEL: Final = 0.05
_GRAZE: Final = 1e-6  # a body that comes this near to a solid may touch it
_TICK: Final = 1 / TICK_RATE  # seconds


class Matter:
    def __init__(
        self, half_size: float, is_box: bool, friction: float, elasticity: float, spin_kept: float
    ) -> None:
        self.half_size, self.is_box = half_size, is_box
        self.friction, self.elasticity = friction, elasticity
        self.spin_kept = spin_kept  # each tick: rolling resistance


LOOSE_ROUND: Final = Matter(ROUND_RADIUS, False, friction=0.9, elasticity=0.35, spin_kept=0.7)
ROLLER: Final = Matter(ROUND_RADIUS, False, friction=0.9, elasticity=0.15, spin_kept=0.975)
CRATE: Final = Matter(CRATE_HALF, True, friction=0.45, elasticity=0.0, spin_kept=0.0)

# x and y, their speeds in tiles a second, and the spin.
_Motion = tuple[float, float, float, float, float]


def tumble(world: World, thing: RigidBody, matter: Matter, crates: list[Crate]) -> None:
    """One tick of a body that is not at rest. `crates` holds at least those that it could meet."""
    blocks = _blocks_around(world, thing, matter, crates)
    vx, vy = thing.vx * TICK_RATE, thing.vy * TICK_RATE
    x, y, spin = thing.x + vx * _TICK, thing.y + vy * _TICK, thing.spin
    if _is_in_mid_air(world.terrain, blocks, x, y, matter):
        # The solver's own sums for a body that touches nothing, to the last bit.
        vx, vy, spin = vx + 0.0, vy + world.tuning.gravity * _TICK, spin + 0.0
    else:
        x, y, vx, vy, spin = world.cache.solver.step(thing, matter, blocks)
    carried = bool(blocks) and is_disturbed(world, thing, matter)
    if world.terrain.is_solid(x, y):  # squeezed against a wall by something that moves
        x, y, vx, vy = thing.x, thing.y, 0.0, 0.0
    speed = math.hypot(vx, vy) / TICK_RATE
    moves = speed > _STILL_SPEED or not is_within(x - thing.x, y - thing.y, _STILL_SPEED)
    scale = min(1.0, _TOP_SPEED / (speed or 1.0)) / TICK_RATE
    thing.x, thing.y, thing.vx, thing.vy = x, y, vx * scale, vy * scale
    thing.angle += spin / TICK_RATE
    thing.spin = spin * matter.spin_kept
    thing.still = 0 if carried or moves else thing.still + 1
    if thing.resting:
        thing.vx = thing.vy = thing.spin = 0.0


def stays_put(world: World, thing: RigidBody, matter: Matter) -> bool:
    """Whether a body is at rest, and nothing has come to move it."""
    return thing.still == SETTLED or (thing.resting and not is_disturbed(world, thing, matter))


def is_disturbed(world: World, thing: RigidBody, matter: Matter) -> bool:
    """Whether a moving platform has come up against a body."""
    reach = matter.half_size + _TOP_SPEED
    platforms = world.cache.close.at(thing.x, thing.y).platforms
    if thing.resting and not platforms:
        thing.still = SETTLED
    for platform in platforms:
        left, top, right, bottom = platform.box_at(world.state.tick)
        near = left - reach < thing.x < right + reach and top - reach < thing.y < bottom + reach
        if near and (platform.solid or matter.is_box):
            return True
    return False


class Solver:
    """pymunk's, for one level. All its worlds share it."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._spaces: dict[tuple[int, int], pymunk.Space] = {}
        self._bodies: dict[Matter, tuple[pymunk.Body, pymunk.Shape]] = {}
        self._lock = threading.Lock()

    def step(self, thing: RigidBody, matter: Matter, blocks: list[Block]) -> _Motion:
        with self._lock:
            space = self._space(floor(thing.x / CHUNK), floor(thing.y / CHUNK))
            if matter not in self._bodies:
                self._bodies[matter] = _make_body(matter)
            body, shape = self._bodies[matter]
            rebounds = abs(thing.vx) + abs(thing.vy) > _DEAD_SPEED
            body.position = thing.x, thing.y
            body.velocity = thing.vx * TICK_RATE, thing.vy * TICK_RATE
            shape.elasticity = matter.elasticity if rebounds else 0.0
            body.angle = 0.0
            body.angular_velocity = thing.spin
            parts: list[pymunk.Body | pymunk.Shape] = [body, shape]
            for block in blocks:
                parts += _stand_in(block)
            space.add(*parts)
            space.step(_TICK)
            vx, vy = body.velocity
            spin = body.angular_velocity
            # Fold in the overlap correction, which pymunk would hold over to its next step.
            body.velocity = 0, 0
            pymunk.Body.update_position(body, _TICK)
            x, y = body.position
            space.remove(*parts)
        return x, y, vx, vy, spin

    def _space(self, chunk_x: int, chunk_y: int) -> pymunk.Space:
        if (chunk_x, chunk_y) not in self._spaces:
            space = chunk_space(self._level, chunk_x, chunk_y, one_ways=True)
            space.solver_mode = pymunk.SolverMode.BASELINE
            space.gravity = 0, self._level.tuning.gravity
            space.collision_slop = 0.002
            space.collision_bias = 0.0  # undo an overlap at once
            self._spaces[chunk_x, chunk_y] = space
        return self._spaces[chunk_x, chunk_y]


def _make_body(matter: Matter) -> tuple[pymunk.Body, pymunk.Shape]:
    shape: pymunk.Shape
    if matter.is_box:
        body = pymunk.Body(1, math.inf)  # stays upright, so actors can stand on it
        side = 2 * (matter.half_size - _BEVEL)
        shape = pymunk.Poly.create_box(body, (side, side), _BEVEL)
    else:
        body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, matter.half_size))
        shape = pymunk.Circle(body, matter.half_size)
        shape.filter = pymunk.ShapeFilter(mask=pymunk.ShapeFilter.ALL_MASKS() ^ ONE_WAY)
    shape.friction = matter.friction
    return body, shape


def _stand_in(block: Block) -> tuple[pymunk.Body, pymunk.Shape]:
    """A kinematic copy, which the step brings to where the block is now."""
    body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    body.position = (
        (block.left + block.right) / 2 - block.vx,
        (block.top + block.bottom) / 2 - block.vy,
    )
    body.velocity = block.vx * TICK_RATE, block.vy * TICK_RATE
    shape = pymunk.Poly.create_box(body, (block.right - block.left, block.bottom - block.top))
    shape.friction = shape.elasticity = 1
    return body, shape


def _blocks_around(
    world: World, thing: RigidBody, matter: Matter, crates: list[Crate]
) -> list[Block]:
    """Those within a tick's reach."""
    x, y, reach = thing.x, thing.y, matter.half_size + 2 * _TOP_SPEED
    blocks = world.scene().blocks(x, y, (x - 1, y - 1, x + 1, y + 1), crates)
    if matter.is_box:
        blocks = [b for b in blocks if b.left != x - CRATE_HALF or b.top != y - CRATE_HALF]
        for platform in world.cache.close.at(x, y).platforms:
            block = platform_block(platform, world.state.tick)
            if not block.solid and block.top > y:
                blocks.append(block)
    return [
        b
        for b in blocks
        if b.left - reach < x < b.right + reach and b.top - reach < y < b.bottom + reach
    ]


def _is_in_mid_air(
    terrain: Terrain, blocks: list[Block], x: float, y: float, matter: Matter
) -> bool:
    half = matter.half_size + _GRAZE
    box = x - half, y - half, x + half, y + half
    passes = tiles.SPIKES if matter.is_box else tiles.ONE_WAY
    for row in range(floor(y - half), floor(y + half) + 1):
        for col in range(floor(x - half), floor(x + half) + 1):
            if terrain.rows[row][col] > passes:
                return False
    return not any(block.touches(box) for block in blocks)
