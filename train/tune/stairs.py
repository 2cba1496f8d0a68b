"""The fewest ledges, and tiles cut away, that join one part of a level to another.

Its jumps are rough ones. They only suggest: a playtest says whether the way can be taken.
"""

import heapq
import math
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from rogue_env.level.drawing import Cell
from rogue_env.level.tiles import ONE_WAY, SPIKES
from rogue_env.navigation.graph import NavGraph

from .edits import Edit, joined, painted
from .site import AIR, BLOCKS, Site

_MOST_TILES = 15
_MOST_CELLS = 6_000  # that one search looks at
_CUT = 1.4  # what cutting a tile away costs, when a ledge costs 1
_IN_MID_AIR = 0.1  # more, for a ledge that no wall holds up
_STEP = 0.01  # for each tile of a jump, so that the shortest is chosen
_BLIND = 4  # rows of a drop, past which its landing may be off screen

Work = tuple[tuple[Cell, str], ...]


class Stride(NamedTuple):
    rise: int
    run: int
    cuts: bool = False


def ways(
    site: Site,
    graph: NavGraph,
    starts: Collection[Cell],
    is_goal: Callable[[Cell], bool],
    by_graph: bool = True,
) -> Iterator[Edit]:
    """With full jumps, with comfortable ones, and cutting through. `by_graph` also takes the
    graph's own moves, blind drops among them."""
    tuning = site.level.tuning
    full, run = int(tuning.jump_height), max(2, round(tuning.jump_length * 2 / 3))
    easy = max(1, full * 2 // 3)
    for stride in Stride(full, run), Stride(easy, run - 1), Stride(easy, run - 1, cuts=True):
        if work := _Builder(site, graph, stride, by_graph).join(starts, is_goal):
            yield _edit(work)
            if (wider := _widened(site, work)) != work:
                yield _edit(wider)


class _Builder:
    def __init__(self, site: Site, graph: NavGraph, stride: Stride, by_graph: bool) -> None:
        self._site, self._graph, self._stride, self._by_graph = site, graph, stride, by_graph

    def join(self, starts: Collection[Cell], is_goal: Callable[[Cell], bool]) -> Work:
        """Dijkstra's search, in which the way to a cell costs the tiles that it changes."""
        frontier: list[tuple[float, Cell, Work]] = [(0.0, cell, ()) for cell in sorted(starts)]
        costs, looks = dict.fromkeys(starts, 0.0), _MOST_CELLS + len(starts)
        while frontier and (looks := looks - 1):
            cost, cell, work = heapq.heappop(frontier)
            if cost > costs[cell]:
                continue
            if work and self._has_floor(cell) and is_goal(cell):
                return work
            for landing, price, more in self._moves(cell):
                total = cost + price
                if total < costs.get(landing, math.inf) and len(work + more) <= _MOST_TILES:
                    costs[landing] = total
                    heapq.heappush(frontier, (total, landing, work + more))
        return ()

    def _moves(self, cell: Cell) -> Iterator[tuple[Cell, float, Work]]:
        graph, stride = self._graph, self._stride
        if self._by_graph:
            for node, _, _ in graph.edges_out_of(graph.node(*cell)):
                if not graph.hurts(node):
                    yield graph.cell(node), _STEP, ()
        for dy in range(-stride.rise, _BLIND + 1):
            # The higher a jump has to end, the shorter it is.
            run = min(stride.run, stride.run + 1 + dy) if dy < 0 else stride.run
            for dx in range(-max(1, run), max(1, run) + 1):
                landing = cell[0] + dx, cell[1] + dy
                if (dx or dy) and self._site.holds((landing[0], landing[1] + 1)):
                    if (found := self._work(cell, landing)) is not None:
                        yield landing, found[0] + _STEP * (abs(dx) + abs(dy)), found[1]

    def _work(self, start: Cell, end: Cell) -> tuple[float, Work] | None:
        """What a jump needs: up from the start, across, and down to the end."""
        site, (col, row), (to_col, to_row) = self._site, start, end
        work: Work = ()
        cost = 0.0
        if not self._has_floor(end):
            if site.at(to_col, to_row + 1) != AIR or to_row < 0:
                return None
            has_wall = any(site.at(to_col + side, to_row + 1) in BLOCKS for side in (-1, 1))
            cost, work = 1 + _IN_MID_AIR * (not has_wall), (((to_col, to_row + 1), "="),)
        top = min(row, to_row) - (abs(to_col - col) > 1 and to_row >= row)
        flight = [(col, y) for y in range(top, row)] + [(to_col, y) for y in range(top, to_row + 1)]
        flight += [(x, top) for x in range(min(col, to_col) + 1, max(col, to_col))]
        for cell in dict.fromkeys(flight):
            tile = self._tile(cell)
            if cell != start and (tile > ONE_WAY or tile == SPIKES):
                if not self._stride.cuts or site.at(*cell) not in BLOCKS + "^":
                    return None
                cost, work = cost + _CUT, (*work, (cell, AIR))
        return cost, work

    def _tile(self, cell: Cell) -> int:
        return self._graph.tile(self._graph.node(*cell))

    def _has_floor(self, cell: Cell) -> bool:
        return self._tile((cell[0], cell[1] + 1)) >= ONE_WAY


def _widened(site: Site, work: Work) -> Work:
    """With each ledge two tiles long."""
    more = dict(work)
    for (col, row), char in work:
        sides = [(col + side, row) for side in (1, -1) if site.at(col + side, row) == AIR]
        if char == "=" and sides:
            more.setdefault(sides[0], char)
    return tuple(more.items())


def _edit(work: Work) -> Edit:
    ledges, cuts = ([cell for cell, char in dict(work).items() if char == c] for c in "=" + AIR)
    parts = (
        [painted("a ledge at {}" if len(ledges) == 1 else "ledges at {}", ledges, "=")]
        if ledges
        else []
    )
    parts += [painted("a way cut through {}", cuts, AIR)] if cuts else []
    return joined(parts)
