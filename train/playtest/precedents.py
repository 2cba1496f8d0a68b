"""Whether one standstill settles another: who is no better off than a locked player is locked."""

import math
from typing import NamedTuple

from rogue_env.planning.supplies import supplies_of
from rogue_env.players.improvising.berths import shift
from rogue_env.players.improvising.stepping import NOWHERE, footing
from rogue_env.players.improvising.targets import living, milestones, plan_for
from rogue_env.sim.world import World

_SAME_BERTH = 0.5  # tiles
_SAME_SPOT = 1.0  # tiles, between two rounds


class Assets(NamedTuple):
    """What a player has done and still has, as bit masks. More of any is never worse."""

    switches: int
    doors: int
    dead: int
    useful_enemies: int
    items: int
    held: int
    untaken: int


class Position:
    def __init__(self, world: World, needed_enemies: int) -> None:
        state, supplies = world.state, supplies_of(world.cache)
        everyone = (1 << len(state.enemies)) - 1
        self._cache, self._state = world.cache, state
        self._node, self._milestones = footing(world), milestones(world)
        self._assets = Assets(
            switches=state.switches_on,
            doors=state.ways_open,
            dead=everyone & ~living(world, everyone),
            useful_enemies=living(world, needed_enemies),
            items=state.taken & ~supplies.all,
            held=supplies.held(world),
            untaken=supplies.untaken(world),
        )

    def is_no_better_than(self, other: "Position") -> bool:
        return (
            self._milestones <= other._milestones
            and not any(own & ~its for own, its in zip(self._assets, other._assets, strict=True))
            and self._has_no_more_rounds(other)
            and self._has_the_same_crates(other)
            and self._is_within_reach_of(other)
        )

    def _has_no_more_rounds(self, other: "Position") -> bool:
        """One that lies elsewhere may be within reach, and so counts as one in the magazine."""
        theirs = [(round_.x, round_.y) for round_ in other._state.rounds]
        stock = self._state.ammo
        for round_ in self._state.rounds:
            near = [at for at in theirs if math.dist(at, (round_.x, round_.y)) < _SAME_SPOT]
            if near:
                theirs.remove(near[0])
            else:
                stock += 1
        return stock <= other._state.ammo

    def _has_the_same_crates(self, other: "Position") -> bool:
        own, its = self._state, other._state
        return all(shift(self._cache, own, its, crate.index) < _SAME_BERTH for crate in own.crates)

    def _is_within_reach_of(self, other: "Position") -> bool:
        if NOWHERE in (self._node, other._node):
            return False
        routes = plan_for(self._cache, other._state.ways_open, self._node).routes
        return routes.distance(other._node) < math.inf
