"""The warden is a robocop behind a shield, which it drops only while it is stunned."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from ..state import Enemy
from .robocop import Robocop

if TYPE_CHECKING:
    from ..world import World


class Warden(Robocop):
    def is_open(self, world: World, enemy: Enemy, bounced: bool) -> bool:
        return enemy.mode == "stunned"

    def is_open_to_explosions(self, world: World, enemy: Enemy) -> bool:
        return True

    def opens_when_stunned(self) -> bool:
        return True


BEHAVIOUR: Final = Warden()
