"""What Overclock adds to the scenery: speed lines, lit openings, and the gates."""

import math
from functools import cache
from random import Random

import pygame

from rogue_env.level.corridor import CEILING, FLOOR, GATE, LENGTH, Barrier
from rogue_env.level.units import TICK_RATE
from rogue_env.sim.endless.overclock import Overclock

from ..camera import TILE, WIDTH, Camera
from ..font import draw_text
from ..light import glow
from ..palette import CYAN, DUSK, INK, MIST, SLATE, WHITE, YELLOW, Colour, dim, mix
from ..sprites import sprite

_random = Random(11)
_STREAKS = [(_random.random(), _random.random(), _random.random()) for _ in range(26)]
_STREAK_SPAN = 2 * WIDTH
_WALL_LIGHT = 22  # pixels
_SPILL = 28  # pixels of light to each side of an opening
_MARKED_FROM = 14.0  # tiles beyond the screen


def draw_wall_light(surface: pygame.Surface, camera: Camera, colour: Colour) -> None:
    """Thrown by the floor and the ceiling."""
    floor, ceiling = _wash(colour, True), _wash(colour, False)
    surface.blit(ceiling, (0, camera.at(0, CEILING)[1]), special_flags=pygame.BLEND_RGB_ADD)
    surface.blit(floor, (0, camera.at(0, FLOOR)[1] - _WALL_LIGHT), None, pygame.BLEND_RGB_ADD)


def draw_speed_lines(surface: pygame.Surface, camera: Camera, world: Overclock, left: int) -> None:
    """More and longer as the pace rises. `left` is the camera's, along the whole corridor."""
    if world.state.outcome != "playing":
        return
    speed = world.state.player.vx * TICK_RATE
    top, bottom = camera.at(0, CEILING)[1] + 4, camera.at(0, FLOOR)[1] - 4
    for x, y, depth in _STREAKS[: max(0, round((speed - 5) * 2))]:
        length = round(speed * (1.5 + 2.5 * depth))
        head = round(x * _STREAK_SPAN - left * (1.5 + depth)) % _STREAK_SPAN - length
        for part, strength in enumerate((0.2, 0.12, 0.06)):
            streak = head + part * (length // 3), top + y * (bottom - top), length // 3, 1
            surface.fill(dim(MIST, strength), surface.get_rect().clip(streak), pygame.BLEND_RGB_ADD)


def draw_openings(surface: pygame.Surface, camera: Camera, world: Overclock, clock: int) -> None:
    for barrier in world.district.barriers:
        x, top = camera.at(barrier.x, barrier.top)
        if -_SPILL < x < WIDTH + _SPILL:
            _draw_opening(surface, pygame.Rect(x - 8, top, TILE, _height(barrier)), clock)


def draw_gates(surface: pygame.Surface, camera: Camera, world: Overclock, clock: int) -> None:
    for ahead in (0, 1):
        x, top = camera.at(GATE + ahead * LENGTH, CEILING)
        if -2 * TILE < x < WIDTH + 2 * TILE:
            _draw_gate(surface, x, top, world.run.district + ahead, clock)


def draw_warning(surface: pygame.Surface, camera: Camera, world: Overclock) -> None:
    """The height of the next opening, at the screen's edge until it comes into view."""
    if not (barrier := world.next_barrier):
        return
    x, top = camera.at(barrier.x, barrier.top)
    if 0 < (nearness := 1 - (x - WIDTH) / (_MARKED_FROM * TILE)) <= 1:
        colour, bottom, edge = mix(DUSK, CYAN, 0.3 + nearness), top + _height(barrier), WIDTH - 3
        bracket = (edge - 5, top), (edge, top), (edge, bottom), (edge - 5, bottom)
        pygame.draw.lines(surface, colour, False, bracket, 2)
        _draw_chevron(surface, edge - 10, (top + bottom) // 2, colour)


def _height(barrier: Barrier) -> int:
    return (barrier.bottom - barrier.top) * TILE


def _draw_opening(surface: pygame.Surface, gap: pygame.Rect, clock: int) -> None:
    light = _spill(CYAN, gap.height)
    surface.blit(light, light.get_rect(center=gap.center), special_flags=pygame.BLEND_RGB_ADD)
    for y in (gap.top - 2, gap.bottom):
        glow(surface, (gap.centerx, y + 1), CYAN, 12, 0.5)
        surface.fill(CYAN, (gap.left - 2, y, gap.width + 4, 2))
        surface.fill(WHITE, (gap.left + 3, y, gap.width - 6, 2))
    for number in range(3):
        pulse = 0.82 + 0.18 * math.sin(clock / 6 - number * 1.2)
        _draw_chevron(surface, gap.centerx - 9 + 7 * number, gap.centery, dim(CYAN, pulse))


def _draw_chevron(surface: pygame.Surface, x: int, y: int, colour: Colour) -> None:
    pygame.draw.lines(surface, colour, False, ((x, y - 4), (x + 4, y), (x, y + 4)), 2)


def _draw_gate(surface: pygame.Surface, x: int, top: int, number: int, clock: int) -> None:
    """A curtain of light between two posts, under the number of the district beyond."""
    height = (FLOOR - CEILING) * TILE
    curtain = surface.get_rect().clip(x - 12, top, 24, height)
    for side in (-12, 12):
        surface.blit(_spill(YELLOW, height), (x + side - _SPILL, top), None, pygame.BLEND_RGB_ADD)
    for across, start, depth in _STREAKS:
        y = top + (start * height - clock * (1 + depth)) % height
        spark = curtain.clip(x - 12 + 24 * across, y, 1, 2 + 5 * depth)
        surface.fill(dim(WHITE, 0.25 + 0.5 * depth), spark, pygame.BLEND_RGB_ADD)
    for side in (x - 15, x + 12):
        pygame.draw.rect(surface, SLATE, (side, top, 3, height))
        pygame.draw.rect(surface, YELLOW, (side + 1, top, 1, height))
    sign = pygame.Rect(x - 27, top + 8, 54, 42)
    glow(surface, sign.center, YELLOW, 44, 0.3)
    pygame.draw.rect(surface, INK, sign)
    pygame.draw.rect(surface, YELLOW, sign, 1)
    draw_text(surface, "DISTRICT", (x, sign.top + 4), MIST, "centre")
    draw_text(surface, str(number), (x + 1, sign.top + 13), YELLOW, "centre", 2)
    for pip in range(6):
        surface.blit(sprite("pip.loaded", outline=None), (x - 17 + 6 * pip, sign.bottom - 12))


@cache
def _spill(colour: Colour, height: int) -> pygame.Surface:
    light = pygame.Surface((2 * _SPILL, height))
    for x in range(2 * _SPILL):
        nearness = 1 - abs(x + 0.5 - _SPILL) / _SPILL
        light.fill(dim(colour, 0.26 * nearness**2), (x, 0, 1, height))
    return light


@cache
def _wash(colour: Colour, upward: bool) -> pygame.Surface:
    light = pygame.Surface((WIDTH, _WALL_LIGHT))
    for y in range(_WALL_LIGHT):
        light.fill(dim(colour, 0.2 * (1 - y / _WALL_LIGHT) ** 2), (0, y, WIDTH, 1))
    return pygame.transform.flip(light, False, upward)
