"""A level and its playtest, as seen by one who is looking for a place to edit."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property

from rogue_env import Replay
from rogue_env.level.assemble import markers_of
from rogue_env.level.drawing import Cell, cell_of, rows_of
from rogue_env.level.load import build_level, parse_level
from rogue_env.level.track import Point
from rogue_env.sim.world import World

from ..playtest.episode import Episode
from ..playtest.report import LevelReport
from ..search.scenario import Route, Scenario
from .edits import Edit

AIR = "."
BLOCKS = "#M"
FLOORS = "#M="
_FIXED = "PX&AB"  # what a level is about: no edit takes them away
_STANDING = 0.5625  # a player's centre, from the top of its tile


class Site:
    def __init__(self, report: LevelReport) -> None:
        assert report.source
        self.report, self.level = report, build_level(report.source)
        self.file = parse_level(report.source.text)
        self.markers = markers_of(self.file)
        self._rows = [row.replace(" ", AIR) for row in rows_of(self.file.map)]
        self.scenario = Scenario(report.source, report.start)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.level.width and 0 <= cell[1] < self.level.height

    def at(self, col: int, row: int) -> str:
        """The map's character, or "?" for a marker and for a place off the map."""
        char = self.written(col, row) if self.holds((col, row)) else "?"
        return "?" if char in self.markers else char

    def written(self, col: int, row: int) -> str:
        return self._rows[row][col : col + 1] or AIR

    def is_free_floor(self, col: int, row: int) -> bool:
        return self.at(col, row) == AIR and self.at(col, row + 1) in FLOORS

    def allows(self, edit: Edit) -> bool:
        """Whether it changes something, and nothing that must stay."""
        if not all(self.holds(cell) for cell, _ in edit.cells):
            return False
        changes = [(self.written(*cell), char) for cell, char in edit.cells]
        moved = {old for old, _ in changes}
        return bool(edit.cells or edit.keys or edit.tables) and all(
            old != new
            and (old not in _FIXED or old in self.markers)
            and (new not in self.markers or new in moved)  # a claimed letter is not the legend's
            for old, new in changes
        )

    def run_of(self, cell: Cell, step: Cell, chars: str) -> list[Cell]:
        """The unbroken line of `chars` through a cell, from one end to the other."""
        (col, row), (dx, dy) = cell, step
        while self.at(col - dx, row - dy) in chars:
            col, row = col - dx, row - dy
        run = []
        while self.at(col, row) in chars:
            run.append((col, row))
            col, row = col + dx, row + dy
        return run if cell in run else []

    def near(self, point: Point, reach: int, chars: str) -> list[Cell]:
        """The nearest first."""
        col, row = cell_of(point)
        span = range(-reach, reach + 1)
        cells = [(col + x, row + y) for x in span for y in span]
        found = [cell for cell in cells if self.at(*cell) in chars]
        return sorted(found, key=lambda cell: math.dist((cell[0] + 0.5, cell[1] + 0.5), point))

    def floor_near(self, point: Point, reach: int = 3) -> Cell | None:
        free = self.near(point, reach, AIR)
        return next((cell for cell in free if self.is_free_floor(*cell)), None)

    def footsteps(self, path: Iterable[Point]) -> list[Cell]:
        """The cells that a path stands in, each once."""
        standing = (cell_of(point) for point in path if abs(point[1] % 1 - _STANDING) < 0.05)
        rows = self.level.tiles
        return [
            (col, row)
            for col, row in dict.fromkeys(standing)
            if self.holds((col, row + 1)) and rows[row + 1][col]
        ]

    @property
    def path(self) -> list[Point]:
        """Of the win, or of the furthest try."""
        return self.report.replay.path if self.report.replay else []

    @cached_property
    def trodden(self) -> list[Cell]:
        """The free floor that the win stands on, in order."""
        return [cell for cell in self.footsteps(self.path) if self.is_free_floor(*cell)]

    def episodes(self) -> Iterator[Episode]:
        for name in self.report.counted:
            yield from self.report.episodes[name]

    def end_of(self, replay: Replay | None) -> World:
        """The level's start, if there is no replay."""
        return Route.of_replay(self.scenario, replay).end() if replay else self.scenario.begin(0)
