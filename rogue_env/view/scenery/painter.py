"""Paints one chunk of terrain, back to front: back walls, props, light, solids, the pit."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame

from rogue_env.level import tiles

from ..camera import TILE
from ..palette import BLOOD, CHROME, INK, RED, Colour, mix
from ..sheets import paint, read_sheet
from .masonry import SHADE_REACH, depth_shade, tile_picture
from .props import GLOW, PlacedProp, shades
from .site import Site
from .themes import Theme

_TILES = 8
SIDE = _TILES * TILE
_BLOCKS = tiles.CONCRETE, tiles.METAL
_PIT_DEPTH = 44


class Chunk(NamedTuple):
    picture: pygame.Surface
    area: pygame.Rect  # in the level's pixels, as are the rest
    animated: list[PlacedProp]
    faces: list[pygame.Rect]  # where solids meet the air


def paint_chunk(site: Site, theme: Theme, key: tuple[int, int], props: list[PlacedProp]) -> Chunk:
    area = pygame.Rect(key[0] * SIDE, key[1] * SIDE, SIDE, SIDE)
    corner = (number * _TILES - SHADE_REACH for number in key)
    window, indoors, _ = site.window(next(corner), next(corner), _TILES + 2 * SHADE_REACH)
    codes, reach = window.tolist(), area.inflate(2 * GLOW, 2 * GLOW)
    props = [prop for prop in props if prop.rect.colliderect(reach)]
    picture, solids = (pygame.Surface(area.size, pygame.SRCALPHA) for _ in range(2))
    _paint_back_walls(picture, theme, area, codes, indoors.tolist())
    _paint_props(picture, area, [prop for prop in props if not prop.buried])
    faces = []
    # A tile more all round, for the light that it throws into this chunk.
    for row, col in (np.argwhere(window[1:-1, 1:-1]) + 1).tolist():
        x, y, code = (col - SHADE_REACH) * TILE, (row - SHADE_REACH) * TILE, codes[row][col]
        around = codes[row][col - 1], codes[row - 1][col], codes[row][col + 1], codes[row + 1][col]
        if code == tiles.SPIKES:
            picture.blit(_upward_glow(RED, 14, 70), (x, y + 2))
        elif code in _BLOCKS and around[1] <= tiles.ONE_WAY:
            light = CHROME if code == tiles.METAL else theme.edge
            picture.blit(_upward_glow(light, 7, 50), (x, y - 7))
        if 0 <= x < SIDE and 0 <= y < SIDE:
            variant = hash((area.x + x, area.y + y)) >> 8 & 3
            solids.blit(tile_picture(theme, code, around, variant), (x, y))
            if code in _BLOCKS and min(around) <= tiles.ONE_WAY:
                faces += _faces(area.x + x, area.y + y, around)
    solids.blit(depth_shade(window, theme), special_flags=pygame.BLEND_RGBA_MULT)
    picture.blit(solids)
    _paint_props(picture, area, [prop for prop in props if prop.buried])
    _paint_pit(picture, site.height * TILE - area.y, codes[-1][SHADE_REACH:-SHADE_REACH])
    animated = [prop for prop in props if len(prop.art.frames) > 1 and prop.rect.colliderect(area)]
    return Chunk(picture, area, animated, faces)


def _paint_back_walls(
    picture: pygame.Surface,
    theme: Theme,
    area: pygame.Rect,
    codes: list[list[int]],
    indoors: list[list[bool]],
) -> None:
    wall, lit = _wall(theme), mix(theme.shade, theme.neons[0], 0.3)
    width, height = wall.get_width() - TILE, wall.get_height() - TILE
    for row in range(SHADE_REACH, SHADE_REACH + _TILES):
        for col in range(SHADE_REACH, SHADE_REACH + _TILES):
            if not indoors[row][col] or codes[row][col] in _BLOCKS:
                continue
            x, y = (col - SHADE_REACH) * TILE, (row - SHADE_REACH) * TILE
            picture.blit(wall, (x, y), ((area.x + x) % width, (area.y + y) % height, TILE, TILE))
            # The wall brightens toward the floor, so that the actors stand out against it.
            if floor := next((n for n in (1, 2) if codes[row + n][col] >= tiles.CONCRETE), 0):
                wash = _upward_glow(lit, 2 * TILE, 50)
                picture.blit(wash, (x, y), (0, (2 - floor) * TILE, TILE, TILE))
            for turns, (dx, dy) in enumerate(((0, -1), (-1, 0), (0, 1), (1, 0))):
                if codes[row + dy][col + dx] in _BLOCKS:
                    if dy <= 0:
                        picture.blit(_shadow(turns), (x, y))
                elif not indoors[row + dy][col + dx]:
                    end = x + 14 * (dx > 0), y + 14 * (dy > 0), 2 if dx else TILE, 2 if dy else TILE
                    picture.fill(theme.shaded(0.48), end)


def _paint_props(picture: pygame.Surface, area: pygame.Rect, props: list[PlacedProp]) -> None:
    for art, rect, *_ in props:
        at = rect.move(-area.x, -area.y)
        if art.opening:
            picture.blit(art.opening, at, special_flags=pygame.BLEND_RGBA_SUB)
        if len(art.frames) == 1:
            picture.blit(art.frames[0], at)
    for art, rect, *_ in props:
        if art.halo:
            picture.blit(art.halo, rect.move(-area.x - GLOW, -area.y - GLOW))


def _paint_pit(picture: pygame.Surface, floor: int, bottom_row: list[int]) -> None:
    """Below the map, walls sink into the dark and gaps into a red glare."""
    if floor - TILE < SIDE:
        for col, code in enumerate(bottom_row):
            picture.blit(_depths(code in _BLOCKS), (col * TILE, floor - TILE))


def _faces(x: int, y: int, around: tuple[int, ...]) -> list[pygame.Rect]:
    sides = (x, y, 2, TILE), (x, y, TILE, 2), (x + TILE - 2, y, 2, TILE), (x, y + TILE - 2, TILE, 2)
    open_sides = (side for side, code in zip(sides, around, strict=True) if code <= tiles.ONE_WAY)
    return list(map(pygame.Rect, open_sides))


@cache
def _wall(theme: Theme) -> pygame.Surface:
    """The pattern and a tile more, so that a tile can be cut from it anywhere."""
    pattern = paint(read_sheet("props.txt")[f"wall.{theme.wall}"][0], shades(theme))
    width, height = pattern.get_size()
    wall = pygame.Surface((width + TILE, height + TILE))
    xs, ys = range(0, width + TILE, width), range(0, height + TILE, height)
    wall.fblits([(pattern, (x, y)) for x in xs for y in ys])
    return wall


def _fade(colour: Colour, alphas: list[int]) -> pygame.Surface:
    picture = pygame.Surface((TILE, len(alphas)), pygame.SRCALPHA)
    for y, alpha in enumerate(alphas):
        picture.fill((*colour, alpha), (0, y, TILE, 1))
    return picture


@cache
def _upward_glow(colour: Colour, height: int, alpha: int) -> pygame.Surface:
    return _fade(colour, [round(alpha * ((y + 1) / height) ** 2) for y in range(height)])


@cache
def _shadow(turns: int) -> pygame.Surface:
    return pygame.transform.rotate(
        _fade(INK, [150] * 3 + [90] * 3 + [40] * 3 + [0] * 7), 90 * turns
    )


@cache
def _depths(solid: bool) -> pygame.Surface:
    depths = [y // 4 * 4 / (TILE + _PIT_DEPTH) for y in range(2 * SIDE)]
    if solid:
        return _fade(INK, [round(255 * min(1.0, depth**2)) for depth in depths])
    return _fade(mix(BLOOD, RED, 0.2), [round(255 * min(1.0, depth**1.5)) for depth in depths])
