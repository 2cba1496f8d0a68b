"""A checkpoint remembers the whole state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning

from ..events import CheckpointReached
from ..state import State
from ..traits import Traits
from .behaviour import ItemBehaviour

if TYPE_CHECKING:
    from ..world import World

_HEIGHT: Final = 2.0  # tiles above it, so that a hop does not miss it


class Checkpoint(ItemBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def visit(self, world: World) -> None:
        """Passing the same one again counts only if something has been achieved since."""
        state, (left, top, right, bottom) = world.state, self.item.box
        if not (state.player.overlaps(left, top - _HEIGHT, right, bottom) and state.player.health):
            return
        last = state.checkpoint
        if last is None or state.checkpoint_item != self.item.index or _has_got_on(state, last):
            state.checkpoint_item, world.passes_checkpoint = self.item.index, True
            x, y = self.item.centre
            world.events.append(CheckpointReached(state.tick, x, y, self.item.index))


def remember(world: World) -> None:
    """At the end of the tick, so that going back to it is the same as playing on."""
    state, world.passes_checkpoint = world.state, False
    kept = state.copy()
    kept.checkpoint = None
    state.checkpoint = kept


def _has_got_on(state: State, last: State) -> bool:
    gained = state.switches_on & ~last.switches_on | state.plates_loaded & ~last.plates_loaded
    return state.kills > last.kills or bool(gained or state.taken & ~last.taken)


BEHAVIOUR: Final = Checkpoint
