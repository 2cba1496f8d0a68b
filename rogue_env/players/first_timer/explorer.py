"""Where a person makes for: the goal if it knows the way, else what looks most promising.

The true heading is consulted to tell whether the way is known, and is taken where the way that the
person has picked comes to the same thing. It has no say in the picking.
"""

import math
from random import Random
from typing import Final

from rogue_env.level.track import Point
from rogue_env.level.units import ticks
from rogue_env.planning.goals import Plan
from rogue_env.planning.guide import Guide
from rogue_env.sim.world import World

from ..human.wits import Wits
from ..improvising.stepping import NOWHERE, footing
from ..improvising.targets import plan_for
from ..improvising.tricks import Trick
from .frontier import Leaning, Opening, best_opening
from .knowledge import Knowledge
from .leads import Leads

_THINK_EVERY: Final = ticks(0.7)
_NEARLY_THERE: Final = 6.0  # tiles
_SAME_WAY: Final = 10.0  # tiles of detour from the true route, for a way that comes to the same


class Explorer:
    def __init__(self, knowledge: Knowledge, leads: Leads, wits: Wits, random: Random) -> None:
        self._knowledge, self._leads, self._wits = knowledge, leads, wits
        self._seed = random.getrandbits(30)
        self.plan: Plan | None = None  # its own, in place of the true one
        self.knows_the_way = False  # or has nothing left to try but that
        self.dead_ends_met = 0
        self._awaited = NOWHERE  # the node whose coming into view calls for a new decision
        self._decided_for: tuple[object, ...] = ()
        self._next_thought = self._bearing = 0

    def heading(self, world: World, truth: Guide, trick: Trick | None) -> Guide:
        state, knowledge = world.state, self._knowledge
        plan = self.plan
        is_urgent = plan is not None and (
            plan.routes.graph.terrain is not world.terrain
            or not _NEARLY_THERE < plan.routes.distance(truth.node) < math.inf
        )
        if (is_urgent or state.tick >= self._next_thought) and footing(world) != NOWHERE:
            case = truth.plan.routes, knowledge.has_found_the_exit, len(knowledge.dead_ends)
            is_adrift = plan is not None and plan.routes.distance(truth.node) in (0, math.inf)
            if case != self._decided_for or knowledge.seen.has(self._awaited) or is_adrift:
                self._decided_for, self._next_thought = case, state.tick + _THINK_EVERY
                self._decide(world, truth, trick)
        return truth if self.plan is None else truth.toward(self.plan)

    def give_up_the_way(self) -> None:
        if self.plan is not None:
            self._knowledge.dead_ends.append((self.plan.x, self.plan.y))
        self.forget()

    def forget(self) -> None:
        self.plan, self._decided_for, self._next_thought = None, (), 0

    def _decide(self, world: World, truth: Guide, trick: Trick | None) -> None:
        unseen, was_exploring = self._first_unseen(truth), not self.knows_the_way
        self.plan, self._awaited, self.knows_the_way = None, NOWHERE, True
        goal = self._goal_if_known(truth)
        is_plain = goal is not None and unseen == NOWHERE and truth.distance < math.inf
        if is_plain and (trick is None or self._has_seen_the_end(trick)):
            return
        opening = self._opening(world, truth, None if is_plain else goal)
        if opening is None or (is_plain and opening.distance > self._wits.wander):
            self.dead_ends_met += was_exploring and not is_plain
            return
        self._awaited, self.knows_the_way = opening.node, False
        x = truth.plan.routes.graph.position(opening.node)[0]
        self._bearing = 1 if x > world.state.player.x else -1
        detour = opening.distance + truth.plan.routes.distance(opening.node) - truth.distance
        if unseen != NOWHERE and detour < _SAME_WAY:
            self._awaited = unseen
        else:
            self.plan = plan_for(world.cache, world.state.ways_open, opening.node)

    def _opening(self, world: World, truth: Guide, goal: Point | None) -> Opening | None:
        lead = goal or self._leads.strongest(world)
        leaning = Leaning(lead, self._bearing, self._wits.whimsy, self._seed)
        graph = world.cache.graph(world.state.ways_open, False)
        return best_opening(graph, truth.node, self._knowledge, leaning)

    def _goal_if_known(self, truth: Guide) -> Point | None:
        plan, knowledge = truth.plan, self._knowledge
        if plan.goal.kind == "exit":
            return (plan.x, plan.y) if knowledge.has_found_the_exit else None
        return (plan.x, plan.y) if knowledge.seen.has_point(plan.x, plan.y) else None

    def _first_unseen(self, truth: Guide) -> int:
        routes, node = truth.plan.routes, truth.node
        while (step := routes.step(node)) is not None:
            node = step[0]
            if not self._knowledge.seen.has(node):
                return node
        return NOWHERE

    def _has_seen_the_end(self, trick: Trick) -> bool:
        return self._knowledge.seen.has_point(trick.poses[-1].x, trick.poses[-1].y)
