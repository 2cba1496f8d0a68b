"""The menus that open over a duel: the pause, and the result."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from rogue_env.env.duel import Side
from rogue_env.level.units import ticks
from rogue_env.view.font import draw_text
from rogue_env.view.palette import INK, MIST, SPEAKERS, WHITE, YELLOW

from ...duel_match import TITLES, Match
from ...shell import App
from ..dressing import MIDDLE, draw_heading, ease, veil
from ..menu import MenuScreen
from ..rows import Button, Row
from ..settings import open_from_a_pause
from .cards import assists, draw_cards


class DuelPause(MenuScreen):
    opaque = False
    top = 73

    def __init__(self, app: App, match: Match, ways_out: Sequence[Row]) -> None:
        self._match = match
        settings = Button("Settings", partial(open_from_a_pause, app))
        super().__init__(app, [Button("Resume", self.back), settings, *ways_out])

    def enter(self) -> None:
        self.app.speaker.pause(True)
        self._look_for_pads()

    def tick(self) -> None:
        super().tick()
        if self._match.missing():
            self._look_for_pads()

    def back(self) -> None:
        if not self._match.missing():
            super().back()

    def draw(self, surface: pygame.Surface) -> None:
        veil(surface, 0.9 * ease(self.age, 8))
        draw_heading(surface, "PAUSED", 20, self.age)
        draw_text(surface, self._match.score(), (MIDDLE, 50), MIST, "centre", outline=INK)
        draw_cards(surface, self._match, 68, self.app.clock)
        draw_text(surface, assists(self.app.settings), (MIDDLE, 218), YELLOW, "centre", outline=INK)
        self.draw_menu(surface)

    def _look_for_pads(self) -> None:
        self._match.refresh()
        self.rows[0].hint = self._match.missing()


class DuelResult(MenuScreen):
    opaque = False
    top = 160
    can_go_back = False
    deaf_ticks = ticks(0.6)

    def __init__(
        self,
        app: App,
        match: Match,
        winner: Side,
        story: str,
        rematch: Callable[[], None],
        ways_out: Sequence[Row],
    ) -> None:
        self.accent = SPEAKERS[winner]
        self._match, self._winner, self._story, self._rematch = match, winner, story, rematch
        rows = [Button("Rematch", rematch), Button("Swap sides", self._swap), *ways_out]
        super().__init__(app, rows)

    def draw(self, surface: pygame.Surface) -> None:
        veil(surface, 0.95 * ease(self.age, 24))
        draw_heading(surface, f"{TITLES[self._winner]} WINS", 44, self.age, self.accent, 3)
        draw_text(surface, self._story, (MIDDLE, 78), WHITE, "centre", outline=INK)
        draw_text(surface, "–", (MIDDLE, 102), MIST, "centre", 3, INK)
        for way, player in zip((-1, 1), self._match.players, strict=True):
            side = next(side for side, each in self._match.sides.items() if each is player)
            x, colour = MIDDLE + 52 * way, SPEAKERS[side]
            draw_text(surface, str(player.wins), (x, 98), colour, "centre", 4, INK)
            name_colour = WHITE if side == self._winner else MIST
            draw_text(surface, player.name, (x, 134), name_colour, "centre", outline=INK)
        draw_text(surface, assists(self.app.settings), (MIDDLE, 235), YELLOW, "centre", outline=INK)
        self.draw_menu(surface)

    def _swap(self) -> None:
        self._match.swap_sides()
        self._rematch()
