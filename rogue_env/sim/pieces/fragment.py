"""A fragment of the anti-matter barrel. It does nothing within a level."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning

from ..traits import Traits
from .behaviour import ItemBehaviour

if TYPE_CHECKING:
    from ..world import World


class Fragment(ItemBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def lasts(self) -> bool:
        return False

    def touch(self, world: World) -> None:
        self.take(world)


BEHAVIOUR: Final = Fragment
