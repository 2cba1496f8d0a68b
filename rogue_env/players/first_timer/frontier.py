"""The most promising way off the part of the map that has been seen."""

import heapq
import math
from typing import Final, NamedTuple

from rogue_env.level.tiles import ONE_WAY
from rogue_env.level.track import Point
from rogue_env.navigation.graph import NavGraph

from .blind_falls import DEEP
from .knowledge import Knowledge

# What puts a person off a way, in tiles of running.
_CLIMB: Final = 1.0  # for each row
_THROUGH_THE_FLOOR: Final = 14.0
_BLIND_FALL: Final = 30.0
_OFF_THE_MAP: Final = 60.0
_TURNING_BACK: Final = 8.0
_OFF_THE_LEAD: Final = 0.8  # for each tile less that it gains on the lead than it might
_MOST_GAIN: Final = 20.0

_SAME_WAY: Final = 7.0  # tiles from a dead end
_DISTRICT: Final = 10  # tiles: the side of a square whose ways are all misjudged alike


class Leaning(NamedTuple):
    lead: Point | None
    bearing: int  # the way that it has been going
    whimsy: float
    seed: int


class Opening(NamedTuple):
    node: int  # fixed floor that has not been seen
    distance: float  # to it, along the graph


def best_opening(
    graph: NavGraph, start: int, knowledge: Knowledge, leaning: Leaning
) -> Opening | None:
    """Dijkstra's search through what has been seen, by how the ways look to a person."""
    seen, here = knowledge.seen, graph.position(start)
    costs: dict[int, float] = {start: 0.0}
    queue: list[tuple[float, int, float]] = [(0.0, start, 0.0)]
    best: Opening | None = None
    least = math.inf
    while queue:
        cost, node, distance = heapq.heappop(queue)
        if cost >= least:
            break
        if cost > costs[node]:
            continue
        if node != start and not seen.has(node) and graph.is_floor(node):
            place = graph.position(node)
            total = cost + _bias(here, place, leaning)
            if total < least and not _is_a_dead_end(place, knowledge):
                best, least = Opening(node, distance), total
            continue
        for other, length, move in graph.edges_out_of(node):
            total = cost + length
            if move != "walk" and move != "ride":
                total += _reluctance(graph, node, other, seen.has(other))
            if total < costs.get(other, math.inf) and not graph.hurts(other):
                costs[other] = total
                heapq.heappush(queue, (total, other, distance + length))
    return best


def _reluctance(graph: NavGraph, node: int, other: int, is_seen: bool) -> float:
    (col, row), (to_col, to_row) = graph.cell(node), graph.cell(other)
    if to_row <= row:
        return _CLIMB * (row - to_row) + _OFF_THE_MAP * (to_row < 0 <= row)
    is_through = graph.tile(node + graph.stride) == ONE_WAY and graph.is_floor(node + to_col - col)
    is_blind = to_row - row > DEEP and not is_seen
    return _THROUGH_THE_FLOOR * is_through + _BLIND_FALL * is_blind


def _bias(here: Point, place: Point, leaning: Leaning) -> float:
    bias = _TURNING_BACK * ((place[0] - here[0]) * leaning.bearing < 0)
    if leaning.lead is not None:
        gain = math.dist(here, leaning.lead) - math.dist(place, leaning.lead)
        bias += _OFF_THE_LEAD * (_MOST_GAIN - min(max(gain, -_MOST_GAIN), _MOST_GAIN))
    district = leaning.seed, int(place[0]) // _DISTRICT, int(place[1]) // _DISTRICT
    return bias + leaning.whimsy * (hash(district) % 101) / 100


def _is_a_dead_end(place: Point, knowledge: Knowledge) -> bool:
    return any(math.dist(place, end) < _SAME_WAY for end in knowledge.dead_ends)
