"""Light that is added to the picture: glows, beams, dotted lines, the screen's edges, the sky."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from rogue_env.level.track import Point

from .camera import HEIGHT, SIZE, WIDTH
from .palette import WHITE, Colour, dim

_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def _lit(strength: NDArray[np.floating], colour: Colour) -> pygame.Surface:
    picture = pygame.Surface(strength.shape)
    pygame.surfarray.blit_array(picture, (strength[..., None] * colour).astype(np.uint8))
    return picture


@lru_cache(maxsize=512)
def _halo(colour: Colour, radius: int, sixteenths: int) -> pygame.Surface:
    steps = np.arange(-radius, radius + 1) / radius
    falloff = np.clip(1 - np.hypot(steps[:, None], steps), 0, 1) ** 2
    return _lit(falloff * min(16, sixteenths) / 16, colour)


def dithered_sky(
    colours: Sequence[Colour], middle: float, horizon: int, bands: int
) -> pygame.Surface:
    """Through three colours, from the top down to the row of the horizon."""
    dither = np.tile(_BAYER, (WIDTH // 4, HEIGHT // 4 + 1))[:, :HEIGHT]
    band = np.floor(np.arange(HEIGHT) / horizon * bands + dither).astype(int)
    heights = np.arange(band.max() + 1) / bands
    ramp = [np.interp(heights, (0, middle, 1), channel) for channel in np.transpose(colours)]
    sky = pygame.Surface(SIZE)
    pygame.surfarray.blit_array(sky, np.stack(ramp, axis=1).astype(np.uint8)[band])
    return sky


def glow(
    surface: pygame.Surface, at: Point, colour: Colour, radius: int, strength: float = 0.5
) -> None:
    halo = _halo(colour, radius, max(0, round(strength * 16)))
    surface.blit(halo, (at[0] - radius, at[1] - radius), special_flags=pygame.BLEND_RGB_ADD)


def beam(surface: pygame.Surface, start: Point, end: Point, colour: Colour) -> None:
    """A solid line with a white core always hurts."""
    length = math.dist(start, end)
    for step in range(0, int(length) + 1, 6):
        x, y = pygame.Vector2(start).move_towards(end, step)
        glow(surface, (x, y), colour, 9, 0.3)
    pygame.draw.line(surface, colour, start, end, 3)
    pygame.draw.line(surface, WHITE, start, end)


def dotted(
    surface: pygame.Surface,
    start: Point,
    end: Point,
    colour: Colour,
    gap: int = 4,
    phase: float = 0.0,
    dash: int = 0,
) -> None:
    """A broken line never hurts: it warns, or shows the way."""
    length = math.dist(start, end)
    if not length:
        return
    (x, y), dx, dy = start, (end[0] - start[0]) / length, (end[1] - start[1]) / length
    for along in range(int(phase) % gap, int(length), gap):
        to = min(along + dash, length)
        pygame.draw.line(
            surface, colour, (x + dx * along, y + dy * along), (x + dx * to, y + dy * to)
        )


def dotted_ring(
    surface: pygame.Surface, at: Point, radius: float, colour: Colour, turn: float = 0.0
) -> None:
    dots = min(160, max(8, int(radius)))
    for dot in range(dots):
        angle = turn + dot * math.tau / dots
        surface.set_at(
            (round(at[0] + radius * math.cos(angle)), round(at[1] + radius * math.sin(angle))),
            colour,
        )


@lru_cache(maxsize=32)
def _edges(colour: Colour) -> pygame.Surface:
    across, down = np.linspace(-1, 1, WIDTH // 6)[:, None], np.linspace(-1, 1, HEIGHT // 6)
    return pygame.transform.scale(_lit(np.clip(across**6 + down**6, 0, 1.4) / 1.4, colour), SIZE)


def light_edges(surface: pygame.Surface, colour: Colour, strength: float) -> None:
    if (level := round(strength * 10) / 10) > 0:
        surface.blit(_edges(dim(colour, level)), special_flags=pygame.BLEND_RGB_ADD)
