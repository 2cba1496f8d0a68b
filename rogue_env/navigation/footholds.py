"""The graph's nodes: cells with a floor, or with a moving platform's top passing under them."""

from itertools import pairwise
from math import floor

from rogue_env.level import tiles
from rogue_env.level.model import Level, cells_of
from rogue_env.level.motion import HALF_HEIGHT
from rogue_env.level.terrain import Terrain
from rogue_env.level.tiles import ONE_WAY, SPIKES
from rogue_env.level.track import Point

from .boards import SKY


class Machinery:
    """Where a level's platforms and steady lasers are, by node. No door changes that."""

    def __init__(self, level: Level) -> None:
        stride = level.width + 1
        self.decks: dict[int, int] = {}  # the platform that passes under a node
        self.rides_into: dict[int, list[int]] = {}
        self.rides_out_of: dict[int, list[int]] = {}
        for platform in level.platforms:
            decks = [
                [(row - 1 + SKY) * stride + col + along for along in range(platform.width)]
                for col, row in platform.track.stations()
            ]
            links: set[tuple[int, int]] = set()
            for deck in decks:
                self.decks.update(dict.fromkeys(deck, platform.index))
                links.update(pairwise(deck), pairwise(deck[::-1]))
            for deck, following in pairwise(decks):
                links.update(zip(deck, following, strict=True))
            for start, end in sorted(links):
                if start != end:
                    self.rides_into.setdefault(end, []).append(start)
                    self.rides_out_of.setdefault(start, []).append(end)
        # A laser that never goes off is a wall to all but a dash.
        self.beams = {
            (row + SKY) * stride + col
            for laser in level.lasers
            if laser.on == laser.period
            for col, row in cells_of(laser.box)
        }


class Footholds:
    """A node is a cell's number, counted row by row from the top of the sky."""

    def __init__(self, terrain: Terrain, machinery: Machinery) -> None:
        self.terrain, self.machinery = terrain, machinery
        self.stride = terrain.level.width + 1  # the extra column is the wall on both sides
        self._rows = terrain.rows
        self._cells = (terrain.level.height + SKY) * self.stride

    def node(self, col: int, row: int) -> int:
        return (row + SKY) * self.stride + col

    def cell(self, node: int) -> tuple[int, int]:
        return node % self.stride, node // self.stride - SKY

    def position(self, node: int) -> Point:
        """The centre of a player who stands on a node."""
        col, row = self.cell(node)
        return col + 0.5, row + 1 - HALF_HEIGHT

    def tile(self, node: int) -> int:
        if not 0 <= node < self._cells:
            return tiles.EMPTY
        return self._rows[node // self.stride - SKY][node % self.stride]

    def is_floor(self, node: int) -> bool:
        return self.tile(node) <= ONE_WAY <= self.tile(node + self.stride) and node >= 0

    def is_node(self, node: int) -> bool:
        return self.is_floor(node) or self.platform_at(node) >= 0

    def platform_at(self, node: int) -> int:
        """The platform that carries a node; -1 for one with a floor, and for no node."""
        platform = self.machinery.decks.get(node, -1)
        if platform < 0 or self.tile(node) > ONE_WAY or self.is_floor(node):
            return -1
        return platform

    def is_ride(self, node: int) -> bool:
        return self.platform_at(node) >= 0

    def is_harmful(self, node: int) -> bool:
        """Whether a cell holds spikes or a steady laser."""
        return self.tile(node) == SPIKES or node in self.machinery.beams

    def hurts(self, node: int) -> bool:
        """Whether it is a floor that cannot be stood on unharmed."""
        return self.is_harmful(node) and self.is_floor(node)

    def is_safe_floor(self, node: int) -> bool:
        return self.is_floor(node) and not self.is_harmful(node)

    def nodes(self) -> list[int]:
        """All of them, in order. This looks at the whole level."""
        return [node for node in range(self._cells) if self.is_node(node)]

    def locate(self, x: float, y: float) -> int | None:
        """The node of a body that stands with its centre at (x, y), if there is one."""
        node = self.node(floor(x), floor(y))
        if self.is_node(node):
            return node
        rim = 1 if x % 1 > 0.5 else -1
        # On a rim, a slope, a crate, or a platform between two stations.
        for row in [node, node - self.stride, node + self.stride]:
            if self.is_node(row):
                return row
            if self.is_node(row + rim):
                return row + rim
        return None

    def below(self, x: float, y: float) -> int | None:
        """The floor that something at (x, y) would fall to; None over a pit."""
        level, rows = self.terrain.level, self._rows
        col = min(max(floor(x), 0), level.width - 1)
        for row in range(max(floor(y), -1), level.height):
            if rows[row][col] > ONE_WAY:
                return self.locate(x, row - 0.5)
            if rows[row + 1][col] >= ONE_WAY:
                return self.node(col, row)
        return None

    def under(self, x: float, y: float) -> int | None:
        """The node that a body stands on, or else would fall to."""
        return self.locate(x, y) or self.below(x, y)
