"""Alternate fires, which act while fire stays held after a shot. A barrel's row names one."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE, ticks

from ..buttons import FIRE, HEADING
from ..enemies.shots import parry_shots
from ..events import AltFired
from ..state import Player, Round
from ..traits import Traits
from .shove import shove_ahead

if TYPE_CHECKING:
    from ..world import World


class AltFire:
    def traits(self, tuning: Tuning) -> Traits | None:
        return None

    def has_work(self, world: World) -> bool:
        """It neither begins nor goes on without any."""
        return True

    def begin(self, world: World) -> None:
        pass

    def act(self, world: World) -> None:
        """Once a tick, before rounds and enemies move."""


class Steer(AltFire):
    """It declares no traits, since its rounds reach places that no straight shot does."""

    def has_work(self, world: World) -> bool:
        return any(is_of_last_shot(world.state.player, each) for each in world.state.rounds)

    def act(self, world: World) -> None:
        player = world.state.player
        for round_ in world.state.rounds:
            if is_of_last_shot(player, round_):
                steer(world.tuning, round_, HEADING[player.held.aim])


class Slow(AltFire):
    """`World.slowdown` does its work."""

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()


class AirBlast(AltFire):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(shoves=True)

    def begin(self, world: World) -> None:
        shove_ahead(world, world.tuning.gust_range, world.tuning.gust_range / 2)

    def act(self, world: World) -> None:
        parry_shots(world, world.tuning.gust_range)


ALT_FIRES: Final[dict[str, AltFire]] = {"steer": Steer(), "slow": Slow(), "air_blast": AirBlast()}


def is_of_last_shot(player: Player, round_: Round) -> bool:
    """And still in flight."""
    return round_.mode == "flying" and round_.serial >= player.last_shot


def steer(tuning: Tuning, round_: Round, aim: int) -> None:
    """One tick's turn toward straight up (-1) or down (1)."""
    if aim:
        pitch = math.atan2(round_.vy, abs(round_.vx))
        pitch = min(aim * pitch + math.radians(tuning.steer_rate) / TICK_RATE, math.pi / 2) * aim
        round_.vx, round_.vy = math.copysign(math.cos(pitch), round_.vx), math.sin(pitch)


def hold_fire(world: World) -> None:
    """Once a tick, from the shot of a barrel that has one until it is over."""
    player, tuning, tick = world.state.player, world.tuning, world.state.tick
    name = player.alt_fire or tuning.barrels[player.barrel].alt_fire
    is_wanted = player.held.gun == FIRE and bool(name) and ALT_FIRES[name].has_work(world)
    if not is_wanted or (player.alt_fire and tick >= player.alt_until):
        if player.alt_fire:
            player.alt_ready = tick + ticks(tuning.alt_fire_rest)
        player.alt_fire, player.alt_from = "", 0
    elif player.alt_fire:
        ALT_FIRES[name].act(world)
    elif tick >= max(player.alt_from, player.alt_ready):
        player.alt_fire, player.alt_until = name, tick + ticks(tuning.alt_fire_time)
        world.emit(AltFired, player, name)
        ALT_FIRES[name].begin(world)
        ALT_FIRES[name].act(world)
