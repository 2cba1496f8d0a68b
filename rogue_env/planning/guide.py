"""Follows one episode: the current goal, the way there, and the progress made."""

from __future__ import annotations

import math
from functools import lru_cache
from math import floor
from typing import Final

from rogue_env.level.track import Point
from rogue_env.navigation.graph import NavGraph
from rogue_env.navigation.routes import Routes
from rogue_env.sim import events
from rogue_env.sim.pieces.plates import doors_held_by
from rogue_env.sim.state import Enemy, Record, Round
from rogue_env.sim.world import World

from .goals import Goal, Plan
from .next_goal import chooser_of, situation
from .planner import RECLAIMER, Planner, planner_of

_MILESTONES: Final = frozenset(
    {
        events.SwitchedOn,
        events.DoorMoved,
        events.Killed,
        events.PickedUp,
        events.BossStage,
        events.RoundLost,
        events.EnemyEntered,
        events.LockedIn,
        events.AntimatterFired,
    }
)
_LONGEST_STRIDE: Final = 15.0  # a greater drop in distance is the goal moving, not the player
_TRACKING_TICKS: Final = 8  # between looks at an enemy that is the goal
_LONGEST_BEAT: Final = 40  # tiles
_IN_THE_AIR: Final = -1
_EXIT: Final = Goal("exit")
_ROUND: Final = Goal("round")
_ONE_WAY: Final = 2_000.0  # tiles


def _beat_ahead(world: World, enemy: Enemy) -> list[float]:
    """The middles of the columns that it will walk through, in order."""
    col, first, last = floor(enemy.x), floor(enemy.span_left), floor(enemy.span_right)
    if enemy.mode != "patrol" or world.level.spawns[enemy.index].still:
        return [col + 0.5]
    rightward, leftward = list(range(col + 1, last + 1)), list(range(col - 1, first - 1, -1))
    ahead = rightward + leftward if enemy.facing > 0 else leftward + rightward
    return [each + 0.5 for each in [col, *ahead[:_LONGEST_BEAT]]]


def _backstops(world: World) -> tuple[Point, ...]:
    crates = [crate for crate in world.awake_crates if crate.metal and crate.resting]
    return tuple([(floor(crate.x) + 0.5, floor(crate.y) + 0.5) for crate in crates])


@lru_cache(maxsize=32)
def _rerouted(routes: Routes, graph: NavGraph) -> Routes:
    return Routes(graph, routes.goals)


class GuideState(Record):
    """The guide's part of a snapshot."""

    def __init__(self, node: int, goal: Goal) -> None:
        self.node = node  # where the player last stood
        self.goal = goal
        self.goal_at: Point | None = None
        self.records: dict[tuple[Goal, int], float] = {}  # the nearest yet, by goal and open doors
        self.progress = 0.0  # tiles by which records were broken: it cannot be earned twice
        self.column = _IN_THE_AIR  # in half tiles, when the player was last looked for

    def copy(self) -> GuideState:
        twin = GuideState(self.node, self.goal)
        twin.goal_at, twin.records = self.goal_at, self.records.copy()
        twin.progress, twin.column = self.progress, self.column
        return twin


class Guide:
    def __init__(self, world: World, state: GuideState | None = None) -> None:
        self.world = world
        self.planner: Planner = planner_of(world.cache)
        self._doors, self._graph = (
            world.state.ways_open,
            world.cache.graph(world.state.ways_open, False),
        )
        self._fetched_for: tuple[Routes, int, list[Point]] | None = None
        self._fetch: Plan | None = None
        if state is None:
            player = world.state.player
            x, y = player.x, player.y
            self.state = GuideState(
                self._graph.below(x, y) or self._graph.node(int(x), int(y)), _EXIT
            )
            self._choose()
            self._measure()
        else:
            self.state = state
            self.plan: Plan = self.planner.plan(state.goal, world.state.ways_open, state.goal_at)

    @property
    def node(self) -> int:
        """Where the player last stood."""
        return self.state.node

    @property
    def progress(self) -> float:
        return self.state.progress

    @property
    def distance(self) -> float:
        """Along the route to the goal, from where the player last stood."""
        return self.plan.routes.distance(self.state.node)

    @property
    def needs_a_round(self) -> bool:
        goal = self.plan.goal.kind
        if goal == "boss":
            return self.world.objectives.why_rounds_are_needed(self.world.state) is not None
        return goal in ("target", "enemy")

    def follow(self, heard: int) -> None:
        """After each tick. Its events are the world's, less the first `heard`."""
        state, world = self.state, self.world
        player = world.state.player
        column = floor(2 * player.x) if player.grounded else _IN_THE_AIR
        if world.cache is not self.planner.cache:  # anti-matter has changed the map
            self.planner, self._doors = planner_of(world.cache), -1
        has_news = any(
            type(world.events[i]) in _MILESTONES for i in range(heard, len(world.events))
        )
        if has_news or world.state.ways_open != self.plan.routes.graph.terrain.open_doors:
            self._locate()
            self._choose()
        elif column != state.column:
            had_a_way = self.distance < math.inf
            if not self._locate():
                state.column = column
                return
            if had_a_way and self.distance == math.inf:
                self._choose()
        elif world.state.tick % _TRACKING_TICKS or state.goal.kind != "enemy" or not self._track():
            return
        state.column = column
        self._measure()

    def toward(self, plan: Plan) -> Guide:
        """A guide to somewhere else, good for this moment only."""
        twin = Guide(self.world, self.state)
        twin.plan = plan
        return twin

    def reconsidered(self) -> Guide:
        """One that has chosen its goal afresh, as after a move that the graph does not know."""
        twin = Guide(self.world, self.state.copy())
        twin._choose()
        return twin

    def heading(self) -> Plan:
        """The plan to show an agent: with an empty gun, a round comes before the goal."""
        rounds = self.world.state.rounds
        if self.world.state.ammo:
            return self.plan
        lying = [round_ for round_ in rounds if round_.resting and round_.mode == "loose"]
        case = self.plan.routes, self.state.node, [(round_.x, round_.y) for round_ in lying]
        if case != self._fetched_for:
            self._fetched_for, self._fetch = case, None
            for round_ in lying:
                self._fetch = self._fetch or self.fetch(round_)
        if self._fetch is None and self.needs_a_round and len(lying) == len(rounds):
            return self.way_to_reclaimer() or self.plan
        return self._fetch or self.plan

    def way_to_reclaimer(self) -> Plan | None:
        """To the nearest; if it can, to one from which there is a way back."""
        world, node, best = self.world, self.state.node, None
        least = math.inf
        for place in self.planner.reclaimers if world.magazine else []:
            plan = self.planner.plan(RECLAIMER, world.state.ways_open, place)
            distance = plan.routes.distance(node)
            if (
                distance < least
                and (cost := distance + _ONE_WAY * (not self.leads_on(plan))) < least
            ):
                best, least = plan, cost
        return best

    def holds_the_way_open(self, round_: Round) -> bool:
        """Whether it lies on a plate whose door is still ahead."""
        doors = doors_held_by(self.world, round_)
        return bool(doors) and self._without(doors).distance(self.state.node) == math.inf

    def fetch(self, round_: Round) -> Plan | None:
        """The way to a round that lies still, unless it is out of reach or a one-way trip."""
        plan = self.way_to(round_)
        return plan if plan is not None and self.leads_on(plan) else None

    def way_to(self, round_: Round) -> Plan | None:
        """None if it does not lie still."""
        if round_.mode != "loose" or not round_.resting:
            return None
        x, y = round(round_.x * 2) / 2, floor(round_.y) + 0.75
        if self.world.terrain.is_solid(x, y):
            x, y = round_.x, round_.y
        # Once it is lifted off a plate, that plate's doors are shut.
        doors = doors_held_by(self.world, round_)
        return self.planner.plan(_ROUND, self.world.state.ways_open & ~doors, (x, y))

    def leads_on(self, side_trip: Plan) -> bool:
        """Whether there is a way to its end, and from there to the goal."""
        routes, node = side_trip.routes, self.state.node
        if routes.distance(node) == math.inf:
            return False
        shut = self.world.state.ways_open & ~routes.graph.terrain.open_doors
        onward = self._without(shut) if shut else self.plan.routes
        return onward.distance(routes.end(node)) < math.inf or self.distance == math.inf

    def hunt(self, enemy: Enemy, goal: Goal) -> Plan | None:
        """The way to a shot at an enemy where it is now, if there is one."""
        walks = enemy.row.moves == "walks"
        if walks and not enemy.has_span:
            return None
        at = floor(enemy.x) + 0.5, enemy.y if walks else floor(enemy.y) + 0.5
        doors, node = self.world.state.ways_open, self.state.node
        if self.world.state.lock_in >= 0:
            goal = goal._replace(backstops=_backstops(self.world))
            # An ambush, at the first place on its beat where a shot will come back.
            for x in _beat_ahead(self.world, enemy) if walks else []:
                plan = self.planner.plan(goal, doors, (x, enemy.y))
                spot = plan.spots.get(plan.routes.end(node))
                if spot is not None and spot.comes_back and not spot.rise:
                    return plan
        plan = self.planner.plan(goal, doors, at)
        return plan if plan.routes.distance(node) < math.inf else None

    def _without(self, doors: int) -> Routes:
        """The routes to the goal, with some doors shut."""
        graph = self.world.cache.graph(self.world.state.ways_open & ~doors, self.plan.goal.risky)
        routes: Routes = _rerouted(self.plan.routes, graph)
        return routes

    def _locate(self) -> bool:
        """True if the player now stands on another node."""
        player, doors = self.world.state.player, self.world.state.ways_open
        if not player.grounded:
            return False
        if doors != self._doors:
            self._doors, self._graph = doors, self.world.cache.graph(doors, False)
        node = self._graph.under(player.x, player.y)
        if node is None or node == self.state.node:
            return False
        self.state.node = node
        return True

    def _choose(self) -> None:
        state, world = self.state, self.world
        state.goal, state.goal_at = chooser_of(world.cache)(situation(world), state.node), None
        self.plan = self.planner.plan(state.goal, world.state.ways_open, None)
        if state.goal.kind == "enemy":
            self._track()

    def _track(self) -> bool:
        """Keep up with an enemy that is the goal, wherever it can be shot. True if it moved."""
        state = self.state
        plan = self.hunt(self.world.state.enemies[state.goal.which], state.goal)
        if plan is None or ((plan.x, plan.y) == state.goal_at and plan.goal == state.goal):
            return False
        state.goal, state.goal_at, self.plan = plan.goal, (plan.x, plan.y), plan
        return True

    def _measure(self) -> None:
        state, distance = self.state, self.distance
        goal = state.goal if state.goal.backstops is None else state.goal._replace(backstops=None)
        key = goal, self.world.state.ways_open
        record = state.records.get(key, math.inf)
        if distance < record:
            state.records[key] = distance
            if record < math.inf:
                state.progress += min(record - distance, _LONGEST_STRIDE)
