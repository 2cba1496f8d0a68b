"""Shortest routes over the navigation graph to a set of goal nodes."""

import heapq
import math
import threading
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from .graph import NavGraph
from .leaps import Move


class Leg(NamedTuple):
    """The way on from a node: walk to `takeoff`, then `move` to `landing`."""

    takeoff: int
    landing: int
    move: Move  # "walk" if the goal, or a turn, comes first


@mypyc_attr(acyclic=True)
class _Label:
    """The best way yet known from one node."""

    def __init__(self, distance: float, onward: int, move: Move) -> None:
        self.distance = distance
        self.onward = onward  # the next node; -1 at the goal
        self.move: Move = move
        self.settled = False
        self.walk_ends = -1  # the node at which the walk from here ends, once that is known
        self.leg: Leg | None = None


class Routes:
    """Dijkstra's search outward from the goals, carried only as far as it has been asked about."""

    def __init__(
        self,
        graph: NavGraph,
        goals: dict[int, float],
        tolls: dict[tuple[int, int], float] | None = None,
    ) -> None:
        """`goals` maps each goal to a cost for ending there; `tolls` add to edges' costs."""
        self.graph = graph
        self.goals = goals
        self._tolls = tolls or {}
        self._labels = {node: _Label(cost, -1, "walk") for node, cost in goals.items()}
        self._frontier = sorted([(cost, node) for node, cost in goals.items()])
        self._lock = threading.Lock()  # environments on several threads share one level's routes

    def distance(self, node: int) -> float:
        """In tiles of running; infinite where there is no way."""
        label = self._label(node)
        return math.inf if label is None else label.distance

    def step(self, node: int) -> tuple[int, Move] | None:
        """The next node and how to get there; None at the goal and where there is no way."""
        label = self._label(node)
        return None if label is None or label.onward < 0 else (label.onward, label.move)

    def leg(self, node: int) -> Leg:
        first = self._label(node)
        if first is None:
            return Leg(node, node, "walk")
        if first.leg is None:
            takeoff = self._end_of_walk(node)
            label = self._labels[takeoff]
            if self.graph.is_ride(node):  # look ahead to where the rider gets off
                while label.move == "ride":
                    takeoff, label = label.onward, self._labels[label.onward]
            first.leg = Leg(takeoff, takeoff if label.onward < 0 else label.onward, label.move)
        return first.leg

    def end(self, node: int) -> int:
        """The goal that the route from a node leads to; the node itself if there is none."""
        label = self._label(node)
        while label is not None and label.onward >= 0:
            node, label = label.onward, self._labels[label.onward]
        return node

    def _end_of_walk(self, node: int) -> int:
        walked: list[_Label] = []
        label = self._labels[node]
        while label.walk_ends < 0 and label.onward >= 0 and label.move == "walk":
            walked.append(label)
            node, label = label.onward, self._labels[label.onward]
        end = node if label.walk_ends < 0 else label.walk_ends
        for label in walked:
            label.walk_ends = end
        return end

    def _label(self, node: int) -> _Label | None:
        """The node's final label; None where there is no way."""
        label = self._labels.get(node)
        if label is not None and label.settled:
            return label
        if self._frontier:
            with self._lock:
                self._settle(node)
        return self._labels.get(node)

    def _settle(self, wanted: int) -> None:
        frontier, labels, tolls = self._frontier, self._labels, self._tolls
        while frontier:
            distance, node = frontier[0]
            label = labels[node]
            if not label.settled:
                for source, cost, move in self.graph.edges_into(node):
                    known = labels.get(source)
                    if known is not None and known.settled:
                        continue
                    total = distance + cost
                    if tolls:
                        total += tolls.get((source, node), 0.0)
                    if known is None or total < known.distance:
                        labels[source] = _Label(total, node, move)
                        heapq.heappush(frontier, (total, source))
                label.settled = True
            heapq.heappop(frontier)
            if node == wanted:
                return
