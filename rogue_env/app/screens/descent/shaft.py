"""The lift shaft, behind every screen of a Descent, and the gauge of the way down."""

import math
from functools import cache
from random import Random

import pygame

from rogue_env.level.descent import FLOORS
from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import draw_text
from rogue_env.view.light import glow, light_edges
from rogue_env.view.palette import (
    ASH,
    BLOOD,
    CYAN,
    DUSK,
    INDIGO,
    INK,
    MIST,
    NAVY,
    NIGHT,
    ORANGE,
    PINK,
    PLUM,
    RED,
    SLATE,
    TEAL,
    WHITE,
    Colour,
    mix,
)
from rogue_env.view.sprites import draw_centred, icon

from ..dressing import HEIGHT, WIDTH

GAUGE = pygame.Rect(6, 6, 44, 241)
_STOREY = 135  # pixels
_STOP = 23  # between two floors on the gauge


def draw_shaft(surface: pygame.Surface, travelled: float, floor: int) -> None:
    """`travelled` is in pixels. The light turns from blue to PULSE's pink on the way down."""
    depth = (floor - 1) / (FLOORS - 1)
    lamp = mix(CYAN, PINK, 2 * depth) if depth < 0.5 else mix(PINK, RED, depth - 0.5)
    for layer, pace in ((_wall(mix(NAVY, PLUM, depth)), 0.5), (_girders(), 1.0)):
        for top in range(-round(travelled * pace) % _STOREY - _STOREY, HEIGHT, _STOREY):
            surface.blit(layer, (0, top))
    for top in range(-round(travelled) % _STOREY - _STOREY, HEIGHT + _STOREY, _STOREY):
        for x in (77, WIDTH - 78):
            glow(surface, (x, top + 16), lamp, 64, 0.3)
            surface.fill(mix(lamp, WHITE, 0.4), (x - 3, top + 13, 7, 3))
    light_edges(surface, mix(INDIGO, BLOOD, depth), 0.3)


@cache
def _wall(tint: Colour) -> pygame.Surface:
    wall, random = pygame.Surface((WIDTH, _STOREY)), Random(0)
    wall.fill(INK)
    for course, top in enumerate(range(0, _STOREY, 15)):
        for left in range(-16 * (course % 2), WIDTH, 32):
            shade = mix(mix(INK, NIGHT, 0.7), tint, random.choice((0.1, 0.15, 0.2, 0.26)))
            pygame.draw.rect(wall, shade, (left, top, 31, 14))
    for x, width in ((118, 5), (126, 3), (348, 3), (354, 7)):  # pipes
        wall.fill(mix(INK, tint, 0.55), (x, 0, width, _STOREY))
        wall.fill(mix(tint, ASH, 0.2), (x, 0, 1, _STOREY))
        wall.fill(mix(tint, DUSK, 0.5), (x - 1, x % _STOREY, width + 2, 4))
    return wall


@cache
def _girders() -> pygame.Surface:
    frame, steel = pygame.Surface((WIDTH, _STOREY), pygame.SRCALPHA), mix(INK, DUSK, 0.75)
    for left in (8, WIDTH - 62):
        for top in range(0, _STOREY, 45):
            pygame.draw.line(frame, steel, (left, top), (left + 53, top + 45), 3)
            pygame.draw.line(frame, steel, (left + 53, top), (left, top + 45), 3)
        for x in (left - 3, left + 50):
            frame.fill(DUSK, (x, 0, 7, _STOREY))
            frame.fill(SLATE, (x, 0, 1, _STOREY))
    frame.fill(steel, (0, 0, WIDTH, 13))
    frame.fill(DUSK, (0, 0, WIDTH, 2))
    for x in range(4, WIDTH, 16):
        stripe = (x + 3, 4), (x + 10, 4), (x + 6, 10), (x - 1, 10)
        pygame.draw.polygon(frame, mix(steel, ORANGE, 0.16), stripe)
    return frame


def draw_gauge(surface: pygame.Surface, lift: float, clock: int, is_dead: bool = False) -> None:
    """`lift` is a floor, or between two. Past the last, PULSE's eye is out."""
    draw_panel(surface, GAUGE, PINK)
    x, first = GAUGE.left + 30, GAUGE.top + 16
    y = first + round(_STOP * (min(lift, FLOORS) - 1))
    surface.fill(DUSK, (x, first, 1, _STOP * (FLOORS - 1)))
    surface.fill(TEAL, (x, GAUGE.top + 4, 1, y - GAUGE.top - 4))
    for floor in range(1, FLOORS + 1):
        top, is_here = first + _STOP * (floor - 1), floor == math.ceil(lift)
        colour = WHITE if is_here else TEAL if floor < lift else ASH
        draw_text(surface, str(floor), (x - 11, top - 3), colour, "right")
        surface.fill(TEAL if floor < lift else SLATE, (x - 3, top, 7, 1))
    bottom = x, first + _STOP * (FLOORS - 1)
    if lift < FLOORS:
        glow(surface, bottom, PINK, 16, 0.45 + 0.25 * math.sin(clock / 12))
        draw_centred(surface, icon("eye", PINK), bottom)
    if is_dead:
        draw_centred(surface, icon("skull", RED), (x, y))
        return
    car = pygame.Rect(x - 6, y - 7, 13, 14)
    glow(surface, car.center, CYAN, 16, 0.35)
    surface.fill(INK, car)
    pygame.draw.rect(surface, CYAN, car, 1)
    draw_centred(surface, icon("person", MIST), (x, y))
