"""Notices play that has stopped getting anywhere."""

import math
from typing import Final

from rogue_env.sim.world import World

from .guide import Guide

_FIGHT_PATIENCE: Final = 3  # times the usual: a boss is open only now and then
_PLACE: Final = 6  # tiles across


class StallWatch:
    """One for each episode. To get on is to come nearer to a goal or an objective, to kill, or to
    take something; or, where the guide knows no way, to come somewhere new."""

    def __init__(self) -> None:
        self._standing: tuple[float, int, int, int, int] | None = None
        self._places: set[tuple[int, int, int]] = set()
        self._since = 0
        self.idle_ticks = 0

    def look(self, guide: Guide, other: int = 0) -> None:
        """A change in `other` counts as getting on too."""
        state, objectives = guide.world.state, guide.world.objectives
        done, player = objectives.progress(state), state.player
        if guide.distance == math.inf and player.grounded:
            self._places.add((int(player.x) // _PLACE, int(player.y) // _PLACE, done))
        standing = guide.progress, done, state.kills, state.taken, other + len(self._places)
        if standing != self._standing:
            self._standing, self._since = standing, state.tick
        self.idle_ticks = state.tick - self._since

    def has_stalled(self, world: World, patience: int) -> bool:
        """As of the last look. `patience` is in ticks."""
        if world.objectives.fight_under_way(world.state):
            patience *= _FIGHT_PATIENCE
        return self.idle_ticks > patience
