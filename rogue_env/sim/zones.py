"""Finds the pieces near a point without looking at the rest of the level."""

from math import floor
from typing import Final

from rogue_env.level.model import Box, Exit, Item, Laser, Level, Platform, Saw, Switch

from .physics.blocks import Block, fixed_block
from .pieces.behaviour import PieceBehaviour

_ZONES_IN_A_ROW: Final = 1 << 20  # more than any map has


class Near:
    """The pieces that reach into one box."""

    def __init__(self, level: Level, pieces: list[PieceBehaviour], key: int, box: Box) -> None:
        left, top, right, bottom = box
        self.key = key
        self.pieces = [each for each in pieces if each.piece.overlaps(left, top, right, bottom)]
        self.triggers = [each for each in self.pieces if each.is_trigger()]
        self.hazards = [each for each in self.pieces if each.is_hazard(level.tuning)]
        placed = [each.piece for each in self.pieces]
        self.platforms = [piece for piece in placed if isinstance(piece, Platform)]
        self.solid_platforms = [platform for platform in self.platforms if platform.solid]
        self.saws = [piece for piece in placed if isinstance(piece, Saw)]
        self.lasers = [piece for piece in placed if isinstance(piece, Laser)]
        self.exits = [piece for piece in placed if isinstance(piece, Exit)]
        self.items = [piece for piece in placed if isinstance(piece, Item)]
        self.switches = [piece for piece in placed if isinstance(piece, Switch)]
        self._doors = [door for door in level.doors if door.overlaps(left, top, right, bottom)]
        self._thin_walls = [
            fixed_block(wall.box, wall.metal, True)
            for wall in level.thin_walls
            if wall.overlaps(left, top, right, bottom)
        ]
        self._barriers: tuple[int, list[Block]] = -1, []

    def barriers(self, doors_open: int) -> list[Block]:
        """The closed doors and the thin walls. The list is shared."""
        if not self._doors:
            return self._thin_walls
        known_for, blocks = self._barriers
        if known_for != doors_open:
            closed = [door for door in self._doors if not doors_open >> door.index & 1]
            blocks = [fixed_block(door.box, door.metal, False) for door in closed]
            blocks += self._thin_walls
            self._barriers = doors_open, blocks
        return blocks


class Zones:
    def __init__(
        self, level: Level, pieces: list[PieceBehaviour], size: int, margin: float
    ) -> None:
        self._level, self._pieces, self._size, self._margin = level, pieces, size, margin
        self._zones: dict[int, Near] = {}
        self._last: Near | None = None

    def clear(self) -> None:
        self._zones.clear()

    def at(self, x: float, y: float) -> Near:
        """At least everything within the margin of (x, y)."""
        size = self._size
        col, row = floor(x / size), floor(y / size)
        key, near = row * _ZONES_IN_A_ROW + col, self._last
        if near is not None and near.key == key:
            return near
        near = self._zones.get(key)
        if near is None:
            left, top = col * size - self._margin, row * size - self._margin
            side = size + 2 * self._margin
            near = Near(self._level, self._pieces, key, (left, top, left + side, top + side))
            self._zones[key] = near
        self._last = near
        return near
