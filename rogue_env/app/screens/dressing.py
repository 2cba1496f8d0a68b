"""Headings, veils and key hints, drawn alike on every screen."""

import pygame

from rogue_env.view.chrome import draw_plate
from rogue_env.view.font import draw_text, text_width
from rogue_env.view.palette import ASH, CYAN, DUSK, INK, MIST, SLATE, WHITE, Colour, dim, mix
from rogue_env.view.renderer import SIZE

from ..controls.inputs import Device

WIDTH, HEIGHT = SIZE
MIDDLE = WIDTH // 2
TAG = 3, 45  # the top left of a free place beside the HUD

CONFIRM: dict[Device, str] = {"keys": "Enter", "pad": "A"}
BACK: dict[Device, str] = {"keys": "Esc", "pad": "B"}


def ease(age: float, length: float) -> float:
    """From 0 to 1 over `length` ticks, slowing as it arrives."""
    return 1 - (1 - min(max(age / length, 0.0), 1.0)) ** 3


def veil(surface: pygame.Surface, strength: float, tint: Colour = (52, 48, 84)) -> None:
    surface.fill(mix((255, 255, 255), tint, strength), special_flags=pygame.BLEND_RGB_MULT)


def draw_heading(
    surface: pygame.Surface, text: str, top: int, age: int, colour: Colour = CYAN, scale: int = 2
) -> None:
    """Its shadow slides into register, and a rule grows out on each side."""
    arrival = ease(age, 16)
    slip = 1 + round(9 * (1 - arrival))
    draw_text(surface, text, (MIDDLE + slip, top + 2), dim(colour, 0.35), "centre", scale)
    draw_text(surface, text, (MIDDLE, top), mix(WHITE, colour, arrival), "centre", scale)
    gap, reach, y = text_width(text) * scale // 2 + 10, round(48 * arrival), top + 7 * scale // 2
    for side in (-1, 1):
        near, far = MIDDLE + side * gap, MIDDLE + side * (gap + reach)
        pygame.draw.line(surface, dim(colour, 0.5), (near, y), (far, y))
        surface.fill(colour, (far - 1, y - 1, 3, 3))


def draw_tag(surface: pygame.Surface, text: str, colour: Colour) -> None:
    """A line about the way of playing, under the health bar."""
    draw_plate(surface, pygame.Rect(TAG, (text_width(text) + 8, 13)))
    draw_text(surface, text, (TAG[0] + 4, TAG[1] + 3), colour)


def draw_key_hints(surface: pygame.Surface, *hints: tuple[str, str]) -> None:
    """Along the bottom edge: each is a key and what it does."""
    if not hints:
        return
    surface.fill(INK, (0, HEIGHT - 17, WIDTH, 17))
    surface.fill(DUSK, (0, HEIGHT - 17, WIDTH, 1))
    widths = [text_width(key) + text_width(deed) + 24 for key, deed in hints]
    left = MIDDLE - (sum(widths) - 14) // 2
    for (key, deed), width in zip(hints, widths, strict=True):
        cap = pygame.Rect(left, HEIGHT - 14, text_width(key) + 6, 11)
        pygame.draw.rect(surface, SLATE, cap, border_radius=2)
        draw_text(surface, key, (left + 3, cap.top + 2), WHITE)
        draw_text(surface, deed, (cap.right + 4, cap.top + 2), mix(ASH, MIST, 0.6))
        left += width
