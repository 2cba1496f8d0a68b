"""The exit, which unlocks once the level's objectives are met."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rogue_env.level.tuning import Tuning

from ..events import ExitUnlocked, Won
from ..traits import Traits
from .behaviour import PieceBehaviour

if TYPE_CHECKING:
    from ..world import World


class ExitBehaviour(PieceBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def touch(self, world: World) -> None:
        state = world.state
        if state.unlocked and state.outcome == "playing":
            state.outcome = "won"
            world.emit(Won, state.player)


def unlock_exit_if_earned(world: World) -> None:
    state = world.state
    if not state.unlocked and world.objectives.is_met(state):
        state.unlocked = True
        x, y = world.level.exits[0].centre
        world.events.append(ExitUnlocked(state.tick, x, y))
