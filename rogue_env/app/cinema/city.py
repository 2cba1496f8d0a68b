"""The whole city behind its wall, with PULSE's hold on each district."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

import pygame

from rogue_env.view.camera import HEIGHT, SIZE, WIDTH
from rogue_env.view.light import glow
from rogue_env.view.palette import (
    ASH,
    DUSK,
    INK,
    NIGHT,
    ORANGE,
    PINK,
    PLUM,
    RED,
    SLATE,
    TAN,
    WHITE,
    YELLOW,
    dim,
    mix,
)
from rogue_env.view.sprites import draw_centred

from .districts import DISTRICTS, GROUND, SPIRE, District, buildings
from .stock import draw_sky, horizon_colour, picture, ramp

# A district comes free as its share goes from 0 to 1: its eye fails, and then a wave spreads.
SNAP, _WAVE_END = 0.3, 0.85
_WAVE_RADIUS = 160
_WALL_TOP, _WALL_FOOT = 190, 220
_BEAT = 80  # ticks
_DAWN_BEFORE_THE_SPIRE = 0.4
_CABLE_POINTS = 48


def draw_city(surface: pygame.Surface, freed: Sequence[float], clock: int) -> None:
    """`freed` has a share for each district."""
    *others, last = (ramp(share, SNAP, 1) for share in freed)
    dawn = _DAWN_BEFORE_THE_SPIRE * sum(others) / len(others)
    dawn = round(20 * (dawn + (1 - dawn) * last)) / 20
    draw_sky(surface, dawn)
    surface.blit(_outskirts(dawn))
    for number, (district, share) in enumerate(zip(DISTRICTS, freed, strict=True)):
        if share < SNAP:
            _draw_searchlight(surface, district, clock + 170 * number)
    for number, share in enumerate(freed):
        _draw_buildings(surface, number, ramp(share, SNAP, _WAVE_END))
    for district, share in zip(DISTRICTS, freed, strict=True):
        if district is not SPIRE:
            _draw_cable(surface, district, ramp(share, SNAP, SNAP + 0.35), clock)
    for number, (district, share) in enumerate(zip(DISTRICTS, freed, strict=True)):
        _draw_eye(surface, district, share, clock + 97 * number)
        _draw_lanterns(surface, district, ramp(share, 0.5, 1), clock)
    surface.blit(_wall(dawn))
    for x in range(20, WIDTH, 40) if last < 1 else ():
        glow(surface, (x, _WALL_TOP - 5), RED, 5, 0.9 * ((clock // 30 + x // 40) % 3 == 0))


def draw_fireworks(surface: pygame.Surface, district: District, age: int) -> None:
    random = Random(district.left)
    for launch in range(0, age, 17):
        x = random.uniform(district.left + 8, district.right - 8)
        y, colour = district.eye[1] + random.uniform(-12, 16), random.choice(district.lights)
        since = age - launch - 20
        if since < 0:
            surface.fill(colour, (x, y + 0.12 * since**2, 1, 2))
        elif since < 50:
            radius, drop = 15 * (1 - 0.9**since), since**2 / 300
            glow(surface, (x, y), colour, 24, 0.5 - since / 60)
            for spark in range(28):
                if since < 34 or (spark + since // 3) % 3 == 0:
                    angle, reach = spark * math.tau / 28, radius * (1 - 0.4 * (spark % 2))
                    at = (
                        round(x + reach * math.cos(angle)),
                        round(y + reach * math.sin(angle) + drop),
                    )
                    surface.set_at(at, mix(WHITE, colour, since / 14))


def _draw_buildings(surface: pygame.Surface, number: int, wave: float) -> None:
    district = DISTRICTS[number]
    area = pygame.Rect(district.left - 4, 0, district.right - district.left + 8, GROUND)
    area = area.clip((0, 0), SIZE)
    surface.blit(buildings(number, wave == 1), area, area)
    if 0 < wave < 1:
        radius, reached = _WAVE_RADIUS * wave, pygame.Surface(SIZE, pygame.SRCALPHA)
        pygame.draw.circle(reached, (255, 255, 255), district.eye, radius)
        reached.blit(buildings(number, True), special_flags=pygame.BLEND_RGBA_MULT)
        surface.blit(reached)
        ring = pygame.Surface(SIZE)
        pygame.draw.circle(ring, dim(district.lights[0], 0.3 * (1 - wave)), district.eye, radius, 6)
        pygame.draw.circle(ring, dim(WHITE, 0.8 * (1 - wave)), district.eye, radius, 1)
        surface.blit(ring, special_flags=pygame.BLEND_RGB_ADD)


def _draw_searchlight(surface: pygame.Surface, district: District, clock: int) -> None:
    light, (x, y) = pygame.Surface(SIZE), district.eye
    foot = x + 0.55 * (GROUND - y) * math.sin(clock / 70)
    for half, strength in (17, 0.1), (9, 0.18):
        cone = (x, y), (foot - half, GROUND), (foot + half, GROUND)
        area = pygame.draw.polygon(light, dim(PINK, strength), cone)
    area.inflate_ip(20, 0)
    surface.blit(light, area, area, pygame.BLEND_RGB_ADD)


def _draw_cable(surface: pygame.Surface, district: District, fallen: float, clock: int) -> None:
    """It carries PULSE's heartbeat from the Spire, and hangs from there once it has snapped."""
    (left, top), (right, bottom) = SPIRE.eye, district.eye
    side, swing = math.copysign(1, right - left), fallen**2
    points = []
    for step in range(_CABLE_POINTS + 1):
        along = step / _CABLE_POINTS
        taut = (
            left + 17 * side + (right - left - 17 * side) * along,
            top + (bottom - 10 - top) * along,
        )
        taut = taut[0], taut[1] + 4 + abs(right - left) * 0.4 * along * (1 - along)
        sway = 1.5 * along * math.sin(clock / 40 + right)
        slack = left + side * (17 + abs(right - left) * along / 30) + sway, top + 4 + 90 * along
        points.append(pygame.Vector2(taut).lerp(slack, min(1.0, swing * (1.4 - 0.4 * along))))
    pygame.draw.lines(surface, DUSK if fallen else mix(PLUM, PINK, 0.3), False, points)
    if 0 < fallen < 1:
        glow(surface, (points[-1].x, points[-1].y), YELLOW, 9, 1)
    for lag in () if fallen else (0, 12):
        x, y = points[(clock - lag) % _BEAT * _CABLE_POINTS // _BEAT]
        glow(surface, (x, y), PINK, 7, 0.9)
        surface.set_at((round(x), round(y)), WHITE)


def _draw_eye(surface: pygame.Surface, district: District, share: float, clock: int) -> None:
    scale = 2 if district is SPIRE else 1
    if share < SNAP:
        failing = share > 0 and clock // 7 % 2
        frame = 2 if failing else {0: 1, 1: 2, 2: 1}.get(clock // 5 % 60, 0)
        glow(surface, district.eye, PINK, 20 * scale, 0.75 - 0.3 * (clock % _BEAT) / _BEAT + share)
        draw_centred(surface, picture("eye", frame, scale), district.eye)
    else:
        draw_centred(surface, picture("eye", 2, scale, p=SLATE), district.eye)
        glow(surface, district.eye, WHITE, 30 * scale, 1 - ramp(share, SNAP, SNAP + 0.15))


def _draw_lanterns(surface: pygame.Surface, district: District, share: float, clock: int) -> None:
    random = Random(district.right)
    for lantern in range(round(12 * share)):
        x, risen = random.uniform(district.left, district.right), random.uniform(0, 130)
        risen = (risen + clock * random.uniform(0.08, 0.16)) % 130
        at = x + 3 * math.sin(clock / 50 + lantern), _WALL_TOP - risen
        glow(surface, at, ORANGE, 4, 0.8 - risen / 160)
        surface.fill(mix(YELLOW, TAN, risen / 130), (*at, 1, 1 + (risen < 90)))


@lru_cache(maxsize=4)
def _outskirts(dawn: float) -> pygame.Surface:
    layer, random = pygame.Surface(SIZE, pygame.SRCALPHA), Random(5)
    for nearness, tallest in (0.16, 84), (0.32, 62):
        colour = mix(horizon_colour(dawn), DUSK, nearness)
        for left in range(-4, WIDTH, 7):
            top = GROUND - round(tallest * random.uniform(0.55, 1))
            layer.fill(colour, (left, top, random.randint(5, 10), GROUND - top))
            layer.fill(colour, (left + 2, top - random.choice((0, 0, 2, 7)), 1, 8))
    return layer


@lru_cache(maxsize=4)
def _wall(dawn: float) -> pygame.Surface:
    layer, random = pygame.Surface(SIZE, pygame.SRCALPHA), Random(9)
    stone = mix(mix(DUSK, SLATE, 0.35), mix(ASH, TAN, 0.3), 0.7 * dawn)
    lit, dark = mix(stone, horizon_colour(dawn), 0.6), mix(stone, INK, 0.4)
    layer.fill(stone, (0, _WALL_TOP, WIDTH, _WALL_FOOT - _WALL_TOP))
    layer.fill(lit, (0, _WALL_TOP, WIDTH, 1))
    layer.fill(dark, (0, _WALL_TOP + 4, WIDTH, 1))
    for _ in range(150):
        stain = random.randrange(WIDTH), _WALL_TOP + 5, 1, random.randint(2, 18)
        layer.fill(mix(stone, INK, 0.18), stain)
    towers = [pygame.Rect(x - 4, _WALL_TOP - 4, 9, 34) for x in range(20, WIDTH, 40)]
    for tower in *towers, pygame.Rect(WIDTH // 2 - 24, _WALL_TOP - 7, 49, 37):
        layer.fill(mix(stone, lit, 0.25), tower)
        layer.fill(dark, (tower.left - 1, _WALL_TOP, 2, 30))
        layer.fill(lit, (*tower.topleft, tower.width, 1))
    gate = pygame.Rect(WIDTH // 2 - 15, _WALL_TOP + 2, 31, 28)
    layer.fill(dark, gate)
    layer.fill(INK, (gate.centerx, gate.top, 1, gate.height))
    for x in range(gate.left, gate.right - 1, 4):
        layer.fill(mix(dark, YELLOW, 0.5), (x + 1, gate.bottom - 6, 2, 2))
    earth = mix(mix(INK, NIGHT, 0.6), DUSK, dawn)
    layer.fill(earth, (0, _WALL_FOOT, WIDTH, HEIGHT))
    road = (gate.left, _WALL_FOOT), (gate.right, _WALL_FOOT), (330, HEIGHT), (150, HEIGHT)
    pygame.draw.polygon(layer, mix(earth, stone, 0.4), road)
    return layer


@cache
def still_of_the_city() -> pygame.Surface:
    still = pygame.Surface(SIZE)
    draw_city(still, [0.0] * len(DISTRICTS), 20)
    return still
