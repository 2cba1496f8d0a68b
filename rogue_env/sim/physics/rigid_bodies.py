"""Rigid bodies (loose rounds, the roller, crates): which need the solver, and which rest."""

from __future__ import annotations

import math
from math import floor
from typing import TYPE_CHECKING, Final

from rogue_env.level import tiles
from rogue_env.level.model import Box
from rogue_env.level.terrain import Terrain
from rogue_env.level.units import TICK_RATE, TICK_SECONDS

from ..state import CRATE_HALF, REST_TICKS, SETTLED, Crate, RigidBody
from .blocks import Block, fixed_block, platform_block
from .rays import is_within
from .solver import Matter

if TYPE_CHECKING:
    from ..world import World


# Less than a round's radius a tick: its centre can never get across a face.
_TOP_SPEED: Final = 0.19
_STILL_SPEED: Final = 0.004
_GRAZE: Final = 1e-6  # a body that comes this near to a solid may touch it
_SUNK: Final = 0.01  # more than a crate sinks into what carries it


def tumble(world: World, thing: RigidBody, matter: Matter, crates: list[Crate]) -> None:
    """One tick of a body that is not at rest. `crates` holds at least those that it could meet."""
    blocks = _blocks_around(world, thing, matter, crates)
    vx, vy = thing.vx * TICK_RATE, thing.vy * TICK_RATE
    x, y, spin = thing.x + vx * TICK_SECONDS, thing.y + vy * TICK_SECONDS, thing.spin
    half = matter.half_size + _GRAZE
    box = x - half, y - half, x + half, y + half
    if any(block.touches(box) for block in blocks):
        x, y, vx, vy, spin = world.cache.solver.step(thing, matter, blocks)
    elif _touches_terrain(world.terrain, box, matter):
        x, y, vx, vy, spin = world.cache.solver.step(thing, matter, [])
    else:  # the solver's own sums for a body that touches nothing, to the last bit
        vx, vy, spin = vx + 0.0, vy + world.tuning.gravity * TICK_SECONDS, spin + 0.0
    carried = bool(blocks) and is_disturbed(world, thing, matter)
    if world.terrain.is_solid(x, y):  # squeezed against a wall by something that moves
        x, y, vx, vy = thing.x, thing.y, 0.0, 0.0
    speed = math.hypot(vx, vy) / TICK_RATE
    moves = speed > _STILL_SPEED or not is_within(x - thing.x, y - thing.y, _STILL_SPEED)
    scale = min(1.0, _TOP_SPEED / (speed or 1.0)) / TICK_RATE
    thing.x, thing.y, thing.vx, thing.vy = x, y, vx * scale, vy * scale
    thing.angle += spin / TICK_RATE
    thing.spin = spin * matter.spin_kept
    thing.still = 0 if carried or moves else min(thing.still + 1, REST_TICKS)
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
            if not block.solid and block.top > y and not _sinks_through(block, thing):
                blocks.append(block)
        for tile in world.cache.close.at(x, y).crumbles:
            if tile.box[1] > y and not world.state.floor_gone >> tile.index & 1:
                blocks.append(fixed_block(tile.box, False, False))
    return [
        b
        for b in blocks
        if b.left - reach < x < b.right + reach and b.top - reach < y < b.bottom + reach
    ]


def _sinks_through(block: Block, crate: RigidBody) -> bool:
    """A one-way platform on its way down leaves a crate where it stands."""
    is_within_it = block.top < crate.y + CRATE_HALF - _SUNK
    return is_within_it and block.vy > 0 and crate.vy < block.vy / 2


def _touches_terrain(terrain: Terrain, box: Box, matter: Matter) -> bool:
    left, top, right, bottom = box
    passes = tiles.SPIKES if matter.is_box else tiles.ONE_WAY
    for row in range(floor(top), floor(bottom) + 1):
        for col in range(floor(left), floor(right) + 1):
            if terrain.rows[row][col] > passes:
                return True
    return False
