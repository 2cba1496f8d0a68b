"""The restart key has to be held, as it lies beside keys that are used in a fight."""

import pygame

from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import draw_text, text_width
from rogue_env.view.palette import DUSK, ORANGE, WHITE

from .controls.inputs import Input

_HOLD, _REMINDER = 36, 60  # sixtieths of a second, whatever the game's speed
_TOP = 98


class RestartHold:
    def __init__(self) -> None:
        self._input: Input | None = None
        self._held = self._shown = 0.0

    def press(self, input_: Input) -> None:
        self._input, self._held, self._shown = input_, 0.0, _REMINDER

    def release(self, input_: Input) -> None:
        if input_ == self._input:
            self._input = None

    def tick(self, speed: float) -> bool:
        """True once it has been held for long enough."""
        if self._input:
            self._held += 1 / speed
        else:  # a tap leaves the words up for long enough to be read
            self._held, self._shown = max(0.0, self._held - 3), self._shown - 1 / speed
        return self._held >= _HOLD

    def draw(self, surface: pygame.Surface, key: str) -> None:
        if self._shown > 0:
            text = f"Hold [{key}] to restart"
            panel = pygame.Rect(0, _TOP, text_width(text) + 20, 25)
            panel.centerx = surface.width // 2
            draw_panel(surface, panel, ORANGE)
            draw_text(surface, text, (panel.centerx, panel.top + 6), WHITE, "centre")
            bar = pygame.Rect(panel.left + 10, panel.bottom - 8, panel.width - 20, 3)
            surface.fill(DUSK, bar)
            surface.fill(ORANGE, (*bar.topleft, bar.width * self._held / _HOLD, bar.height))
