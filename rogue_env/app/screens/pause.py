"""The pause menu."""

from functools import partial

import pygame

from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import INK, MIST

from ..controls.commands import Command
from ..layer import Spot
from ..wording import clock_time
from .dressing import MIDDLE, draw_heading, ease, veil
from .handbook import Handbook
from .play_menu import Playing, PlayMenu
from .rows import Button
from .settings import open_from_a_pause

_HANDBOOK = pygame.Rect(148, 66, 322, 186)


class Pause(PlayMenu):
    top, width, middle = 71, 120, 75

    def __init__(self, play: Playing) -> None:
        app = play.app
        self.handbook = Handbook(_HANDBOOK, play.session.world, app.renderer.options)
        rows = [
            Button("Resume", app.pop),
            *play.ways_back(),
            Button("Settings", partial(open_from_a_pause, app)),
            *play.ways_out(),
        ]
        super().__init__(play, rows, play.retry)

    def enter(self) -> None:
        self.app.speaker.pause(True)

    def command(self, command: Command) -> None:
        if command in ("left", "right"):
            self._turn_to(self.handbook.place + (1 if command == "right" else -1))
        else:
            super().command(command)

    def click(self, spot: Spot) -> None:
        if (place := self.handbook.tab_at(spot)) is not None:
            self._turn_to(place)
        super().click(spot)

    def draw(self, surface: pygame.Surface) -> None:
        session = self._play.session
        veil(surface, 0.8 * ease(self.age, 8))
        draw_heading(surface, "PAUSED", 20, self.age)
        status = f"{shorten(session.world.level.name, 300)}   {clock_time(session.tally.ticks)}"
        draw_text(surface, status, (MIDDLE, 41), MIST, "centre", outline=INK)
        draw_text(surface, self._play.summary(), (MIDDLE, 52), MIST, "centre", outline=INK)
        self.handbook.draw(surface)
        self.draw_menu(surface)

    def key_hints(self) -> list[tuple[str, str]]:
        return [*[("← →", "Page")] * (len(self.handbook.pages) > 1), *super().key_hints()]

    def _turn_to(self, place: int) -> None:
        if (place := place % len(self.handbook.pages)) != self.handbook.place:
            self.handbook.place = place
            self.app.speaker.effect("menu_move")
