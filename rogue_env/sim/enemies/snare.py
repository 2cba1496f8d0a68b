"""The snare hangs from a ceiling and lashes out, knocking the player away."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Spawn
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE, ticks

from ..damage import enemy_hits_player
from ..state import Enemy
from ..traits import Traits
from .behaviour import Behaviour, Intent, attack, enter, rest, time_is_up, wind_up
from .sentry import beam_touches, extend_beam
from .vision import bearing, glance

if TYPE_CHECKING:
    from ..world import World


class Snare(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=tuning.lash_knockback)

    def place(self, world: World, enemy: Enemy, spawn: Spawn) -> None:
        enemy.gaze = math.pi / 2
        enemy.y = spawn.y - 0.5 + enemy.half_height

    def intent(self, enemy: Enemy) -> Intent:
        return "beam"

    def act(self, world: World, enemy: Enemy) -> None:
        row = enemy.row
        if enemy.mode == "patrol":
            if target := glance(world, enemy):
                enemy.target_x, enemy.target_y = target.x, target.y
                wind_up(world, enemy)
        elif enemy.mode == "attack":
            elapsed = ticks(row.attack_time) - enemy.timer + 1
            length = min(row.sight, elapsed * row.attack_speed / TICK_RATE)
            extend_beam(world, enemy, bearing(enemy, enemy.target_x, enemy.target_y), length)
            if beam_touches(enemy, world.state.player):
                force = world.tuning.lash_knockback
                enemy_hits_player(world, enemy, "lash", row.attack_damage, enemy.x, force)
            if time_is_up(enemy):
                rest(enemy)
        elif time_is_up(enemy):
            if enemy.mode == "windup":
                attack(world, enemy)
            else:
                enter(enemy, "patrol")


BEHAVIOUR: Final = Snare()
