"""The lurker creeps about cloaked, and pounces at close range."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE

from ..state import Enemy
from ..traits import Traits
from .behaviour import Behaviour, Intent, attack, enter, rest, time_is_up, wind_up
from .footwork import drift, face, hop, patrol, walk
from .vision import glance

if TYPE_CHECKING:
    from ..world import World


class Lurker(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def intent(self, enemy: Enemy) -> Intent:
        return "rush"

    def act(self, world: World, enemy: Enemy) -> None:
        if enemy.mode == "patrol":
            patrol(world, enemy)
            if (target := glance(world, enemy)) and enemy.has_span:
                face(enemy, target.x)
                enemy.target_x = target.x
                wind_up(world, enemy)
        elif enemy.mode == "attack":
            if (enemy.target_x - enemy.x) * enemy.facing <= abs(enemy.vx):
                enemy.vx = 0.0
            drift(world, enemy)
            if enemy.grounded:
                rest(enemy)
        else:
            walk(world, enemy, 0.0)
            if time_is_up(enemy):
                if enemy.mode == "windup" and enemy.has_span:
                    self._pounce(world, enemy)
                else:
                    enter(enemy, "patrol")

    def _pounce(self, world: World, enemy: Enemy) -> None:
        # It lands on its own floor, however near the edge its quarry stands.
        enemy.target_x = min(max(enemy.target_x, enemy.span_left), enemy.span_right)
        attack(world, enemy)
        hop(world, enemy, world.tuning.pounce_height)
        enemy.vx = math.copysign(enemy.row.attack_speed * enemy.pace / TICK_RATE, enemy.facing)


BEHAVIOUR: Final = Lurker()
