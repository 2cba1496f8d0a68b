"""The reclaimer sells an empty magazine one of its own rounds, for health and an alarm."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning

from ..buttons import RECALL
from ..damage import wound_player
from ..events import Reclaimed
from ..traits import Traits
from ..weapons.rounds import find_lost_round, recover
from .alarm import call_a_drone, furthest
from .behaviour import Appearance, ItemBehaviour
from .supplies import weigh_again

if TYPE_CHECKING:
    from ..world import World


def has_business(world: World) -> bool:
    """Whether the magazine is empty, with no round on its way back."""
    state = world.state
    is_coming = any(each.mode == "flying" or each.mode == "pulled" for each in state.rounds)
    return world.magazine > 0 and not (state.ammo or is_coming)


def reclaim_price(world: World) -> int:
    """In health. It never takes the last point."""
    spare = world.state.player.health - 1
    return 0 if world.invulnerable else min(world.tuning.reclaim_price, spare)


class Reclaimer(ItemBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(rearms=True)

    def visit(self, world: World) -> None:
        is_held = world.state.player.held.gun == RECALL and self.is_at_hand(world)
        self.time_a_hold(world, is_held and has_business(world), world.tuning.reclaim_time)

    def ring(self, world: World) -> None:
        state, player = world.state, world.state.player
        was_lost = find_lost_round(world)
        if not was_lost:
            round_ = state.rounds[furthest(list(state.rounds), player)]
            if round_.mode == "carried":
                carrier = state.enemies[round_.carrier]
                world.behaviour(carrier).lost_a_round(carrier)
            recover(world, round_, "returned")
            weigh_again(world)
        state.rounds_reclaimed += 1
        player.recall_served = True
        price = reclaim_price(world)
        x, y = self.item.centre
        world.events.append(Reclaimed(state.tick, x, y, price, was_lost))
        if price:
            wound_player(world, "world", "toll", price)
        call_a_drone(world, x, y)

    def appearance(self, world: World) -> Appearance | None:
        x, y = self.item.centre
        shown = Appearance(x, y, 0.5, 0.5)
        shown.useful = 0.5 if has_business(world) else 0.0
        shown.ticks_to_change = self.ticks_left(world)
        return shown


BEHAVIOUR: Final = Reclaimer
