"""The city's gates, from just outside the wall."""

import math
from functools import cache
from random import Random

import pygame

from rogue_env.view.camera import HEIGHT, SIZE, WIDTH
from rogue_env.view.font import draw_text
from rogue_env.view.light import glow
from rogue_env.view.palette import (
    ASH,
    CHROME,
    DUSK,
    GREEN,
    INDIGO,
    INK,
    MIST,
    MOSS,
    NAVY,
    NIGHT,
    ORANGE,
    PINK,
    PLUM,
    RED,
    RUST,
    SKIN,
    SLATE,
    STEEL,
    TAN,
    VIOLET,
    WHITE,
    YELLOW,
    dim,
    mix,
)
from rogue_env.view.sprites import draw_centred, draw_standing, outlined, sprite

from .city import draw_city
from .districts import DISTRICTS
from .stock import picture, ramp

_DOORWAY = pygame.Rect(WIDTH // 2 - 72, 62, 144, 130)
MACHINE = 392, 206  # its feet
_WALK, _CROWD = 420, 70  # ticks that each takes to pass, and how many there are
_COATS = ORANGE, STEEL, MOSS, VIOLET, YELLOW, RUST, MIST, RED, CHROME
_FACES, _HAIR = (SKIN, TAN, RUST), (INK, RUST, MIST, DUSK)


def draw_gates(surface: pygame.Surface, opening: float, free: bool, clock: int) -> None:
    """`opening` is 0 for shut, and 1 for wide open."""
    if opening:
        draw_city(surface, [float(free)] * len(DISTRICTS), clock)
        beyond = surface.subsurface(_DOORWAY.move(0, -_DOORWAY.bottom + 182)).copy()
        surface.blit(beyond, _DOORWAY)
    slide = round(opening * (_DOORWAY.width // 2 - 5))
    surface.blit(_leaf(), _DOORWAY.move(-slide, 0))
    surface.blit(
        pygame.transform.flip(_leaf(), True, False), (_DOORWAY.centerx + slide, _DOORWAY.top)
    )
    surface.blit(_gatehouse())
    surface.blit(picture("vending_machine"), (MACHINE[0] - 8, MACHINE[1] - 24))
    tint = (255, 226, 214) if free else (130, 104, 190)
    surface.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    word, colour = ("OPEN", GREEN) if free and opening else ("STAY", PINK)
    lit = not free or opening > 0 or clock // 20 % 3 == 0
    glow(surface, (WIDTH // 2, 44), colour, 44, 0.35 * lit)
    draw_text(surface, word, (WIDTH // 2, 37), colour if lit else DUSK, "centre", 2)
    for x in _DOORWAY.left - 18, _DOORWAY.right + 17:
        flash = 0.5 + 0.5 * math.sin(clock / 9) if 0 < opening < 1 else 0.4
        glow(surface, (x, 84), colour if opening in (0, 1) else ORANGE, 24, flash)
        surface.fill(mix(colour, WHITE, 0.5), (x - 2, 82, 5, 5))
    _draw_spill(surface, slide, SKIN if free else PLUM)
    if 0 < opening < 1:
        _draw_dust(surface, clock)


def draw_crowd(surface: pygame.Surface, age: int) -> None:
    """They come out toward the viewer, a few at first, and fan out along the wall."""
    random, people = Random(2), []
    for number in range(_CROWD):
        start, end = random.uniform(-1, 1), random.uniform(-1, 1)
        look = {"c": (coat := random.choice(_COATS)), "t": mix(coat, INK, 0.35)}
        look |= {"f": random.choice(_FACES), "x": random.choice(_HAIR)}
        walked = age - _WALK * math.sqrt(number / _CROWD)
        if walked > 0:
            along = walked % _WALK / _WALK
            x = WIDTH / 2 + 56 * start + (70 * start + 50 * end) * along
            waves = number % 4 == 0 and walked // 40 % 3 == 2
            frame = 2 if waves else int(walked // 10 % 2)
            people.append((_DOORWAY.bottom - 2 + 62 * along, x, picture("citizen", frame, **look)))
    for y, x, person in sorted(people, key=lambda each: each[0]):
        surface.fill((170, 160, 180), (x - 3, y - 1, 7, 5), pygame.BLEND_RGB_MULT)
        draw_standing(surface, outlined(person, INK), (round(x), round(y)))


def draw_operative(surface: pygame.Surface, along: float, facing: int, clock: int) -> None:
    """`along` is 0 in the doorway, and 1 just past the vending machine."""
    start, end = (_DOORWAY.right - 24, _DOORWAY.bottom), (MACHINE[0] + 34, MACHINE[1] + 4)
    x, y = start[0] + (end[0] - start[0]) * along, start[1] + (end[1] - start[1]) * along**0.4
    name, pace = ("operative.running", 6) if 0 < along < 1 else ("operative.idle", 14)
    draw_standing(surface, sprite(name, clock // pace, facing), (round(x), round(y)))


def draw_backup(surface: pygame.Surface, awake: float, clock: int) -> None:
    """What is left of PULSE, on the vending machine's screen."""
    if awake:
        at = MACHINE[0] - 1, MACHINE[1] - 17
        frame = 2 if awake < 0.5 or clock % 110 < 6 else 1 if awake < 1 else 0
        glow(surface, at, PINK, 18, 0.6 * awake)
        draw_centred(surface, picture("eye", frame), at)


def _draw_spill(surface: pygame.Surface, slide: int, colour: tuple[int, int, int]) -> None:
    if slide:
        light, middle, foot = pygame.Surface(SIZE), _DOORWAY.centerx, _DOORWAY.bottom
        for spread, strength in (3.6, 0.14), (2.6, 0.26):
            corners: list[tuple[float, int]] = [(middle - slide, foot), (middle + slide - 1, foot)]
            corners += (middle + spread * slide, HEIGHT), (middle - spread * slide, HEIGHT)
            pygame.draw.polygon(light, dim(colour, strength), corners)
        surface.blit(light, special_flags=pygame.BLEND_RGB_ADD)
        glow(surface, (middle, foot - 40), colour, 90, 0.4 * ramp(slide, 0, 12))


def _draw_dust(surface: pygame.Surface, clock: int) -> None:
    random = Random(4)
    for _ in range(50):
        x, fallen = random.randrange(_DOORWAY.left, _DOORWAY.right), random.uniform(0, 130)
        fallen = (fallen + clock * random.uniform(0.8, 1.8)) % _DOORWAY.height
        surface.fill(ASH, (x, _DOORWAY.top + fallen, 1, 2))


@cache
def _leaf() -> pygame.Surface:
    leaf = pygame.Surface((_DOORWAY.width // 2, _DOORWAY.height))
    steel, width = mix(NAVY, STEEL, 0.55), leaf.width
    leaf.fill(steel)
    for top in range(4, 96, 32):
        panel = pygame.Rect(5, top, width - 15, 27)
        leaf.fill(mix(steel, CHROME, 0.3), panel.move(1, 1))
        leaf.fill(mix(steel, NAVY, 0.6), panel)
        pygame.draw.line(leaf, steel, panel.bottomleft, panel.topright, 3)
        for x in range(4, width - 6, 7):
            leaf.set_at((x, top + 29), CHROME)
    leaf.fill(INK, (0, 106, width, 14))
    for x in range(-14, width, 14):
        stripe = (x, 118), (x + 6, 118), (x + 17, 107), (x + 11, 107)
        pygame.draw.polygon(leaf, mix(YELLOW, RUST, 0.3), stripe)
    leaf.fill(mix(steel, CHROME, 0.4), (width - 5, 0, 4, leaf.height))
    leaf.fill(INK, (width - 1, 0, 1, leaf.height))
    return leaf


@cache
def _gatehouse() -> pygame.Surface:
    """With a hole for the doorway."""
    wall, random = pygame.Surface(SIZE, pygame.SRCALPHA), Random(6)
    stone, foot = mix(SLATE, ASH, 0.55), _DOORWAY.bottom
    for row, top in enumerate(range(foot - 24, -24, -24)):
        for left in range(-24 * (row % 2), WIDTH, 48):
            shade = mix(stone, DUSK, random.uniform(0, 0.2) + row * 0.05)
            wall.fill(mix(shade, INK, 0.35), (left, top, 48, 24))
            wall.fill(mix(shade, WHITE, 0.1), (left + 1, top + 1, 47, 23))
            wall.fill(shade, (left + 1, top + 2, 47, 22))
            for _ in range(5):
                stain = left + random.randrange(2, 47), top + 2, 1, random.randint(2, 16)
                wall.fill(mix(shade, INDIGO, 0.2), stain)
    frame = _DOORWAY.inflate(64, 36).move(0, -18)
    wall.fill(NIGHT, frame.inflate(4, 2))
    wall.fill(mix(stone, MIST, 0.25), frame)
    wall.fill(mix(stone, MIST, 0.6), (*frame.topleft, frame.width, 2))
    for x in frame.left + 5, frame.left + 23, frame.right - 7, frame.right - 25:
        wall.fill(stone, (x, 98, 2, foot - 98))
    for x in _DOORWAY.left - 18, _DOORWAY.right + 17:
        wall.fill(NIGHT, (x - 4, 80, 9, 9))
    wall.fill(INK, (WIDTH // 2 - 36, 33, 72, 22))
    wall.fill(NIGHT, _DOORWAY.inflate(8, 4).move(0, -2))
    wall.fill((0, 0, 0, 0), _DOORWAY)
    wall.fill(mix(DUSK, SLATE, 0.5), (0, foot, WIDTH, HEIGHT))
    wall.fill(NIGHT, (0, foot, WIDTH, 1))
    for _ in range(160):
        x, y = random.randrange(WIDTH), random.randrange(foot + 2, HEIGHT)
        wall.fill(random.choice((DUSK, SLATE)), (x, y, random.randint(2, 7), 1))
        if abs(x - WIDTH // 2) > 110:
            wall.fill(
                mix(MOSS, DUSK, 0.3), (x, foot - (height := random.randint(1, 5)), 1, height + 2)
            )
    return wall
