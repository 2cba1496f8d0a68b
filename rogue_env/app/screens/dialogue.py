"""The operative and PULSE talk, a line at a time."""

from collections.abc import Callable, Sequence

import pygame

from rogue_env.level.units import TICK_RATE
from rogue_env.view.chrome import draw_backdrop, draw_panel, portrait
from rogue_env.view.font import LINE_HEIGHT, draw_text, wrap
from rogue_env.view.palette import DUSK, INK, SLATE, SPEAKERS, WHITE, dim

from ..controls.commands import Command
from ..layer import Spot
from ..script.lines import Line
from ..shell import App
from .dressing import BACK, CONFIRM, HEIGHT, MIDDLE, WIDTH, draw_key_hints, ease, veil
from .screen import Screen

_LETTERS_A_TICK = 0.75
_PANEL = pygame.Rect(56, 176, WIDTH - 112, 62)
_SKIP = pygame.Rect(MIDDLE, HEIGHT - 17, MIDDLE, 17)  # the hint, for the mouse
_SIDES = {"operative": -1, "pulse": 1}


class Dialogue(Screen):
    def __init__(
        self, app: App, lines: Sequence[Line], theme: str, music: str, then: Callable[[], None]
    ) -> None:
        """`theme` is that of the district just won."""
        super().__init__(app)
        self._lines, self._theme, self._music, self._then = lines, theme, music, then
        self._place = 0
        self.typed = 0.0  # letters
        self._pace, self._voiced_until = _LETTERS_A_TICK, 0.0
        self._light = dict.fromkeys(_SIDES, 0.0)

    @property
    def line(self) -> Line:
        return self._lines[self._place]

    def enter(self) -> None:
        self.app.speaker.play_music(self._music)
        self._start_line()

    def leave(self) -> None:
        self.app.speaker.hush()

    def command(self, command: Command) -> None:
        if command == "confirm" and self.typed < len(self.line.text):
            self.typed = len(self.line.text)
        elif command == "confirm" and self._place + 1 < len(self._lines):
            self._place += 1
            self._start_line()
        elif command in ("confirm", "back"):
            self._then()

    def click(self, spot: Spot) -> None:
        self.command("back" if _SKIP.collidepoint(spot) else "confirm")

    def tick(self) -> None:
        for speaker, light in self._light.items():
            self._light[speaker] += 0.2 * ((speaker == self.line.speaker) - light)
        if self.typed < len(self.line.text):
            self.typed += self._pace
            if self.age > self._voiced_until and not self.age % 4:
                self.app.speaker.effect("type")

    def draw(self, surface: pygame.Surface) -> None:
        app, line = self.app, self.line
        typing, colour = self.typed < len(line.text), SPEAKERS[line.speaker]
        talking = typing or self.age < self._voiced_until
        draw_backdrop(surface, self._theme, app.clock, free=True)
        veil(surface, 0.6)
        self._draw_link(surface, talking)
        for speaker in _SIDES:
            self._draw_speaker(surface, speaker, talking and speaker == line.speaker)
        draw_panel(surface, _PANEL, colour)
        left = int(self.typed)
        # Wrapped whole, so that no word jumps to the next row while it is being typed.
        for number, row in enumerate(wrap(line.text, _PANEL.width - 28)):
            at = _PANEL.left + 14, _PANEL.top + 12 + number * (LINE_HEIGHT + 2)
            draw_text(surface, row[: max(0, left)], at, WHITE)
            left -= len(row) + 1
        if not typing:
            at = _PANEL.right - 14 + app.clock // 20 % 2, _PANEL.bottom - 13
            draw_text(surface, "▶", at, colour)
        for place in range(len(self._lines)):
            x = MIDDLE - 3 * len(self._lines) + 6 * place
            surface.fill(colour if place <= self._place else SLATE, (x, _PANEL.bottom + 6, 3, 2))
        draw_key_hints(surface, (CONFIRM[app.device], "Next"), (BACK[app.device], "Skip"))

    def _start_line(self) -> None:
        self.app.speaker.hush()
        text = self.line.text
        voiced = TICK_RATE * self.app.speaker.say(text) if self.line.speaker == "pulse" else 0.0
        self.typed, self._voiced_until = 0.0, self.age + voiced
        self._pace = 1.5 * len(text) / voiced if voiced else _LETTERS_A_TICK  # ahead of the voice

    def _draw_speaker(self, surface: pygame.Surface, speaker: str, talking: bool) -> None:
        light, colour = self._light[speaker], SPEAKERS[speaker]
        face = pygame.transform.scale_by(portrait(speaker, self.app.clock, talking), 2)
        veil(face, 0.75 * (1 - light))
        x = MIDDLE + _SIDES[speaker] * round(132 + 170 * (1 - ease(self.age, 20)))
        box = face.get_rect(midtop=(x, 48 - round(6 * light)))
        draw_panel(surface, box.inflate(8, 8), dim(colour, 0.4 + 0.6 * light))
        surface.blit(face, box)
        lit = colour if light > 0.5 else dim(colour, 0.55)
        draw_text(surface, speaker.upper(), (x, box.bottom + 11), lit, "centre", outline=INK)

    def _draw_link(self, surface: pygame.Surface, talking: bool) -> None:
        """A trace between the two, which jumps with the letters just spoken."""
        text, colour = self.line.text, SPEAKERS[self.line.speaker]
        surface.fill(DUSK, (MIDDLE - 76, 92, 152, 1))
        for bar in range(-18, 19):
            letter = text[(self.age // 3 - bar * -_SIDES[self.line.speaker]) % len(text)]
            loud = (ord(letter) * 7 % 13 + 3) * letter.isalpha() if talking else 0
            half = round(loud * (1 - (bar / 19) ** 2))
            box = MIDDLE + 4 * bar - 1, 92 - half, 2, 2 * half + 1
            surface.fill(colour if talking else dim(colour, 0.5), box)
