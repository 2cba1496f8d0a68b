"""Places that can be got into and not out of, whether or not any player went there."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rogue_env.navigation.graph import NavGraph
from rogue_env.navigation.routes import Routes
from rogue_env.planning.guide import Guide
from rogue_env.players.improvising.search import Budget
from rogue_env.players.improvising.targets import plan_for
from rogue_env.players.improvising.tricks import locate

from ..search.scenario import Route
from ..support.words import xy
from .diagnosis import Cause, diagnose
from .probes import Stop, drive_to
from .report import SoftLock

MAX_SUSPECTS = 40
_STOP_EVERY = 6  # steps


class Suspect(NamedTuple):
    """Floor that the graph leads into, and not on from."""

    nodes: set[int]
    risky: bool  # getting there takes the longest jumps
    stop: Stop


class _Stretch(NamedTuple):
    """A part of the route with one goal, or one trick, ahead."""

    goals: dict[int, float]
    stops: list[tuple[int, Stop]]  # and the node of each


def suspects(route: Route) -> list[Suspect]:
    """Looked for anew in each stretch, since doors, goals and tricks change what is a way on."""
    found: list[Suspect] = []
    known: set[int] = set()
    cache = route.scenario.begin(route.seed).cache
    stretches = _stretches(route)
    on_route = {node for stretch in stretches for node, _ in stretch.stops}
    for goals, stops in stretches:
        doors = stops[0][1].state.ways_open
        plain, risky = cache.graph(doors, False), cache.graph(doors, True)
        onward, starts = Routes(risky, goals), [node for node, _ in stops]
        if onward.distance(starts[0]) == math.inf:
            continue  # the route goes where the graph does not, so the graph can tell nothing
        easy = plain.reachable(starts)
        dead_ends = {n for n in risky.reachable(starts) - known if onward.distance(n) == math.inf}
        known |= dead_ends
        for nodes in _pockets(risky, set(filter(risky.is_safe_floor, dead_ends))):
            graph = plain if nodes & easy else risky
            routes = Routes(graph, dict.fromkeys(nodes, 0.0))
            _, stop = min(stops, key=lambda stop: routes.distance(stop[0]))
            found.append(Suspect(nodes, graph is risky, stop))
    # One that the route itself goes on to is less likely to be a trap.
    found.sort(key=lambda each: (bool(each.nodes & on_route), each.risky, each.stop.step))
    return found[:MAX_SUSPECTS]


def examine(route: Route, suspect: Suspect, budget: Budget) -> SoftLock | None:
    """Go there, then try to prove it a trap; failing that, try to get out."""
    world = route.scenario.resume(suspect.stop.state)
    graph = world.cache.graph(world.state.ways_open, suspect.risky)
    if (actions := drive_to(world, graph, suspect.nodes, route.seed)) is None:
        return None
    cause = diagnose(route, world.state, budget)
    if cause is None or cause.kind != "trap":
        return None
    x, y = graph.position(Guide(world).node)
    lock = trap_lock(x, y, cause, "A player who gets to {} is alive and cannot win")
    lock.replay = route.branch(suspect.stop.step, actions).record("probe")
    return lock


def trap_lock(x: float, y: float, cause: Cause, opening: str) -> SoftLock:
    text = f"{opening.format(xy(x, y))}: {cause.reason}."
    return SoftLock(kind="trap", x=x, y=round(y, 2), proven=cause.proven, text=text)


def _stretches(route: Route) -> list[_Stretch]:
    stretches: dict[object, _Stretch] = {}
    last = -_STOP_EVERY
    for step, world in enumerate(route.along()):
        state = world.state
        if step - last < _STOP_EVERY or state.outcome != "playing":
            continue
        if (state.player.grounded or not step) and not world.objectives.fight_under_way(state):
            guide, last = Guide(world), step
            plan, (number, entry) = guide.plan, locate(route.playbook, world, guide.node)
            if entry is not None and not route.playbook[number].routine:
                plan = plan_for(world.cache, state.ways_open, entry.target.node)
            key = world.objectives.milestones(state), state.ways_open, plan.goal[:2], number
            stretch = stretches.setdefault(key, _Stretch(plan.routes.goals, []))
            stretch.stops.append((guide.node, Stop(step, state.copy())))
    return list(stretches.values())


def _pockets(graph: NavGraph, nodes: set[int]) -> Iterator[set[int]]:
    """Groups of nodes that edges join, whichever way they run."""
    left = set(nodes)
    while left:
        pocket, frontier = set[int](), [min(left)]
        while frontier:
            if (node := frontier.pop()) in left:
                left.remove(node)
                pocket.add(node)
                edges = *graph.edges_into(node), *graph.edges_out_of(node)
                frontier += (other for other, _, _ in edges)
        yield pocket
