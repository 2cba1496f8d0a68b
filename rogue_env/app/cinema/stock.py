"""What several scenes use: their pictures, the sky, and timing."""

import math
from functools import cache, lru_cache
from importlib.resources import files
from random import Random

import pygame

from rogue_env.view.camera import HEIGHT, SIZE, WIDTH
from rogue_env.view.light import dithered_sky
from rogue_env.view.palette import INDIGO, INK, NIGHT, ORANGE, PLUM, SKIN, STEEL, WHITE, Colour, mix
from rogue_env.view.sheets import Grid, paint, parse_sheet

_NIGHT = INK, mix(NIGHT, INDIGO, 0.4), mix(INDIGO, PLUM, 0.8)  # from the top down
_DAWN = mix(STEEL, INDIGO, 0.3), mix(STEEL, SKIN, 0.55), mix(ORANGE, SKIN, 0.55)
_HORIZON, _BANDS, _DAWN_STEPS = 170, 16, 20


@cache
def _sheet() -> dict[str, list[Grid]]:
    return parse_sheet((files(__package__) / "art.txt").read_text(encoding="utf-8"), "art.txt")


@cache
def picture(name: str, frame: int = 0, scale: int = 1, **colours: Colour) -> pygame.Surface:
    """`colours` go by the palette's letters. Do not draw on it."""
    return pygame.transform.scale_by(paint(_sheet()[name][frame], colours), scale)


def ramp(age: float, start: float, end: float) -> float:
    """0 until `start`, and 1 from `end`."""
    return min(max((age - start) / (end - start), 0.0), 1.0)


def glide(age: float, start: float, end: float) -> float:
    """A ramp that sets off and arrives gently."""
    return 0.5 - 0.5 * math.cos(math.pi * ramp(age, start, end))


def draw_sky(surface: pygame.Surface, dawn: float) -> None:
    surface.blit(_sky(round(dawn * _DAWN_STEPS)))


def horizon_colour(dawn: float) -> Colour:
    return mix(_NIGHT[2], _DAWN[2], dawn)


@lru_cache(maxsize=4)
def _sky(step: int) -> pygame.Surface:
    dawn = step / _DAWN_STEPS
    # The horizon lightens first.
    shares = dawn**2, dawn**1.5, dawn
    colours = [mix(a, b, s) for a, b, s in zip(_NIGHT, _DAWN, shares, strict=True)]
    sky, random = dithered_sky(colours, 0.6, _HORIZON, _BANDS), Random(3)
    for _ in range(110):
        at = random.randrange(WIDTH), int(130 * random.random() ** 1.4)
        red, green, blue, _ = sky.get_at(at)
        sky.set_at(at, mix((red, green, blue), WHITE, 0.6 * random.random() * (1 - dawn)))
    return sky


def zoom(surface: pygame.Surface, focus: tuple[float, float], scale: float) -> None:
    """Enlarges what has been drawn, about `focus` as far as the edges allow."""
    if scale > 1:
        view = pygame.Rect(0, 0, round(WIDTH / scale), round(HEIGHT / scale))
        view.center = round(focus[0]), round(focus[1])
        surface.blit(pygame.transform.scale(surface.subsurface(view.clamp((0, 0), SIZE)), SIZE))
