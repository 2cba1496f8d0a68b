"""Chooses what to do next in a level."""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Final, Literal, NamedTuple

from rogue_env.level.model import Level
from rogue_env.navigation.nearness import CUT_OFF, flight_distances
from rogue_env.navigation.reach import Reach
from rogue_env.navigation.routes import Routes
from rogue_env.sim.cache import LevelCache
from rogue_env.sim.state import Enemy
from rogue_env.sim.world import World

from .goals import Goal, GoalKind
from .planner import FREE_RANGE, Planner, planner_of
from .shot_finder import furthest_reach

# In tiles of running: the detours that these are worth.
_ONE_WAY_TRIP: Final = 2_000.0
_SIDE_ISSUE: Final = 5_000.0
_FURTHEST_SIDE_ISSUE: Final = 40.0
_SWAP: Final = 30.0
_COMPARED: Final = 10  # candidates for the next goal, nearest first

# A goal, before it is settled how to go about it. A "switch" may be shot; a "touch" is one
# of the arena's, which is shot only if it is out of reach.
_Task = tuple[GoalKind | Literal["touch"], int]
_Way = tuple[Goal, float]  # and a handicap


class Situation(NamedTuple):
    """All that the choice of a goal depends on."""

    doors_open: int
    unlocked: bool
    switches: tuple[int, ...]  # the live ones
    needed_switches: int  # a bit mask of those that keep the exit locked
    enemies: tuple[int, ...]  # the living ones that keep the exit locked
    barrels: tuple[str, ...]
    boss: Literal["none", "waits", "fights"]
    thrifty: bool


def can_be_hunted(world: World, enemy: Enemy) -> bool:
    return enemy.row.body != "armour" or world.behaviour(enemy).opens_when_stunned()


def situation(world: World) -> Situation:
    state, objectives = world.state, world.objectives
    live = [world.level.switches[index] for index in objectives.live_switches(state)]
    to_kill = objectives.enemies_to_kill(state)
    enemies = [enemy.index for enemy in to_kill if can_be_hunted(world, enemy)]
    needed = len(enemies) + objectives.kills_owed(state) - len(to_kill)
    needed += sum(switch.shot_only for switch in live)
    boss_lives = objectives.fight is not None and not objectives.fight.is_met(state)
    return Situation(
        state.ways_open,
        state.unlocked,
        tuple([switch.index for switch in live]),
        objectives.switches_to_throw(state),
        tuple(enemies),
        state.player.barrels,
        "fights" if objectives.fight_under_way(state) else "waits" if boss_lives else "none",
        state.ammo + len(state.rounds) <= needed > 1,
    )


def chooser_of(cache: LevelCache) -> Callable[[Situation, int], Goal]:
    """The goal for a player who stands on a node. Its answers are kept for the whole level."""
    planner = planner_of(cache)
    if planner.chooser is None:
        planner.chooser = lru_cache(512)(partial(_choose, planner))
    return planner.chooser


def _choose(planner: Planner, now: Situation, node: int) -> Goal:
    for risky in (False, True):
        choice = _Choice(planner, now, node, risky)
        for tasks in _tasks(planner.level, now):
            if goal := choice.best(tasks):
                return goal
    # No way is known. Point at what would have to be done, for whoever can find one.
    if now.enemies:
        return Goal("enemy", now.enemies[0], risky=True)
    return Goal("exit", risky=True)


def _tasks(level: Level, now: Situation) -> Iterator[list[_Task]]:
    """In groups. A group counts only if none before it can be reached."""
    if now.unlocked:
        yield [("exit", 0)]
    if level.arena and now.boss == "fights":
        yield [("touch", i) for i in now.switches if level.arena.floor.switches >> i & 1]
        yield [("boss", level.arena.boss)]
    needed: list[_Task] = [("enemy", index) for index in now.enemies]
    yield needed + [("switch", i) for i in now.switches if now.needed_switches >> i & 1]
    if level.arena and now.boss == "waits":
        yield [("boss", level.arena.boss)]
    yield [("switch", index) for index in now.switches]
    yield [
        ("pickup", item.index)
        for item in level.items
        if item.kind in level.tuning.barrels and item.kind not in now.barrels
    ]


class _Choice:
    """Among the goals of one situation. It plans no more of them than it has to."""

    def __init__(self, planner: Planner, now: Situation, node: int, risky: bool) -> None:
        self._planner, self._now, self._node, self._risky = planner, now, node, risky
        self._cache, self._level = planner.cache, planner.level
        self._graph = planner.cache.graph(now.doors_open, risky)
        self._here = self._graph.position(node)
        self._costs: dict[Goal, float] = {}
        # Among many goals, one search forward is cheaper than a search back from each.
        many = len(now.switches) + len(now.enemies) > _COMPARED
        self._reach = Reach(self._graph, node) if many else None

    def best(self, tasks: list[_Task]) -> Goal | None:
        few = len(tasks) <= _COMPARED and sum(len(self._ways(task)) for task in tasks) <= _COMPARED
        reachable: list[tuple[float, Goal]] = []
        for goal, handicap in self._nearest_first(tasks):
            if few and self._is_outdone(goal, handicap, reachable):
                continue
            if self._can_reach(goal):
                distance = self._routes(goal).distance(self._node)
                if distance > _FURTHEST_SIDE_ISSUE and self._is_a_secret(goal):
                    continue
                reachable.append((distance + handicap, goal))
                if len(reachable) >= _COMPARED:
                    break
        if len(reachable) < 2:
            return reachable[0][1] if reachable else None
        return min([(self._cost(distance, goal), goal) for distance, goal in reachable])[1]

    def _nearest_first(self, tasks: list[_Task]) -> Iterator[_Way]:
        """By the straight line plus the handicap. A task is looked into only in its turn."""
        queue: list[tuple[float, int, int]] = []
        reach, margin = self._reach, furthest_reach(self._level.tuning)
        for place, (kind, which) in enumerate(tasks):
            home = self._planner.home(kind, which)
            if reach is None or reach.is_near(home, margin, kind == "enemy"):
                heapq.heappush(queue, (math.dist(self._here, home), place, -1))
        ways: dict[int, list[_Way]] = {}
        while queue:
            distance, place, way = heapq.heappop(queue)
            if way >= 0:
                yield ways[place][way]
            else:
                ways[place] = self._ways(tasks[place])
                for way, (_, handicap) in enumerate(ways[place]):
                    heapq.heappush(queue, (handicap + distance, place, way))

    def _ways(self, task: _Task) -> list[_Way]:
        kind, which = task
        if kind == "enemy":
            return self._shots("enemy", which)
        if kind == "switch" and self._level.switches[which].shot_only:
            return self._shots("target", which)
        goal = Goal("switch" if kind == "touch" else kind, which, "pistol", self._risky)
        if kind in ("switch", "touch") and not self._can_reach(goal):
            return self._shots("target", which)
        return [(goal, 0.0)]

    def _shots(self, kind: GoalKind, which: int) -> list[_Way]:
        # The roller's path is too loose to plan with.
        rows = self._level.tuning.barrels
        return [
            (
                Goal(kind, which, barrel, self._risky, self._now.thrifty),
                _SWAP * (barrel != "pistol"),
            )
            for barrel in self._now.barrels
            if not (rows[barrel].rolls or rows[barrel].erases)
        ]

    def _can_reach(self, goal: Goal) -> bool:
        if self._reach is None:
            return self._routes(goal).distance(self._node) < math.inf
        return self._planner.is_within(self._reach, goal, self._now.doors_open)

    def _routes(self, goal: Goal) -> Routes:
        return self._planner.plan(goal, self._now.doors_open, None).routes

    def _cost(self, distance: float, goal: Goal) -> float:
        if goal not in self._costs:
            # What lies past a point of no return is left until the rest is done.
            back = self._cache.routes_to(self._graph, self._node)
            one_way = back.distance(self._routes(goal).end(self._node)) == math.inf
            side_issue = self._is_side_issue(goal)
            self._costs[goal] = distance + _ONE_WAY_TRIP * one_way + _SIDE_ISSUE * side_issue
        return self._costs[goal]

    def _is_outdone(self, goal: Goal, handicap: float, rivals: list[tuple[float, Goal]]) -> bool:
        """Whether it cannot be the best, judged without planning it."""
        if goal.kind != "enemy" and not self._now.needed_switches:
            return False
        # No move costs less than the columns that it crosses.
        columns = abs(self._planner.home(goal.kind, goal.which)[0] - self._here[0])
        least = handicap + columns - FREE_RANGE - 2
        return any(
            distance < least and self._cost(distance, rival) < least for distance, rival in rivals
        )

    def _is_a_secret(self, goal: Goal) -> bool:
        """In a level with something hidden, a side issue most likely leads only to that."""
        hides = any(item.kind == "fragment" for item in self._level.items)
        return hides and self._is_side_issue(goal)

    def _is_side_issue(self, goal: Goal) -> bool:
        """Whether it is a switch that the exit can do without."""
        if goal.kind not in ("switch", "target") or self._now.needed_switches >> goal.which & 1:
            return False
        shut = sum(1 << door.index for door in self._level.doors if door.switches >> goal.which & 1)
        if self._leads_out(self._cache.all_doors & ~shut):
            return True
        if self._leads_out(self._cache.all_doors):
            return False
        # The way out takes a move that the graph does not know. How near does the graph get?
        return self._nearest(self._cache.all_doors & ~shut) <= self._nearest(self._cache.all_doors)

    def _nearest(self, doors_open: int) -> int:
        graph, distances = self._cache.graph(doors_open, False), flight_distances(self._level)
        places = [graph.position(node) for node in Reach(graph, self._node).nodes()]
        return min([distances.at(x, y) for x, y in places], default=CUT_OFF)

    def _leads_out(self, doors_open: int) -> bool:
        routes = self._planner.plan(Goal("exit"), doors_open, None).routes
        if self._reach is not None:
            return Reach(routes.graph, self._node).meets(routes.goals)
        return routes.distance(self._node) < math.inf
