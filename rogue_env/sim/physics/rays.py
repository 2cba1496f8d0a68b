"""Rays against all that is solid: pymunk for the terrain, boxes for what moves or opens."""

import math
from math import floor
from typing import Final

from mypy_extensions import mypyc_attr

from rogue_env.level.tiles import CONCRETE, THIN_CONCRETE
from rogue_env.level.track import Point

from ..scene import Scene
from ..state import Crate
from .blocks import Block
from .faces import REACH

_EXACT: Final = 1e-9  # any nearer is a matter of rounding


@mypyc_attr(acyclic=True)
class Impact:
    def __init__(
        self, distance: float, normal_x: float, normal_y: float, metal: bool, thin: bool
    ) -> None:
        self.distance, self.normal_x, self.normal_y = distance, normal_x, normal_y
        self.metal, self.thin = metal, thin
        self.crate: Crate | None = None

    def reflect(self, dx: float, dy: float) -> Point:
        """A direction after the ricochet. A deflector turns it exactly, despite rounding."""
        along = 2 * (dx * self.normal_x + dy * self.normal_y)
        dx, dy = dx - along * self.normal_x, dy - along * self.normal_y
        return 0.0 if abs(dx) < _EXACT else dx, 0.0 if abs(dy) < _EXACT else dy


def cast(scene: Scene, x: float, y: float, dx: float, dy: float, length: float) -> Impact | None:
    """The first solid within `length` of (x, y) in the unit direction (dx, dy)."""
    if length > REACH:
        if near := cast(scene, x, y, dx, dy, REACH):
            return near
        skip = REACH - 0.01
        far = cast(scene, x + dx * skip, y + dy * skip, dx, dy, length - skip)
        if far:
            far.distance += skip
        return far
    impact = None
    if face := scene.cache.outline.ahead(x, y, dx, dy, length):
        normal_x, normal_y = face.normal_x, face.normal_y
        closing = normal_x * dx + normal_y * dy
        distance = (face.depth - normal_x * x - normal_y * y) / closing if closing else 0.0
        if distance <= length:
            length = distance if distance > 0 else 0.0
            impact = Impact(length, normal_x, normal_y, face.metal, False)
    end_x, end_y = x + dx * length, y + dy * length
    box = min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y)
    for block in scene.blocks(x, y, box, scene.crates_around(x, y)):
        if block.contains(x, y):  # it has moved onto the ray's start since the last tick
            normal_x, normal_y = _way_out(block, x, y)
            if not block.thin and normal_x * dx + normal_y * dy < 0:
                impact = Impact(0.0, normal_x, normal_y, block.metal, False)
                impact.crate = block.crate
                return impact
            continue
        distance = enter_box(x, y, dx, dy, block.left, block.top, block.right, block.bottom)
        if distance < length:
            length = distance
            if dx and abs(x + dx * distance - (block.left if dx > 0 else block.right)) < _EXACT:
                impact = Impact(distance, -math.copysign(1.0, dx), 0.0, block.metal, block.thin)
            else:
                impact = Impact(distance, 0.0, -math.copysign(1.0, dy), block.metal, block.thin)
            impact.crate = block.crate
    return impact


def ray_end(scene: Scene, x: float, y: float, angle: float, length: float) -> Point:
    """Where a ray stops: at the first solid, or after `length`."""
    dx, dy = math.cos(angle), math.sin(angle)
    if impact := cast(scene, x, y, dx, dy, length):
        length = impact.distance
    return x + dx * length, y + dy * length


def in_sight(scene: Scene, x: float, y: float, to_x: float, to_y: float) -> bool:
    distance = math.hypot(to_x - x, to_y - y)
    if distance < 1e-6:
        return True
    dx, dy = (to_x - x) / distance, (to_y - y) / distance
    # Most blocked lines run through the body of a wall, which is cheaper to spot than to cast at.
    rows, at_x, at_y = scene.terrain.rows, to_x - dx / 2, to_y - dy / 2
    for _ in range(int(distance)):
        if CONCRETE <= rows[floor(at_y)][floor(at_x)] < THIN_CONCRETE:
            return False
        at_x -= dx
        at_y -= dy
    return cast(scene, x, y, dx, dy, distance) is None


def is_within(dx: float, dy: float, radius: float) -> bool:
    """Whether an offset is no longer than `radius`. Most are plainly too long, which is cheap."""
    return abs(dx) <= radius and abs(dy) <= radius and math.hypot(dx, dy) <= radius


def enter_box(
    x: float, y: float, dx: float, dy: float, left: float, top: float, right: float, bottom: float
) -> float:
    """How far a ray goes before it is inside a box: 0 from within, infinite if it misses."""
    near, far = 0.0, math.inf
    if dx:
        enter, leave = (left, right) if dx > 0 else (right, left)
        near, far = max(0.0, (enter - x) / dx), (leave - x) / dx
    elif not left < x < right:
        return math.inf
    if dy:
        enter, leave = (top, bottom) if dy > 0 else (bottom, top)
        near, far = max(near, (enter - y) / dy), min(far, (leave - y) / dy)
    elif not top < y < bottom:
        return math.inf
    return near if near < far else math.inf


def _way_out(block: Block, x: float, y: float) -> Point:
    """The normal of the face that is nearest to a point inside a block."""
    _, normal_x, normal_y = min(
        [
            (x - block.left, -1.0, 0.0),
            (block.right - x, 1.0, 0.0),
            (y - block.top, 0.0, -1.0),
            (block.bottom - y, 0.0, 1.0),
        ]
    )
    return normal_x, normal_y
