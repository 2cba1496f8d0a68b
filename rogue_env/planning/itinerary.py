"""A level walked on paper: what the navigation graph can reach, and the route that wins."""

import math
from typing import Final, NamedTuple

from rogue_env.level.model import Level
from rogue_env.level.track import Point
from rogue_env.navigation.graph import NavGraph
from rogue_env.navigation.leaps import Move
from rogue_env.navigation.reach import Reach
from rogue_env.sim.cache import cache_of
from rogue_env.sim.pieces.switches import doors_opened_by, switch_on
from rogue_env.sim.scene import still_scene
from rogue_env.sim.world import World

from .forecast import forecast
from .goals import Goal, Plan
from .next_goal import chooser_of, situation
from .planner import planner_of
from .shot_finder import FiringSpot, furthest_reach

_MAX_ERRANDS: Final = 100


class Hop(NamedTuple):
    start: Point
    end: Point
    move: Move


class Errand(NamedTuple):
    """The way to one goal, and the flight of the shot taken there, if any."""

    goal: Goal
    at: Point
    hops: list[Hop]
    shot: list[Point]


class Itinerary(NamedTuple):
    errands: list[Errand]
    complete: bool  # it ends at an unlocked exit, or at PULSE

    @property
    def length(self) -> float:
        """In tiles."""
        return sum(math.dist(hop.start, hop.end) for e in self.errands for hop in e.hops)


def plan_itinerary(level: Level) -> Itinerary:
    """Follow the guidance from goal to goal, as if every shot hit and came back."""
    world = World(level, seed=0, magazine=99)
    state, planner, choose = world.state, planner_of(world.cache), chooser_of(world.cache)
    node = world.cache.graph(state.ways_open, False).below(*level.start)
    errands: list[Errand] = []
    while node is not None and len(errands) < _MAX_ERRANDS:
        goal = choose(situation(world), node)
        plan = planner.plan(goal, state.ways_open, None)
        routes, hops = plan.routes, []
        if routes.distance(node) == math.inf:
            break
        while step := routes.step(node):
            hops.append(Hop(routes.graph.position(node), routes.graph.position(step[0]), step[1]))
            node = step[0]
        spot = plan.spots.get(node)
        shot = _shoot(world, plan, node, spot) if spot else []
        errands.append(Errand(goal, (plan.x, plan.y), hops, shot))
        if goal.kind in ("exit", "boss"):
            return Itinerary(errands, complete=state.unlocked or goal.kind == "boss")
        _achieve(world, goal)
    return Itinerary(errands, complete=False)


def reach(level: Level, risky: bool) -> tuple[NavGraph, set[int]]:
    """Where one can get to stand, with every door open whose switches can be worked."""
    cache, margin = cache_of(level), furthest_reach(level.tuning)
    doors, switches, wired = cache.doors_open_at_first, 0, 0
    for door in level.doors:
        wired |= door.switches
    while True:
        graph = cache.graph(doors, risky)
        reached = Reach(graph, graph.below(*level.start) or -1)
        barrels = set(level.barrels) | {
            item.kind
            for item in level.items
            if item.kind in level.tuning.barrels
            and reached.meets([graph.below(*item.centre) or -1])
        }
        for switch in level.switches:
            if reached.is_near(switch.centre, margin) and (wired & ~switches) >> switch.index & 1:
                ways = [] if switch.shot_only else [Goal("switch", switch.index, risky=risky)]
                ways += [Goal("target", switch.index, barrel, risky) for barrel in sorted(barrels)]
                if any(planner_of(cache).is_within(reached, way, doors) for way in ways):
                    switches |= 1 << switch.index
        # What an objective opens, such as an arena's floor, leads nowhere.
        opened = doors_opened_by(level, switches) & ~cache.objectives.doors_moved()
        if not opened & ~doors:
            return graph, reached.nodes()
        doors |= opened


def _shoot(world: World, plan: Plan, node: int, spot: FiringSpot) -> list[Point]:
    """The path of the planned shot. It throws every switch on its way."""
    x, y = spot.x, plan.routes.graph.position(node)[1] - spot.rise
    if plan.goal.kind == "enemy":
        return [(x, y), (plan.x, plan.y)]
    # Where the enemies and all else that moves will be by then is anyone's guess.
    scene = still_scene(world.cache, world.terrain, x, y, [])
    shot = forecast(scene, plan.goal.barrel, spot.facing, spot.aim)
    for index in shot.meets("switch"):
        switch_on(world, world.level.switches[index])
    return shot.path


def _achieve(world: World, goal: Goal) -> None:
    if goal.kind == "enemy":
        enemy = world.state.enemies[goal.which]
        enemy.health = 0
        world.remove(enemy)
    elif goal.kind == "pickup":
        player = world.state.player
        player.barrels = (*player.barrels, world.level.items[goal.which].kind)
    else:
        switch_on(world, world.level.switches[goal.which])
