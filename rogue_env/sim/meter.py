"""The adrenaline meter. It only looks on, and listens to events."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Level
from rogue_env.level.units import TICK_RATE, ticks

from .events import BystanderKilled, Event, Killed, MeterFilled, Parried, RoundRecovered, Scored

if TYPE_CHECKING:
    from .world import World

# The score needed for each rank, as a share of a plain kill of every enemy in the level.
_RANKS: Final = (("S", 1.6), ("A", 1.1), ("B", 0.7), ("C", 0.35))


_SQUARE: Final = 8  # tiles: the side of a piece of new ground
_SPRINT: Final = 4  # of those in a row,
_SPRINT_SLACK: Final = 1.5  # each within this many times the time that it takes to run across one


def rank(level: Level, score: int) -> str:
    """By the score alone, as a save of format 1 was ranked."""
    par = level.tuning.kill_points * max(1, len(level.spawns))
    return next((name for name, share in _RANKS if score >= share * par), "D")


def listen(world: World, events: list[Event]) -> None:
    tuning = world.tuning
    for event in events:
        if isinstance(event, Killed) and world.state.enemies[event.enemy].counts:
            world.state.meter.repeats = 0
            if event.is_by_the_gun:
                _score_kill(world, event)
            elif world.state.enemies[event.enemy].shoved or _is_boss(world, event):
                _score(world, event, "hazard_kill", tuning.kill_points)
        elif isinstance(event, RoundRecovered) and event.how == "caught":
            _score_repeatable(world, event, "catch", tuning.catch_points)
        elif isinstance(event, Parried):
            _score_repeatable(world, event, "parry", tuning.parry_points)
        elif isinstance(event, BystanderKilled) and not event.executed:
            _penalise(world, event)


def follow(world: World) -> None:
    """Once a tick, in a level with a par: it pays for new ground covered at a run."""
    state, meter, player = world.state, world.state.meter, world.state.player
    row = max(0, math.floor(player.y / _SQUARE))
    square = row * (world.level.width // _SQUARE + 1) + math.floor(player.x / _SQUARE)
    if square == meter.square:
        return
    meter.square = square
    if meter.ground >> square & 1:
        return
    meter.ground |= 1 << square
    meter.sprint = meter.sprint + 1 if state.tick <= meter.sprint_until else 1
    meter.sprint_until = state.tick + round(_SPRINT_SLACK * _SQUARE / world.cache.motion.speed)
    if not meter.sprint % _SPRINT:
        _score(world, Event(state.tick, player.x, player.y), "sprint", world.tuning.sprint_points)


def drain(world: World) -> None:
    meter, tuning = world.state.meter, world.tuning
    if world.state.tick >= meter.drains_from:
        meter.charge = max(0.0, meter.charge - tuning.meter_drain / tuning.meter_size / TICK_RATE)


def _is_boss(world: World, kill: Killed) -> bool:
    fight = world.objectives.fight
    return fight is not None and fight.boss(world.state).index == kill.enemy


def _score_kill(world: World, kill: Killed) -> None:
    tuning, meter, tick = world.tuning, world.state.meter, world.state.tick
    has_par = world.level.par is not None
    is_a_change = bool(meter.barrel and kill.barrel) and kill.barrel != meter.barrel
    is_quick = tick < meter.quick_until and kill.chain == 1
    meter.quick_until = tick + ticks(tuning.quick_kill_time)
    flourishes = [
        (trick, points)
        for trick, points, earned in (
            ("multi_kill", tuning.multi_kill_points, kill.chain > 1),
            ("bank_shot", tuning.bank_shot_points, kill.bounced),
            ("air_kill", tuning.air_kill_points, kill.airborne),
            ("barrel_turn", tuning.barrel_turn_points, has_par and is_a_change),
            ("quick_kill", tuning.quick_kill_points, has_par and is_quick),
        )
        if earned
    ]
    trick = flourishes[0][0] if flourishes else "kill"
    points = tuning.kill_points + sum(points for _, points in flourishes)
    _score(world, kill, trick, points, kill.barrel)


def _score_repeatable(world: World, event: Event, trick: str, points: int) -> None:
    """Past the first few it is no style, and in a level with a par it scores nothing."""
    meter = world.state.meter
    meter.repeats += 1
    if meter.repeats <= world.tuning.free_repeats:
        _score(world, event, trick, points)
    elif world.level.par is None:
        style = meter.style
        _score(world, event, trick, points)
        meter.style = style
    elif meter.repeats == world.tuning.free_repeats + 1:
        world.events.append(Scored(event.tick, event.x, event.y, trick, 0, True))


def _penalise(world: World, event: Event) -> None:
    meter = world.state.meter
    points = min(meter.score, world.tuning.bystander_points)
    meter.score, meter.style, meter.charge = meter.score - points, max(0, meter.style - points), 0.0
    world.events.append(Scored(event.tick, event.x, event.y, "bystander", -points, False))


def _score(world: World, event: Event, trick: str, points: int, barrel: str = "") -> None:
    meter, tuning, tick = world.state.meter, world.tuning, world.state.tick
    if meter.trick and trick != meter.trick:
        points += tuning.variety_points
    meter.trick_run = meter.trick_run + 1 if trick == meter.trick else 1
    meter.trick = trick
    boredom = max(0, meter.trick_run - tuning.fresh_run)
    # With one barrel there is nothing to change to, so it is not held against the player.
    if barrel and len(world.state.player.barrels) > 1:
        meter.barrel_run = meter.barrel_run + 1 if barrel == meter.barrel else 1
        meter.barrel = barrel
        boredom += max(0, meter.barrel_run - tuning.fresh_run)
    points = round(points * math.pow(tuning.staleness, boredom))
    meter.score += points
    meter.style += points
    world.events.append(Scored(tick, event.x, event.y, trick, points, boredom > 0))
    if points and tick >= meter.slow_until:
        meter.drains_from = tick + ticks(tuning.meter_idle)
        meter.charge += points / tuning.meter_size
        if meter.charge >= 1:
            meter.charge, meter.slow_until = 0.0, tick + ticks(tuning.slow_time)
            world.emit(MeterFilled, world.state.player)
