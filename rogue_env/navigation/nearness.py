"""How far each open cell is from an exit for something that could fly, with every door open."""

from functools import lru_cache
from math import floor
from typing import Final

from rogue_env.level.model import Level
from rogue_env.level.tiles import CONCRETE, THIN
from rogue_env.level.track import Point

CUT_OFF: Final = 10**6


class FlightDistances:
    def __init__(
        self, level: Level, blocked: list[tuple[int, int]], to: Point | None = None
    ) -> None:
        """The `blocked` cells count as walls. `to` is a place that stands in for the exits."""
        self._width, self._height = level.width, level.height
        stride = self._stride = level.width + 1
        # A row of sky lies over the map, and a column of wall beside it.
        rows = [bytes(level.width), *level.tiles]
        is_open = [
            tile < CONCRETE or tile in THIN for row in rows for tile in row + bytes([CONCRETE])
        ]
        for col, row in blocked:
            is_open[(row + 1) * stride + col] = False
        self._distances = distances = [CUT_OFF] * len(is_open)
        ends = [way_out.centre for way_out in level.exits] if to is None else [to]
        queue = [self._cell(x, y) for x, y in ends]
        for cell in queue:
            distances[cell] = 0
        for cell in queue:
            for other in [cell - 1, cell + 1, cell - stride, cell + stride]:
                if 0 <= other < len(is_open) and is_open[other] and distances[other] == CUT_OFF:
                    distances[other] = distances[cell] + 1
                    queue.append(other)

    def at(self, x: float, y: float) -> int:
        return self._distances[self._cell(x, y)]

    def _cell(self, x: float, y: float) -> int:
        row = min(max(floor(y), -1), self._height - 1)
        return (row + 1) * self._stride + min(max(floor(x), 0), self._width - 1)


@lru_cache(maxsize=16)
def flight_distances(level: Level) -> FlightDistances:
    return FlightDistances(level, [])
