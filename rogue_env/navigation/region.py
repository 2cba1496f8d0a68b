"""The edges into and out of one rectangle of the map.

They depend only on the doors in and around it, so graphs that differ elsewhere share a region, and
the regions that no route comes to are never built.
"""

import math
from itertools import pairwise
from typing import Any, Final

import numpy as np

from rogue_env.level.model import Level
from rogue_env.level.tiles import DEFLECTOR_SE, DEFLECTOR_SW, ONE_WAY, SLOPE_SE, SLOPE_SW

from .arcs import HORIZON
from .boards import SKY, Area
from .footholds import Footholds
from .lanes import Numbers
from .leaps import Leaps, Move, find_leaps, longest_leap

Edge = tuple[int, float, Move]  # the node at its other end, its cost in tiles of running, how

REGION_COLS: Final = 128
REGION_ROWS: Final = 128

_HURT_COST: Final = 40.0
_RIDE_COST: Final = 2.5
_BOARDING_COST: Final = 8.0


def surroundings(level: Level, left: int, top: int, leaps: int) -> Area:
    """A region, and all that lies within so many leaps of it."""
    across, down = leaps * (longest_leap(level.tuning) + 1), leaps * (HORIZON + 2)
    return (
        max(0, left - across),
        max(-SKY, top - down),
        min(level.width, left + REGION_COLS + across),
        min(level.height, top + REGION_ROWS + down),
    )


class _Index:
    """Leaps, looked up by one of their ends."""

    def __init__(self, keys: Numbers, others: Numbers, leaps: Leaps, among: Any) -> None:
        order = np.flatnonzero(among)
        order = order[np.argsort(keys[order], kind="stable")]
        self._others, self._costs = others[order], leaps.costs[order]
        self._moves = leaps.moves[order]
        keys = keys[order]
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        spans = pairwise([*firsts.tolist(), len(order)])
        self._spans: dict[int, tuple[int, int]] = dict(
            zip(keys[firsts].tolist(), spans, strict=True)
        )

    def __contains__(self, key: int) -> bool:
        return key in self._spans

    def get(self, key: int) -> list[Edge]:
        if key not in self._spans:
            return []
        first, last = self._spans[key]
        others, costs = self._others[first:last].tolist(), self._costs[first:last].tolist()
        return list(zip(others, costs, self._moves[first:last].tolist(), strict=True))


class Region:
    def __init__(self, footholds: Footholds, left: int, top: int, risky: bool) -> None:
        self.footholds, self.left, self.top = footholds, left, top
        level = footholds.terrain.level
        starts, flights = surroundings(level, left, top, 1), surroundings(level, left, top, 2)
        self._leaps = leaps = find_leaps(footholds, starts, flights, risky)
        self._by_end = _Index(leaps.ends, leaps.starts, leaps, leaps.landed)
        self._by_start: _Index | None = None
        # Falls that have gone past the horizon, by the cell in which they pass it.
        self.falls_into = _Index(leaps.ends, leaps.starts, leaps, ~leaps.landed)
        self.falls_out_of = _Index(leaps.starts, leaps.ends, leaps, ~leaps.landed)
        self._into: dict[int, list[Edge]] = {}
        self._out_of: dict[int, list[Edge]] = {}
        self._closures: dict[int, Closure] = {}

    def closure(self, entry: int) -> "Closure":
        if entry not in self._closures:
            self._closures[entry] = Closure(self, entry)
        return self._closures[entry]

    def edges_into(self, node: int) -> list[Edge]:
        edges = self._into.get(node)
        if edges is None:
            footholds, edges = self.footholds, []
            for source in _walks(footholds, node):
                edges.append((source, 1.0 + _HURT_COST * footholds.hurts(node), "walk"))
            for source in _rides(footholds, node, footholds.machinery.rides_into):
                edges.append((source, _RIDE_COST, "ride"))
            edges += leaps_onto(footholds, node, self._by_end.get(node))
            self._into[node] = edges
        return edges

    def edges_out_of(self, node: int) -> list[Edge]:
        edges = self._out_of.get(node)
        if edges is None:
            if self._by_start is None:
                leaps = self._leaps
                self._by_start = _Index(leaps.starts, leaps.ends, leaps, leaps.landed)
            footholds, edges = self.footholds, []
            for end in _walks(footholds, node):
                edges.append((end, 1.0 + _HURT_COST * footholds.hurts(end), "walk"))
            for end in _rides(footholds, node, footholds.machinery.rides_out_of):
                edges.append((end, _RIDE_COST, "ride"))
            edges += leaps_off(footholds, node, self._by_start.get(node))
            self._out_of[node] = edges
        return edges


class Closure:
    """What can be got to from one node without leaving its region, and the ways on from there."""

    def __init__(self, region: Region, entry: int) -> None:
        self.nodes = {entry}
        self.exits: set[int] = set()  # nodes of other regions
        self.fallers: list[int] = []  # nodes from which one can fall past the horizon
        self.left = self.top = math.inf
        self.right = self.bottom = -math.inf
        footholds, frontier = region.footholds, [entry]
        while frontier:
            node = frontier.pop()
            x, y = footholds.position(node)
            self.left, self.top = min(self.left, x), min(self.top, y)
            self.right, self.bottom = max(self.right, x), max(self.bottom, y)
            if node in region.falls_out_of:
                self.fallers.append(node)
            for end, _, _ in region.edges_out_of(node):
                if end not in self.nodes:
                    col, row = footholds.cell(end)
                    if 0 <= col - region.left < REGION_COLS and 0 <= row - region.top < REGION_ROWS:
                        self.nodes.add(end)
                        frontier.append(end)
                    else:
                        self.exits.add(end)


def leaps_onto(footholds: Footholds, end: int, leaps: list[Edge]) -> list[Edge]:
    """With the cost of the landing added, and without those that stay on one platform."""
    platform, extra = footholds.platform_at(end), _landing_cost(footholds, end)
    if not extra:
        return leaps
    return [
        (start, cost + extra, move)
        for start, cost, move in leaps
        if platform < 0 or platform != footholds.platform_at(start)
    ]


def leaps_off(footholds: Footholds, start: int, leaps: list[Edge]) -> list[Edge]:
    """As `leaps_onto`, for leaps that share their start."""
    platform = footholds.platform_at(start)
    return [
        (end, cost + _landing_cost(footholds, end), move)
        for end, cost, move in leaps
        if platform < 0 or platform != footholds.platform_at(end)
    ]


def _landing_cost(footholds: Footholds, node: int) -> float:
    if footholds.is_ride(node):
        return _BOARDING_COST
    return _HURT_COST if footholds.hurts(node) else 0.0


def _walks(footholds: Footholds, node: int) -> list[int]:
    """The floors one step away, on the level or along a slope."""
    if not footholds.is_floor(node):
        return []
    down, steps = footholds.stride, [node - 1, node + 1]
    if footholds.tile(node + 1) in (SLOPE_SE, DEFLECTOR_SE):
        steps.append(node + 1 - down)
    if footholds.tile(node - 1) in (SLOPE_SW, DEFLECTOR_SW):
        steps.append(node - 1 - down)
    if footholds.tile(node + down) in (SLOPE_SE, DEFLECTOR_SE):
        steps.append(node - 1 + down)
    if footholds.tile(node + down) in (SLOPE_SW, DEFLECTOR_SW):
        steps.append(node + 1 + down)
    return [step for step in steps if footholds.is_floor(step)]


def _rides(footholds: Footholds, node: int, links: dict[int, list[int]]) -> list[int]:
    if node not in links or footholds.tile(node) > ONE_WAY:
        return []
    return [other for other in links[node] if footholds.tile(other) <= ONE_WAY]
