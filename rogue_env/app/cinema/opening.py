"""The opening: the city, PULSE's habit, the call, and what the operative gets for the job."""

import math
from collections.abc import Callable
from functools import cache
from random import Random

import pygame

from rogue_env.view.camera import HEIGHT, SIZE, WIDTH
from rogue_env.view.chrome import draw_logo, draw_panel, portrait
from rogue_env.view.font import draw_text
from rogue_env.view.light import glow, light_edges
from rogue_env.view.palette import (
    ASH,
    CHROME,
    CYAN,
    DUSK,
    INK,
    MIST,
    NIGHT,
    ORANGE,
    PINK,
    PLUM,
    RED,
    RUST,
    SLATE,
    TEAL,
    WHITE,
    YELLOW,
    dim,
    mix,
)
from rogue_env.view.sprites import draw_centred, outlined, sprite

from ..script.lines import scene_lines
from .city import draw_city, still_of_the_city
from .districts import DISTRICTS, SPIRE
from .gates import draw_gates
from .shot import Moment, Shot
from .stock import glide, picture, ramp, zoom

_HELD = [0.0] * len(DISTRICTS)
_SLAM = 130  # ticks into the first shot
_BEAT = 0, -3, 0, 0, 5, -30, 16, 0, 0, -6, -4, 0  # the heights of one heartbeat
_FIRST_BEAT, _BEAT_TICKS = 20, 45
_LEDGE = 404, 214  # where the operative stands
_CANCELLED = 0, 6, 5, 1, 2, 4  # the magazines, in the order in which they go
_CANCEL_TICKS = 13


def opening() -> list[Shot]:
    wall, city, rush, call, question, answer = scene_lines("opening")
    beats = dict.fromkeys(range(_FIRST_BEAT, 420, _BEAT_TICKS), "land_hard")
    cancels = dict.fromkeys(range(_CANCEL_TICKS, 7 * _CANCEL_TICKS, _CANCEL_TICKS), "click")
    return [
        Shot(_shut_in, _SLAM + 60, wall, {1: "door_opens", _SLAM: "door_shuts"}),
        Shot(_approach, 240, city),
        Shot(_craving, 240, rush, beats),
        Shot(_the_call(True), 180, call, {10: "terminal"}),
        Shot(_the_call(False), 60, question, fades_in=False),
        Shot(_one_magazine, 200, answer, cancels | {8 * _CANCEL_TICKS: "barrel"}),
        Shot(_over_the_wall, 250, None, {1: "dash", 120: "unlocked"}),
    ]


def _shut_in(surface: pygame.Surface, now: Moment) -> None:
    draw_gates(surface, 0.8 * (1 - ramp(now.age, 0, _SLAM) ** 1.6), False, now.clock)
    if now.shake and 0 <= (since := now.age - _SLAM) < 18:
        surface.scroll(0, round((-1) ** (since // 2) * (18 - since) / 5))


def _approach(surface: pygame.Surface, now: Moment) -> None:
    draw_city(surface, _HELD, now.clock)
    near = glide(now.age, now.length - 90, now.length)
    zoom(
        surface, (WIDTH / 2, HEIGHT / 2 + (SPIRE.eye[1] - HEIGHT / 2) * near**0.3), 1 + 3 * near**2
    )


def _craving(surface: pygame.Surface, now: Moment) -> None:
    """PULSE among its monitors, as its trace comes to life."""
    since = now.age - _FIRST_BEAT
    throb = max(0.0, 1 - since % _BEAT_TICKS / 20) if since >= 0 else 0.0
    surface.blit(_monitors())
    surface.fill(dim(WHITE, 0.6 + 0.3 * throb * now.flash), special_flags=pygame.BLEND_RGB_MULT)
    glow(surface, (WIDTH // 2, 104), PINK, 150, 0.3 + 0.2 * throb * now.flash)
    face = pygame.transform.scale_by(portrait("pulse", now.clock, now.talking), 3)
    box = face.get_rect(center=(WIDTH // 2, 104))
    draw_panel(surface, box.inflate(10, 10), PINK)
    surface.blit(face, box)
    surface.fill(INK, (0, 186, WIDTH, 50))
    points = []
    for x in range(0, 400, 4):
        moment = since - (396 - x) // 4 * 2
        phase, height = moment % _BEAT_TICKS // 2, 0.3 + 0.5 * ramp(moment, 0, 160)
        points.append(
            (x, 216 + height * (_BEAT[phase] if moment >= 0 and phase < len(_BEAT) else 0))
        )
    pygame.draw.lines(surface, PLUM, False, points, 3)
    pygame.draw.lines(surface, mix(PINK, WHITE, 0.4), False, points)
    glow(surface, points[-1], PINK, 12, 1)
    draw_text(surface, "ADRENALINE", (440, 196), ASH, "centre")
    level = round(400 * ramp(since, 0, now.length) ** 1.5)
    draw_text(surface, f"{level}%", (440, 209), RED if level > 100 else PINK, "centre", 2)
    light_edges(surface, RED, 0.4 * throb * now.flash)


@cache
def _monitors() -> pygame.Surface:
    wall, random = pygame.Surface(SIZE), Random(8)
    wall.fill(INK)
    for top in range(-8, 190, 39):
        for left in range(-28, WIDTH, 54):
            view = pygame.Rect(random.randrange(WIDTH - 48), random.randrange(90, 170), 48, 33)
            pygame.draw.rect(wall, SLATE, (left - 1, top - 1, 50, 35), border_radius=2)
            wall.blit(still_of_the_city(), (left, top), view)
            wall.fill((30, 14, 36), (left, top, 48, 33), pygame.BLEND_RGB_ADD)
            wall.fill(RED, (left + 3, top + 3, 2, 2))
    return wall


def _the_call(is_new: bool) -> Callable[[pygame.Surface, Moment], None]:
    def draw(surface: pygame.Surface, now: Moment) -> None:
        _draw_ledge(surface, now.clock)
        _draw_watcher(surface, now.clock)
        opened = glide(now.age, 10, 26) if is_new else 1.0
        if opened:
            box = pygame.Rect(0, 0, 56, max(2, round(68 * opened))).move_to(center=(330, 138))
            light, hand = pygame.Surface(SIZE), (_LEDGE[0] - 17, _LEDGE[1] - 30)
            pygame.draw.polygon(light, dim(PINK, 0.2), (hand, box.topright, box.bottomleft))
            surface.blit(light, special_flags=pygame.BLEND_RGB_ADD)
            draw_panel(surface, box, PINK)
            if opened == 1:
                surface.blit(portrait("pulse", now.clock, now.talking and is_new), box.move(4, 4))
                draw_text(surface, "CALLING", (box.centerx, box.bottom - 12), PINK, "centre")

    return draw


def _draw_ledge(surface: pygame.Surface, clock: int) -> None:
    """The top of a dead pylon, outside the wall."""
    draw_city(surface, _HELD, clock)
    surface.fill((190, 180, 215), special_flags=pygame.BLEND_RGB_MULT)
    (x, y), mast = _LEDGE, _LEDGE[0] + 52
    for left in range(x - 60, WIDTH, 24):
        pygame.draw.lines(
            surface, INK, False, ((left, y + 4), (left + 12, y + 24), (left + 24, y + 4)), 3
        )
    for top in range(0, y, 36):
        pygame.draw.lines(
            surface, INK, False, ((mast, top), (WIDTH, top + 18), (mast, top + 36)), 3
        )
    surface.fill(INK, (mast - 3, 0, 7, HEIGHT))
    surface.fill(PLUM, (mast - 3, 0, 1, y))
    surface.fill(INK, (x - 64, y, WIDTH, 7))
    surface.fill(PLUM, (x - 64, y, 113, 1))


def _draw_watcher(surface: pygame.Surface, clock: int) -> None:
    x, y = _LEDGE
    figure = outlined(picture("watcher"), INK)
    surface.blit(pygame.transform.scale_by(figure, 2), (x - 22, y - 76))
    for step in range(17):  # the scarf
        wave = round(step * 0.16 * math.sin(clock / 7 - step / 2.2) + step * 0.12)
        piece = pygame.Rect(x + 6 + 2 * step, y - 56 + 2 * wave, 2, 6 - 2 * (step // 8))
        surface.fill(RUST, piece)
        surface.fill(ORANGE, (*piece.topleft, 2, max(2, piece.height - 2)))


def _one_magazine(surface: pygame.Surface, now: Moment) -> None:
    """The operative's order, of which PULSE cancels all but one."""
    surface.fill(NIGHT)
    for x in range(0, WIDTH, 12):
        for y in range(6, HEIGHT, 12):
            surface.fill(DUSK, (x, y, 2, 2))
    gone = _CANCELLED[: now.age // _CANCEL_TICKS]
    lifted = glide(now.age, 7 * _CANCEL_TICKS, 9 * _CANCEL_TICKS)
    glow(surface, (WIDTH // 2, 124), YELLOW, 110, 0.4 * lifted)
    surface.fill(SLATE, (16, 174, WIDTH - 32, 6))
    surface.fill(ASH, (16, 174, WIDTH - 32, 1))
    magazine = picture("magazine", scale=3)
    for place in range(len(_CANCELLED) + 1):
        box = magazine.get_rect(midbottom=(WIDTH // 2 + 62 * (place - 3), 174))
        if place in gone:
            pygame.draw.lines(
                surface,
                PLUM,
                True,
                [(box.left + x, box.top + y) for x, y in _outline_of_a_magazine()],
            )
            draw_text(surface, "CANCELLED", (box.centerx, 188), PINK, "centre")
        else:
            hover = lifted * (12 + 2 * math.sin(now.clock / 16))
            surface.blit(magazine, box.move(0, -round(hover)))
            words, colour = ("YOURS", YELLOW) if lifted else ("ORDERED", MIST)
            draw_text(surface, words, (box.centerx, 188), colour, "centre")
    left = len(_CANCELLED) + 1 - len(gone)
    draw_text(
        surface, f"MAGAZINES: {left}", (WIDTH // 2, 42), CHROME if left > 1 else WHITE, "centre", 2
    )


@cache
def _outline_of_a_magazine() -> list[tuple[int, int]]:
    return pygame.mask.from_surface(picture("magazine", scale=3)).outline()


def _over_the_wall(surface: pygame.Surface, now: Moment) -> None:
    _draw_ledge(surface, now.clock)
    start, end = pygame.Vector2(_LEDGE[0] + 50, 112), pygame.Vector2(70, 158)
    pygame.draw.line(surface, ASH, start, end)
    along = 1 - 1 / (1 + 7 * (now.age / 110) ** 2)  # it seems to slow as it gets further away
    at, size = start.lerp(end, min(1.0, 0.08 + along)), 3.6 * (1 - along)
    if along < 0.92:
        figure = pygame.transform.scale_by(sprite("operative.falling", now.clock // 6, -1), size)
        surface.fill(
            TEAL, (at.x + 2 * size, at.y + 2 * size, max(1, 2 * size), 10 * size)
        )  # an arm
        surface.fill(MIST, (at.x, at.y - size, max(1, 4 * size), max(1, 3 * size)))
        draw_centred(surface, figure, (at.x - 2 * size, at.y + 12 * size))
        glow(surface, (at.x, at.y), CYAN, 10, 0.9)
        for spark in range(1, 7):
            behind = at + pygame.Vector2(
                spark * 3 * size, (now.age * 7 + spark * 5) % 7 - 4 - spark / 2
            )
            surface.fill(YELLOW, (behind.x, behind.y, 1, 1))
    if shown := ramp(now.age, 120, 150):
        surface.fill(dim(WHITE, 1 - 0.55 * shown), special_flags=pygame.BLEND_RGB_MULT)
        title = surface.copy()
        draw_logo(title, (WIDTH // 2, 116), now.clock)
        title.set_alpha(round(255 * shown))
        surface.blit(title)
