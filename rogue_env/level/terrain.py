"""A level's tiles with one set of doors closed, laid out for fast lookups."""

from typing import Final

from . import tiles
from .model import Level, cells_of, indices

# Rows and columns past the map's edges. They are appended, so negative indices find them too.
MARGIN_ROWS: Final = 128
MARGIN_COLS: Final = 8

Rows = list[bytes]

_WITHOUT_THIN_WALLS: Final = bytes([tiles.EMPTY if c in tiles.THIN else c for c in range(256)])


class Terrain:
    def __init__(self, level: Level, open_doors: int, rows: Rows, shown_rows: Rows) -> None:
        self.level = level
        self.open_doors = open_doors  # bit mask
        self.rows = rows  # what stops a body
        self.shown_rows = shown_rows  # what is seen, which may be more
        self.walkable: dict[tuple[int, int, bool], bytes] = {}  # kept by the enemies that walk it
        # Kept by the observations. A batch of levels would overrun any cache of theirs.
        self.window: object = None
        self.backdrop: tuple[int, int, object] = 0, 0, None
        self._without_thin_walls: Terrain | None = None

    def with_doors(self, open_doors: int) -> "Terrain":
        """The same map with other doors open. The rows in which no door differs are shared."""
        changed: dict[int, bytearray] = {}
        for index in indices(open_doors ^ self.open_doors):
            door = self.level.doors[index]
            shut = tiles.METAL if door.metal else tiles.CONCRETE
            tile = tiles.EMPTY if open_doors >> index & 1 else shut
            for col, row in cells_of(door.box):
                if row not in changed:
                    changed[row] = bytearray(self.rows[row])
                changed[row][col] = tile
        rows = self.rows.copy()
        for row, line in changed.items():
            rows[row] = bytes(line)
        return Terrain(self.level, open_doors, rows, rows)

    def without_crumbles(self, gone: int) -> "Terrain":
        """`gone` is a bit mask of the crumbling tiles that have given way."""
        rows = self.rows.copy()
        for index in indices(gone):
            col, row = cells_of(self.level.crumbles[index].box)[0]
            rows[row] = rows[row][:col] + bytes([tiles.EMPTY]) + rows[row][col + 1 :]
        return Terrain(self.level, self.open_doors, rows, rows)

    def without_thin_walls(self) -> "Terrain":
        """As a body finds it that passes through them."""
        if not self.level.thin_walls:
            return self
        if self._without_thin_walls is None:
            height = self.level.height
            rows = [row.translate(_WITHOUT_THIN_WALLS) for row in self.rows[:height]]
            rows += self.rows[height:]
            self._without_thin_walls = Terrain(self.level, self.open_doors, rows, self.shown_rows)
        return self._without_thin_walls

    def is_solid(self, x: float, y: float) -> bool:
        """Whether a point is inside a tile or closed door, or beyond the map's sides."""
        if not 0 <= x < self.level.width:
            return True
        if not 0 <= y < self.level.height:
            return False
        tile = self.rows[int(y)][int(x)]
        if tiles.ONE_WAY < tile < tiles.CONCRETE:
            right, bottom = tiles.WEDGES[tile]
            return (x % 1 if right else 1 - x % 1) + (y % 1 if bottom else 1 - y % 1) > 1
        return tile > tiles.ONE_WAY


class Terrains:
    """Makes each of a level's terrains from the one before, which seldom differs in many doors."""

    def __init__(self, first: Terrain) -> None:
        self._last = first

    def with_doors(self, open_doors: int) -> Terrain:
        terrain = self._last = self._last.with_doors(open_doors)
        return terrain


def open_terrain(level: Level) -> Terrain:
    """With every door open."""
    walls = bytes([tiles.CONCRETE]) * MARGIN_COLS
    rows = [row + walls for row in level.tiles] + [bytes(level.width) + walls] * MARGIN_ROWS
    return Terrain(level, (1 << len(level.doors)) - 1, rows, rows)
