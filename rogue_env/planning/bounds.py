"""A cheap test that rules out goals far from all that the player can get to."""

import math

from rogue_env.level.track import Point
from rogue_env.navigation.graph import NavGraph

from .shot_finder import furthest_reach


class ReachBounds:
    """The box round some nodes, widened by the furthest that anything is touched or shot from."""

    def __init__(self, graph: NavGraph, nodes: set[int]) -> None:
        left = top = math.inf
        right = bottom = -math.inf
        for node in nodes:
            x, y = graph.position(node)
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        reach = furthest_reach(graph.terrain.level.tuning)
        self._left, self._right = left - reach, right + reach
        self._top, self._bottom = top - reach, bottom + reach

    def holds(self, point: Point, falls: bool = False) -> bool:
        """`falls`: the thing there may drop any distance before it is got at."""
        x, y = point
        return self._left <= x <= self._right and y <= self._bottom and (falls or self._top <= y)
