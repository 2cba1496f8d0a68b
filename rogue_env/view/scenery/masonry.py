"""Pictures of tiles, each joined to its neighbours.

Concrete is coursed and speckled, with a lit top. Metal is riveted plate, bright on every side.
"""

from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from rogue_env.level import tiles

from ..camera import TILE
from ..palette import CHROME, INK, MIST, WHITE, Colour, mix
from ..sheets import paint
from ..sprites import pictures, sprite
from .themes import Theme

Sides = tuple[bool, bool, bool, bool]  # left, top, right, bottom

_LAST = TILE - 1
_CELLS = 4  # to a tile's side, in the shading
_DARKENING = 0, 0, 0, 0.2, 0.42, 0.62, 0.8, 0.92, 1
SHADE_REACH = 2  # tiles
_LARGEST_SLAB = 512  # pixels


def _covers(code: int, side: int) -> bool:
    """Whether a tile is solid all along one of its sides."""
    if code in tiles.WEDGES:
        right, bottom = tiles.WEDGES[code]
        return (not right, not bottom, right, bottom)[side]
    return code in (tiles.CONCRETE, tiles.METAL)


@cache
def texture(theme: Theme, name: str, variant: int = 0) -> pygame.Surface:
    stone = {"d": mix(INK, theme.stone, 0.62), "s": theme.stone, "a": mix(theme.stone, MIST, 0.28)}
    return paint(pictures()[name][variant % len(pictures()[name])], stone)


@lru_cache(maxsize=4096)
def tile_picture(theme: Theme, code: int, around: tuple[int, ...], variant: int) -> pygame.Surface:
    """`around` holds the tiles to its left, top, right and bottom."""
    if code == tiles.SPIKES:
        picture = pygame.Surface((TILE, TILE), pygame.SRCALPHA)
        spikes = sprite("spikes", outline=None)
        picture.blit(spikes, spikes.get_rect(bottom=TILE))
        return picture
    if code == tiles.ONE_WAY:
        return _grating(around)
    metal = code in tiles.METALS
    material = "metal" if metal else "concrete"
    if code in tiles.THIN:
        return texture(theme, f"{theme.thin_walls}_{material}")
    picture = texture(theme, material, variant).copy()
    joined = [_covers(other, (side + 2) % 4) for side, other in enumerate(around)]
    for side, other in enumerate(around):
        if joined[side] and metal and other not in tiles.METALS:
            picture.fill(INK, _strip(side, 0))
    left, top, right, bottom = (not joined[side] and _covers(code, side) for side in range(4))
    trim(picture, theme, metal, (left, top, right, bottom))
    if code in tiles.WEDGES:
        _cut_wedge(picture, code, WHITE if metal else theme.edge, _rim(theme, metal))
    return picture


def trim(picture: pygame.Surface, theme: Theme, metal: bool, sides: Sides) -> None:
    """Finish the sides that meet the air."""
    rim = _rim(theme, metal)
    for side in (3, 0, 2, 1):
        if sides[side]:
            picture.fill(rim, _strip(side, 0, picture.get_size()))
    if sides[1]:
        picture.fill(WHITE if metal else theme.edge, _strip(1, 0, picture.get_size()))
        picture.fill(rim if metal else mix(rim, theme.edge, 0.25), _strip(1, 1, picture.get_size()))
        if not metal:
            picture.fill(rim, _strip(1, 2, picture.get_size()))
            picture.fill(
                mix(INK, theme.stone, 0.45),
                _strip(1, 3, picture.get_size()).inflate(-2 * any(sides[::2]), 0),
            )


@lru_cache(maxsize=256)
def slab(theme: Theme, name: str, metal: bool, width: int, height: int) -> pygame.Surface:
    """A free-standing solid, such as a door, of any size in pixels."""
    pattern, picture = texture(theme, name), pygame.Surface((width, height))
    if name.startswith("door") and width > height:
        pattern = pygame.transform.rotate(pattern, 90)
    picture.fblits(
        [(pattern, (x, y)) for x in range(0, width, TILE) for y in range(0, height, TILE)]
    )
    trim(picture, theme, metal, (True, True, True, True))
    return picture


def draw_slab(
    surface: pygame.Surface, theme: Theme, name: str, metal: bool, rect: pygame.Rect
) -> None:
    """A huge one is put together from panels."""
    seen, step = rect.clip(surface.get_clip()), _LARGEST_SLAB
    for x in range(seen.x - (seen.x - rect.x) % step, seen.right, step) if seen else ():
        for y in range(seen.y - (seen.y - rect.y) % step, seen.bottom, step):
            size = min(step, rect.right - x), min(step, rect.bottom - y)
            surface.blit(slab(theme, name, metal, *size), (x, y))


def depth_shade(codes: NDArray[np.uint8], theme: Theme) -> pygame.Surface:
    """To multiply a square of tiles by, so that solids darken inward. `codes` reaches
    `SHADE_REACH` tiles past the square all round."""
    inside = _SHAPES[codes].transpose(1, 3, 0, 2).reshape(len(codes) * _CELLS, -1)
    depth = inside.astype(np.uint8)
    for step in range(len(_DARKENING) - 2):
        core = np.zeros_like(inside)
        core[1:-1] = inside[1:-1] & inside[:-2] & inside[2:]
        sideways = inside if step % 2 else core.copy()  # by turns a square and a diamond: rounder
        core[:, 1:-1] &= sideways[:, :-2] & sideways[:, 2:]
        depth += core
        inside = core
    margin = SHADE_REACH * _CELLS
    depth = depth[margin:-margin, margin:-margin]
    small = pygame.Surface(depth.shape, pygame.SRCALPHA)
    ramp = np.array([mix((255, 255, 255), theme.gloom, share) for share in _DARKENING], np.uint8)
    pygame.surfarray.blit_array(small, ramp[depth])
    return pygame.transform.scale_by(small, TILE // _CELLS)


def _rim(theme: Theme, metal: bool) -> Colour:
    return CHROME if metal else mix(theme.stone, MIST, 0.3)


def _strip(side: int, inset: int, size: tuple[int, int] = (TILE, TILE)) -> pygame.Rect:
    width, height = size
    strips = (
        (inset, 0, 1, height),
        (0, inset, width, 1),
        (width - 1 - inset, 0, 1, height),
        (0, height - 1 - inset, width, 1),
    )
    return pygame.Rect(strips[side])


def _cut_wedge(picture: pygame.Surface, code: int, edge: Colour, rim: Colour) -> None:
    right, bottom = tiles.WEDGES[code]
    for x in range(TILE):
        for y in range(TILE):
            depth = (x if right else _LAST - x) + (y if bottom else _LAST - y) - _LAST
            if depth < 3:
                picture.set_at((x, y), (0, 0, 0, 0) if depth < 0 else rim if depth else edge)


def _grating(around: tuple[int, ...]) -> pygame.Surface:
    picture = pygame.Surface((TILE, TILE), pygame.SRCALPHA)
    for side, facing in ((0, 1), (2, -1)):
        if _covers(around[side], 2 - side):
            bracket = sprite("bracket", facing=facing, outline=None)
            picture.blit(bracket, (0 if facing > 0 else TILE - bracket.get_width(), 4))
    picture.blit(sprite("one_way", outline=None))
    return picture


def _shapes() -> NDArray[np.bool_]:
    shapes = np.zeros((max(tiles.SOLIDS) + 1, _CELLS, _CELLS), bool)
    shapes[[tiles.CONCRETE, tiles.METAL]] = True
    rows, cols = np.indices((_CELLS, _CELLS))
    last = _CELLS - 1
    for code, (right, bottom) in tiles.WEDGES.items():
        shapes[code] = (cols if right else last - cols) + (rows if bottom else last - rows) >= last
    return shapes


_SHAPES = _shapes()
