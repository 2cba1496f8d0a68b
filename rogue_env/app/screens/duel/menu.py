"""Choosing who plays each side of a duel."""

import pygame

from rogue_env.view.chrome import draw_backdrop
from rogue_env.view.font import draw_text
from rogue_env.view.palette import INK, MIST, PINK, YELLOW

from ...controls.commands import Command
from ...controls.duel_seats import connected_pads
from ...duel_match import CHOICES, KEYBOARD, PADS, Match
from ...shell import App
from ..dressing import MIDDLE, draw_heading, veil
from ..menu import MenuScreen
from ..rows import Button, Choice
from .cards import assists, draw_cards
from .play import DuelPlay

_RULES = (
    "PULSE must play all three attacks before any comes back. If it dawdles, its hunger chooses.\n"
    "Wound it twice as it lies stunned by a missed charge, and twice with ricochets.\n"
    "Then throw both switches, and stand over the pit until it has to charge."
)
_LOOKS = 30  # ticks between looks for a gamepad


class DuelMenu(MenuScreen):
    accent = PINK
    top, width = 53, 172

    def __init__(self, app: App) -> None:
        pads = len(connected_pads())
        first, second = PADS if pads > 1 else (KEYBOARD, PADS[0] if pads else KEYBOARD)
        self._operative = Choice("Operative", CHOICES, CHOICES.index(first))
        self._pulse = Choice("PULSE", CHOICES, CHOICES.index(second))
        self._start = Button("Fight", self._fight)
        self._swapped = False
        rows = [self._operative, self._pulse, Button("Swap sides", self._swap), self._start]
        super().__init__(app, rows)
        self.chosen = len(rows) - 1
        self._seat_them()

    def enter(self) -> None:
        self.app.speaker.play_music("menu")
        self._seat_them()

    def back(self) -> None:
        self.app.go_home()

    def command(self, command: Command) -> None:
        row = self.row
        super().command(command)
        if isinstance(row, Choice):
            if self._operative.value == self._pulse.value in PADS:  # one pad cannot be shared
                row.adjust(-1 if command == "left" else 1)
            self._seat_them()

    def tick(self) -> None:
        super().tick()
        if not self.age % _LOOKS:
            self._seat_them()

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "core", self.app.clock)
        veil(surface, 0.6)
        draw_heading(surface, "DUEL", 18, self.age, self.accent)
        draw_cards(surface, self._match, 48, self.app.clock)
        draw_text(surface, _RULES, (MIDDLE, 201), MIST, "centre", outline=INK)
        draw_text(surface, assists(self.app.settings), (MIDDLE, 239), YELLOW, "centre", outline=INK)
        self.draw_menu(surface)

    def _seat_them(self) -> None:
        operative, pulse = self._operative.value, self._pulse.value
        self._match = Match(operative, pulse, self.app.settings, self._swapped)
        self._match.refresh()
        shared = "The keyboard is split in two.\n" * (operative == pulse == KEYBOARD)
        for row in self.rows:
            row.hint = self._match.missing() or f"{shared}A gamepad or a bot can take either side."

    def _swap(self) -> None:
        self._operative.place, self._pulse.place = self._pulse.place, self._operative.place
        self._swapped = not self._swapped
        self._seat_them()

    def _fight(self) -> None:
        self._seat_them()
        if not self._match.missing():
            self.app.show(DuelPlay(self.app, self._match, lambda: self.app.show(self)))
