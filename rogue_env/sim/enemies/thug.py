"""The thug patrols, and hurts on touch."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning

from ..state import Enemy
from ..traits import Traits
from .behaviour import Behaviour
from .footwork import approach, patrol
from .vision import lure

if TYPE_CHECKING:
    from ..world import World


class Thug(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def act(self, world: World, enemy: Enemy) -> None:
        if world.state.decoy and (decoy := lure(world, enemy)):
            approach(world, enemy, decoy.x, enemy.row.speed)
        else:
            patrol(world, enemy)


BEHAVIOUR: Final = Thug()
