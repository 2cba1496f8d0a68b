"""A level with holes in it, as the anti-matter barrel leaves it."""

from dataclasses import replace
from functools import lru_cache

from . import tiles
from .assemble import thin_walls_of
from .drawing import Cell
from .model import Level


@lru_cache(maxsize=32)
def with_holes(level: Level, cells: tuple[Cell, ...]) -> Level:
    """It keeps its source and its pieces, so a state of the one is a state of the other."""
    if not cells:
        return level
    rows = [bytearray(row) for row in level.tiles]
    for col, row in cells:
        rows[row][col] = tiles.EMPTY
    left = tuple(map(bytes, rows))
    return replace(level, tiles=left, thin_walls=thin_walls_of(left))
