"""What the game asks of a skill. Each hook does nothing until it is overridden."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rogue_env.level.tuning import Tuning

from ...buttons import NONE, Buttons
from ...events import Event
from ...state import Enemy, Player
from ...traits import Traits

if TYPE_CHECKING:
    from ...cache import LevelCache
    from ...world import World


class Skill:
    """Holds no state of its own: all of that is in the `Player`, where snapshots find it."""

    def __init__(self, name: str) -> None:
        self.name = name

    def traits(self, tuning: Tuning) -> Traits | None:
        return None

    def button(self) -> int:
        """The value of the skill channel that works it, if one does."""
        return NONE

    def cooldown(self, tuning: Tuning, player: Player) -> tuple[int, float]:
        """The tick from which it is ready again, and the whole wait in seconds."""
        return 0, 0.0

    def is_spent(self, player: Player) -> bool:
        """Whether it waits for something other than the clock, such as a landing."""
        return False

    def begin_move(
        self, cache: LevelCache, player: Player, buttons: Buttons, tick: int, events: list[Event]
    ) -> None:
        """Before each tick's move; `player.held` has the last tick's buttons.

        It may change only the player, so that a move can be rehearsed with it.
        """

    def landed(self, player: Player) -> None:
        """The player has come down on a floor."""

    def press(self, world: World) -> None:
        """Its button has just gone down."""

    def wards_off(self, world: World, enemy: Enemy) -> bool:
        """The player is touching an enemy. True if that is to do no harm."""
        return False

    def end_tick(self, world: World) -> None:
        """After the enemies have moved."""
