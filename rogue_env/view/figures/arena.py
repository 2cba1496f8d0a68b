"""How PULSE's room hints at each stage: the metal glints, and then the floor does."""

import math
from functools import lru_cache

import pygame

from rogue_env.level import tiles
from rogue_env.level.model import Arena, Level, cells_of
from rogue_env.level.track import Point
from rogue_env.sim.world import World

from ..camera import Camera
from ..light import glow, light_edges
from ..palette import BLOOD, CYAN, ORANGE, TEAL, WHITE, YELLOW, mix

_MOST_CELLS = 4_000  # a larger arena does not glint


def draw_arena(surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
    arena, stage = world.level.arena, world.state.boss_stage
    if arena and stage == 2:
        light_edges(surface, TEAL, 0.2)
        for x, y in _metal_faces(world.level, arena):
            if (shine := math.sin((x + y) / 3 - clock / 16)) > 0.3:
                at = camera.at(x, y)
                glow(surface, at, CYAN, 14, 0.5 * shine)
                if shine > 0.9:
                    pygame.draw.line(surface, WHITE, (at[0] - 3, at[1]), (at[0] + 3, at[1]))
                    pygame.draw.line(surface, WHITE, (at[0], at[1] - 3), (at[0], at[1] + 3))
    elif arena and stage == 3:
        light_edges(surface, BLOOD, 0.5)
        left, top, right, _ = arena.floor.box
        for col in range(int(left), int(right)):
            x, y = camera.at(col + 0.5, top)
            glow(surface, (x, y), ORANGE, 18, 0.3 + 0.15 * math.sin(clock / 12))
            for chevron in range(2):
                sunk = (clock / 50 + chevron / 2) % 1
                tip = y - 22 + 20 * sunk
                colour = mix(BLOOD, YELLOW if sunk > 0.8 else ORANGE, round(sunk + 0.2, 1))
                pygame.draw.lines(
                    surface, colour, False, ((x - 3, tip - 3), (x, tip), (x + 3, tip - 3))
                )


@lru_cache(maxsize=4)
def _metal_faces(level: Level, arena: Arena) -> list[Point]:
    """The middles of those that a round could rebound from, but for the floors."""
    cells = cells_of(arena.box)
    return [
        (col + 0.5 + dx / 2, row + 0.5 + dy / 2)
        for col, row in (cells if len(cells) <= _MOST_CELLS else ())
        if level.tiles[row][col] <= tiles.ONE_WAY
        for dx, dy in ((-1, 0), (1, 0), (0, -1))
        if 0 <= col + dx < level.width and row + dy >= 0
        if level.tiles[row + dy][col + dx] in tiles.METALS
    ]
