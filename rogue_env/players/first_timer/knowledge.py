"""What one person knows of one level. It is kept from each attempt to the next."""

from math import floor
from typing import Final

from rogue_env.level.model import Box, Level
from rogue_env.level.track import Point
from rogue_env.navigation.boards import SKY

from ..improvising.tricks import Playbook

_SLIVER: Final = 0.2  # of a tile: less than this on screen does not show what it is


class SeenMap:
    """The places whose floor has been on screen, numbered as the navigation graph's nodes are."""

    def __init__(self, level: Level) -> None:
        self._width, self._height, self._stride = level.width, level.height, level.width + 1
        self._cells = bytearray(self._stride * (level.height + SKY))
        self._last = 0, 0, 0, 0
        self.count = 0

    def add(self, view: Box) -> None:
        left, right = (
            max(0, floor(view[0] + _SLIVER)),
            min(self._width, floor(view[2] - _SLIVER) + 1),
        )
        top = max(-SKY, floor(view[1] + _SLIVER) - 1)
        bottom = min(self._height, floor(view[3] - _SLIVER))
        if (left, top, right, bottom) == self._last or left >= right:
            return
        self._last, seen = (left, top, right, bottom), b"\1" * (right - left)
        for row in range(top + SKY, bottom + SKY):
            first = row * self._stride + left
            if new := self._cells.count(0, first, first + right - left):
                self._cells[first : first + right - left] = seen
                self.count += new

    def has(self, node: int) -> bool:
        return 0 <= node < len(self._cells) and self._cells[node] > 0

    def has_point(self, x: float, y: float) -> bool:
        return self.has((floor(y) + SKY) * self._stride + floor(x))


class Knowledge:
    def __init__(self, level: Level) -> None:
        self.seen = SeenMap(level)
        self.has_found_the_exit = False
        self.familiar: set[tuple[str, int]] = set()  # signs, leaps, tricks and kinds of enemy
        self.detours: list[Playbook] = []  # its own ways past what held it up
        self.dead_ends: list[Point] = []  # that it set out for, and could not get to
        self.scares: list[Point] = []  # where earlier attempts came to harm
        self.has_run_dry = False

    def is_new(self, what: str, which: int) -> bool:
        """True the first time that it is asked."""
        if (what, which) in self.familiar:
            return False
        self.familiar.add((what, which))
        return True
