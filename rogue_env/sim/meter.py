"""The adrenaline meter. It only listens to events."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Level
from rogue_env.level.units import TICK_RATE, ticks

from .events import Event, Killed, MeterFilled, Parried, RoundRecovered, Scored

if TYPE_CHECKING:
    from .world import World

# The score needed for each rank, as a share of a plain kill of every enemy in the level.
_RANKS: Final = (("S", 1.6), ("A", 1.1), ("B", 0.7), ("C", 0.35))


def rank(level: Level, score: int) -> str:
    par = level.tuning.kill_points * max(1, len(level.spawns))
    return next((name for name, share in _RANKS if score >= share * par), "D")


def listen(world: World, events: list[Event]) -> None:
    tuning = world.tuning
    for event in events:
        if isinstance(event, Killed):
            if event.by in ("round", "blast"):
                _score_kill(world, event)
            elif world.state.enemies[event.enemy].shoved or _is_boss(world, event):
                _score(world, event, "hazard_kill", tuning.kill_points)
        elif isinstance(event, RoundRecovered) and event.how == "caught":
            _score(world, event, "catch", tuning.catch_points)
        elif isinstance(event, Parried):
            _score(world, event, "parry", tuning.parry_points)


def drain(world: World) -> None:
    meter, tuning = world.state.meter, world.tuning
    if world.state.tick >= meter.drains_from:
        meter.charge = max(0.0, meter.charge - tuning.meter_drain / tuning.meter_size / TICK_RATE)


def _is_boss(world: World, kill: Killed) -> bool:
    fight = world.objectives.fight
    return fight is not None and fight.boss(world.state).index == kill.enemy


def _score_kill(world: World, kill: Killed) -> None:
    tuning = world.tuning
    flourishes = [
        (trick, points)
        for trick, points, earned in (
            ("multi_kill", tuning.multi_kill_points, kill.chain > 1),
            ("bank_shot", tuning.bank_shot_points, kill.bounced),
            ("air_kill", tuning.air_kill_points, kill.airborne),
        )
        if earned
    ]
    trick = flourishes[0][0] if flourishes else "kill"
    points = tuning.kill_points + sum(points for _, points in flourishes)
    _score(world, kill, trick, points, kill.barrel)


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
    world.events.append(Scored(tick, event.x, event.y, trick, points, boredom > 0))
    if points and tick >= meter.slow_until:
        meter.drains_from = tick + ticks(tuning.meter_idle)
        meter.charge += points / tuning.meter_size
        if meter.charge >= 1:
            meter.charge, meter.slow_until = 0.0, tick + ticks(tuning.slow_time)
            world.emit(MeterFilled, world.state.player)
