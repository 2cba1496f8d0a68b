"""A level's tiles read as architecture: what is solid, what is a room, and what is open sky."""

from copy import copy

import numpy as np
from numpy.typing import NDArray

from rogue_env.level import tiles
from rogue_env.level.model import Level, cells_of

Mask = NDArray[np.bool_]
Holes = tuple[tuple[int, int], ...]  # the column and row of each erased tile

_SHORTEST_ROOF = 5  # tiles; a narrower block floats, and has no room under it
_WIDEST_SKYLIGHT = 8


class Site:
    """Past the map it goes on: walls at the sides, sky above, and the bottom row downward."""

    def __init__(self, level: Level) -> None:
        self.height = level.height
        codes = np.frombuffer(b"".join(level.tiles), np.uint8).reshape(level.height, level.width)
        busy = (codes != tiles.EMPTY) & (codes != tiles.ONE_WAY)
        roofing = codes >= tiles.ONE_WAY
        for door in level.doors:
            for col, row in cells_of(door.box):
                roofing[row, col] = busy[row, col] = True
        for piece in (
            *level.signs,
            *level.terminals,
            *level.switches,
            *level.items,
            *level.exits,
            *level.plates,
            *level.hatches,
            *level.supplies,
            *level.call_points,
        ):
            col, row = int(piece.box[0]), int(piece.box[1])
            busy[max(0, row - 1) : row + 1, col : max(col + 1, int(piece.box[2]))] = True
        indoors = _sheltered(codes > tiles.ONE_WAY, roofing)
        codes = codes.copy()
        for crumble in level.crumbles:  # they come and go, so they are drawn as fixtures
            cell = int(crumble.box[1]), int(crumble.box[0])
            codes[cell], busy[cell] = tiles.EMPTY, True
        footing = np.where(
            (codes[-1:] == tiles.CONCRETE) | (codes[-1:] == tiles.METAL), codes[-1:], 0
        )
        codes = np.pad(np.vstack([codes, footing]), ((1, 0), (0, 0)))
        self._codes = np.pad(codes, ((0, 0), (1, 1)), constant_values=tiles.CONCRETE)
        self._indoors = np.pad(np.vstack([indoors, indoors[-1:]]), ((1, 0), (1, 1)))
        self._busy = np.pad(busy, 1)

    def without(self, holes: Holes) -> "Site":
        """Rooms stay as they were, so a tunnel has a back wall."""
        holed = copy(self)
        holed._codes = self._codes.copy()
        for col, row in holes:
            holed._codes[row + 1 : None if row == self.height - 1 else row + 2, col + 1] = (
                tiles.EMPTY
            )
        return holed

    def window(self, col: int, row: int, size: int) -> tuple[NDArray[np.uint8], Mask, Mask]:
        """A square of tiles: their codes, which are indoors, and which hold a piece of the game."""
        height, width = self._codes.shape
        rows = np.arange(row + 1, row + 1 + size).clip(0, height - 1)[:, None]
        cols = np.arange(col + 1, col + 1 + size).clip(0, width - 1)
        return self._codes[rows, cols], self._indoors[rows, cols], self._busy[rows, cols]


def _runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each cell, the nearest columns to its left and right in which the mask is false."""
    width = mask.shape[1]
    cols = np.arange(width)
    before = np.maximum.accumulate(np.where(mask, -1, cols), axis=1)
    after = np.minimum.accumulate(np.where(mask, width, cols)[:, ::-1], axis=1)[:, ::-1]
    return before, after


def _at(mask: Mask, cols: NDArray[np.intp]) -> Mask:
    """The mask in those columns of each row; false off the map."""
    return np.take_along_axis(np.pad(mask, ((0, 0), (1, 1))), cols + 1, axis=1)


def _sheltered(solid: Mask, roofing: Mask) -> Mask:
    # A grating or a hatch is a roof only between two solids.
    before, after = _runs(roofing & ~solid)
    roofing = solid | (roofing & _at(solid, before) & _at(solid, after))
    before, after = _runs(roofing)
    covered = np.logical_or.accumulate(roofing & (after - before > _SHORTEST_ROOF), axis=0)
    # A room goes on under a hole in its roof.
    before, after = _runs(~solid)
    room_below = np.vstack([(covered & ~solid)[1:], np.zeros_like(solid[:1])])
    hole = (
        ~solid & (after - before <= _WIDEST_SKYLIGHT + 1) & _at(solid, before) & _at(solid, after)
    )
    hole &= _at(room_below, before) | _at(room_below, after)
    return np.logical_or.accumulate(covered | hole, axis=0)
