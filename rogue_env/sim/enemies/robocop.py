"""The robocop patrols; on seeing its quarry it stops, winds up and fires."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning

from ..state import Enemy
from ..traits import Traits
from .behaviour import Behaviour, attack, enter, rest, time_is_up, wind_up
from .footwork import face, patrol, walk
from .shots import shoot
from .vision import bearing, glance, quarry, sees

if TYPE_CHECKING:
    from ..world import World


def take_aim(world: World, enemy: Enemy) -> None:
    """One tick of a wind-up that ends in an aimed shot."""
    target = quarry(world, enemy)
    if (target.x - enemy.x) * enemy.facing > 0:  # it cannot turn round while it aims
        enemy.target_x, enemy.target_y = target.x, target.y
    if time_is_up(enemy):
        angle = bearing(enemy, enemy.target_x, enemy.target_y) + enemy.aim_error
        attack(world, enemy)
        shoot(world, enemy, angle, enemy.row.attack_speed)
        rest(enemy)


def draw_on(world: World, enemy: Enemy, x: float, y: float) -> None:
    face(enemy, x)
    enemy.target_x, enemy.target_y = x, y
    wind_up(world, enemy)


class Robocop(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def act(self, world: World, enemy: Enemy) -> None:
        if enemy.mode == "patrol":
            patrol(world, enemy)
            if target := glance(world, enemy):
                draw_on(world, enemy, target.x, target.y)
            return
        walk(world, enemy, 0.0)
        if enemy.mode == "windup":
            take_aim(world, enemy)
        elif time_is_up(enemy):
            target = quarry(world, enemy)
            if enemy.mode == "rest" and sees(world, enemy, target, all_round=True):
                draw_on(world, enemy, target.x, target.y)
            else:
                enter(enemy, "patrol")


BEHAVIOUR: Final = Robocop()
