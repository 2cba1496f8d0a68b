"""The anti-matter barrel's shot, and the raw edges of its holes."""

from typing import NamedTuple

import pygame

from rogue_env.level import tiles
from rogue_env.level.track import Point
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..light import glow
from ..palette import INDIGO, INK, VIOLET, WHITE, mix

# For each side of a tile: the step to its neighbour, and its two ends.
_SIDES = (
    ((0, -1), (0, -1), (TILE - 1, -1)),
    ((0, 1), (0, TILE), (TILE - 1, TILE)),
    ((-1, 0), (-1, 0), (-1, TILE - 1)),
    ((1, 0), (TILE, 0), (TILE, TILE - 1)),
)


class Void(NamedTuple):
    """A shot: black with a white rim, the reverse of a beam that hurts."""

    born: int
    life: int
    start: Point
    end: Point


def draw_void(surface: pygame.Surface, camera: Camera, void: Void, spent: float) -> None:
    start, end = pygame.Vector2(camera.at(*void.start)), pygame.Vector2(camera.at(*void.end))
    if not (length := start.distance_to(end)):
        return
    way, half = (end - start) / length, 8 * (1 - spent**2)
    for along in range(12, int(length), 12):
        x, y = start + way * along
        glow(surface, (x, y), VIOLET, 26, 0.4 * (1 - spent))
    side, muzzle = way.rotate(90) * half, start + way * 11
    corners = (
        muzzle,
        muzzle + way * 12 + side,
        end + side,
        end + way * half,
        end - side,
        muzzle + way * 12 - side,
    )
    pygame.draw.polygon(surface, INK, corners)
    pygame.draw.polygon(surface, mix(WHITE, VIOLET, round(spent, 1)), corners, 1)


def draw_holes(surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
    left, top, right, bottom = camera.bounds(1)
    for col, row in world.state.holes:
        if left < col < right and top < row < bottom:
            x, y = camera.at(col, row)
            for (dx, dy), start, end in _SIDES:
                if world.terrain.shown_rows[row + dy][col + dx] >= tiles.CONCRETE:
                    ends = (x + start[0], y + start[1]), (x + end[0], y + end[1])
                    pygame.draw.line(surface, INDIGO, *ends, 3)
                    pygame.draw.line(surface, VIOLET, *ends)
                    spark = pygame.Vector2(ends[0]).lerp(
                        ends[1], (clock // 6 + 5 * col + 3 * row) % 16 / 15
                    )
                    surface.set_at((round(spark.x), round(spark.y)), WHITE)
