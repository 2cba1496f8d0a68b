"""The mods in force: named as a level begins, and then a row of icons."""

from collections.abc import Sequence

import pygame

from rogue_env.level.mods import Mod
from rogue_env.level.units import ticks
from rogue_env.sim.world import World

from ..camera import WIDTH
from ..chrome import draw_plate
from ..floors import floor_of
from ..font import LINE_HEIGHT, draw_text, shorten, text_width
from ..palette import GREEN, ORANGE, WHITE
from ..sprites import first_drawn, sprite

PITCH = 13  # of icons in a row
_RIGHT, _TOP = WIDTH - 3, 45
_NAMED, _SLIDE = ticks(4.5), 14
_MOST, _MOST_EXPLAINED = 12, 2
_WIDEST = 330


def mod_icon(name: str) -> pygame.Surface:
    return sprite(first_drawn(f"mod.{name}", "mod.unknown"))


def draw_icons(surface: pygame.Surface, names: Sequence[str], left: int, top: int) -> None:
    for place, name in enumerate(names):
        surface.blit(mod_icon(name), (left + PITCH * place, top))


def draw_mods(surface: pygame.Surface, world: World) -> None:
    """At the right, under the objective."""
    mods, left = world.level.mods[:_MOST], _NAMED - world.state.tick
    if left > 0:
        top, slid = _TOP, round(_WIDEST * max(0.0, 1 - left / _SLIDE) ** 2)
        explained = len(mods) <= _MOST_EXPLAINED and not floor_of(world)  # its cards have done so
        for mod in mods:
            top = _draw_named(surface, mod, _RIGHT + slid, top, explained)
    elif mods:
        plate = pygame.Rect(0, _TOP, PITCH * len(mods) + 2, PITCH + 2).move_to(right=_RIGHT)
        draw_plate(surface, plate)
        draw_icons(surface, [mod.name for mod in mods], plate.x + 1, plate.y + 1)


def _draw_named(surface: pygame.Surface, mod: Mod, right: int, top: int, explained: bool) -> int:
    """Returns the top of the next."""
    terms = ((mod.gain, GREEN), (mod.price, ORANGE)) if explained else ()
    lines = [(shorten(text, _WIDEST), ink) for text, ink in ((mod.title, WHITE), *terms) if text]
    width = max((text_width(text) for text, _ in lines), default=0) + PITCH + 9
    plate = pygame.Rect(right - width, top, width, max(PITCH + 1, LINE_HEIGHT * len(lines) + 4))
    draw_plate(surface, plate)
    surface.blit(mod_icon(mod.name), (right - PITCH - 1, top + 1))
    for number, (text, colour) in enumerate(lines):
        at = right - PITCH - 4, top + 4 + LINE_HEIGHT * number
        draw_text(surface, text, at, colour, "right")
    return plate.bottom + 1
