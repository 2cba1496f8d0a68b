"""Places that can be got into and not out of, whether or not any player went there."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rogue_env.env.rogue import RogueEnv, Snapshot
from rogue_env.level.source import Source
from rogue_env.navigation.graph import NavGraph
from rogue_env.navigation.routes import Routes
from rogue_env.planning.proofs import why_unwinnable

from ..search.archive import phase_key
from ..search.recording import record
from ..search.solve import Solution
from .probes import can_win_from, drive_to
from .reference_route import along
from .report import SoftLock

MAX_SUSPECTS = 40


class Suspect(NamedTuple):
    """Floor that the graph leads into, and not on from."""

    nodes: set[int]
    risky: bool  # getting there takes the longest jumps
    step: int  # of the winning route, from which to set out
    snapshot: Snapshot


def suspects(level: Source, solution: Solution) -> list[Suspect]:
    """Looked for anew after each milestone, since doors and goals change what is a way on."""
    found: list[Suspect] = []
    known: set[int] = set()
    phases: dict[object, list[tuple[int, int, Snapshot]]] = {}
    for step, env in enumerate(along(level, solution)):
        state = env.world.state
        if (state.player.grounded or not step) and state.outcome == "playing":
            key = phase_key(env)[0], state.doors_open, env.guide.plan.goal[:2]
            if not env.world.objectives.fight_under_way(state) and (
                key not in phases or step - phases[key][-1][0] > 6
            ):
                phases.setdefault(key, []).append((step, env.guide.node, env.clone_state()))
    for stops in phases.values():
        env.rewind(stops[0][2])
        plain, risky = (env.world.cache.graph(env.world.state.doors_open, d) for d in (False, True))
        onward = Routes(risky, env.guide.plan.routes.goals)
        if onward.distance(stops[0][1]) == math.inf:
            continue  # the route goes where the graph does not, so the graph can tell nothing
        starts = [node for _, node, _ in stops]
        easy = plain.reachable(starts)
        dead_ends = {n for n in risky.reachable(starts) - known if onward.distance(n) == math.inf}
        known |= dead_ends
        for nodes in _pockets(risky, set(filter(risky.is_safe_floor, dead_ends))):
            graph = plain if nodes & easy else risky
            routes = Routes(graph, dict.fromkeys(nodes, 0.0))
            step, _, snapshot = min(stops, key=lambda stop: routes.distance(stop[1]))
            found.append(Suspect(nodes, graph is risky, step, snapshot))
    return sorted(found, key=lambda suspect: (suspect.risky, suspect.step))[:MAX_SUSPECTS]


def examine(level: Source, solution: Solution, suspect: Suspect, steps: int) -> SoftLock | None:
    """Go there, then try to prove it a trap; failing that, try to get out."""
    env = RogueEnv(level)
    env.rewind(suspect.snapshot)
    graph = env.world.cache.graph(env.world.state.doors_open, suspect.risky)
    actions = drive_to(env, graph, suspect.nodes, solution.seed)
    if actions is None:
        return None
    proof = why_unwinnable(env.world)
    if not proof and can_win_from(env.clone_state(), steps, solution.seed):
        return None
    x, y = graph.position(env.guide.node)
    why = proof.reason if proof else "search found no way on from there"
    return SoftLock(
        kind="trap",
        x=x,
        y=round(y, 2),
        proven=bool(proof),
        text=f"A player who gets to ({x:.0f}, {y:.0f}) is alive and cannot win: {why}.",
        replay=record(level, solution.seed, solution.actions[: suspect.step] + actions, "probe"),
    )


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
