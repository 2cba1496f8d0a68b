"""pymunk's solver, used one body and one tick at a time.

Its shape is alone in it, with whatever else is near as kinematic stand-ins, and is taken out again.
No step depends on an earlier one, so snapshots stay exact, and a result can be looked up again.
"""

import math
import threading
from array import array
from math import floor
from typing import Final

import pymunk

from rogue_env.level.model import Level
from rogue_env.level.units import TICK_RATE, TICK_SECONDS

from ..state import CRATE_HALF, ROUND_RADIUS, RigidBody
from .blocks import Block
from .faces import CHUNK, ONE_WAY
from .spaces import Store, chunk_space

_DEAD_SPEED: Final = 0.035  # any slower and it does not rebound, or it would rattle for ever
_BEVEL: Final = 0.05
_MOST_RESULTS: Final = 20_000  # that are kept for one level: about 6 MB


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
_Result = tuple[float, float, float, float, float]


class _Part:
    def __init__(self, body: pymunk.Body, shape: pymunk.Shape) -> None:
        self.body, self.shape = body, shape


class _Chunk:
    """One square of terrain. Its bodies stay in it; only their shapes come and go."""

    def __init__(self, level: Level, chunk_x: int, chunk_y: int) -> None:
        self.space = space = chunk_space(level, chunk_x, chunk_y, one_ways=True)
        space.solver_mode = pymunk.SolverMode.BASELINE
        space.gravity = 0, level.tuning.gravity
        space.collision_slop = 0.002
        space.collision_bias = 0.0  # undo an overlap at once
        self._bodies: dict[Matter, _Part] = {}
        self._stand_ins: dict[tuple[float, float, int], _Part] = {}

    def body(self, matter: Matter) -> _Part:
        if matter not in self._bodies:
            part = self._bodies[matter] = _make_body(matter)
            self.space.add(part.body)
        return self._bodies[matter]

    def stand_in(self, block: Block, number: int) -> _Part:
        """A kinematic copy, which the step brings to where the block is now."""
        width, height = block.right - block.left, block.bottom - block.top
        part = self._stand_ins.get((width, height, number))
        if part is None:
            body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            part = _Part(body, pymunk.Poly.create_box(body, (width, height)))
            part.shape.friction = part.shape.elasticity = 1
            self._stand_ins[width, height, number] = part
            self.space.add(body)
        x, y = (block.left + block.right) / 2, (block.top + block.bottom) / 2
        part.body.position = x - block.vx, y - block.vy
        part.body.velocity = block.vx * TICK_RATE, block.vy * TICK_RATE
        return part


class Solver:
    """For one level. All its worlds share it."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._chunks: Store[_Chunk] = Store()
        self._results: dict[bytes, _Result] = {}
        self._lock = threading.Lock()

    def step(self, thing: RigidBody, matter: Matter, blocks: list[Block]) -> _Result:
        if matter is not CRATE:
            return self._solve(thing, matter, blocks)
        # A search makes the same push, and rides the same lift, over and over.
        key = _problem(thing, blocks)
        result = self._results.get(key)
        if result is None:
            if len(self._results) >= _MOST_RESULTS:
                self._results.clear()
            result = self._results[key] = self._solve(thing, matter, blocks)
        return result

    def _solve(self, thing: RigidBody, matter: Matter, blocks: list[Block]) -> _Result:
        with self._lock:
            key = floor(thing.x / CHUNK), floor(thing.y / CHUNK)
            if key not in self._chunks:
                self._chunks[key] = _Chunk(self._level, key[0], key[1])
            chunk = self._chunks[key]
            part = chunk.body(matter)
            body, rebounds = part.body, abs(thing.vx) + abs(thing.vy) > _DEAD_SPEED
            body.position = thing.x, thing.y
            body.velocity = thing.vx * TICK_RATE, thing.vy * TICK_RATE
            body.angle = 0.0
            body.angular_velocity = thing.spin
            part.shape.elasticity = matter.elasticity if rebounds else 0.0
            shapes = [part.shape]
            for number, block in enumerate(blocks):
                shapes.append(chunk.stand_in(block, number).shape)
            chunk.space.add(*shapes)
            chunk.space.step(TICK_SECONDS)
            vx, vy = body.velocity
            spin = body.angular_velocity
            # Fold in the overlap correction, which pymunk would hold over to its next step.
            body.velocity = 0, 0
            pymunk.Body.update_position(body, TICK_SECONDS)
            x, y = body.position
            chunk.space.remove(*shapes)
        return x, y, vx, vy, spin


def _problem(thing: RigidBody, blocks: list[Block]) -> bytes:
    """All that a step depends on. As bytes, since 0.0 and -0.0 are equal as floats."""
    numbers = [thing.x, thing.y, thing.vx, thing.vy, thing.spin]
    for block in blocks:
        numbers += [block.left, block.top, block.right, block.bottom, block.vx, block.vy]
    return array("d", numbers).tobytes()


def _make_body(matter: Matter) -> _Part:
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
    return _Part(body, shape)
