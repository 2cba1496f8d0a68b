"""After a level, its district comes free. After the last, the gates open."""

import pygame

from rogue_env.view.camera import HEIGHT, WIDTH

from ..script.lines import scene_lines
from .city import SNAP, draw_city, draw_fireworks
from .districts import DISTRICTS, SPIRE
from .gates import MACHINE, draw_backup, draw_crowd, draw_gates, draw_operative
from .shot import Moment, Shot
from .stock import glide, ramp, zoom

_FREEING = 40, 230  # ticks
_SNAPS = round(_FREEING[0] + SNAP * (_FREEING[1] - _FREEING[0]))
_OPENING = 50, 290


def liberation(number: int, name: str) -> list[Shot]:
    """`number` is the level's place in the campaign."""
    district = DISTRICTS[number]

    def draw(surface: pygame.Surface, now: Moment) -> None:
        freed = [float(each < number) for each in range(len(DISTRICTS))]
        freed[number] = ramp(now.age, *_FREEING)
        draw_city(surface, freed, now.clock)
        draw_fireworks(surface, district, now.age - _SNAPS - 40)
        near = glide(now.age, 10, 55) - glide(now.age, 235, 290)
        x, y = district.eye[0], district.eye[1] + (24 if district is SPIRE else 40)
        pull = near**0.5
        focus = WIDTH / 2 + (x - WIDTH / 2) * pull, HEIGHT / 2 + (y - HEIGHT / 2) * pull
        zoom(surface, focus, 1 + near)

    sounds = {
        _FREEING[0]: "hunter_ping",
        _SNAPS: "blast",
        _SNAPS + 40: "meter_full",
        275: "unlocked",
    }
    return [Shot(draw, 380, None, sounds, title=f"{name.upper()} IS FREE", title_at=_SNAPS + 40)]


def open_gates() -> list[Shot]:
    report, doubt, backup = scene_lines("gates")
    rumble = dict.fromkeys(range(*_OPENING, 48), "door_opens")
    return [
        Shot(_part, 540, None, rumble | {_OPENING[1]: "won"}),
        Shot(_leave, 200, report),
        Shot(_turn, 160, doubt, {5: "terminal"}, fades_in=False),
        Shot(_wink, 200, backup, fades_in=False),
    ]


def _part(surface: pygame.Surface, now: Moment) -> None:
    opening = glide(now.age, *_OPENING)
    draw_gates(surface, opening, True, now.clock)
    draw_crowd(surface, now.age - 200)
    if now.shake and 0 < opening < 1:
        surface.scroll(0, now.age // 3 % 2)


def _draw_outside(surface: pygame.Surface, now: Moment) -> None:
    draw_gates(surface, 1.0, True, now.clock)
    draw_crowd(surface, max(now.clock - 200, 0))


def _leave(surface: pygame.Surface, now: Moment) -> None:
    _draw_outside(surface, now)
    along = ramp(now.age, 20, 170)
    draw_operative(surface, along, 1, now.clock)
    zoom(surface, (WIDTH / 2 + 50 + 90 * along, HEIGHT / 2 + 50), 2)


def _turn(surface: pygame.Surface, now: Moment) -> None:
    _draw_outside(surface, now)
    draw_backup(surface, ramp(now.age, 5, 50), now.clock)
    draw_operative(surface, 1.0, 1 if now.age < 40 else -1, now.clock)
    zoom(surface, (WIDTH / 2 + 140, HEIGHT / 2 + 50), 2)


def _wink(surface: pygame.Surface, now: Moment) -> None:
    _draw_outside(surface, now)
    draw_backup(surface, 1.0, now.clock)
    draw_operative(surface, 1.0, -1, now.clock)
    zoom(surface, (MACHINE[0] + 14, MACHINE[1] - 12), 5)
