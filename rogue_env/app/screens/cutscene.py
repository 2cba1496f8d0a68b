"""Plays a scene, shot by shot. It can be hurried on or skipped."""

from collections.abc import Callable, Sequence

import pygame

from rogue_env.level.units import ticks
from rogue_env.view.font import LINE_HEIGHT, draw_text, wrap
from rogue_env.view.palette import ASH, INK, SPEAKERS, WHITE, YELLOW, mix

from ..cinema.shot import Moment, Shot
from ..controls.commands import Command
from ..layer import Spot
from ..shell import App
from .dressing import BACK, HEIGHT, MIDDLE, WIDTH, draw_heading, veil
from .screen import Screen

_TOP, _BOTTOM = 18, 36  # the bars
_SKIP = pygame.Rect(WIDTH - 80, 0, 80, _TOP)  # the hint, for the mouse
_FADE = 10
_PAUSE = 0.6  # seconds after a line


class Cutscene(Screen):
    shows_pointer = False

    def __init__(
        self, app: App, shots: Sequence[Shot], music: str, then: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self._shots, self._music, self._then = shots, music, then
        self._place = self._began = self._length = self._voiced = 0

    @property
    def shot(self) -> Shot:
        return self._shots[self._place]

    def enter(self) -> None:
        self.app.speaker.play_music(self._music)
        self._start_shot()

    def leave(self) -> None:
        self.app.speaker.hush()

    def command(self, command: Command) -> None:
        if command == "confirm" and self._place + 1 < len(self._shots):
            self._place += 1
            self._start_shot()
        elif command in ("confirm", "back"):
            self._then()

    def click(self, spot: Spot) -> None:
        self.command("back" if _SKIP.collidepoint(spot) else "confirm")

    def tick(self) -> None:
        age = self.age - self._began
        if sound := self.shot.sounds.get(age):
            self.app.speaker.effect(sound)
        if age >= self._length:
            self.command("confirm")

    def draw(self, surface: pygame.Surface) -> None:
        shot, age, settings = self.shot, self.age - self._began, self.app.settings
        talking = age < self._voiced
        shot.draw(
            surface, Moment(age, self._length, self.age, talking, settings.shake, settings.flash)
        )
        if shot.fades_in and age < _FADE:
            veil(surface, 1 - age / _FADE, INK)
        surface.fill(INK, (0, 0, WIDTH, _TOP))
        surface.fill(INK, (0, HEIGHT - _BOTTOM, WIDTH, _BOTTOM))
        draw_text(surface, f"{BACK[self.app.device]}: skip", (WIDTH - 8, 6), ASH, "right")
        if shot.title and age >= shot.title_at:
            draw_heading(surface, shot.title, HEIGHT - _BOTTOM + 11, age - shot.title_at, YELLOW)
        if shot.line:
            colour = SPEAKERS[shot.line.speaker]
            rows = wrap(shot.line.text, WIDTH - 40)
            top = HEIGHT - _BOTTOM + 12 - len(rows) * LINE_HEIGHT // 2
            draw_text(surface, shot.line.speaker.upper(), (MIDDLE, top), colour, "centre")
            draw_text(
                surface, "\n".join(rows), (MIDDLE, top + 12), mix(WHITE, colour, 0.15), "centre"
            )

    def _start_shot(self) -> None:
        speaker, line = self.app.speaker, self.shot.line
        speaker.hush()
        voiced = speaker.say(line.text) if line and line.speaker == "pulse" else 0.0
        seconds = (voiced + _PAUSE if voiced else 1 + len(line.text) / 18) if line else 0.0
        self._began, self._voiced = self.age, ticks(voiced)
        self._length = max(self.shot.ticks, ticks(seconds))
