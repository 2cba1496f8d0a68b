"""A barrel, lying on the map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning

from ..traits import Traits
from .behaviour import ItemBehaviour

if TYPE_CHECKING:
    from ..world import World


class BarrelPickup(ItemBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        """What the barrel does when it is fired is the barrel's own to declare."""
        return Traits()

    def touch(self, world: World) -> None:
        player, kind = world.state.player, self.item.kind
        if kind not in player.barrels:
            player.barrels = (*player.barrels, kind)
        player.barrel = kind
        self.take(world)


BEHAVIOUR: Final = BarrelPickup
