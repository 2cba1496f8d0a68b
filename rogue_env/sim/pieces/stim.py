"""A stim makes the player faster and a higher jumper for a while."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning
from rogue_env.level.units import ticks

from ..traits import Traits
from .behaviour import ItemBehaviour

if TYPE_CHECKING:
    from ..world import World


class Stim(ItemBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(speed=tuning.stim_speed, jump=tuning.stim_jump)

    def has_worn_off(self, world: World) -> bool:
        return world.state.tick >= world.state.player.stim_until

    def touch(self, world: World) -> None:
        world.state.player.stim_until = world.state.tick + ticks(world.tuning.stim_time)
        self.take(world)
        if self.item.returns:
            self.set_timer(world, world.tuning.stim_time)


BEHAVIOUR: Final = Stim
