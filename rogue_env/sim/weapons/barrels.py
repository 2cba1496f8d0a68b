"""What a barrel does besides firing its rounds. A barrel's row names its behaviour."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning

from ..events import Shockwave
from ..traits import Traits
from .shove import shove_ahead

if TYPE_CHECKING:
    from ..world import World


class BarrelBehaviour:
    def traits(self, tuning: Tuning) -> Traits | None:
        """What it can do while there are rounds, beyond the places that its rounds reach."""
        return None

    def fire(self, world: World) -> None:
        """After each shot."""

    def stuns_within(self, tuning: Tuning) -> float:
        """How far ahead a shot stuns, if it does."""
        return 0.0


class Plain(BarrelBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()


class Shove(BarrelBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()  # it shoves only what is in sight, which a round could reach as well

    def fire(self, world: World) -> None:
        player, reach = world.state.player, world.tuning.shockwave_range
        world.emit(Shockwave, player, player.facing)
        shove_ahead(world, reach, reach / 2)

    def stuns_within(self, tuning: Tuning) -> float:
        return tuning.shockwave_range


BEHAVIOURS: Final[dict[str, BarrelBehaviour]] = {
    "": Plain(),
    "shockwave": Shove(),
}
