"""The surroundings of many cells at once, as one integer for each row above or below them.

Each cell has a lane of bits, with itself in the middle and `reach` columns to either side.
Shifting the integer moves a body sideways from every cell at once.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.intp]

_BATCH = 16  # rows that are fetched together


class Lanes:
    def __init__(self, cells: Sequence[int], stride: int, reach: int) -> None:
        self.cells, self.stride, self.reach = np.array(cells, np.intp), stride, reach
        self.lane_bytes = (2 * reach + 1) // 8 + 1  # with a spare bit, which keeps lanes apart
        self.middles = self._each(1 << reach)
        self.whole = self._each((1 << 2 * reach + 1) - 1)

    def read(self, rows: Sequence[int]) -> tuple[Numbers, Numbers, Numbers]:
        """For each set bit of `rows`, in order: which row, the lane's cell, and the offset."""
        size = self.lane_bytes * len(self.cells)
        packed = np.frombuffer(b"".join([row.to_bytes(size, "little") for row in rows]), np.uint8)
        used = np.flatnonzero(packed != 0)
        found = np.flatnonzero(np.unpackbits(packed[used], bitorder="little") != 0)
        lane, bit = np.divmod(used[found >> 3] * 8 + (found & 7), 8 * self.lane_bytes)
        row, lane = np.divmod(lane, len(self.cells))
        return row, self.cells[lane], bit - self.reach

    def _each(self, lane: int) -> int:
        return int.from_bytes(lane.to_bytes(self.lane_bytes, "little") * len(self.cells), "little")


class View(dict[int, int]):
    """One board in lanes, by the number of rows below the lanes' cells."""

    def __init__(self, lanes: Lanes, board: int) -> None:
        # Blank at both ends, so that a lane off the board reads as empty.
        width = lanes.lane_bytes
        size = board.bit_length() // 8 + width + 2
        board <<= 8 * width
        shifts = b"".join([(board >> bit).to_bytes(size + width, "little") for bit in range(8)])
        lane_at = np.ndarray((size + 1, 8), f"V{width}", shifts, strides=(1, size + width))
        self._lanes, self._lane_at = lanes, lane_at.ravel()
        self._firsts = lanes.cells + (8 * width - lanes.reach)

    def __missing__(self, dy: int) -> int:
        lanes, first = self._lanes, dy - (dy + _BATCH // 4) % _BATCH
        starts = self._firsts + lanes.stride * np.arange(first, first + _BATCH)[:, None]
        for at, row in enumerate(self._lane_at.take(starts, mode="clip"), first):
            self[at] = int.from_bytes(row.tobytes(), "little") & lanes.whole
        return self[dy]
