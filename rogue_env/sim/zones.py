"""Finds the pieces near a point without looking at the rest of the level."""

from math import floor
from typing import Final

from rogue_env.level.model import (
    Crumble,
    Door,
    Exit,
    Item,
    Laser,
    Level,
    Platform,
    Saw,
    Switch,
    ThinWall,
)

from .physics.blocks import Block, fixed_block
from .pieces.behaviour import PieceBehaviour

_ZONES_IN_A_ROW: Final = 1 << 20  # more than any map has


class Near:
    """The pieces that reach into one box."""

    def __init__(
        self, level: Level, pieces: list[PieceBehaviour], doors: list[Door], walls: list[ThinWall]
    ) -> None:
        self.pieces = pieces
        self.triggers = [each for each in self.pieces if each.is_trigger()]
        self.sensors = [each for each in self.pieces if each.is_sensor()]
        self.hazards = [each for each in self.pieces if each.is_hazard(level.tuning)]
        placed = [each.piece for each in self.pieces]
        self.platforms = [piece for piece in placed if isinstance(piece, Platform)]
        self.solid_platforms = [platform for platform in self.platforms if platform.solid]
        self.saws = [piece for piece in placed if isinstance(piece, Saw)]
        self.lasers = [piece for piece in placed if isinstance(piece, Laser)]
        self.crumbles = [piece for piece in placed if isinstance(piece, Crumble)]
        self.exits = [piece for piece in placed if isinstance(piece, Exit)]
        self.items = [piece for piece in placed if isinstance(piece, Item)]
        self.switches = [piece for piece in placed if isinstance(piece, Switch)]
        self._doors, self._walls = doors, walls
        self._thin_walls = [fixed_block(wall.box, wall.metal, True) for wall in walls]
        self._barriers: tuple[int, list[Block]] = -1, []

    def holds(self, pieces: list[PieceBehaviour], doors: list[Door], walls: list[ThinWall]) -> bool:
        return self.pieces == pieces and self._doors == doors and self._walls == walls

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
        self._last_key = 0

    def clear(self) -> None:
        self._zones.clear()

    def at(self, x: float, y: float) -> Near:
        """At least everything within the margin of (x, y)."""
        size = self._size
        col, row = floor(x / size), floor(y / size)
        key, near = row * _ZONES_IN_A_ROW + col, self._last
        if near is not None and self._last_key == key:
            return near
        near = self._zones.get(key)
        if near is None:
            near = self._zones[key] = self._gather(col, row)
        self._last, self._last_key = near, key
        return near

    def _gather(self, col: int, row: int) -> Near:
        """The last zone's again if the same things reach into this one, as they mostly do."""
        level, side = self._level, self._size + 2 * self._margin
        left, top = col * self._size - self._margin, row * self._size - self._margin
        right, bottom = left + side, top + side
        pieces = [each for each in self._pieces if each.piece.overlaps(left, top, right, bottom)]
        doors = [door for door in level.doors if door.overlaps(left, top, right, bottom)]
        walls = [wall for wall in level.thin_walls if wall.overlaps(left, top, right, bottom)]
        last = self._last
        if last is not None and last.holds(pieces, doors, walls):
            return last
        return Near(level, pieces, doors, walls)
