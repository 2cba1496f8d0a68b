"""What must be true, and where the player must be able to get, for a route to go on."""

import math
from functools import lru_cache
from typing import Final, NamedTuple

from rogue_env.navigation.routes import Routes
from rogue_env.planning.goals import Goal, Plan
from rogue_env.planning.guide import Guide, GuideState
from rogue_env.planning.planner import planner_of
from rogue_env.planning.supplies import supplies_of
from rogue_env.sim.cache import LevelCache
from rogue_env.sim.world import World

from .berths import berth
from .stepping import NOWHERE, footing, has_a_round_in_flight

EXIT: Final = -2  # in place of a node
CRATE_SLACK: Final = 0.15  # tiles by which a crate may be out of place

_TO_THE_EXIT: Final = Goal("exit")
_TO_A_PLACE: Final = Goal("place")


class Target(NamedTuple):
    """The fields that name doors, switches, enemies and items are bit masks."""

    node: int = EXIT
    within: float = math.inf  # how near to it, along the graph
    switches: int = 0
    doors: int = 0
    milestones: int = 0  # of the objectives, switches and lock-ins aside
    dead: int = 0
    alive: int = 0
    held: int = 0
    untaken: int = 0
    rounds: int = 0
    crates: tuple[tuple[int, float, float], ...] = ()  # each one's index and berth


WIN: Final = Target(within=-1.0)  # nothing short of it will do


def milestones(world: World) -> int:
    return world.objectives.counted_milestones(world.state)


def living(world: World, among: int) -> int:
    mask, enemies, index = 0, world.state.enemies, 0
    while among >> index:
        if among >> index & 1 and enemies[index].health:
            mask |= 1 << index
        index += 1
    return mask


def holds(target: Target, world: World) -> bool:
    """All but its place, its crates and its rounds."""
    state = world.state
    if target.switches & ~state.switches_on or target.doors & ~state.ways_open:
        return False
    if target.untaken & state.taken or (target.node == EXIT and not state.unlocked):
        return False
    if target.held and target.held & ~supplies_of(world.cache).held(world):
        return False
    if target.milestones and milestones(world) < target.milestones:
        return False
    return living(world, target.dead | target.alive) == target.alive


def misplacement(target: Target, world: World) -> float:
    """How far its crates are from their places, in all."""
    total = 0.0
    for index, x, y in target.crates:
        at_x, at_y = berth(world.cache, world.state, index)
        total += max(0.0, abs(at_x - x) + abs(at_y - y) - CRATE_SLACK)
    return total


def is_attained(target: Target, world: World) -> bool:
    """Whether nothing is left of it but travel that the graph knows."""
    if world.state.outcome != "playing":
        return world.state.outcome == "won"
    if not world.state.player.grounded or not holds(target, world):
        return False
    node = footing(world)
    if node == NOWHERE or misplacement(target, world) or has_a_round_in_flight(world):
        return False
    return can_travel(target, world, node) and has_the_rounds(target, world, node)


def can_travel(target: Target, world: World, node: int) -> bool:
    routes = plan_for(world.cache, world.state.ways_open, target.node).routes
    distance = routes.distance(node)
    return distance < math.inf and distance <= target.within and _is_harmless(routes, node)


@lru_cache(maxsize=512)
def plan_for(cache: LevelCache, doors_open: int, node: int) -> Plan:
    if node == EXIT:
        return planner_of(cache).plan(_TO_THE_EXIT, doors_open, None)
    graph = cache.graph(doors_open, False)
    x, y = graph.position(node)
    return Plan(_TO_A_PLACE, x, y, Routes(graph, {node: 0.0}), {})


def has_the_rounds(target: Target, world: World, node: int) -> bool:
    """In the magazine, or to be had on the way."""
    if world.state.ammo >= target.rounds:
        return True
    plan = plan_for(world.cache, world.state.ways_open, target.node)
    guide = Guide(world, GuideState(node, _TO_THE_EXIT)).toward(plan)
    lying = sum(guide.fetch(round_) is not None for round_ in world.state.rounds)
    if world.state.ammo + lying >= target.rounds:
        return True
    to_buy = guide.way_to_reclaimer()
    return to_buy is not None and guide.leads_on(to_buy)


@lru_cache(maxsize=512)
def _verdicts(routes: Routes) -> dict[int, bool]:
    return {}


def _is_harmless(routes: Routes, node: int) -> bool:
    """The graph will lead over spikes where it knows no other way."""
    known, passed = _verdicts(routes), []
    while node not in known:
        passed.append(node)
        step = routes.step(node)
        if step is None or routes.graph.hurts(node):
            known[node] = step is None
        else:
            node = step[0]
    for earlier in passed:
        known[earlier] = known[node]
    return known[node]
