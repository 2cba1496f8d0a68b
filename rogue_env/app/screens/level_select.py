"""The campaign's levels and the classic ones, with their bests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from rogue_env.level.load import campaign, classic, load_level, secret_levels
from rogue_env.level.model import Level
from rogue_env.view.chrome import draw_backdrop
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import ASH, CYAN, PINK, RANKS, SLATE

from ..campaign import play_classic, play_level, play_secret
from ..shell import App
from ..storage.progress import all_fragments
from ..storage.records import Records
from ..wording import clock_time
from .dressing import draw_heading
from .records_menu import RecordsMenu
from .rows import Button, Row, Toggle
from .tokens import draw_fragment


@dataclass(kw_only=True)
class LevelRow(Button):
    stem: str
    level: Level
    caption: str
    records: Callable[[], Records]
    fragments: Sequence[bool] = ()  # whether each has been found
    height: int = 24

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        upper, lower, colour = box.top + 3, box.top + 13, self.colour(chosen)
        draw_text(surface, self.caption, (box.left + 10, upper), PINK if self.enabled else SLATE)
        draw_text(surface, shorten(self.label, 130), (box.left + 10, lower), colour)
        for place, found in enumerate(self.fragments):
            draw_fragment(surface, (box.left + 62 + 9 * place, upper + 3), found)
        records = self.records()
        if (ticks := records.best_ticks.get(self.stem)) is None:
            state = "No record" if self.enabled else "Locked"
            at = box.right - 12, box.top + 8
            draw_text(surface, state, at, ASH if self.enabled else SLATE, "right")
            return
        score = records.best_scores.get(self.stem, 0)
        for title, value, inset in ("TIME", clock_time(ticks), 100), ("SCORE", f"{score:,}", 44):
            draw_text(surface, title, (box.right - inset, upper), CYAN if chosen else ASH, "right")
            draw_text(surface, value, (box.right - inset, lower), colour, "right")
        if letter := records.best_ranks.get(self.stem):
            draw_text(surface, letter, (box.right - 20, box.top + 5), RANKS[letter], "centre", 2)


class _LevelList(RecordsMenu):
    top, width, pitch = 48, 300, 13
    heading: str

    def level_row(self, stem: str, caption: str, play: Callable[[], None]) -> LevelRow:
        level = load_level(stem)
        return LevelRow(
            level.name, play, stem=stem, level=level, caption=caption, records=self.records
        )

    def draw(self, surface: pygame.Surface) -> None:
        theme = self.row.level.theme if isinstance(self.row, LevelRow) else "streets"
        draw_backdrop(surface, theme, self.app.clock)
        draw_heading(surface, self.heading, 10, self.age)
        self.draw_menu(surface)


class LevelSelect(_LevelList):
    heading = "LEVEL SELECT"

    def __init__(self, app: App) -> None:
        progress = app.progress
        rows: list[Row] = []
        for number, stem in enumerate(campaign()):
            row = self.level_row(stem, _caption(number), partial(play_level, app, stem))
            row.enabled, row.fragments = progress.is_open(stem), [stem in progress.fragments]
            rows.append(row)
        for stem in secret_levels():
            row = self.level_row(stem, "SECRET", partial(play_secret, app, stem))
            row.fragments = [name in progress.fragments for name in all_fragments()]
            if not progress.has_antimatter:
                row.enabled, row.label = False, f"{progress.count_fragments()} fragments found"
            rows.append(row)
        extras: list[Row] = [
            Button(
                "Classic levels",
                lambda: app.push(ClassicSelect(app)),
                hint="The five maps of the first release.",
            ),
            Button("Back", app.pop),
        ]
        if progress.has_antimatter:
            hint = "Ten shots a level. A run that fires one sets assisted records."
            carry = Toggle(
                "Carry the anti-matter barrel",
                lambda: progress.carries_antimatter,
                self._carry,
                hint=hint,
            )
            extras.insert(0, carry)
        extras[0].group = " "
        super().__init__(app, [*rows, *extras])

    def _carry(self, carried: bool) -> None:
        self.app.progress.carries_antimatter = carried
        self.app.progress_file.save()


class ClassicSelect(_LevelList):
    heading = "CLASSIC LEVELS"

    def __init__(self, app: App) -> None:
        rows = [
            self.level_row(stem, _caption(number), partial(play_classic, app, stem))
            for number, stem in enumerate(classic())
        ]
        super().__init__(app, [*rows, Button("Back", app.pop, group=" ")])


def _caption(number: int) -> str:
    return f"LEVEL {number}" if number else "TUTORIAL"
