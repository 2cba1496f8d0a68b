"""The five districts from afar. Each has the same buildings whether it is held or free."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

import pygame

from rogue_env.view.camera import SIZE
from rogue_env.view.palette import (
    CHROME,
    CYAN,
    DUSK,
    GREEN,
    INDIGO,
    INK,
    MOSS,
    NIGHT,
    ORANGE,
    PINK,
    PLUM,
    RUST,
    SKIN,
    SLATE,
    STEEL,
    TAN,
    TEAL,
    VIOLET,
    WHITE,
    YELLOW,
    Colour,
    mix,
)

GROUND = 200
_ROWS = 3  # of buildings, from the back


class Brush:
    """Shapes come from `random` alone, and colours from a generator of their own."""

    def __init__(self, seed: int, stone: Colour, lights: tuple[Colour, ...], free: bool) -> None:
        self.surface = pygame.Surface(SIZE, pygame.SRCALPHA)
        self.random, self._tints, self.free = Random(seed), Random(seed), free
        self._stone, self._lights = stone, lights
        self.row = 0

    @property
    def body(self) -> Colour:
        if self.free:
            return mix(mix(self._stone, SLATE, 0.35), NIGHT, 0.12 + 0.24 * self.row)
        return mix(mix(DUSK, INDIGO, 0.4), INK, 0.1 + 0.3 * self.row)

    def fill(self, rect: pygame.typing.RectLike, colour: Colour | None = None) -> None:
        self.surface.fill(colour or self.body, rect)

    def block(self, rect: pygame.Rect) -> None:
        rim = mix(self.body, SKIN if self.free else PLUM, 0.35)
        self.fill(rect)
        self.fill((rect.left, rect.top, 1, rect.height), mix(self.body, INK, 0.35))
        self.fill((rect.right - 1, rect.top, 1, rect.height), rim)
        self.fill((*rect.topleft, rect.width, 1), rim)

    def light(self, rect: pygame.typing.RectLike, chance: float = 1.0) -> None:
        """Under PULSE few are lit, and all in its colour."""
        roll, colour = self._tints.random(), self._tints.choice(self._lights)
        if self.free and roll < chance:
            self.fill(rect, mix(self.body, colour, 0.6 + 0.4 * roll / chance))
        else:
            lit = roll < chance * 0.3
            self.fill(rect, mix(self.body, PINK if lit else INK, 0.5 if lit else 0.3))

    def windows(self, rect: pygame.Rect, size: tuple[int, int], chance: float) -> None:
        for y in range(rect.top + 3, rect.bottom, size[1] + 2):
            for x in range(rect.left + 2, rect.right - size[0] - 1, size[0] + 2):
                self.light((x, y, *size), chance)

    def garden(self, roof: pygame.Rect) -> None:
        for x in range(roof.left + 1, roof.right - 2, 2):
            height = self._tints.choice((0, 0, 1, 2, 3))
            if self.free:
                self.fill((x, roof.top - height, 2, height), mix(MOSS, GREEN, 0.1 * height))


def _tenement(brush: Brush, block: pygame.Rect) -> None:
    brush.block(block)
    brush.windows(block, (2, 2), 0.65)
    x = block.left + brush.random.randrange(1, block.width - 6)
    if brush.random.random() < 0.5:  # a water tower
        brush.block(pygame.Rect(x, block.top - 8, 6, 5))
        for part in (
            (x + 2, block.top - 9, 2, 1),
            (x, block.top - 3, 1, 3),
            (x + 5, block.top - 3, 1, 3),
        ):
            brush.fill(part)
    else:
        brush.fill((x + 2, block.top - 9, 1, 9))
        brush.fill((x, block.top - 7, 5, 1))
        brush.garden(block)


def _neon_tower(brush: Brush, block: pygame.Rect) -> None:
    brush.block(block.inflate(-6, 0).move(0, -brush.random.randint(3, 7)))
    brush.block(block)
    brush.windows(block, (1, 2), 0.45)
    width, height = brush.random.choice(((4, 17), (4, 13), (block.width - 3, 6)))
    sign = pygame.Rect(block.left + 1, block.top + brush.random.randint(3, 12), width, height)
    brush.light(sign)
    for y in range(sign.top + 1, sign.bottom - 3, 4):
        for x in range(sign.left + 1, sign.right - 2, 3):
            brush.fill((x, y, brush.random.randint(1, 2), brush.random.randint(2, 3)))


def _mill(brush: Brush, block: pygame.Rect) -> None:
    for x in range(block.left + 2, block.right - 6, 11):
        stack = pygame.Rect(x, block.top - brush.random.randint(12, 26), 5, 30)
        brush.block(stack)
        brush.light((x, stack.top - 1, 5, 1))
        brush.fill((x, stack.top + 4, 5, 2), mix(brush.body, WHITE, 0.2))
    brush.block(block)
    for x in range(block.left, block.right - 6, 7):
        tooth = (x, block.top), (x + 6, block.top - 4), (x + 6, block.top)
        pygame.draw.polygon(brush.surface, brush.body, tooth)
    brush.windows(block, (2, 6), 0.75)


def _server_hall(brush: Brush, block: pygame.Rect) -> None:
    brush.block(block)
    for x in range(block.left + 2, block.right - 5, 6):
        brush.block(pygame.Rect(x, block.top - 3, 4, 3))
    brush.light((block.left + 2, block.top + 3, 1, block.height))
    for y in range(block.top + 3, GROUND, 3):
        brush.fill((block.left + 5, y + 1, block.width - 8, 1), mix(brush.body, INK, 0.3))
        x = block.left + brush.random.randrange(5, block.width - 6)
        brush.light((x, y, brush.random.randint(1, 4), 1), 0.85)


def _offices(brush: Brush, block: pygame.Rect) -> None:
    brush.block(block)
    brush.windows(block, (3, 1), 0.6)
    brush.garden(block)


class District(NamedTuple):
    left: int
    right: int
    eye: tuple[int, int]  # from which PULSE watches it
    roofs: int  # the height of its tallest
    widths: tuple[int, int]
    stone: Colour
    lights: tuple[Colour, ...]
    build: Callable[[Brush, pygame.Rect], None]


# In the campaign's order.
DISTRICTS = (
    District(0, 96, (54, 116), 62, (13, 20), TAN, (YELLOW, SKIN, ORANGE), _tenement),
    District(98, 194, (146, 92), 88, (13, 19), INDIGO, (CYAN, YELLOW, GREEN, VIOLET), _neon_tower),
    District(286, 384, (336, 104), 54, (22, 34), RUST, (ORANGE, YELLOW), _mill),
    District(386, 480, (428, 102), 76, (17, 27), TEAL, (GREEN, CYAN, CHROME), _server_hall),
    District(196, 284, (240, 56), 58, (12, 17), STEEL, (SKIN, YELLOW, WHITE), _offices),
)
SPIRE = DISTRICTS[-1]


@cache
def buildings(number: int, free: bool) -> pygame.Surface:
    """As large as the screen, and clear around them."""
    district = DISTRICTS[number]
    brush = Brush(number, district.stone, district.lights, free)
    for brush.row in range(_ROWS):
        if brush.row == 1:
            (_spire if district is SPIRE else _mast)(brush, *district.eye)
        left = district.left - 3 * (brush.row % 2)
        while (
            width := min(brush.random.randint(*district.widths), district.right + 2 - left)
        ) > 11:
            height = round(district.roofs * (1 - 0.26 * brush.row) * brush.random.uniform(0.7, 1))
            district.build(brush, pygame.Rect(left, GROUND - height, width, height))
            left += width + brush.random.choice((0, 1, 3))
    return brush.surface


def _mast(brush: Brush, x: int, y: int) -> None:
    for side in -1, 1:
        pygame.draw.line(brush.surface, brush.body, (x + side, y), (x + 5 * side, GROUND))
        for rung in range(y + 6, GROUND - 6, 6):
            half = 1 + 4 * (rung - y) // (GROUND - y)
            ends = (x - half * side, rung), (x + half * side, rung + 6)
            pygame.draw.line(brush.surface, brush.body, *ends)
    pygame.draw.ellipse(brush.surface, brush.body, (x - 7, y - 5, 15, 11))
    brush.fill((x, y - 11, 1, 7))


def _spire(brush: Brush, x: int, y: int) -> None:
    outline = (1, -26), (3, -14), (9, -18), (9, -11), (19, -7), (19, 4), (8, 14), (7, 60), (24, 144)
    right = [(x + across, y + down) for across, down in outline]
    left = [(x - across, y + down) for across, down in reversed(outline)]
    pygame.draw.polygon(brush.surface, brush.body, right + left)
    pygame.draw.lines(
        brush.surface, mix(brush.body, SKIN if brush.free else PINK, 0.4), False, right
    )
    for down in range(20, 120, 4):
        for across in range(-4 - down // 70 * 4, 5 + down // 70 * 4, 4):
            brush.light((x + across, y + down, 1, 2), 0.9)
    for down in 34, 58:
        brush.block(pygame.Rect(x - 11, y + down, 23, 3))
