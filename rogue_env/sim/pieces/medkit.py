"""A medkit heals. It stays where it is while there is nothing to heal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning

from ..damage import heal
from ..traits import Traits
from .behaviour import Appearance, ItemBehaviour

if TYPE_CHECKING:
    from ..world import World


class Medkit(ItemBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def lasts(self) -> bool:
        return False

    def touch(self, world: World) -> None:
        player, tuning = world.state.player, world.tuning
        if 0 < player.health < tuning.max_health:
            is_large = self.item.kind == "large_medkit"
            heal(world, tuning.large_medkit if is_large else tuning.small_medkit)
            self.take(world)

    def describe(self, shown: Appearance, traits: Traits) -> None:
        shown.heals = True


BEHAVIOUR: Final = Medkit
