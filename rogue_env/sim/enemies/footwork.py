"""How enemies get about on foot.

On a flat floor a walker knows the span between the nearest walls, ledges and hazards, and a
step is one addition. Anywhere else it is swept, as the player is.
"""

from __future__ import annotations

import math
from math import floor
from typing import TYPE_CHECKING, Final

from rogue_env.level.tiles import EMPTY, FLAT_TOPS, ONE_WAY, SPIKES
from rogue_env.level.units import TICK_RATE

from ..damage import destroy
from ..physics.blocks import platform_block
from ..physics.sweep import GRIP, descend, ride, slide, sweep_y
from ..state import CRATE_HALF, Enemy

if TYPE_CHECKING:
    from ..world import World

_MAX_FALL: Final = 0.4
_IS_FLAT: Final = bytes([code in FLAT_TOPS for code in range(256)])
_IS_IN_THE_WAY: Final = bytes([code not in (EMPTY, ONE_WAY) for code in range(256)])


def walk(world: World, enemy: Enemy, speed: float) -> bool:
    """One tick at a signed speed in tiles a second. False at a wall, ledge or hazard."""
    step = speed * enemy.pace / TICK_RATE
    x = enemy.x + step
    if enemy.span_left <= x <= enemy.span_right:
        enemy.x, enemy.vx = x, step
        return True
    if enemy.has_span:
        enemy.vx = 0.0
        return False
    safe = not (enemy.grounded and step) or _has_footing(world, enemy, step)
    enemy.vx = step if safe and enemy.grounded else 0.0
    clear = drift(world, enemy)
    if enemy.grounded:
        find_span(world, enemy)
    return safe and clear


def patrol(world: World, enemy: Enemy) -> None:
    """Back and forth, within the ends of its path if it was given one."""
    spawn = world.level.spawns[enemy.index]
    if spawn.still:
        walk(world, enemy, 0.0)
    elif not walk(world, enemy, enemy.facing * enemy.row.speed):
        enemy.facing = -enemy.facing
    elif path := spawn.path:
        if all((enemy.x - x) * enemy.facing >= 0 for x, _ in path):
            enemy.facing = -enemy.facing


def face(enemy: Enemy, x: float) -> None:
    if x != enemy.x:
        enemy.facing = 1 if x > enemy.x else -1


def approach(world: World, enemy: Enemy, x: float, speed: float) -> bool:
    """Walk toward x. False once it is there, or can get no nearer."""
    if abs(x - enemy.x) < 0.15:
        walk(world, enemy, 0.0)
        return False
    face(enemy, x)
    return walk(world, enemy, enemy.facing * speed)


def hop(world: World, enemy: Enemy, height: float) -> None:
    enemy.vy, enemy.grounded = -(math.pow(2 * world.cache.gravity * height, 0.5)), False
    enemy.forget_span()


def drift(world: World, enemy: Enemy, falls: bool = True) -> bool:
    """Move by its velocity for one tick. False if something stopped it sideways."""
    rows, blocks = world.terrain.rows, world.crates_near(enemy.x, enemy.y)
    platforms = world.cache.close.at(enemy.x, enemy.y).platforms
    if falls and platforms:
        # Slowed enemies skip ticks, but the platforms under them do not.
        tick = world.state.tick
        for earlier in range(tick - world.slowdown + 1, tick):
            ride(rows, [], platforms, enemy, earlier)
        if not ride(rows, blocks, platforms, enemy, tick):
            destroy(world, enemy, "crush")
    clear = not enemy.vx or slide(rows, blocks, enemy, enemy.vx)
    if not clear:
        enemy.vx = 0.0
    if falls:
        enemy.vy = min(enemy.vy + world.cache.gravity, _MAX_FALL)
    if enemy.vy > 0:
        descend(rows, blocks, enemy, enemy.vy, through=not falls)
    elif enemy.vy < 0:
        room = sweep_y(rows, blocks, enemy, enemy.vy)
        enemy.y += room
        enemy.vy, enemy.grounded = enemy.vy if room == enemy.vy else 0.0, False
    return clear


def find_span(world: World, enemy: Enemy) -> None:
    """Note the flat floor under an enemy, if it stands on one."""
    feet = enemy.y + enemy.half_height
    row, col = round(feet) - 1, floor(enemy.x)
    rows = world.terrain.rows
    if abs(feet - row - 1) > GRIP or rows[row + 1][col] not in FLAT_TOPS:
        return
    enemy.grounded = True
    # One that was posted in a hazard's path is used to it.
    wary = not world.cache.danger(row)[col]
    if not wary and world.cache.close.at(enemy.x, enemy.y).solid_platforms:
        return
    walkable = _walkable(world, floor(feet - 2 * enemy.half_height + GRIP), row, wary)
    left, right = walkable.rfind(0, 0, col) + 1.0, float(walkable.find(0, col + 1))
    for crate in world.state.crates:
        if abs(crate.y - enemy.y) < CRATE_HALF + enemy.half_height - 0.1:
            if crate.x < enemy.x:
                left = max(left, crate.x + CRATE_HALF)
            else:
                right = min(right, crate.x - CRATE_HALF)
    enemy.span_left = min(enemy.x, left + enemy.half_width)
    enemy.span_right = max(enemy.x, right - enemy.half_width)


def _walkable(world: World, head: int, row: int, wary: bool) -> bytes:
    """For each column, 1 if there is floor under `row` and room from there up to `head`."""
    terrain, key = world.terrain, (head, row, wary)
    if key not in terrain.walkable:
        line = bytearray(terrain.rows[row + 1].translate(_IS_FLAT))
        for above in range(head, row + 1):
            _strike_out(line, terrain.rows[above].translate(_IS_IN_THE_WAY))
        if wary:
            _strike_out(line, world.cache.danger(row))
        terrain.walkable[key] = bytes(line)
    return terrain.walkable[key]


def _strike_out(line: bytearray, marks: bytes) -> None:
    for col in range(len(line)):
        if marks[col]:
            line[col] = 0


def _has_footing(world: World, enemy: Enemy, step: float) -> bool:
    """Whether there is harmless ground under the foot that it is about to put down."""
    toe = enemy.x + step + (enemy.half_width if step > 0 else -enemy.half_width)
    feet, rows = enemy.y + enemy.half_height, world.terrain.rows
    if rows[floor(feet - GRIP)][floor(toe)] == SPIKES:
        return False
    if any(rows[floor(feet + depth)][floor(toe)] >= ONE_WAY for depth in (GRIP, 0.8)):
        return True
    blocks = world.crates_near(enemy.x, enemy.y)
    for platform in world.cache.close.at(enemy.x, enemy.y).platforms:
        blocks.append(platform_block(platform, world.state.tick - 1))
    return any(block.left < toe < block.right and abs(block.top - feet) < 0.3 for block in blocks)
