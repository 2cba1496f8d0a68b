"""What the menus share with the game: panels, the backdrop, the logo, portraits and captions.

Every `clock` counts ticks, 60 to a second.
"""

import math
from functools import cache, lru_cache

import pygame

from .camera import HEIGHT, WIDTH
from .font import LINE_HEIGHT, draw_text, text_width, wrap
from .light import glow
from .palette import CYAN, GREEN, INK, NIGHT, PINK, SPEAKERS, WHITE, YELLOW, Colour, mix
from .scenery.skyline import draw_skyline
from .scenery.themes import freed, theme_named
from .scenery.weather import draw_drift, draw_rain
from .sprites import draw_centred, sprite

_FACE = pygame.Rect(9, 11, 30, 28)  # the part of a portrait that a subtitle shows


def draw_plate(surface: pygame.Surface, rect: pygame.Rect) -> None:
    """Smoked glass, to write on."""
    surface.blit(_glass(rect.size, None), rect)


def draw_panel(
    surface: pygame.Surface, rect: pygame.typing.RectLike, accent: Colour = CYAN
) -> None:
    rect = pygame.Rect(rect)
    surface.blit(_glass(rect.size, tuple(accent)), rect)


@lru_cache(maxsize=64)
def _glass(size: tuple[int, int], accent: Colour | None) -> pygame.Surface:
    glass = pygame.Surface((max(0, size[0]), max(0, size[1])), pygame.SRCALPHA)
    right, bottom, cut = size[0] - 1, size[1] - 1, 4 if accent else 2
    corners = (
        (cut, 0),
        (right, 0),
        (right, bottom - cut),
        (right - cut, bottom),
        (0, bottom),
        (0, cut),
    )
    pygame.draw.polygon(glass, (*INK, 232 if accent else 205), corners)
    if accent:
        pygame.draw.polygon(glass, mix(NIGHT, accent, 0.4), corners, 1)
        pygame.draw.lines(glass, accent, False, ((0, cut + 5), (0, cut), (cut, 0), (cut + 12, 0)))
        lower = (
            (right, bottom - cut - 5),
            (right, bottom - cut),
            (right - cut, bottom),
            (right - cut - 12, bottom),
        )
        pygame.draw.lines(glass, accent, False, lower)
    return glass


def draw_backdrop(surface: pygame.Surface, theme: str, clock: float, free: bool = False) -> None:
    look, x = freed(theme_named(theme)) if free else theme_named(theme), round(clock * 0.8)
    draw_skyline(surface, look, x, 0, clock)
    draw_rain(surface, look, x // 4, 0, clock)
    draw_drift(surface, look, x // 4, 0, clock)


def draw_logo(surface: pygame.Surface, centre: tuple[int, int], clock: float) -> None:
    """At most 280 by 64 pixels."""
    logo = sprite("logo", outline=None)
    draw_centred(surface, _logo_halo(), centre)
    draw_centred(surface, logo, centre)
    left, top = centre[0] - logo.get_width() // 2, centre[1] - logo.get_height() // 2
    glow(surface, (left + 112, top + 11), YELLOW, 20, 0.4 + 0.2 * math.sin(clock / 20))


@cache
def _logo_halo() -> pygame.Surface:
    logo = sprite("logo", outline=None)
    halo = pygame.Surface(logo.get_rect().inflate(24, 20).size, pygame.SRCALPHA)
    halo.fill((*PINK, 0))
    pygame.mask.from_surface(logo).to_surface(
        halo, setcolor=(*PINK, 150), unsetcolor=None, dest=(12, 10)
    )
    return pygame.transform.gaussian_blur(halo, 6)


def portrait(speaker: str, clock: float, talking: bool) -> pygame.Surface:
    """48 by 48 pixels."""
    name, pace = (f"{speaker}.talking", 7) if talking else (f"{speaker}.quiet", 45)
    return sprite(name, int(clock // pace), outline=None).copy()


def draw_subtitle(surface: pygame.Surface, speaker: str, text: str, clock: float) -> None:
    lines, accent = wrap(text, 340), SPEAKERS[speaker]
    size = (
        max(map(text_width, lines)) + _FACE.w + 18,
        max(_FACE.h + 4, len(lines) * LINE_HEIGHT + 7),
    )
    rect = pygame.Rect((0, 0), size).move_to(midbottom=(WIDTH // 2, HEIGHT - 3))
    draw_panel(surface, rect, accent)
    surface.blit(portrait(speaker, clock, True), (rect.x + 4, rect.centery - _FACE.h // 2), _FACE)
    top = rect.centery - len(lines) * LINE_HEIGHT // 2 + 1
    draw_text(surface, "\n".join(lines), (rect.x + _FACE.w + 10, top), mix(WHITE, accent, 0.25))


def draw_prompt(surface: pygame.Surface, text: str, done: bool = False, top: int = 0) -> None:
    """With no `top`, in the HUD's gap if it is short enough, and otherwise under the HUD."""
    lines, accent = wrap(text, 208), GREEN if done else YELLOW
    lines, top = (wrap(text, 420), top or 47) if top or len(lines) > 3 else (lines, 22)
    size = max(map(text_width, lines)) + 24, len(lines) * LINE_HEIGHT + 8
    rect = pygame.Rect((0, 0), size).move_to(midtop=(WIDTH // 2, top))
    draw_panel(surface, rect, accent)
    draw_text(surface, "✓" if done else "▶", (rect.x + 7, rect.y + 5), accent)
    draw_text(surface, "\n".join(lines), (rect.x + 17, rect.y + 5), GREEN if done else WHITE)
