"""The navigation graph: every walk, jump, drop and ride between two footholds."""

import threading
from collections.abc import Iterable
from typing import Final

from rogue_env.level.model import Level
from rogue_env.level.motion import Motion
from rogue_env.level.terrain import Terrain
from rogue_env.level.tiles import ONE_WAY

from .arcs import HORIZON
from .boards import SKY
from .footholds import Footholds, Machinery
from .leaps import Move, leap_cost
from .region import REGION_COLS, REGION_ROWS, Edge, Region, leaps_off, leaps_onto, surroundings

# A fall further than this is not expected to meet a moving platform. Without the limit, a lift
# would be joined to every ledge above it, at every stop.
_LONGEST_FALL_TO_A_RIDE: Final = 256
_KEPT_REGIONS: Final = 128


class Graphs:
    """A level's graphs, one for each set of open doors, and the regions that they share."""

    def __init__(self, level: Level) -> None:
        self._level, self.motion = level, Motion(level.tuning)
        self._machinery: Machinery | None = None
        self._doors: dict[tuple[int, int], int] = {}  # those that matter to each region
        self._regions: dict[tuple[int, int, int, bool], Region] = {}
        self._lock = threading.Lock()  # environments on several threads share a level's graphs

    def graph(self, terrain: Terrain, risky: bool) -> "NavGraph":
        if self._machinery is None:
            self._machinery = Machinery(self._level)
        return NavGraph(terrain, self._machinery, risky, self)

    def region(self, graph: "NavGraph", left: int, top: int) -> Region:
        with self._lock:
            key = left, top, graph.terrain.open_doors & self._doors_near(left, top), graph.risky
            if key not in self._regions:
                if len(self._regions) >= _KEPT_REGIONS:
                    del self._regions[next(iter(self._regions))]
                footholds = Footholds(graph.terrain, graph.machinery)
                self._regions[key] = Region(footholds, left, top, graph.risky)
            return self._regions[key]

    def _doors_near(self, col: int, row: int) -> int:
        if (col, row) not in self._doors:
            left, top, right, bottom = surroundings(self._level, col, row, 2)
            near = [door for door in self._level.doors if door.overlaps(left, top, right, bottom)]
            self._doors[col, row] = sum(1 << door.index for door in near)
        return self._doors[col, row]


class NavGraph(Footholds):
    """Its edges are worked out as they are asked for.

    A `risky` graph adds the jumps that need the last moment of coyote time, and flies through
    hazards.
    """

    def __init__(self, terrain: Terrain, machinery: Machinery, risky: bool, graphs: Graphs) -> None:
        super().__init__(terrain, machinery)
        self.risky, self._graphs = risky, graphs
        self._regions: dict[int, Region] = {}
        self._into: dict[int, list[Edge]] = {}

    def edges_into(self, node: int) -> list[Edge]:
        edges = self._into.get(node)
        if edges is None:
            edges = self.region_of(node).edges_into(node) if self.is_node(node) else []
            if falls := self._falls_into(node):
                edges = edges + leaps_onto(self, node, falls)
            self._into[node] = edges
        return edges

    def edges_out_of(self, node: int) -> list[Edge]:
        if not self.is_node(node):
            return []
        edges, falls = self.region_of(node).edges_out_of(node), self.falls_out_of(node)
        return edges + leaps_off(self, node, falls) if falls else edges

    def reachable(self, starts: Iterable[int]) -> set[int]:
        seen = set(starts)
        frontier = list(seen)
        while frontier:
            for node, _, _ in self.edges_out_of(frontier.pop()):
                if node not in seen:
                    seen.add(node)
                    frontier.append(node)
        return seen

    def region_of(self, node: int) -> Region:
        col, row = self.cell(node)
        left, top = col - col % REGION_COLS, row - (row + SKY) % REGION_ROWS
        corner = self.node(left, top)
        region = self._regions.get(corner)
        if region is None:
            region = self._regions[corner] = self._graphs.region(self, left, top)
        return region

    def _falls_into(self, end: int) -> list[Edge]:
        """The falls that pass the horizon somewhere straight above a node."""
        falls: list[Edge] = []
        first = self.node(0, HORIZON - 1)  # from the roof of the map, one passes it in this row
        if end < first or not self.is_node(end):
            return falls
        if self.is_ride(end):
            first = max(first, end - _LONGEST_FALL_TO_A_RIDE * self.stride)
        cell = end
        while self._can_fall_into(cell) and cell - self.stride >= first:
            cell -= self.stride
            for start, _, move in self.region_of(cell).falls_into.get(cell):
                falls.append((start, self._fall_cost(start, end, move), move))
        return falls

    def falls_out_of(self, start: int) -> list[Edge]:
        """Those that go past the horizon, and so belong to no one region."""
        falls: list[Edge] = []
        for passing, _, move in self.region_of(start).falls_out_of.get(start):
            cell, last_ride = passing, passing + _LONGEST_FALL_TO_A_RIDE * self.stride
            while not self.is_floor(cell) and self._can_fall_into(cell + self.stride):
                cell += self.stride
                if self.is_floor(cell) or (self.is_ride(cell) and cell <= last_ride):
                    falls.append((cell, self._fall_cost(start, cell, move), move))
        return falls

    def _can_fall_into(self, cell: int) -> bool:
        if cell >= self.node(0, self.terrain.level.height) or self.tile(cell) >= ONE_WAY:
            return False
        return self.risky or not self.is_harmful(cell) or self.is_floor(cell)

    def _fall_cost(self, start: int, end: int, move: Move) -> float:
        (col, row), (to_col, to_row) = self.cell(start), self.cell(end)
        return leap_cost(self._graphs.motion, move, abs(to_col - col), to_row - row)
