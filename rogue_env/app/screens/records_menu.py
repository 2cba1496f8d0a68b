"""A menu that shows the records of one kind of run, with tabs for the others."""

from collections.abc import Sequence

import pygame

from rogue_env.view.font import draw_text
from rogue_env.view.palette import ASH, CYAN, GREEN, INK, ORANGE

from ..controls.commands import Command
from ..layer import Spot
from ..shell import App
from ..storage.records import MODES, Mode, Records
from ..terms import Terms
from .menu import MenuScreen
from .rows import Row, Toggle

_TAB_WIDTH = 64
MODE_COLOURS = {"normal": CYAN, "hard": ORANGE, "assisted": GREEN}


class RecordsMenu(MenuScreen):
    """It opens on the records that a run would count for now."""

    def __init__(self, app: App, rows: Sequence[Row]) -> None:
        super().__init__(app, rows)
        self.mode = Terms.of(app.settings).mode

    def records(self) -> Records:
        return self.app.progress.records(self.mode)

    def command(self, command: Command) -> None:
        if command in ("left", "right") and not isinstance(self.row, Toggle):
            step = 1 if command == "right" else -1
            self._show(MODES[(MODES.index(self.mode) + step) % len(MODES)])
        else:
            super().command(command)

    def click(self, spot: Spot) -> None:
        for mode in MODES:
            if self._tab(mode).collidepoint(spot):
                self._show(mode)
        super().click(spot)

    def draw_menu(self, surface: pygame.Surface) -> pygame.Rect:
        for mode in MODES:
            tab, shown = self._tab(mode), mode == self.mode
            colour = MODE_COLOURS[mode] if shown else INK
            pygame.draw.rect(surface, colour, tab.inflate(-2, 0), 0, 0, 3, 3)
            at = tab.centerx, tab.top + 2
            draw_text(surface, mode.upper(), at, INK if shown else ASH, "centre")
        return super().draw_menu(surface)

    def key_hints(self) -> list[tuple[str, str]]:
        return [("← →", "Records"), *super().key_hints()]

    def _tab(self, mode: Mode) -> pygame.Rect:
        left = self.middle + _TAB_WIDTH * (2 * MODES.index(mode) - len(MODES)) // 2
        return pygame.Rect(left, self.top - 16, _TAB_WIDTH, 11)

    def _show(self, mode: Mode) -> None:
        self.mode = mode
        self.app.speaker.effect("menu_move")
