"""The player's kept attempts, newest first, to be watched."""

from dataclasses import dataclass
from functools import cached_property, partial

import pygame

from rogue_env.env.replay import Replay, ReplayError
from rogue_env.level.errors import LevelError
from rogue_env.level.load import parse_level
from rogue_env.view.chrome import draw_backdrop
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import ASH, CYAN, GREEN, INK, MIST, ORANGE, PINK, RED, YELLOW

from ..controls.commands import Command
from ..errors import PlayError
from ..playback import open_replay
from ..shell import App
from ..storage.attempts import Attempt
from ..wording import clock_time, duel_verdict, level_title
from .dressing import MIDDLE, draw_heading, veil
from .menu import MenuScreen
from .rows import Button, text_top
from .theatre import Theatre

_PAGE = 11
_OUTCOMES = {
    "won": ("Won", GREEN),
    "died": ("Died", RED),
    "timed_out": ("Out of time", YELLOW),
    "unfinished": ("Left", ASH),
    "Operative won": ("Operative won", CYAN),
    "PULSE won": ("PULSE won", PINK),
}


@dataclass(kw_only=True)
class ReplayRow(Button):
    attempt: Attempt

    @cached_property
    def columns(self) -> tuple[str, str, str] | None:
        """Its level, outcome and length. The file is not read until the row is shown."""
        try:
            replay = Replay.load(self.attempt.path)
        except ReplayError:
            return None
        return _title(replay), duel_verdict(replay) or replay.outcome, clock_time(replay.ticks)

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        top, colour = text_top(box), self.colour(chosen)
        level, outcome, length = self.columns or (self.label, "", "")
        draw_text(surface, shorten(level, 150), (box.left + 10, top), colour)
        word, tint = _OUTCOMES.get(outcome, ("Cannot be read", ORANGE))
        draw_text(surface, word, (box.left + 166, top), tint)
        draw_text(surface, length, (box.left + 270, top), colour, "right")
        when = f"{self.attempt.ended:%Y-%m-%d  %H:%M}"
        draw_text(surface, when, (box.right - 10, top), MIST if chosen else ASH, "right")


class Replays(MenuScreen):
    top, width, pitch = 50, 380, 14

    def __init__(self, app: App) -> None:
        self._kept = [
            ReplayRow(attempt.path.stem, partial(self._watch, attempt), attempt=attempt)
            for attempt in app.attempts.kept()
        ]
        self._first, self._back = 0, Button("Back", app.pop, group=" ")
        super().__init__(app, [*self._kept[:_PAGE], self._back])

    def enter(self) -> None:
        self.app.speaker.play_music("menu")

    def command(self, command: Command) -> None:
        last = len(self._kept) - _PAGE
        if command in ("left", "right"):
            self._scroll_to(self._first + (_PAGE if command == "right" else -_PAGE))
        elif command == "up" and self.chosen == 0 and self._first:
            self._scroll_to(self._first - 1)
        elif command == "down" and self.chosen == _PAGE - 1 and self._first < last:
            self._scroll_to(self._first + 1)
        else:
            super().command(command)

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "data_centre", self.app.clock)
        veil(surface, 0.4)
        draw_heading(surface, "REPLAYS", 18, self.age)
        panel = self.draw_menu(surface)
        shown = f"{self._first + 1} to {self._first + len(self.rows) - 1} of {len(self._kept)}"
        words = shown if self._kept else "None yet. Each attempt that you make is kept here."
        draw_text(surface, words, (MIDDLE, panel.bottom + 6), MIST, "centre", outline=INK)

    def key_hints(self) -> list[tuple[str, str]]:
        return [*[("← →", "Page")] * (len(self._kept) > _PAGE), *super().key_hints()]

    def _scroll_to(self, first: int) -> None:
        first = max(0, min(first, len(self._kept) - _PAGE))
        if first != self._first:
            self._first, self.rows = first, [*self._kept[first : first + _PAGE], self._back]
            self.app.speaker.effect("menu_move")

    def _watch(self, attempt: Attempt) -> None:
        try:
            playback = open_replay(attempt.path)
        except (ReplayError, PlayError) as error:
            self.app.notices.tell(
                f"{str(error).replace(str(attempt.path), attempt.path.name)}.", ORANGE
            )
        else:
            self.app.push(Theatre(self.app, playback))


def _title(replay: Replay) -> str:
    if replay.corridor is not None:
        return "Overclock"
    if replay.orders is not None:
        return f"Duel: {replay.player}"
    if run := replay.descent:
        return f"Descent {run.seed}" + f", from floor {run.floor}" * (run.floor > 1)
    try:
        name = parse_level(replay.level_text).name or replay.level
    except LevelError:
        return replay.level
    return level_title(replay.level, name)
