"""Decoration: where each of a theme's props goes, and its picture in the theme's colours."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from rogue_env.level import tiles

from ..camera import TILE
from ..palette import INK, ORANGE, PINK, SKIN, Colour, mix
from ..sheets import paint, read_sheet
from ..sprites import washed
from .site import Mask, Site
from .themes import Place, Theme

DISTRICT = 32  # tiles; props are placed a square of this size at a time, wholly inside it
GLOW = 2 * TILE  # pixels around a prop
_DEEP = 1  # tiles of solid around a buried prop
_GLOWING = "cpyv"
_GLASS_ALPHA = 36
_HALO_ALPHA = 56


class PropArt(NamedTuple):
    frames: list[pygame.Surface]
    opening: pygame.Surface | None  # opaque where the back wall is cut away
    halo: pygame.Surface | None


class PlacedProp(NamedTuple):
    art: PropArt
    rect: pygame.Rect  # in the level's pixels
    buried: bool
    watches: bool


def shades(theme: Theme, buried: bool = False) -> dict[str, Colour | None]:
    """What the letters of `art/props.txt` stand for."""
    dark = 0.75 if buried else 1.0
    first, second = theme.neons
    return {
        "k": theme.shaded(0.17 * dark**4),
        "n": theme.shaded(0.3 * dark),
        "d": theme.shaded(0.48 * dark),
        "s": theme.shaded(0.75 * dark),
        "c": mix(theme.shade, first, 0.62),
        "p": mix(theme.shade, second, 0.68),
        "t": mix(theme.shaded(0.3), first, 0.3 * dark),
        "u": mix(theme.shaded(0.3), second, 0.34 * dark),
        "y": mix(theme.shade, SKIN, 0.8),
        "o": mix(INK, ORANGE, 0.42),
        "x": mix(INK, ORANGE, 0.28),
        "v": mix(theme.shade, PINK, 0.72),
        "i": mix(theme.shaded(0.3), PINK, 0.32),
        "w": None,
    }


@cache
def prop_art(theme: Theme, name: str, buried: bool) -> PropArt:
    sheet, colours = read_sheet("props.txt"), shades(theme, buried)
    grids = sheet.get(f"{name}.free", sheet[name]) if theme.free else sheet[name]
    letters, hidden = set("".join(grids[0])), dict.fromkeys(colours)
    opening = paint(grids[0], hidden | {"w": (255, 255, 255)}) if "w" in letters else None
    halo = None
    if lights := [letter for letter in _GLOWING if letter in letters]:
        lit = paint(grids[0], hidden | {letter: colours[letter] for letter in lights})
        halo = _halo(lit, colours[lights[0]] or INK)
    frames = [paint(grid, colours) for grid in grids]
    if opening:
        frames[0].blit(washed(opening, theme.haze, 1.0, _GLASS_ALPHA))
    return PropArt(frames, opening, halo)


def _halo(lit: pygame.Surface, colour: Colour) -> pygame.Surface:
    """Blurred in floats: in bytes, the light of a few pixels would round to nothing."""

    def blur(length: int) -> NDArray[np.float64]:
        gaps = np.arange(-GLOW, length + GLOW)[:, None] - np.arange(length)
        weights: NDArray[np.float64] = np.exp(-((gaps / (GLOW / 2)) ** 2))
        return weights

    # Not with `@`, which would wake the threads of the linear algebra library.
    spread = np.einsum("ax,xy->ay", blur(lit.get_width()), pygame.surfarray.array_alpha(lit))
    spread = np.einsum("ay,by->ab", spread, blur(lit.get_height()))
    halo = pygame.Surface(spread.shape, pygame.SRCALPHA)
    halo.fill(colour)
    pygame.surfarray.pixels_alpha(halo)[:] = spread / spread.max() * _HALO_ALPHA
    return halo


def furnish(site: Site, theme: Theme, district: tuple[int, int]) -> list[PlacedProp]:
    """The same tiles always get the same props, in a free district too."""
    left, top = (number * DISTRICT - _DEEP for number in district)
    size = DISTRICT + 2 * _DEEP
    codes, indoors, busy = site.window(left, top, size)
    solid = (codes == tiles.CONCRETE) | (codes == tiles.METAL)
    free = (codes == tiles.EMPTY) & ~busy
    room, sky, taken = free & indoors, free & ~indoors, np.zeros_like(solid)
    random = np.random.default_rng([number % 2**32 for number in district])
    rows, cols = np.indices(solid.shape)
    placed = []
    for prop in theme.props:
        art = prop_art(theme, prop.name, prop.place == "buried")
        width, height = art.frames[0].get_size()
        wide, tall = -(-width // TILE), -(-height // TILE)
        spots = _spots(prop.place, wide, tall, solid, room, sky)
        spots &= ((cols + left) % prop.grid[0] == 0) & ((rows + top) % prop.grid[1] == 0)
        spots &= random.random(solid.shape) < prop.chance
        edge = _DEEP + _glows(prop.name) * GLOW // TILE  # its glow must stay in the square too
        spots &= (
            (rows >= edge)
            & (cols >= edge)
            & (rows + tall + edge <= size)
            & (cols + wide + edge <= size)
        )
        for row, col in np.argwhere(spots).tolist():
            if spots[row, col] and not taken[row : row + tall, col : col + wide].any():
                near = prop.apart
                spots[row : row + near, max(0, col - near) : col + near] = False
                # Windows and signs keep a tile of wall above and below them.
                spacing = prop.place == "wall"
                taken[row - spacing : row + tall + spacing, col : col + wide] = True
                cells = pygame.Rect(
                    (left + col) * TILE, (top + row) * TILE, wide * TILE, tall * TILE
                )
                anchor = _ANCHORS[prop.place]
                rect = art.frames[0].get_rect(**{anchor: getattr(cells, anchor)})
                placed.append(PlacedProp(art, rect, prop.place == "buried", prop.watches))
    return placed


@cache
def _glows(name: str) -> bool:
    return not set(_GLOWING).isdisjoint("".join(read_sheet("props.txt")[name][0]))


_ANCHORS = {
    "wall": "center",
    "buried": "center",
    "floor": "midbottom",
    "roof": "midbottom",
    "ceiling": "midtop",
    "facade": "midright",
}


def _spots(place: Place, wide: int, tall: int, solid: Mask, room: Mask, sky: Mask) -> Mask:
    """Where a prop's top left tile may be."""
    if place == "buried":
        return _filled(solid, -_DEEP, -_DEEP, wide + 2 * _DEEP, tall + 2 * _DEEP)
    if place == "wall":  # off the floor, where the actors are
        return _filled(room, 0, 0, wide, tall + 1)
    if place == "facade":
        return _filled(sky, 0, 0, wide, tall + 2) & _filled(solid, wide, 0, 1, tall)
    support = _filled(solid, 0, -1 if place == "ceiling" else tall, wide, 1)
    headroom = tall + (place == "ceiling")
    return support & _filled(sky if place == "roof" else room, 0, 0, wide, headroom)


def _filled(mask: Mask, left: int, top: int, wide: int, tall: int) -> Mask:
    """Whether the mask holds all through a box placed relative to each cell."""
    size, reach = len(mask), wide + tall + 2
    padded = np.zeros((size + 2 * reach, size + 2 * reach), bool)
    padded[reach:-reach, reach:-reach] = mask
    across = np.logical_and.reduce([padded[:, reach + left + n :][:, :size] for n in range(wide)])
    filled: Mask = np.logical_and.reduce([across[reach + top + n :][:size] for n in range(tall)])
    return filled
