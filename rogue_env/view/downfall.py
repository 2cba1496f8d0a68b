"""PULSE's fall, as a scene: the pit flares, a close shot follows it down as it breaks apart, and
the room's lights die and come back free.

It plays in held time, a tick for each picture drawn. If the game moves on instead, as in a replay,
all but the lights is left out, so that it never hides play.
"""

import math
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

from rogue_env.level.track import Point

from .camera import HEIGHT, WIDTH, Camera
from .light import glow
from .palette import DUSK, INK, NIGHT, ORANGE, PINK, PLUM, SLATE, WHITE, YELLOW, dim, mix
from .scenery.district import WAVE_TICKS, wave_radius
from .sprites import draw_centred, sprite

# Ticks from the death. The recipe of `kill_pulse` keeps to them.
SHAFT, _BARE, FLATLINE, ROOM, DAWN = 36, 124, 186, 222, 270
HEARTBEATS = 44, 58, 73, 90, 110, 134, 164
HELD_TICKS = DAWN + WAVE_TICKS
_BAR, _BAR_TICKS = 36, 16  # the letterbox's height, and the time that it takes
_SHARDS = 14
_LIT = 255, 255, 255
_MIDDLE = WIDTH // 2, HEIGHT // 2 - 6


class _Shard(NamedTuple):
    picture: pygame.Surface
    place: pygame.Vector2  # from the middle of the body
    breaks: int  # the tick at which it comes away
    spin: float


class Downfall:
    def __init__(self, body: pygame.Surface, pit: Point) -> None:
        self.pit, self.age = pit, 0
        self.held = False  # whether time stands still for it
        self._shade = pygame.Surface((WIDTH, HEIGHT))
        zoom = min(3, 204 / body.get_height())
        self._shards = _shatter(pygame.transform.scale_by(body, zoom))

    @property
    def freed(self) -> float:
        """How far the lights have come back."""
        return (self.age - DAWN) / WAVE_TICKS

    @property
    def fills_the_screen(self) -> bool:
        return self.held and self.age < HELD_TICKS

    def pass_time(self, ticks: int) -> None:
        """The game has moved on."""
        self.held, self.age = False, max(self.age, ROOM) + ticks

    def dim_room(self, surface: pygame.Surface, camera: Camera) -> None:
        """Over the scenery, and under the actors."""
        if self.age < SHAFT:
            _draw_eruption(surface, camera.at(*self.pit), self.age)
        elif ROOM <= self.age < HELD_TICKS:
            # Bank by bank, from the walls inward. In play they only dim.
            dark, width = (50 if self.held else 140,) * 3, (self.age - ROOM) // 9 * WIDTH // 8
            self._shade.fill(_LIT)
            self._shade.fill(dark, (0, 0, width, HEIGHT))
            self._shade.fill(dark, (max(0, WIDTH - width), 0, width, HEIGHT))
            if self.freed > 0:
                pygame.draw.circle(
                    self._shade, _LIT, camera.at(*self.pit), wave_radius(self.freed) + 2
                )
            surface.blit(self._shade, special_flags=pygame.BLEND_RGB_MULT)

    def draw(self, surface: pygame.Surface, is_paused: bool) -> None:
        """Over all else."""
        if not self.fills_the_screen:
            return
        if SHAFT <= self.age < ROOM:
            _draw_shaft(surface, self.age)
            self._draw_body(surface)
            _draw_trace(surface, self.age)
        bar = round(_BAR * min(1.0, self.age / _BAR_TICKS, (HELD_TICKS - self.age) / _BAR_TICKS))
        surface.fill(INK, (0, 0, WIDTH, bar))
        surface.fill(INK, (0, HEIGHT - bar, WIDTH, bar))
        self.age += not is_paused

    def _draw_body(self, surface: pygame.Surface) -> None:
        age = self.age
        entering = 150 * 0.88 ** (age - SHAFT)
        middle = pygame.Vector2(_MIDDLE) + (10 * math.sin(age / 23), -entering)  # noqa: RUF005
        tilt = 16 * math.sin(age / 31)
        life = min(1.0, max(0.0, (FLATLINE + 10 - age) / 50))
        glow(surface, (middle.x, middle.y), PINK, 96, 0.7 * life)
        _draw_eye(surface, middle, age)
        for picture, place, breaks, spin in self._shards:
            at, loose = middle + place.rotate(tilt), max(0, age - breaks)
            if loose:  # the air takes it upward
                at += place.normalize() * 2 * loose + (0, -0.13 * loose**2)
            if at.y > -60:
                turned = pygame.transform.rotate(picture, -tilt - spin * loose)
                draw_centred(surface, turned, (at.x, at.y))
            if 0 < loose < 16:
                _draw_sparks(surface, middle + place.rotate(tilt), loose, breaks)


def _shatter(body: pygame.Surface) -> list[_Shard]:
    """Cut along the borders between scattered points. The outermost come away first."""
    random, solid = Random(3), pygame.surfarray.array_alpha(body) > 0
    pixels = np.argwhere(solid)
    seeds = pixels[random.sample(range(len(pixels)), min(_SHARDS, len(pixels)))]
    cells = np.indices(solid.shape).transpose(1, 2, 0) // 2 * 2
    nearest = ((cells[:, :, None] - seeds) ** 2).sum(axis=3).argmin(axis=2)
    pieces = []
    for number in range(len(seeds)):
        piece = body.copy()
        pygame.surfarray.pixels_alpha(piece)[nearest != number] = 0
        rect = piece.get_bounding_rect()
        place = pygame.Vector2(rect.center) - body.get_rect().center
        pieces.append((piece.subsurface(rect), place or pygame.Vector2(0, 1)))
    pieces.sort(key=lambda piece: -piece[1].length())
    first = SHAFT + 26
    return [
        _Shard(
            *piece,
            first + round((_BARE - first) * (n / _SHARDS) ** 0.8),
            random.uniform(-7, 7),
        )
        for n, piece in enumerate(pieces)
    ]


def _draw_eruption(surface: pygame.Surface, at: tuple[int, int], age: int) -> None:
    light = pygame.Surface(surface.get_size())
    for ray in range(-4, 5):
        way = pygame.Vector2(0, -14 * age).rotate(ray * 15 + 4 * math.sin(ray * 5 + age / 14))
        corners = at, at + way.rotate(-3), at + way.rotate(3)
        pygame.draw.polygon(light, dim(PINK, 0.3 + 0.15 * (ray % 2)), corners)
    surface.blit(light, special_flags=pygame.BLEND_RGB_ADD)
    glow(surface, at, PINK, 90, age / SHAFT)


def _draw_shaft(surface: pygame.Surface, age: int) -> None:
    """Its ribs rush upward, and its lamps go out with PULSE."""
    life = round(min(1.0, max(0.0, (FLATLINE + 20 - age) / 90)), 1)
    surface.fill(mix(INK, NIGHT, life))
    for inset, pace, gap, shade in ((150, 2, 46, 0.35), (96, 4, 80, 0.65), (40, 7, 150, 1.0)):
        wall, rib = mix(INK, DUSK, shade * life), mix(INK, SLATE, shade * (0.3 + 0.7 * life))
        for left, edge in ((0, inset), (WIDTH - inset, WIDTH - inset)):
            surface.fill(wall, (left, 0, inset, HEIGHT))
            surface.fill(rib, (edge - 1, 0, 2, HEIGHT))
            for y in range(-(age * pace % gap), HEIGHT, gap):
                pygame.draw.rect(surface, rib, (left, y, inset, pace))
                lamp = edge - 2, y + gap // 3, 4, 3 * pace
                pygame.draw.rect(surface, mix(rib, PINK, shade * life * 0.7), lamp)
    for streak in range(14):
        x, y = 156 + streak * 67 % 168, (streak * 53 - age * (9 + streak % 4)) % (HEIGHT + 30) - 30
        pygame.draw.line(surface, mix(INK, PLUM, life * 0.8), (x, y), (x, y + 22))


def _draw_sparks(surface: pygame.Surface, at: pygame.Vector2, age: int, seed: int) -> None:
    glow(surface, (at.x, at.y), ORANGE, 22, 0.7 - age / 24)
    for spark in range(9):
        way = pygame.Vector2(2 + spark % 3, 0).rotate(seed * 31 + spark * 40) - (0, age / 5)
        colour = WHITE if age < 4 else YELLOW if age < 10 else ORANGE
        pygame.draw.line(surface, colour, at + way * age, at + way * (age + 2), 2)


def _draw_eye(surface: pygame.Surface, at: pygame.Vector2, age: int) -> None:
    """What is left under the armour. It looks about, and closes."""
    eye = sprite("boss.eye", outline=None).copy()
    look = round(4 * math.sin(age / 7)) if age < FLATLINE - 16 else 0
    draw_centred(eye, sprite("boss.iris", outline=None), (eye.get_width() // 2 + look, 6))
    open_ = min(1.0, (FLATLINE + 6 - age) / 18)
    zoom = min(3.0, max(1.0, 3 - (_BARE - age) / 20))  # small while the body must hide it
    if open_ > 0.1:
        draw_centred(
            surface, pygame.transform.scale_by(eye, (zoom, zoom * open_)), (at.x, at.y - 14)
        )
    elif (width := 78 - 4 * (age - FLATLINE - 4)) > 0:  # like an old screen, switched off
        surface.fill(WHITE, (at.x - width // 2, at.y - 15, width, 2))


def _draw_trace(surface: pygame.Surface, age: int) -> None:
    """Its heartbeat, which slows and stops."""
    shape = {-1: 3, 0: -20, 1: 11, 2: -4}
    base, right = HEIGHT - _BAR - 20, WIDTH - 110
    points = []
    for tick in range(age - 86, age + 1):
        lift = sum(shape.get(tick - beat, 0) * (1.2 - beat / 230) for beat in HEARTBEATS)
        points.append((right - 3 * (age - tick), base + lift))
    for number, (start, end) in enumerate(pairwise(points)):
        pygame.draw.line(surface, mix(NIGHT, PINK, number // 6 / 13), start, end, 2)
    glow(surface, points[-1], PINK, 10, 0.8)
    pygame.draw.circle(surface, WHITE, points[-1], 2)
