"""Harm that cannot be seen coming: falls whose end is off screen when the player lets go."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rogue_env.level.track import Point
from rogue_env.navigation.graph import NavGraph
from rogue_env.planning.manoeuvre import STEP, steer
from rogue_env.players.first_timer.blind_falls import DEEP, guess
from rogue_env.players.first_timer.knowledge import SeenMap
from rogue_env.players.improvising.stepping import play
from rogue_env.sim.buttons import MOVE_FOR, Buttons, press
from rogue_env.sim.events import Hit
from rogue_env.sim.world import World
from rogue_env.view.camera import Camera

from ..search.scenario import Route
from ..support.words import xy
from .episode import Episode
from .probes import Stop
from .report import Finding

_GUESSES = 9
_OFTEN = 0.3  # of the guesses
_MANY_PEOPLE = 0.1  # of their episodes
_LONGEST_FALL = 300  # steps
_AFTER_LANDING = 4  # steps in which harm still comes too soon to be avoided
_ONE_FALL = 6.0  # tiles between edges


class Fall(NamedTuple):
    stop: Stop  # as it starts to come down
    edge: Point
    takeoff: int
    landing: int


def blind_falls(route: Route) -> list[Finding]:
    """Those that the route cannot do without, and that a fair guess often comes to harm in."""
    found = []
    for fall in _falls(route):
        world = route.scenario.resume(fall.stop.state)
        graph = world.cache.graph(world.state.ways_open, False)
        harms = [harm for share in range(_GUESSES) if (harm := _try(route, fall, share))]
        if len(harms) >= _OFTEN * _GUESSES and not _has_stairs(graph, fall.takeoff, fall.landing):
            actions, cause = harms[len(harms) // 2]
            finding = _finding(fall.edge, f"{len(harms)} of {_GUESSES} guesses at it end", cause)
            finding.tick = fall.stop.state.tick
            finding.replay = route.branch(fall.stop.step, actions).record("probe")
            found.append(finding)
    return found


def suffered(
    episodes: Mapping[str, Sequence[Episode]], known: Sequence[Finding]
) -> Iterator[tuple[Finding, str, Episode]]:
    """Other falls that did harm to many people, each with a player and an episode to show it."""
    cases = [(e.blind_harm, name, e) for name, own in episodes.items() for e in own if e.blind_harm]
    total, edges = sum(map(len, episodes.values())), [(other.x, other.y) for other in known]
    for harm, name, episode in cases:
        if all(math.dist(harm.edge, edge) > _ONE_FALL for edge in edges):
            edges.append(harm.edge)
            like = sum(math.dist(other.edge, harm.edge) <= _ONE_FALL for other, _, _ in cases)
            if like >= max(2, _MANY_PEOPLE * total):
                finding = _finding(
                    harm.edge, f"{like} of {total} first attempts end it", harm.cause
                )
                finding.tick = harm.tick
                yield finding, name, episode


def _finding(edge: Point, how_many: str, cause: str) -> Finding:
    x, y = edge
    harm = "in the pit" if cause == "pit" else f"on the {cause}"
    text = (
        f"The drop at {xy(x, y)} is blind: its landing is off screen until it is too late "
        f"to steer, and {how_many} {harm}."
    )
    return Finding(kind="blind", x=round(x, 2), y=round(y, 2), text=text)


def _falls(route: Route) -> Iterator[Fall]:
    camera = seen = fall = None
    edge, takeoff = (0.0, 0.0), None
    for step, world in enumerate(route.along()):
        camera, seen = camera or Camera(world), seen or SeenMap(world.level)
        camera.follow(world, STEP, 0)
        player, graph = world.state.player, world.cache.graph(world.state.ways_open, False)
        if player.grounded or world.state.outcome != "playing":
            node = graph.under(player.x, player.y)
            if fall and node and takeoff and player.y - edge[1] > DEEP and not seen.has(node):
                yield Fall(fall, edge, takeoff, node)
            fall, edge, takeoff = None, (player.x, player.y), node
        elif fall is None and player.vy > 0:
            fall = Stop(step, world.state.copy())
        if fall is None or player.y < edge[1]:  # what comes into view later comes too late
            seen.add(camera.bounds(0.0))


def _try(route: Route, fall: Fall, share: int) -> tuple[list[Buttons], str] | None:
    """The actions of one guess and what hurts it, if anything does."""
    world = route.scenario.resume(fall.stop.state)
    player, actions, landed = world.state.player, list[Buttons](), 0
    to_x = guess(world, fall.edge[0], share / (_GUESSES - 1))
    while len(actions) < _LONGEST_FALL and landed < _AFTER_LANDING:
        actions.append(press(MOVE_FOR[0 if landed else steer(world.cache.motion, player, to_x)]))
        play(world, actions[-1])
        if cause := _harm(world):
            return (actions, cause) if player.y - fall.edge[1] > DEEP else None
        landed += landed > 0 or player.grounded
    return None


def _harm(world: World) -> str | None:
    for event in world.events:
        if isinstance(event, Hit) and event.target == "player":
            return event.kind if event.attacker == "world" else event.attacker
    return None


def _has_stairs(graph: NavGraph, start: int, end: int) -> bool:
    """Whether one can get from a node to another with every landing in sight."""
    seen, queue = {start}, [start]
    for node in queue:
        for other, _, _ in graph.edges_out_of(node):
            is_blind = graph.cell(other)[1] - graph.cell(node)[1] > DEEP
            if other not in seen and not is_blind and not graph.hurts(other):
                if other == end:
                    return True
                seen.add(other)
                queue.append(other)
    return False
