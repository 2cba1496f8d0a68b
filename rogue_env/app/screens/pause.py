"""The pause menu."""

import pygame

from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import INK, MIST

from ..wording import clock_time
from .dressing import MIDDLE, draw_heading, ease, veil
from .moves import draw_moves
from .play_menu import Playing, PlayMenu, checkpoint_rows
from .rows import Button
from .settings import SettingsMenu

_MOVES = pygame.Rect(148, 68, 322, 182)


class Pause(PlayMenu):
    top, width, middle = 73, 120, 75

    def __init__(self, play: Playing) -> None:
        app = play.app
        gate = [Button("Retry from the gate", play.retry)] if play.session.retries_at_gate else []
        rows = [
            Button("Resume", app.pop),
            *gate,
            Button("Restart level", play.restart),
            *checkpoint_rows(play),
            Button("Settings", self._open_settings),
            *play.ways_out(),
        ]
        super().__init__(play, rows, play.retry)

    def enter(self) -> None:
        self.app.speaker.pause(True)

    def draw(self, surface: pygame.Surface) -> None:
        session = self._play.session
        veil(surface, 0.8 * ease(self.age, 8))
        draw_heading(surface, "PAUSED", 20, self.age)
        status = f"{shorten(session.world.level.name, 300)}   {clock_time(session.tally.ticks)}"
        draw_text(surface, status, (MIDDLE, 41), MIST, "centre", outline=INK)
        draw_text(surface, self._play.summary(), (MIDDLE, 52), MIST, "centre", outline=INK)
        draw_moves(surface, _MOVES, session.world, self.app.renderer.options)
        self.draw_menu(surface)

    def _open_settings(self) -> None:
        self.app.speaker.hush()
        self.app.speaker.pause(False)  # a volume is set by ear
        self.app.push(SettingsMenu(self.app))
