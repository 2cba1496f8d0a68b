"""Doors that stand in the way, and can be got round while they are shut."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from rogue_env.level.load import build_level
from rogue_env.level.model import Door, Level, cells_of
from rogue_env.level.track import Point
from rogue_env.navigation.nearness import FlightDistances, flight_distances
from rogue_env.planning.proofs import prospects
from rogue_env.players.improvising.search import Aim, Budget, Search
from rogue_env.players.improvising.stepping import NOWHERE, footing
from rogue_env.players.improvising.takes import span
from rogue_env.sim.cache import cache_of
from rogue_env.sim.world import World

from ..search.scenario import Route
from ..support.words import xy
from .probes import Stop
from .report import Finding

_BESIDE = 5.0  # tiles from a door's face
_PAST = 2.0


class Passage(NamedTuple):
    """How a route meets one door."""

    door: int
    stop: Stop | None  # before any of its switches is on; None if the route never opens it
    beyond: Point | None  # where the route next stands after going through it


def passages(route: Route) -> Iterator[Passage]:
    """Those of the doors that might be got round."""
    level = build_level(route.scenario.level)
    moved = cache_of(level).objectives.doors_moved()
    doors = [door for door in level.doors if door.is_wired and not moved >> door.index & 1]
    if not doors:
        return
    states = [(world.state.copy(), footing(world)) for world in route.along()]
    path = [(state.player.x, state.player.y) for state, _ in states]
    for door in doors:
        is_shut = [not state.doors_open >> door.index & 1 for state, _ in states]
        through = next(
            (
                n
                for n, (a, b) in enumerate(pairwise(path))
                if not is_shut[n + 1] and _crosses(door, a, b)
            ),
            None,
        )
        if through is None:
            if _is_in_the_way(level, door, path):
                yield Passage(door.index, None if is_shut[-1] else Stop(0, states[0][0]), None)
            continue
        beyond = next(
            (
                place
                for place, (_, node) in zip(path[through:], states[through:], strict=True)
                if node != NOWHERE and _gap(door, place) > _PAST
            ),
            path[-1],
        )
        # From the last milestone before it, since the way round may part from the route early.
        opened = is_shut.index(False)
        before = states[opened - 1][0].ways_open
        first = next(n for n, (state, _) in enumerate(states) if state.ways_open == before)
        first = next((n for n in range(first, opened) if states[n][1] != NOWHERE), 0)
        world = route.scenario.resume(states[first][0])
        best = prospects(world, armed=True, shut=1 << door.index)
        if best is None or best.can_touch((*beyond, beyond[0] + 0.1, beyond[1] + 0.1)):
            yield Passage(door.index, Stop(first, states[first][0]), beyond)


def examine(route: Route, passage: Passage, budget: Budget) -> Finding | None:
    door = build_level(route.scenario.level).doors[passage.door]
    if passage.stop:
        is_met = partial(_stands_at, passage.beyond) if passage.beyond else None
        aim = Aim(is_met, route.playbook, shut=1 << door.index)
        search = Search(route.scenario.resume(passage.stop.state), route.seed, aim)
        if (actions := search.run(budget, None)) is None:
            return None
        route = route.branch(passage.stop.step, actions)
    x, y = door.centre
    text = f"The door at {xy(x, y)} can be got round while it is shut."
    return Finding(kind="skipped_door", x=x, y=y, text=text, replay=route.record("probe"))


def _stands_at(place: Point, world: World) -> bool:
    player = world.state.player
    return player.grounded and abs(player.x - place[0]) < 1 and abs(player.y - place[1]) < 0.5


def _crosses(door: Door, start: Point, end: Point) -> bool:
    return door.overlaps(*span(*start, *end))


def _gap(door: Door, place: Point) -> float:
    (left, top, right, bottom), (x, y) = door.box, place
    return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))


def _is_in_the_way(level: Level, door: Door, path: list[Point]) -> bool:
    """Whether the straightest way to an exit leads through it, or the path comes to both its faces.

    The door of a side room does neither.
    """
    if FlightDistances(level, cells_of(door.box)).at(*path[0]) > flight_distances(level).at(
        *path[0]
    ):
        return True
    left, top, right, bottom = door.box
    beside = [place for place in path if _gap(door, place) < _BESIDE]
    if right - left > bottom - top:
        sides = {y < top for x, y in beside if left < x < right}
    else:
        sides = {x < left for x, y in beside if top < y < bottom}
    return len(sides) == 2
