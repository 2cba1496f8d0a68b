"""A terminal is read as the player comes to it. Of two that are touched at once, the first is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rogue_env.level.tuning import Tuning

from ..events import TerminalRead
from ..traits import Traits
from .behaviour import PieceBehaviour

if TYPE_CHECKING:
    from ..world import World


class TerminalBehaviour(PieceBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def visit(self, world: World) -> None:
        state, index = world.state, self.piece.index
        if not state.player.overlaps_box(self.piece.box):
            if state.terminal == index:
                state.terminal = -1
        elif not 0 <= state.terminal <= index:
            state.terminal = index
            world.emit(TerminalRead, state.player, index)
