"""The city behind everything: a sky, and three layers of buildings that slide past."""

import math
from functools import cache, lru_cache
from random import Random

import numpy as np
import pygame

from ..camera import HEIGHT, WIDTH
from ..light import dithered_sky, glow
from ..palette import INK, NIGHT, PINK, SKIN, WHITE, Colour, dim, mix
from .themes import Theme

_SPAN = 720  # after which a layer repeats
_CLEAR = 255, 0, 255
# Share of the camera's speed, how far from the haze toward night, and the range of the roofs' rows.
_LAYERS = (0.06, 0.12, 84, 170), (0.14, 0.45, 112, 200), (0.28, 0.74, 160, 236)
_SKY_BANDS = 14
_SPIRE = 150


def draw_skyline(
    surface: pygame.Surface, theme: Theme, x: float, rise: float, clock: float
) -> None:
    """`x` is the camera's, and `rise` how far it is above the level's floor, in pixels."""
    surface.blit(_sky(theme))
    lift = 150 * math.tanh(max(0.0, rise) / 500)
    for depth, (speed, *_) in enumerate(_LAYERS):
        layer, left, top = _layer(theme, depth), -round(x * speed) % _SPAN, round(lift * speed)
        surface.blits(((layer, (left - _SPAN, top)), (layer, (left, top))), False)
        if not depth:
            eye = (left + _SPIRE + 60) % _SPAN - 60, top + 62
            if not theme.free:
                _draw_searchlights(surface, eye, clock)
            _draw_traffic(surface, theme, x * 0.1, top, clock)


def _draw_searchlights(surface: pygame.Surface, eye: tuple[int, int], clock: float) -> None:
    """From PULSE's eye, over the city."""
    glow(surface, eye, PINK, 22, 0.45 + 0.2 * math.sin(clock / 25))
    for pace in (170, -230):
        light, corner = _searchlight(round(90 + 62 * math.sin(clock / pace + pace)))
        surface.blit(light, (eye[0] + corner[0], eye[1] + corner[1]), None, pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=8)
def _searchlight(degrees: int) -> tuple[pygame.Surface, tuple[int, int]]:
    """Its picture, and that picture's corner from the eye."""
    ends = [pygame.Vector2(170, 0).rotate(degrees + side) for side in (-5, 5)]
    area = pygame.Rect(0, 0, 1, 1).unionall([(*end, 1, 1) for end in ends])
    light, eye = pygame.Surface(area.size), -pygame.Vector2(area.topleft)
    for step in range(8, 0, -1):
        corners = [eye, *(eye + end * step / 8 for end in ends)]
        pygame.draw.polygon(light, dim(PINK, 0.016 * (9 - step)), corners)
    return light, area.topleft


def _draw_traffic(surface: pygame.Surface, theme: Theme, x: float, top: int, clock: float) -> None:
    for car in range(9):
        way = 1 if car % 2 else -1
        left = (car * 211 + way * clock * (0.22 + car % 4 * 0.06) - x) % _SPAN - 20
        y = top + 104 + car % 3 * 17 + way * 2
        pygame.draw.line(
            surface, mix(theme.haze, theme.neons[car % 2], 0.3), (left - 5 * way, y), (left, y)
        )
        surface.set_at((int(left), y), mix(theme.haze, WHITE, 0.5))


@cache
def _sky(theme: Theme) -> pygame.Surface:
    sky, random = dithered_sky(theme.sky, 0.55, 200, _SKY_BANDS), Random(1)
    for _ in range(0 if theme.free else 70):
        y = int(130 * random.random() ** 1.6)
        sky.set_at((random.randrange(WIDTH), y), mix(theme.sky[1], WHITE, random.random() * 0.45))
    x, y, radius = 340, 104, 40
    glow(sky, (x, y), theme.orb, 110, 0.25)
    for row in range(-radius, radius):
        if (
            theme.free or row < -6 or (row + 6) % 8 > (row + 6) // 12
        ):  # sliced by smog, more so lower down
            half = round(math.sqrt(radius**2 - (row + 0.5) ** 2))
            colour = mix(mix(theme.sky[1], theme.sky[2], 0.7), theme.orb, 0.3 - row // 8 * 0.055)
            sky.fill(theme.orb if theme.free else colour, (x - half, y + row, 2 * half, 1))
    return sky


@cache
def _layer(theme: Theme, depth: int) -> pygame.Surface:
    _, nearness, highest, lowest = _LAYERS[depth]
    body, random = (
        mix(theme.haze, mix(INK, NIGHT, 0.6), nearness),
        Random(f"{theme.buildings}{depth}"),
    )
    layer = pygame.Surface((_SPAN, HEIGHT))
    layer.fill(_CLEAR)
    left = 0
    while left < _SPAN:
        width = random.randint(14 + 9 * depth, 28 + 16 * depth)
        width = _SPAN - left if left + width > _SPAN - 14 else width
        block = pygame.Rect(left, random.randint(highest, lowest), width, HEIGHT)
        _BUILDERS[theme.buildings](layer, block, body, theme, random)
        layer.fill(mix(body, theme.sky[2], 0.22), (block.right - 1, block.top, 1, HEIGHT))
        left += width + random.choice((0, 0, 2, 5 + 8 * depth))
    layer.fill(body, (0, lowest + 14, _SPAN, HEIGHT))
    if not depth:
        _build_spire(layer, body, body if theme.free else PINK)
    # Smog lit from the streets, which parts each layer from the next.
    pixels = pygame.surfarray.array3d(layer)
    smog = np.clip((np.arange(HEIGHT) // 6 * 6 - lowest + 40) / 130, 0, 0.55 - 0.17 * depth)[
        :, None
    ]
    fogged = pixels * (1 - smog) + smog * mix(theme.haze, theme.sky[2], 0.5)
    clear = (pixels == _CLEAR).all(axis=2, keepdims=True)
    pygame.surfarray.blit_array(layer, np.where(clear, pixels, fogged.astype(np.uint8)))
    layer.set_colorkey(_CLEAR, pygame.RLEACCEL)
    return layer


def _build_spire(layer: pygame.Surface, body: Colour, light: Colour) -> None:
    """Where PULSE lives. It can be seen from every level."""
    x = _SPIRE
    outline = (2, 38), (4, 52), (13, 58), (13, 66), (6, 74), (8, 120), (22, 190)
    sides = [(x + dx, y) for dx, y in outline] + [(x - dx, y) for dx, y in reversed(outline)]
    pygame.draw.polygon(layer, body, sides)
    layer.fill(body, (x, 20, 1, 20))
    layer.fill(mix(body, light, 0.3), (x, 72, 1, 110))
    pygame.draw.ellipse(layer, mix(body, light, 0.5), (x - 7, 59, 15, 7))
    layer.fill(body, (x, 60, 1, 5))


def _tower(
    layer: pygame.Surface, block: pygame.Rect, body: Colour, theme: Theme, random: Random
) -> None:
    layer.fill(body, block)
    crown = block.inflate(-random.randint(4, block.width // 2 + 2), 0).move(
        0, -random.randint(2, 9)
    )
    layer.fill(body, crown)
    if random.random() < 0.5:
        mast = crown.left + random.randrange(crown.width), crown.top - random.randint(5, 18)
        layer.fill(body, (*mast, 1, 20))
        layer.set_at(mast, mix(body, theme.neons[1], 0.6))
    light, wide = random.choice((SKIN, SKIN, *theme.neons)), random.choice((1, 2, 2))
    for y in range(block.top + 4, HEIGHT, 5):
        busy = random.choice((0.0, 0.1, 0.2, 0.7))
        for x in range(block.left + 3, block.right - 4, wide + 2):
            if random.random() < busy:
                layer.fill(mix(body, light, random.choice((0.1, 0.16, 0.32))), (x, y, wide, 2))
    if random.random() < 0.35:
        sign = pygame.Rect(
            block.left + 2, block.top + random.randint(6, 24), 5, random.choice((17, 25))
        )
        layer.fill(mix(body, random.choice(theme.neons), 0.38), sign)
        for y in range(sign.top + 2, sign.bottom - 2, 4):
            layer.fill(body, (sign.left + 1, y, random.randint(2, 3), random.randint(1, 3)))


def _stack(
    layer: pygame.Surface, block: pygame.Rect, body: Colour, theme: Theme, random: Random
) -> None:
    roof, block.top = block.top - 20, block.top + 26
    layer.fill(body, block)
    for x in range(block.left, block.right - 8, 9):
        pygame.draw.polygon(
            layer, body, ((x, block.top), (x + 8, block.top - 5), (x + 8, block.top))
        )
    for x in range(block.left + 3, block.right - 7, random.randint(11, 30)):
        top = roof + random.randint(0, 22)
        pygame.draw.polygon(
            layer, body, ((x + 1, top), (x + 5, top), (x + 6, block.top), (x, block.top))
        )
        layer.fill(mix(body, theme.neons[0], 0.6), (x + 1, top - 1, 5, 1))
        layer.fill(mix(body, WHITE, 0.08), (x + 1, top + 5, 5, 3))
    for y in range(block.top + 6, HEIGHT, 14):
        for x in range(block.left + 3, block.right - 4, 4) if random.random() < 0.5 else ():
            layer.fill(mix(body, theme.neons[0], random.choice((0.1, 0.2, 0.4))), (x, y, 2, 5))


def _rack(
    layer: pygame.Surface, block: pygame.Rect, body: Colour, theme: Theme, random: Random
) -> None:
    block.top -= 24
    layer.fill(body, block)
    layer.fill(body, block.inflate(-6, 0).move(0, -3))
    light = random.choice((*theme.neons, theme.neons[0]))
    layer.fill(mix(body, light, 0.3), (block.left + 3, block.top + 3, 1, HEIGHT))
    for y in range(block.top + 4, HEIGHT, 4):
        layer.fill(mix(body, INK, 0.25), (block.left + 6, y, block.width - 9, 1))
        if random.random() < 0.5:
            x = block.left + random.randrange(6, block.width - 5)
            layer.fill(
                mix(body, light, random.choice((0.2, 0.45))), (x, y + 2, random.randint(1, 3), 1)
            )


_BUILDERS = {"towers": _tower, "stacks": _stack, "racks": _rack}
