"""Crates and canisters that come back, when they are spent or sent for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.model import CallPoint, Supply
from rogue_env.level.tuning import Tuning

from .. import pits
from ..buttons import RECALL
from ..events import SupplyReturned
from ..state import CRATE_HALF, SETTLED, Crate
from ..traits import Traits
from .behaviour import Appearance, PieceBehaviour

if TYPE_CHECKING:
    from ..world import World

_NEIGHBOURHOOD: Final = 1.3  # tiles within which something may have rested on a crate


def take_out_of_play(world: World, crate: Crate) -> None:
    """It is put below the map, as if it had fallen there."""
    state, x, y = world.state, crate.x, crate.y
    if not pits.has_fallen_out(world.level, y, pits.CRATE):
        crate.y = world.level.height + 2 * pits.CRATE
        crate.vx, crate.vy, crate.still = 0.0, 0.0, SETTLED
        world.unsettle(x, y, _NEIGHBOURHOOD, state.crates)
    crate.fuse = state.woken_until = 0
    if (supply := world.cache.crate_supplies.get(crate.index)) is not None:
        supply.set_timer(world, world.tuning.supply_delay)


def weigh_again(world: World) -> None:
    """Something has been taken away, perhaps from a plate that is out of view."""
    for sensor in world.cache.sensors:
        sensor.sense(world)


class CrateSupply(PieceBehaviour):
    def __init__(self, supply: Supply) -> None:
        super().__init__(supply)
        self._supply, self.crate = supply, supply.which

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def is_trigger(self) -> bool:
        return False

    def ring(self, world: World) -> None:
        state, supply = world.state, self._supply
        crate = state.crates[self.crate]
        if not world.is_clear(supply.box, crate):
            self.set_timer(world, 0.0)
            return
        x, y = crate.x, crate.y
        crate.x, crate.y = supply.centre[0], supply.box[3] - CRATE_HALF
        crate.vx, crate.vy, crate.still, crate.fuse = 0.0, 0.0, 0, 0
        world.unsettle(x, y, _NEIGHBOURHOOD, state.crates)
        world.unsettle(crate.x, crate.y, _NEIGHBOURHOOD, state.crates)
        world.emit(SupplyReturned, crate, supply.kind)
        world.wake()
        weigh_again(world)


class CallPointBehaviour(PieceBehaviour):
    def __init__(self, point: CallPoint) -> None:
        super().__init__(point)
        self.crate = point.supply.which

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def visit(self, world: World) -> None:
        player = world.state.player
        is_held = player.held.gun == RECALL and not player.recall_served
        self.time_a_hold(world, is_held and self.is_at_hand(world), world.tuning.call_time)

    def ring(self, world: World) -> None:
        world.state.player.recall_served = True
        world.cache.crate_supplies[self.crate].set_timer(world, 0.0)

    def appearance(self, world: World) -> Appearance | None:
        x, y = self.piece.centre
        shown = Appearance(x, y, 0.5, 0.5)
        shown.useful, shown.ticks_to_change = 0.5, self.ticks_left(world)
        return shown
