"""The player's movement for one tick, in order: platforms, skills, run, jump, then the sweeps.

It changes only the `Player` that it is given, so a planner can try a move out on a copy.
"""

from __future__ import annotations

from math import floor, sqrt
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Platform
from rogue_env.level.terrain import Rows, Terrain
from rogue_env.level.tiles import CONCRETE, ONE_WAY
from rogue_env.level.units import TICK_RATE, ticks

from ..buttons import DOWN, HEADING, Buttons
from ..endless.current import sweep_along
from ..events import DroppedThrough, Event, Jumped, Landed
from ..physics.blocks import Block
from ..physics.sweep import GRIP, descend, ride, slide, sweep_x, sweep_y
from ..state import Player
from ..zones import Near
from .skills.dash import dash_on
from .skills.wall_run import hold_wall, push_off_wall

if TYPE_CHECKING:
    from ..cache import LevelCache


_SKY_LIMIT: Final = -48.0
_MOST_SHORTFALL: Final = 0.5


def move(
    cache: LevelCache,
    terrain: Terrain,
    blocks: list[Block],
    near: Near,
    player: Player,
    buttons: Buttons,
    tick: int,
    events: list[Event],
) -> bool:
    """False if a platform crushed the player. The platforms are added to `blocks`."""
    if player.swept:
        sweep_along(cache.tuning, player, buttons, tick)
    unhurt = not near.platforms or ride(terrain.rows, blocks, near.platforms, player, tick)
    if unhurt:
        heading = player.steering if tick < player.steered_until else HEADING[buttons.move]
        if heading and not player.dashing:
            player.facing = heading
        if buttons.jump and not player.held.jump:
            player.jump_wanted_until = tick + cache.motion.buffer + 1
        for skill in cache.skills:
            skill.begin_move(cache, player, buttons, tick, events)
        if player.dashing:
            dash_on(cache.motion, terrain, blocks, player, tick)
        else:
            _run(cache, player, heading, tick)
            _take_off(cache, terrain.rows, blocks, near.platforms, player, buttons, tick, events)
            _travel(cache, terrain.rows, blocks, player, tick, events)
    player.held = buttons
    return unhurt


def launch(player: Player, speed: float) -> None:
    """Leave the ground upward, at a speed that letting go of jump does not cut."""
    player.vy = -speed
    player.grounded = player.can_cut_jump = False
    player.coyote_until, player.shortfall = 0, 0.0


def knock_back(cache: LevelCache, player: Player, side: int, force: float, tick: int) -> None:
    tuning = cache.tuning
    launch(player, cache.motion.launch_for(tuning.knockback_height * force))
    player.vx = side * force * tuning.knockback_speed / TICK_RATE
    player.steering, player.steered_until = 0, tick + ticks(tuning.knockback_time * force)


def _run(cache: LevelCache, player: Player, heading: int, tick: int) -> None:
    motion = cache.motion
    vx = player.vx
    goal = heading * motion.speed
    if tick < player.stim_until:
        goal *= cache.tuning.stim_speed
    if vx != goal and (heading or tick >= player.steered_until):
        accel = motion.ground_accel if player.grounded else motion.air_accel
        player.vx = min(vx + accel, goal) if vx < goal else max(vx - accel, goal)


def _take_off(
    cache: LevelCache,
    rows: Rows,
    blocks: list[Block],
    platforms: list[Platform],
    player: Player,
    buttons: Buttons,
    tick: int,
    events: list[Event],
) -> None:
    """Jump, drop through the floor, or cut a jump short."""
    if player.grounded:
        player.coyote_until = tick + cache.motion.coyote + 1
    if tick < player.jump_wanted_until:
        if not (buttons.aim == DOWN and _drop(rows, blocks, platforms, player, tick, events)):
            _jump(cache, blocks, player, tick, events)
    if player.can_cut_jump and not buttons.jump:
        player.can_cut_jump = False
        if player.vy < 0:
            player.vy, player.shortfall = player.vy * cache.tuning.jump_cut, 0.0


def _travel(
    cache: LevelCache,
    rows: Rows,
    blocks: list[Block],
    player: Player,
    tick: int,
    events: list[Event],
) -> None:
    """Sideways, and then up or down."""
    motion = cache.motion
    player.pushing = 0
    if (vx := player.vx) and not slide(rows, blocks, player, vx):
        side = 1 if vx > 0 else -1
        if player.grounded or not _slip_into_slot(cache, rows, blocks, player, side):
            player.pushing, player.vx = side, 0.0

    # The mean of the speeds before and after puts every tick exactly on the parabola.
    before = player.vy
    if before < -1e-12:
        after = min(before + motion.rise_gravity, 0.0)
    else:
        after = min(before + motion.fall_gravity, motion.max_fall)
    player.vy, dy = after, (before + after) / 2
    if player.pushing and not player.grounded and "wall_run" in cache.level.skills:
        dy = hold_wall(cache, player, dy, tick, events)
    if dy < 0:
        _rise(cache, rows, blocks, player, dy)
        if player.shortfall and after >= -1e-12:
            _make_up_the_step(rows, blocks, player)
        return
    stood = player.grounded
    descend(rows, blocks, player, dy)
    if player.grounded and not stood:
        player.can_cut_jump = False
        for skill in cache.skills:
            skill.landed(player)
        events.append(Landed(tick, player.x, player.y, after * TICK_RATE))


def _drop(
    rows: Rows,
    blocks: list[Block],
    platforms: list[Platform],
    player: Player,
    tick: int,
    events: list[Event],
) -> bool:
    """Drop through the floor, if it is one-way."""
    sink = 10 * GRIP
    if not player.grounded or sweep_y(rows, blocks, player, sink, through=True) < sink:
        return False
    player.y += sink
    for platform in platforms:
        if player.overlaps_box(platform.box_at(tick)):
            # Or a lift on its way down would get under the player again.
            player.vy = max(player.vy, platform.track.at(tick)[3])
    player.grounded = False
    player.coyote_until = player.jump_wanted_until = 0
    events.append(DroppedThrough(tick, player.x, player.y))
    return True


def _jump(
    cache: LevelCache, blocks: list[Block], player: Player, tick: int, events: list[Event]
) -> None:
    if tick >= player.coyote_until and not push_off_wall(cache.motion, player, tick):
        return
    boost = sqrt(cache.tuning.stim_jump) if tick < player.stim_until else 1.0
    launch(player, cache.motion.launch * boost)
    if blocks and cache.tuning.firm_crates:
        player.shortfall = _shortfall(blocks, player)
    player.can_cut_jump, player.jump_wanted_until = True, 0
    events.append(Jumped(tick, player.x, player.y))


def _shortfall(blocks: list[Block], player: Player) -> float:
    """A crate is a shade under a tile, and each one in a stack adds to the difference."""
    feet = player.y + player.half_height
    on_a_crate = any(block.crate is not None and abs(block.top - feet) < GRIP for block in blocks)
    return feet % 1 if on_a_crate and feet % 1 < _MOST_SHORTFALL else 0.0


def _make_up_the_step(rows: Rows, blocks: list[Block], player: Player) -> None:
    """At the top of a jump from a crate: up to a ledge that a jump from a tile would reach."""
    feet, col = player.y + player.half_height, floor(player.x)
    line = rows[floor(feet)]
    if feet % 1 < player.shortfall and max(line[col - 1], line[col], line[col + 1]) >= ONE_WAY:
        player.y += sweep_y(rows, blocks, player, -player.shortfall)
    player.shortfall = 0.0


def _rise(cache: LevelCache, rows: Rows, blocks: list[Block], player: Player, dy: float) -> None:
    room = sweep_y(rows, blocks, player, dy)
    if room > dy:
        # Corner correction: a head that only clips an edge slides past it.
        x, half = player.x, player.half_width
        for shift in (floor(x + half) - half - x, floor(x - half) + 1 + half - x):
            small = 0 < abs(shift) <= cache.tuning.corner_correction
            if small and sweep_x(rows, blocks, player, shift) == shift:
                player.x = x + shift
                if sweep_y(rows, blocks, player, dy) == dy:
                    room = dy
                    break
                player.x = x
        else:
            player.vy = player.climb_left = 0.0
    player.y = max(player.y + room, _SKY_LIMIT)


def _slip_into_slot(
    cache: LevelCache, rows: Rows, blocks: list[Block], player: Player, side: int
) -> bool:
    """Line up with an opening one tile high, which a jump or a fall would otherwise skip."""
    row, col = floor(player.y), floor(player.x + side * (player.half_width + GRIP))
    if rows[row][col] > ONE_WAY or rows[row - 1][col] < CONCRETE or rows[row + 1][col] < CONCRETE:
        return False
    shift = row + 1 - player.half_height - player.y
    if not shift or abs(shift) > max(cache.tuning.corner_correction, abs(player.vy)):
        return False
    player.y += sweep_y(rows, blocks, player, shift)
    return slide(rows, blocks, player, player.vx)
