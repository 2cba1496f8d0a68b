"""All that can be got to from one node, worked out a region at a time.

What a region leads to from each way in is kept, so the regions that a player has left behind cost
next to nothing, however many doors open elsewhere.
"""

import math
from collections.abc import Iterable

from rogue_env.level.track import Point

from .graph import NavGraph
from .region import Closure, Region


class Reach:
    def __init__(self, graph: NavGraph, start: int) -> None:
        self._graph = graph
        self._closures: dict[Region, list[Closure]] = {}
        self._left = self._top = math.inf
        self._right = self._bottom = -math.inf
        if not graph.is_node(start):
            return
        entries = [start]
        while entries:
            node = entries.pop()
            if node in self:
                continue
            region = graph.region_of(node)
            # The start is a new one nearly every time, and not worth keeping.
            closure = Closure(region, node) if node == start else region.closure(node)
            self._closures.setdefault(region, []).append(closure)
            self._left, self._top = min(self._left, closure.left), min(self._top, closure.top)
            self._right, self._bottom = (
                max(self._right, closure.right),
                max(self._bottom, closure.bottom),
            )
            entries += closure.exits
            for faller in closure.fallers:
                entries += [end for end, _, _ in graph.falls_out_of(faller)]

    def __contains__(self, node: int) -> bool:
        closures = self._closures.get(self._graph.region_of(node), [])
        return any(node in closure.nodes for closure in closures)

    def meets(self, nodes: Iterable[int]) -> bool:
        return any(self.is_near(self._graph.position(node), 1.0) and node in self for node in nodes)

    def is_near(self, point: Point, margin: float, falls: bool = False) -> bool:
        """Whether a point is within `margin` of the box round it all, or `falls` into that box."""
        x, y = point
        below_the_top = falls or self._top - margin <= y
        return (
            self._left - margin <= x <= self._right + margin
            and below_the_top
            and y <= self._bottom + margin
        )

    def has_columns(self, left: float, right: float) -> bool:
        """Whether the box round it all comes between two values of x."""
        return left <= self._right and self._left <= right

    def nodes(self) -> set[int]:
        nodes: set[int] = set()
        for closures in self._closures.values():
            for closure in closures:
                nodes |= closure.nodes
        return nodes
