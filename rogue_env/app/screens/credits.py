"""The credits, which roll by themselves and can be scrolled."""

from collections.abc import Callable

import pygame

from rogue_env.view.chrome import draw_backdrop, draw_logo
from rogue_env.view.font import LINE_HEIGHT, draw_text
from rogue_env.view.palette import INK, PINK, WHITE, YELLOW

from ..controls.commands import Command
from ..layer import Spot
from ..shell import App
from .dressing import BACK, MIDDLE, draw_key_hints, veil
from .screen import Screen

_CREDITS = (
    ("STARRING", "The operative\nPULSE, as itself\nOne magazine"),
    ("LEVELS, PIXELS, MUSIC AND WORDS", "Made for this game"),
    (
        "THE VOICE OF PULSE",
        "Synthesised with Piper, from a voice trained\non the LJ Speech dataset",
    ),
    ("BUILT ON", "pygame-ce and SDL\npymunk and Munk2D\nGymnasium\nNumPy, Pillow and msgspec"),
    ("LICENCE", "MIT"),
)
_PIXELS_A_TICK = 0.4
_GAP = 22
_LENGTH = 150 + sum((names.count("\n") + 2) * LINE_HEIGHT + 3 + _GAP for _, names in _CREDITS)


class Credits(Screen):
    def __init__(self, app: App, then: Callable[[], None], free: bool = False) -> None:
        super().__init__(app)
        self._then, self._free = then, free
        self._rolled = 0.0

    def command(self, command: Command) -> None:
        if command in ("up", "down"):
            self._roll(16 if command == "down" else -16)
        elif command in ("confirm", "back"):
            self.app.speaker.effect("menu_back")
            self._then()

    def click(self, spot: Spot) -> None:
        self.command("back")

    def tick(self) -> None:
        self._roll(_PIXELS_A_TICK)

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "rooftops" if self._free else "streets", self.app.clock, self._free)
        veil(surface, 0.55)
        top = 150 - int(self._rolled)
        draw_logo(surface, (MIDDLE, top - 66), self.app.clock)
        for title, names in _CREDITS:
            draw_text(surface, title, (MIDDLE, top), PINK, "centre", outline=INK)
            draw_text(surface, names, (MIDDLE, top + LINE_HEIGHT + 3), WHITE, "centre", outline=INK)
            top += (names.count("\n") + 2) * LINE_HEIGHT + 3 + _GAP
        draw_text(surface, "Thank you for playing", (MIDDLE, top + 116), YELLOW, "centre", 2, INK)
        draw_key_hints(surface, (BACK[self.app.device], "Main menu"))

    def _roll(self, pixels: float) -> None:
        self._rolled = min(max(self._rolled + pixels, 0), _LENGTH)
