"""The campaign's levels, with their bests."""

from dataclasses import dataclass
from functools import partial

import pygame

from rogue_env.level.load import campaign, load_level
from rogue_env.level.model import Level
from rogue_env.sim.meter import rank
from rogue_env.view.chrome import draw_backdrop
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import ASH, CYAN, PINK, RANKS, SLATE

from ..campaign import play_level
from ..shell import App
from ..wording import clock_time
from .dressing import draw_heading
from .menu import MenuScreen
from .rows import Button


@dataclass(kw_only=True)
class LevelRow(Button):
    level: Level
    caption: str
    ticks: int | None
    score: int

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        upper, lower, colour = box.top + 6, box.top + 17, self.colour(chosen)
        draw_text(surface, self.caption, (box.left + 10, upper), PINK if self.enabled else SLATE)
        draw_text(surface, shorten(self.label, 130), (box.left + 10, lower), colour)
        if self.ticks is None:
            state = "Not cleared" if self.enabled else "Locked"
            at = box.right - 12, box.top + 11
            draw_text(surface, state, at, ASH if self.enabled else SLATE, "right")
            return
        bests = ("TIME", clock_time(self.ticks), 110), ("SCORE", f"{self.score:,}", 48)
        for title, value, inset in bests:
            draw_text(surface, title, (box.right - inset, upper), CYAN if chosen else ASH, "right")
            draw_text(surface, value, (box.right - inset, lower), colour, "right")
        letter = rank(self.level, self.score)
        draw_text(surface, letter, (box.right - 20, box.top + 8), RANKS[letter], "centre", 2)


class LevelSelect(MenuScreen):
    top, width, pitch = 54, 300, 30

    def __init__(self, app: App) -> None:
        rows: list[Button] = []
        for number, stem in enumerate(campaign()):
            level = load_level(stem)
            row = LevelRow(
                level.name,
                partial(play_level, app, stem),
                enabled=app.progress.is_open(stem),
                level=level,
                caption=f"LEVEL {number}" if number else "TUTORIAL",
                ticks=app.progress.best_ticks.get(stem),
                score=app.progress.best_scores.get(stem, 0),
            )
            rows.append(row)
        super().__init__(app, [*rows, Button("Back", app.pop)])

    def draw(self, surface: pygame.Surface) -> None:
        theme = self.row.level.theme if isinstance(self.row, LevelRow) else "streets"
        draw_backdrop(surface, theme, self.app.clock)
        draw_heading(surface, "LEVEL SELECT", 20, self.age)
        self.draw_menu(surface)
