"""What every enemy does unless its own behaviour says otherwise."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from rogue_env.level.model import Spawn
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE

from ..damage import destroy, hazard_at
from ..events import Attacked, Stunned, Telegraphed
from ..state import Enemy, Mode
from ..traits import Traits
from . import footwork

if TYPE_CHECKING:
    from ..world import World

Intent = Literal["shot", "volley", "rush", "beam"]


def enter(enemy: Enemy, mode: Mode, seconds: float = 0.0) -> None:
    enemy.mode, enemy.timer = mode, round(seconds * TICK_RATE)


def time_is_up(enemy: Enemy) -> bool:
    """Count one tick of the current mode."""
    enemy.timer -= 1
    return enemy.timer <= 0


def wind_up(world: World, enemy: Enemy) -> None:
    enter(enemy, "windup", enemy.row.windup * enemy.patience)
    world.emit(Telegraphed, enemy, enemy.index, enemy.kind)


def attack(world: World, enemy: Enemy) -> None:
    enter(enemy, "attack", enemy.row.attack_time)
    world.emit(Attacked, enemy, enemy.index, enemy.kind)


def rest(enemy: Enemy) -> None:
    enter(enemy, "rest", enemy.row.rest * enemy.patience)
    enemy.beam = None


class Behaviour:
    """Holds no state of its own: that is in the `Enemy` and its memory, where snapshots find it."""

    def traits(self, tuning: Tuning) -> Traits | None:
        return None

    def place(self, world: World, enemy: Enemy, spawn: Spawn) -> None:
        """Once for each level, before any episode."""
        if enemy.row.moves == "walks":
            footwork.find_span(world, enemy)

    def act(self, world: World, enemy: Enemy) -> None:
        """One tick, while awake and not stunned."""
        raise NotImplementedError

    def intent(self, enemy: Enemy) -> Intent:
        """The kind of attack that its wind-up announces."""
        return "shot"

    def patrols(self) -> bool:
        """Whether it keeps to its own stretch of floor, as opposed to going where the fight is."""
        return True

    def aims_as_it_winds_up(self) -> bool:
        """Whether its shot leaves, straight at its quarry, as the wind-up ends."""
        return True

    def rushes_to_the_wall(self) -> bool:
        """Whether its rush goes on past the place where it saw its quarry."""
        return False

    def can_be_stunned(self) -> bool:
        """By a kick, a shockwave or a decoy."""
        return True

    def draws_fire(self, enemy: Enemy) -> bool:
        """Whether even a player who avoids fights takes a free shot at it."""
        return False

    def phase(self, enemy: Enemy) -> int:
        """Where it is in its pattern of attacks, if it has one."""
        return 0

    def is_open(self, world: World, enemy: Enemy, bounced: bool) -> bool:
        """Whether a round that reaches it now hurts it."""
        return enemy.row.killable

    def is_open_to_explosions(self, world: World, enemy: Enemy) -> bool:
        return self.is_open(world, enemy, False)

    def opens_when_stunned(self) -> bool:
        """Whether a stun is the way through its armour."""
        return False

    def lost_a_round(self, enemy: Enemy) -> None:
        """One that it carried has been taken from it."""

    def wounded(self, world: World, enemy: Enemy) -> None:
        """A round hurt it, and it lives."""

    def died(self, world: World, enemy: Enemy) -> None:
        """It has been taken out of play."""

    def landed_hit(self, world: World, enemy: Enemy) -> None:
        if enemy.row.stall and enemy.mode != "stunned":
            enter(enemy, "stalled", enemy.row.stall)

    def parried(self, world: World, enemy: Enemy) -> None:
        self.stun(world, enemy, 0)

    def stun(self, world: World, enemy: Enemy, shove: int) -> None:
        """`shove` is the side that it is pushed toward, or 0."""
        if not self.can_be_stunned():
            return
        enter(enemy, "stunned", world.tuning.stun_time)
        enemy.beam, enemy.route, enemy.vy = None, (), 0.0
        enemy.shoved = bool(shove) and enemy.row.moves != "fixed"
        enemy.vx = shove * enemy.shoved * world.tuning.shove_speed / TICK_RATE
        enemy.forget_span()
        world.emit(Stunned, enemy, enemy.index, enemy.kind)

    def reel(self, world: World, enemy: Enemy) -> None:
        """One tick of being stunned."""
        if enemy.row.moves != "fixed":
            enemy.vx *= 1 - world.tuning.shove_drag
            footwork.drift(world, enemy, falls=enemy.row.moves == "walks")
        if enemy.shoved:
            near = world.cache.close.at(enemy.x, enemy.y)
            if hazard := hazard_at(world.terrain.rows, near, enemy, world.state.tick, False):
                destroy(world, enemy, hazard)
        if time_is_up(enemy) and enemy.health and (enemy.grounded or enemy.row.moves != "walks"):
            enemy.mode, enemy.shoved, enemy.vx = "patrol", False, 0.0
