"""Part of a terrain as bit boards: one integer for each property, with one bit for each cell.

Shifting a board moves every cell at once, so a jump is tried from all of them in one go.
"""

from collections.abc import Collection, Iterable
from typing import Final

from rogue_env.level import tiles
from rogue_env.level.model import Level
from rogue_env.level.terrain import Terrain

SKY: Final = 24  # rows above the map, enough for the highest jump and wall run

Area = tuple[int, int, int, int]  # left, top, and the column and row past its ends


def whole_map(level: Level) -> Area:
    return 0, -SKY, level.width, level.height


def bits(board: int) -> list[int]:
    """The cells of a board, in order."""
    text, cells = bin(board), []
    last, found = len(text) - 1, text.rfind("1")
    while found > 0:
        cells.append(last - found)
        found = text.rfind("1", 0, found)
    return cells


class Boards:
    def __init__(self, terrain: Terrain, area: Area) -> None:
        left, top, right, bottom = area
        self.area = area
        self.stride = stride = right - left + 1  # the extra column is a wall on both sides
        wall = bytes([tiles.CONCRETE])
        lines = [terrain.rows[row][left:right] + wall for row in range(top, bottom)]
        self._flat = b"".join(lines)[::-1]
        self.solid = self.of_tiles(tiles.SOLIDS)
        self.thin = self.of_tiles(tiles.THIN)
        self.one_way = self.of_tiles({tiles.ONE_WAY})
        self.open = ((1 << len(self._flat)) - 1) & ~self.solid
        self.floor = self.open & (self.solid | self.one_way) >> stride
        self.spikes = self.of_tiles({tiles.SPIKES})

    def cell(self, col: int, row: int) -> int:
        return (row - self.area[1]) * self.stride + col - self.area[0]

    def of_area(self, area: Area) -> int:
        """The cells of an area, as far as it lies on the boards."""
        left, top = max(area[0], self.area[0]), max(area[1], self.area[1])
        right, bottom = min(area[2], self.area[2]), min(area[3], self.area[3])
        if left >= right or top >= bottom:
            return 0
        line = ("1" * (right - left)).zfill(self.stride)
        return int(line * (bottom - top), 2) << self.cell(left, top)

    def of_cells(self, cells: Iterable[tuple[int, int]]) -> int:
        marks = bytearray(b"0" * len(self._flat))
        for col, row in cells:
            marks[-1 - self.cell(col, row)] = ord("1")
        return int(marks, 2)

    def of_tiles(self, codes: Collection[int]) -> int:
        table = bytearray(b"0" * 256)
        for code in codes:
            table[code] = ord("1")
        return int(self._flat.translate(bytes(table)), 2)
