"""The path of a moving platform or saw: its position is a function of the tick alone."""

import math
from itertools import pairwise

from .units import TICK_RATE, ticks

Point = tuple[float, float]


class _Stretch:
    """A pause or a straight move, from tick `start` of a round trip until tick `end`."""

    def __init__(self, start: int, end: int, x: float, y: float, vx: float, vy: float) -> None:
        self.start, self.end = start, end
        self.x, self.y, self.vx, self.vy = x, y, vx, vy


class Track:
    """Visits its points and returns, the way it came or in a loop, pausing at each."""

    def __init__(
        self, points: list[Point], speed: float, pause: float, phase: float, loop: bool
    ) -> None:
        self.points = points + (points[:1] if loop else points[-2::-1])
        stretches: list[_Stretch] = []
        clock = 0
        for (x, y), (to_x, to_y) in pairwise(self.points):
            travel = max(1, round(math.hypot(to_x - x, to_y - y) / speed * TICK_RATE))
            leaves = clock + ticks(pause)
            stretches.append(_Stretch(clock, leaves, x, y, 0.0, 0.0))
            clock = leaves + travel
            vx, vy = (to_x - x) / travel, (to_y - y) / travel
            stretches.append(_Stretch(leaves, clock, x, y, vx, vy))
        self._stretches = stretches or [_Stretch(0, 1, points[0][0], points[0][1], 0.0, 0.0)]
        self.period = max(clock, 1)
        self._offset = round(phase * self.period)
        xs, ys = [x for x, _ in points], [y for _, y in points]
        self.bounds = min(xs), min(ys), max(xs), max(ys)

    def at(self, tick: int) -> tuple[float, float, float, float]:
        """Position, and velocity in tiles a tick."""
        clock, place = (tick + self._offset) % self.period, 0
        while self._stretches[place].end <= clock:
            place += 1
        now = self._stretches[place]
        elapsed = clock - now.start
        return now.x + now.vx * elapsed, now.y + now.vy * elapsed, now.vx, now.vy

    def stations(self) -> list[tuple[int, int]]:
        """The whole-tile positions passed in one round trip, in order."""
        cells = [(round(self.points[0][0]), round(self.points[0][1]))]
        for (x, y), (to_x, to_y) in pairwise(self.points):
            steps = max(1, math.ceil(max(abs(to_x - x), abs(to_y - y))))
            cells += [
                (round(x + (to_x - x) * step / steps), round(y + (to_y - y) * step / steps))
                for step in range(1, steps + 1)
            ]
        return cells
