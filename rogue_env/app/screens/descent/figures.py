"""A run's health, its mods and the bests, drawn alike wherever they show."""

from collections.abc import Sequence

import pygame

from rogue_env.level.descent import FLOORS
from rogue_env.view.font import draw_text
from rogue_env.view.overlay.hud import draw_bar
from rogue_env.view.overlay.mods import PITCH, draw_icons
from rogue_env.view.palette import ASH, DUSK, MIST, SLATE, health_colour
from rogue_env.view.sprites import draw_centred, icon

from ...layer import Spot
from ...storage.descents import Best, Descents
from ...storage.records import MODES
from ...wording import clock_time
from ..records_menu import MODE_COLOURS

ROW = 12  # pixels, of a table


def draw_health(surface: pygame.Surface, health: int, most: int, at: Spot) -> None:
    """About 112 pixels wide."""
    (left, top), colour = at, health_colour(health / most)
    draw_centred(surface, icon("heart", colour), (left + 4, top + 3))
    draw_bar(surface, pygame.Rect(left + 12, top, 72, 6), health / most, colour, most)
    draw_text(surface, f"{health}/{most}", (left + 89, top), colour)


def draw_owned(surface: pygame.Surface, mods: Sequence[str], left: int, top: int) -> None:
    """With an empty socket for each that is still to come."""
    for place in range(len(mods), FLOORS - 1):
        pygame.draw.rect(surface, DUSK, (left + PITCH * place + 2, top + 2, 9, 9), 1)
    draw_icons(surface, mods, left, top)


def cells(result: Best) -> tuple[str, str, str]:
    time = "-" if result.ticks is None else clock_time(result.ticks)
    return f"{result.floors}/{FLOORS}", f"{result.score:,}", time


def draw_bests(surface: pygame.Surface, descents: Descents, area: pygame.Rect) -> None:
    """A heading and a row for each kind of run."""
    rights = [area.left + round(area.width * share) for share in (0.45, 0.72, 1.0)]
    draw_text(surface, "BESTS", area.topleft, MIST)
    for right, heading in zip(rights, ("Floors", "Score", "Win in"), strict=True):
        draw_text(surface, heading, (right, area.top), ASH, "right")
    surface.fill(DUSK, (area.left, area.top + 10, area.width, 1))
    for place, mode in enumerate(MODES, 1):
        top, best = area.top + 3 + ROW * place, descents.bests.get(mode)
        draw_text(surface, mode.title(), (area.left, top), MODE_COLOURS[mode] if best else ASH)
        for right, text in zip(rights, cells(best) if best else "---", strict=True):
            draw_text(surface, text, (right, top), MIST if best else SLATE, "right")
