"""The terrain section of the state observation."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from rogue_env.level import tiles
from rogue_env.level.terrain import Terrain

from .layout import WINDOW_COLS, WINDOW_ROWS

_TILE_BYTES: Final = 8  # two values of four bytes


def _tile_values() -> NDArray[np.float32]:
    values = np.zeros((256, 2), "<f4")
    values[tiles.SPIKES, 0], values[tiles.ONE_WAY, 0] = -1, 0.4
    for code in tiles.SOLIDS:
        shape = 0.85 if code in tiles.THIN else 0.7 if code in tiles.WEDGES else 1.0
        values[code] = shape, 1.0 if code in tiles.METALS else -0.25
    return values


_TILE_VALUES: Final = _tile_values()


class TerrainWindow:
    """Keeps each row that has been in view as the bytes of its values. Many rows are alike."""

    def __init__(self, terrain: Terrain) -> None:
        self._rows, self._width = terrain.shown_rows, terrain.level.width
        self._lines: dict[bytes, bytes] = {}
        self._last = 0, 0, b""  # the player stays in a tile for several steps

    def around(self, col: int, row: int) -> bytes:
        """The window with that tile in its middle."""
        last_col, last_row, window = self._last
        if col != last_col or row != last_row or not window:
            start, parts = col * _TILE_BYTES, []
            for shown in range(row - WINDOW_ROWS // 2, row + WINDOW_ROWS // 2 + 1):
                line = self._lines.get(self._rows[shown]) or self._encode(self._rows[shown])
                parts.append(line[start : start + WINDOW_COLS * _TILE_BYTES])
            window = b"".join(parts)
            self._last = col, row, window
        return window

    def _encode(self, row: bytes) -> bytes:
        """With room for the window to hang over both sides."""
        wall = bytes([tiles.CONCRETE]) * (WINDOW_COLS // 2)
        codes = wall + row[: self._width] + wall
        line: bytes = _TILE_VALUES.take(np.frombuffer(codes, np.uint8), axis=0).tobytes()
        self._lines[row] = line
        return line


def window_of(terrain: Terrain) -> TerrainWindow:
    window = terrain.window
    if not isinstance(window, TerrainWindow):
        window = terrain.window = TerrainWindow(terrain)
    return window
