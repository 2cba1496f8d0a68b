"""Answers ray queries against one level's terrain."""

import math
from math import floor
from typing import Final

import pymunk
from mypy_extensions import mypyc_attr

from rogue_env.level.model import Level
from rogue_env.level.terrain import Terrain
from rogue_env.level.tiles import ONE_WAY, THIN_CONCRETE
from rogue_env.level.units import SCREEN_ROWS

from .faces import CHUNK, METAL, REACH, Segment, faces_of
from .spaces import Store, chunk_space

_EVERYTHING: Final = pymunk.ShapeFilter()
_REMEMBERED_REACH: Final = REACH - 1.5
_KEPT_BEAMS: Final = 2_048
_FEW_SIDES: Final = 48
_GRAZE: Final = 1e-6  # a ray that comes this near to a tile may touch it


@mypyc_attr(acyclic=True)
class Face:
    """As a ray meets it."""

    def __init__(self, normal_x: float, normal_y: float, depth: float, metal: bool) -> None:
        self.normal_x, self.normal_y, self.metal = normal_x, normal_y, metal
        self.depth = depth  # how far along its normal it lies


_UNKNOWN: Final = Face(0.0, 0.0, 0.0, False)


@mypyc_attr(acyclic=True)
class _Side:
    """A face that is upright or level."""

    def __init__(self, segment: Segment) -> None:
        (x, y), (end_x, end_y), material = segment
        self.is_upright, self.metal = x == end_x, material == METAL
        self.place = float(x if self.is_upright else y)
        self.first = float(y if self.is_upright else x)
        self.last = float(end_y if self.is_upright else end_x)
        length = self.last - self.first
        self.unit = length * (1 / length)  # its normal, which for some lengths is a hair under 1


class Outline:
    def __init__(self, terrain: Terrain) -> None:
        """`terrain` has every door open."""
        self._level, self._rows = terrain.level, terrain.rows
        self._spaces: Store[pymunk.Space] = Store()
        self._remembered: dict[int, Face | None] = {}
        self._sides = _few_sides(terrain.level)
        self._beams: dict[tuple[float, float, float, float, float], Face | None] = {}

    def ahead(self, x: float, y: float, dx: float, dy: float, length: float) -> Face | None:
        """The first face in a direction. It may lie further off than `length`.

        All rays along an axis or a diagonal from one half of a cell cross the same cells, and so
        meet the same face. Shots are such rays, so their answers are kept.
        """
        col, row, level = floor(x), floor(y), self._level
        slants = dx != 0 and dy != 0
        if (
            length > _REMEMBERED_REACH
            or (slants and abs(abs(dx) - abs(dy)) > 1e-9)
            or not 0 <= col < level.width
            or (0 <= row < level.height and self._rows[row][col] > ONE_WAY)
        ):
            if x - col == 0.5 and y - row == 0.5:
                return self._from_post(x, y, dx, dy, length)
            return self._query(x, y, dx, dy, length)
        across, down = int(dx > 0) - int(dx < 0), int(dy > 0) - int(dy < 0)
        lower = slants and y - row > (x - col if across == down else col + 1 - x)
        key = (((row * level.width + col) * 3 + across + 1) * 3 + down + 1) * 2 + int(lower)
        face = self._remembered.get(key, _UNKNOWN)
        if face is _UNKNOWN:
            norm, start_y = math.hypot(across, down), row + (0.75 if lower else 0.25)
            if self._sides and 0 <= row < level.height:
                face = _first_side(self._sides, col + 0.5, start_y, across / norm, down / norm)
            else:
                face = self._query(col + 0.5, start_y, across / norm, down / norm, REACH)
            self._remembered[key] = face
        return face

    def _from_post(self, x: float, y: float, dx: float, dy: float, length: float) -> Face | None:
        """From the middle of a tile, as a sentry's beam is, whose every sweep is like the last."""
        ray = x, y, dx, dy, length
        face = self._beams.get(ray, _UNKNOWN)
        if face is _UNKNOWN:
            if len(self._beams) >= _KEPT_BEAMS:
                self._beams.clear()
            face = self._beams[ray] = self._query(x, y, dx, dy, length)
        return face

    def _query(self, x: float, y: float, dx: float, dy: float, length: float) -> Face | None:
        end_x, end_y = x + dx * length, y + dy * length
        if self._is_clear(x, y, end_x, end_y):
            return None
        chunk = floor(x / CHUNK), floor(y / CHUNK)
        if chunk not in self._spaces:
            self._spaces[chunk] = chunk_space(self._level, chunk[0], chunk[1], one_ways=False)
        found = self._spaces[chunk].segment_query_first((x, y), (end_x, end_y), 0, _EVERYTHING)
        if found is None:
            return None
        normal_x: float = found.normal[0]
        normal_y: float = found.normal[1]
        alpha: float = found.alpha
        depth = normal_x * (x + dx * length * alpha) + normal_y * (y + dy * length * alpha)
        return Face(normal_x, normal_y, depth, found.shape.collision_type == METAL)

    def _is_clear(self, x: float, y: float, end_x: float, end_y: float) -> bool:
        """Whether a line comes near no tile that has a face, so that pymunk need not be asked."""
        if end_x < x:
            x, y, end_x, end_y = end_x, end_y, x, y
        first, last = floor(x - _GRAZE), floor(end_x + _GRAZE)
        if first < 0 or last >= self._level.width:
            return False
        steep = end_x - x < 0.01
        slope = 0.0 if steep else (end_y - y) / (end_x - x)
        for col in range(first, last + 1):
            enters = y if steep else y + slope * (max(x, col - _GRAZE) - x)
            leaves = end_y if steep else y + slope * (min(end_x, col + 1 + _GRAZE) - x)
            top, bottom = min(enters, leaves) - _GRAZE, max(enters, leaves) + _GRAZE
            for row in range(max(0, floor(top)), min(self._level.height, floor(bottom) + 1)):
                if ONE_WAY < self._rows[row][col] < THIN_CONCRETE:
                    return False
        return True


def _few_sides(level: Level) -> list[_Side]:
    """All its faces, if it is small and has no slopes. Such a level may be played for seconds, and
    a pymunk space would cost more to build than its rays do to cast."""
    if level.width > CHUNK or level.height > SCREEN_ROWS:
        return []
    faces = faces_of(level, 0, 0, False)
    is_square = all(start[0] == end[0] or start[1] == end[1] for start, end, _ in faces)
    return [_Side(face) for face in faces] if is_square and len(faces) <= _FEW_SIDES else []


def _first_side(sides: list[_Side], x: float, y: float, dx: float, dy: float) -> Face | None:
    """Within `REACH`, for a ray that meets no corner. It rounds as pymunk does, which a test holds
    it to, so that replays do not depend on which of them was asked."""
    span_x, span_y = x + dx * REACH - x, y + dy * REACH - y
    nearest, share = -1, 1.0
    for index, side in enumerate(sides):
        gap = (side.place - (x if side.is_upright else y)) * side.unit
        beyond = (span_x if side.is_upright else span_y) * side.unit - gap
        if gap * beyond > 0 and (meets := gap / (gap + beyond)) < share:
            along = y + span_y * meets if side.is_upright else x + span_x * meets
            if side.first <= along <= side.last:
                nearest, share = index, meets
    if nearest < 0:
        return None
    side = sides[nearest]
    start, heading = (x, dx) if side.is_upright else (y, dy)
    normal = -math.copysign(side.unit, heading)
    depth = normal * (start + heading * REACH * share)
    if side.is_upright:
        return Face(normal, 0.0, depth, side.metal)
    return Face(0.0, normal, depth, side.metal)
