"""Messages that show over whatever screen is up."""

import sys

import pygame

from rogue_env.level.units import ticks
from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import LINE_HEIGHT, draw_text, wrap
from rogue_env.view.palette import GREEN, RED, WHITE, YELLOW, Colour

_WIDTH = 400
_MOST_LINES = 7


class Notices:
    def __init__(self) -> None:
        self.pinned = ""  # stays until it is cleared
        self.queue: list[tuple[str, Colour]] = []
        self._age = 0

    def warn(self, text: str) -> None:
        print(f"warning: {text}", file=sys.stderr)
        self.queue.append((text, YELLOW))

    def tell(self, text: str, accent: Colour = GREEN) -> None:
        if (text, accent) not in self.queue:
            self.queue.append((text, accent))

    def tick(self) -> None:
        if self.queue:
            self._age += 1
            if self._age > ticks(min(1.5 + len(self.queue[0][0]) / 20, 10)):
                self.queue.pop(0)
                self._age = 0

    def draw(self, surface: pygame.Surface) -> None:
        top = 4
        if self.pinned:
            top = _draw_notice(surface, self.pinned, RED, 34) + 4
        if self.queue:
            _draw_notice(surface, *self.queue[0], top - 3 * max(0, 8 - self._age))


def _draw_notice(surface: pygame.Surface, text: str, accent: Colour, top: int) -> int:
    lines = wrap(text, _WIDTH - 16)
    if len(lines) > _MOST_LINES:  # the end of a message holds its cause
        lines = [lines[0], "…", *lines[2 - _MOST_LINES :]]
    panel = pygame.Rect((surface.width - _WIDTH) // 2, top, _WIDTH, len(lines) * LINE_HEIGHT + 10)
    draw_panel(surface, panel, accent)
    draw_text(surface, "\n".join(lines), (panel.centerx, top + 7), WHITE, "centre")
    return panel.bottom
