"""Plans the way to any goal of one level, and remembers it across episodes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

from rogue_env.level.track import Point
from rogue_env.navigation.graph import NavGraph
from rogue_env.navigation.reach import Reach
from rogue_env.navigation.routes import Routes
from rogue_env.sim.cache import LevelCache
from rogue_env.sim.state import Crate

from .goals import Goal, Plan
from .shot_finder import FiringSpot, ShotFinder

RECLAIMER: Final = Goal("round", 1)  # a round that is to be had there, and not recalled

# In tiles of running: what each drawback of a firing spot is worth.
_IN_MID_JUMP: Final = 7.0
_SLANTED: Final = 2.0
_SLANTED_IN_MID_JUMP: Final = 10.0  # on top of both
_NOT_CAUGHT: Final = 3.0
_PRECIOUS_ROUND: Final = 150.0
_SPARE_ROUND: Final = 8.0
_ACROSS_A_GAP: Final = 200.0  # from one who has to be stunned first
# A shot is best from near enough to see it well and fetch the round, and out of an enemy's reach.
FREE_RANGE: Final = 6
_TOO_FAR: Final = 1.5  # for each tile beyond that
_SPARE_RANGE: Final = 1.5
_ENEMYS_REACH: Final = 3
_TOO_NEAR: Final = 3.0  # for each tile within that


class Planner:
    def __init__(self, cache: LevelCache) -> None:
        self.cache, self.level = cache, cache.level
        self.reclaimers = [item.centre for item in self.level.items if item.kind == "reclaimer"]
        # The last argument is where a goal that moves is now.
        self.plan: Callable[[Goal, int, Point | None], Plan] = lru_cache(512)(self._plan)
        self.chooser: Callable[[Any, int], Goal] | None = None  # see `chooser_of`

    def home(self, kind: str, which: int) -> Point:
        """Where the level puts a goal."""
        level = self.level
        if kind in ("enemy", "boss"):
            return level.spawns[which].x, level.spawns[which].y
        if kind == "pickup":
            return level.items[which].centre
        return level.exits[which].centre if kind == "exit" else level.switches[which].centre

    def is_within(self, reach: Reach, goal: Goal, doors_open: int) -> bool:
        """Whether a goal can be achieved from somewhere in `reach`."""
        if goal.kind == "target":
            # Far cheaper than a plan, and it rules out most switches that lie behind walls.
            finder = ShotFinder(self.cache, self.cache.graph(doors_open, goal.risky))
            x, y = self.home(goal.kind, goal.which)
            left, right = finder.span_of_fire(x, y)
            if not reach.has_columns(left, right):
                return False
        return reach.meets(self.plan(goal, doors_open, None).routes.goals)

    def _plan(self, goal: Goal, doors_open: int, at: Point | None) -> Plan:
        graph, fight = self.cache.graph(doors_open, goal.risky), self.cache.objectives.fight
        crates = [Crate(-1, x, y, True) for x, y in goal.backstops or ()]
        finder = ShotFinder(
            self.cache, graph, crates, 0.0 if goal.backstops is None else _SPARE_RANGE
        )
        x, y = at or self.home(goal.kind, goal.which)
        spots: dict[int, FiringSpot] = {}
        ends: dict[int, float] = {}
        if goal.kind in ("target", "enemy"):
            what = "enemy" if goal.kind == "enemy" else "switch"
            if what == "enemy" and not at and (node := self._landing(graph, goal)):
                x, y = graph.position(node)
            spots = finder.firing_spots(x, y, goal.barrel, what, goal.which)
            ends = {node: _cost(spot, goal) for node, spot in spots.items()}
            if what == "enemy" and self.cache.behaviours[goal.which].opens_when_stunned():
                ends = _within_stunning_reach(graph, ends, x, y)
                spots = {node: spots[node] for node in ends}
        elif goal.kind == "round" and goal != RECLAIMER:
            ends = finder.recalling(x, y)
        elif goal.kind == "exit":
            for exit_ in self.level.exits:
                ends.update(finder.touching(exit_.box))
        elif goal.kind == "boss" and fight and not doors_open >> fight.arena.gate.index & 1:
            left, _, right, _ = fight.arena.box
            ground = range(graph.node(int(left), int(y)), graph.node(int(right), int(y)))
            ends = {node: 0.0 for node in ground if graph.is_node(node)}
        else:
            ends = finder.touching((x - 0.5, y - 0.5, x + 0.5, y + 0.5))
        return Plan(goal, x, y, Routes(graph, ends), spots)

    def _landing(self, graph: NavGraph, goal: Goal) -> int | None:
        spawn = self.level.spawns[goal.which]
        walks = self.level.tuning.enemies[spawn.kind].moves == "walks"
        return graph.below(spawn.x, spawn.y) if walks else None


def _within_stunning_reach(
    graph: NavGraph, costs: dict[int, float], x: float, y: float
) -> dict[int, float]:
    """On its own level; and better on its own floor, from where it can be walked up to."""
    kept, its_own = dict[int, float](), graph.node(int(x), int(y))
    for node, cost in costs.items():
        if abs(graph.position(node)[1] - y) < 1:
            between = range(min(node, its_own), max(node, its_own))
            kept[node] = cost + _ACROSS_A_GAP * (not all(graph.is_node(each) for each in between))
    return kept


def _cost(spot: FiringSpot, goal: Goal) -> float:
    cost = (
        _IN_MID_JUMP * bool(spot.rise) + _SLANTED * bool(spot.aim) + _NOT_CAUGHT * (not spot.caught)
    )
    if spot.rise and spot.aim:
        cost += _SLANTED_IN_MID_JUMP
    if not spot.comes_back:
        cost += _PRECIOUS_ROUND if goal.thrifty else _SPARE_ROUND
    cost += _TOO_FAR * max(0.0, spot.distance - FREE_RANGE)
    if goal.kind == "enemy":
        cost += _TOO_NEAR * max(0.0, _ENEMYS_REACH - spot.distance)
    return cost


def planner_of(cache: LevelCache) -> Planner:
    """It lasts as long as the level is in play, however many others are."""
    planner = cache.planner
    if not isinstance(planner, Planner):
        planner = cache.planner = Planner(cache)
    return planner
