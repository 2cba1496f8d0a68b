"""The terrain's exposed faces as pymunk segments, in overlapping chunks built on first use.

Faces are merged along their length and none lies inside a solid, so there is no seam to hit.
A chunk is always built the same way, so its answers do not depend on what was asked before.
"""

import atexit
import gc
from collections.abc import Iterator
from typing import Any, Final, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import pymunk
from numpy.typing import NDArray

from rogue_env.level import tiles
from rogue_env.level.model import Level

T = TypeVar("T")

CHUNK: Final = 64
REACH: Final = 16  # a chunk holds all that lies this near to it

# Collision types, and filter categories.
CONCRETE: Final = 1
METAL: Final = 2
ONE_WAY: Final = 4

_Segment = tuple[tuple[int, int], tuple[int, int], int]  # its ends, and its material


def _face_table(side_is_right: bool | None, side_is_bottom: bool | None) -> NDArray[np.uint8]:
    """For each tile code, the material of that side if the tile fills it, else 0."""
    table = np.zeros(256, np.uint8)
    for code in tiles.SOLIDS - tiles.THIN:
        right, bottom = tiles.WEDGES.get(code, (side_is_right, side_is_bottom))
        if right == side_is_right if side_is_bottom is None else bottom == side_is_bottom:
            table[code] = METAL if code in tiles.METALS else CONCRETE
    return table


_TOP, _BOTTOM = _face_table(None, False), _face_table(None, True)
_LEFT, _RIGHT = _face_table(False, None), _face_table(True, None)


class Store(dict[tuple[int, int], T]):
    """Holds spaces, by chunk, and lets go of them at exit.

    A space that is freed while the interpreter shuts down cannot tell its shapes, which then crash.
    """

    def __init__(self) -> None:
        _STORES[id(self)] = self


_STORES: WeakValueDictionary[int, Store[Any]] = WeakValueDictionary()


@atexit.register
def _empty_stores() -> None:
    if stores := list(_STORES.values()):
        for store in stores:
            store.clear()
        gc.collect()


def chunk_space(level: Level, chunk_x: int, chunk_y: int, one_ways: bool) -> pymunk.Space:
    space = pymunk.Space()
    for start, end, material in _faces(level, chunk_x, chunk_y, one_ways):
        segment = pymunk.Segment(space.static_body, start, end, 0)
        segment.collision_type = material
        if one_ways:
            segment.filter = pymunk.ShapeFilter(categories=material)
            segment.friction = segment.elasticity = 1
        space.add(segment)
    return space


def _faces(level: Level, chunk_x: int, chunk_y: int, one_ways: bool) -> Iterator[_Segment]:
    left = max(-1, chunk_x * CHUNK - REACH - 1)
    right = min(level.width + 1, (chunk_x + 1) * CHUNK + REACH + 1)
    top, bottom = chunk_y * CHUNK - REACH - 1, (chunk_y + 1) * CHUNK + REACH + 1
    if left >= 0 and right <= level.width:  # only the side walls go on above and below the map
        top, bottom = max(top, -1), min(bottom, level.height + 1)
        if bottom - top < 2:
            return
    wall, nothing = bytes([tiles.CONCRETE]), bytes(level.width)
    rows = (level.tiles[row] if 0 <= row < level.height else nothing for row in range(top, bottom))
    flat = b"".join((wall + row + wall)[left + 1 : right + 1] for row in rows)
    grid = np.frombuffer(flat, np.uint8).reshape(bottom - top, -1)

    floors = _exposed(_BOTTOM[grid[:-1]], _TOP[grid[1:]])
    if one_ways:
        floors[(grid[1:] == tiles.ONE_WAY) & (floors == 0)] = ONE_WAY
    for line, start, end, material in _runs(floors):
        yield (left + start, top + line + 1), (left + end, top + line + 1), material
    for line, start, end, material in _runs(_exposed(_RIGHT[grid[:, :-1]], _LEFT[grid[:, 1:]]).T):
        yield (left + line + 1, top + start), (left + line + 1, top + end), material
    for row, col in np.argwhere((grid > tiles.ONE_WAY) & (grid < tiles.CONCRETE)).tolist():
        code, x, y = int(grid[row, col]), left + col, top + row
        rising = tiles.WEDGES[code][0] == tiles.WEDGES[code][1]
        material = METAL if code in tiles.METALS else CONCRETE
        yield (x, y + rising), (x + 1, y + 1 - rising), material


def _exposed(near: NDArray[np.uint8], far: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.where((near > 0) & (far > 0), 0, near | far).astype(np.uint8)


def _runs(lines: NDArray[np.uint8]) -> Iterator[tuple[int, int, int, int]]:
    """(line, start, end, material) of each stretch of one material."""
    padded = np.zeros((len(lines), lines.shape[1] + 2), np.uint8)
    padded[:, 1:-1] = lines
    line, at = np.nonzero(padded[:, 1:] != padded[:, :-1])
    changes = zip(line.tolist(), at.tolist(), at[1:].tolist(), strict=False)
    for (index, start, end), material in zip(changes, padded[line, at + 1].tolist(), strict=False):
        if material:
            yield index, start, end, material
