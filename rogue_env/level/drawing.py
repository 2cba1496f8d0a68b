"""The `map` text of a level file: its tiles, and where each other character stands."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import chain, count

from . import tiles
from .errors import LevelError
from .model import Box
from .proofread import name_of
from .track import Point

MAX_TILES = 100_000
# A table may claim any other character as its marker, so that new legend entries break no level.
RESERVED = frozenset(". #M=^+PXer?\t\n")

CRUMBLING = "%"
_SPARE = "1234567890DEGKNQUWYZafhijmopqtuvxz@$*~:;,<>()[]{}_-"

Cell = tuple[int, int]


def place(cell: Cell) -> str:
    return f"map row {cell[1] + 1}, column {cell[0] + 1}"


def box_of(cell: Cell) -> Box:
    left, top = map(float, cell)
    return left, top, left + 1, top + 1


def centre_of(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def cell_of(point: Point) -> Cell:
    return math.floor(point[0]), math.floor(point[1])


def rows_of(text: str) -> list[str]:
    return "\n".join(line.rstrip(" ") for line in text.split("\n")).strip("\n").split("\n")


def check_size(width: int, height: int) -> None:
    if width * height > MAX_TILES:
        raise LevelError(f"the map is {width} by {height} tiles; the limit is {MAX_TILES:,} tiles")
    if width < 1 or height < 1:
        raise LevelError("the map is empty")


def spare_markers(taken: Collection[str]) -> Iterator[str]:
    """Characters that have no meaning in a map, without end, the easiest to type first."""
    letters = filter(str.isalpha, map(chr, count(0x3B1)))
    return (char for char in chain(_SPARE, letters) if char not in taken)


@lru_cache(maxsize=64)
def _legend(markers: frozenset[str]) -> tuple[re.Pattern[str], bytes]:
    """What is no tile where these are claimed, and the tile code of each ASCII character."""
    legend = {char: code for char, code in tiles.LEGEND.items() if char not in markers}
    codes = legend | ({} if CRUMBLING in markers else {CRUMBLING: tiles.ONE_WAY})
    table = bytes(codes.get(chr(byte), tiles.EMPTY) for byte in range(256))
    return re.compile(f"[^{re.escape(''.join(legend))}]"), table


class Drawing:
    def __init__(self, text: str, symbols: Collection[str], markers: Collection[str]) -> None:
        """`symbols` place things by the legend; `markers` are claimed by the file's tables."""
        rows = rows_of(text)
        self.width, self.height = max(map(len, rows)), len(rows)
        check_size(self.width, self.height)
        not_a_tile, codes = _legend(frozenset(markers))
        self._markers = markers
        self._cells: dict[str, list[Cell]] = defaultdict(list)
        for row, line in enumerate(rows):
            for found in not_a_tile.finditer(line):
                char, cell = found[0], (found.start(), row)
                if char == "\t":
                    raise LevelError(f"{place(cell)}: a tab; use spaces or dots")
                if char not in symbols and char not in markers:
                    raise LevelError(f"{place(cell)}: unknown character {name_of(char)}")
                self._cells[char].append(cell)
        # Any other character becomes "?", which like a marker is an empty tile.
        padded = [line.ljust(self.width).encode("ascii", "replace") for line in rows]
        self.tiles = tuple([line.translate(codes) for line in padded])

    def count(self) -> int:
        """How many things the legend's symbols place."""
        return sum(len(cells) for char, cells in self._cells.items() if char not in self._markers)

    def symbol(self, char: str) -> list[Cell]:
        return [] if char in self._markers else self._cells.get(char, [])

    def marked(self, marker: str) -> list[Cell]:
        if marker not in self._cells:
            raise LevelError(f"a table points at the marker {marker!r}, which is not in the map")
        return self._cells[marker]

    def point(self, marker: str) -> Point:
        """The centre of a marker that has to be unique."""
        first, *others = self.marked(marker)
        if others:
            raise LevelError(
                f"{place(others[0])}: the marker {marker!r} must stand once, "
                f"and is already at {place(first)}"
            )
        return centre_of(first)

    def room(self, corners: str) -> Box:
        """The box with two markers in its corners."""
        xs, ys = zip(*map(self.point, corners), strict=True)
        return min(xs) - 0.5, min(ys) - 0.5, max(xs) + 0.5, max(ys) + 0.5

    def rectangle(self, marker: str) -> Box:
        cells = self.marked(marker)
        cols, rows = zip(*cells, strict=True)
        left, top, right, bottom = min(cols), min(rows), max(cols) + 1, max(rows) + 1
        if len(cells) != (right - left) * (bottom - top):
            raise LevelError(
                f"{place(cells[0])}: the tiles marked {marker!r} must fill one rectangle"
            )
        return float(left), float(top), float(right), float(bottom)
