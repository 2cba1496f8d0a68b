"""The trials with their medals, and a picture of the chosen one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import pygame

from rogue_env.level.load import load_level, trials
from rogue_env.level.model import Level
from rogue_env.planning.par import par_of
from rogue_env.sim.world import World
from rogue_env.view.chrome import draw_backdrop, draw_panel
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import ASH, INK, MIST, PINK, SLATE, WHITE
from rogue_env.view.renderer import Renderer

from ..shell import App
from ..storage.records import Records
from ..wording import clock_time, count_of, short_time
from .dressing import draw_heading, veil
from .records_menu import RecordsMenu
from .rows import Button, text_top
from .tokens import MEDALS, draw_medal
from .trial import Trial

_PICTURE = pygame.Rect(226, 52, 240, 135)
_PANEL = pygame.Rect(_PICTURE.left - 5, _PICTURE.top - 5, _PICTURE.width + 10, 200)


@dataclass(kw_only=True)
class TrialRow(Button):
    number: int
    stem: str
    level: Level
    records: Callable[[], Records]

    @cached_property
    def picture(self) -> pygame.Surface:
        return pygame.transform.smoothscale(
            Renderer().draw(World(self.level, 0), hud=False), _PICTURE.size
        )

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        top, records = text_top(box), self.records()
        draw_text(
            surface,
            str(self.number),
            (box.left + 17, top),
            PINK if self.enabled else SLATE,
            "right",
        )
        draw_text(surface, shorten(self.label, 124), (box.left + 24, top), self.colour(chosen))
        if self.stem in records.best_ticks:
            draw_text(surface, "✓", (box.right - 34, top), ASH, "right")
        for place, medal in enumerate(MEDALS) if self.enabled else ():
            earned = medal in records.medals.get(self.stem, ())
            draw_medal(surface, (box.right - 23 + 12 * place, box.centery), medal, earned)


class TrialSelect(RecordsMenu):
    top, width, pitch, middle = 52, 196, 11, 112

    def __init__(self, app: App, chosen: str = "") -> None:
        self._trials = []
        for number, stem in enumerate(trials(), 1):
            level, waits_for = load_level(stem), app.progress.trial_waits_for(number)
            row = TrialRow(
                f"Win {load_level(waits_for).name}" if waits_for else level.name,
                partial(_start, app, number),
                enabled=not waits_for,
                number=number,
                stem=stem,
                level=level,
                records=self.records,
            )
            self._trials.append(row)
        super().__init__(app, [*self._trials, Button("Back", app.pop, group=" ")])
        places = (row.number - 1 for row in self._trials if row.stem == chosen and row.enabled)
        self.chosen = next(places, 0)

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "core", self.app.clock)
        veil(surface, 0.4)
        draw_heading(surface, "TRIALS", 12, self.age)
        medals = sum(len(self.records().medals.get(row.stem, ())) for row in self._trials)
        count = f"{medals} of {len(MEDALS) * len(self._trials)} medals"
        draw_text(surface, count, (_PANEL.right - 2, _PANEL.top - 10), MIST, "right", outline=INK)
        if isinstance(self.row, TrialRow):
            self._draw_trial(surface, self.row)
        self.draw_menu(surface)

    def _draw_trial(self, surface: pygame.Surface, row: TrialRow) -> None:
        par, records, top = par_of(row.level), self.records(), _PICTURE.bottom + 8
        draw_panel(surface, _PANEL)
        surface.blit(row.picture, _PICTURE)
        draw_text(surface, shorten(row.level.name, 150), (_PICTURE.left + 3, top), WHITE)
        if best := records.best_ticks.get(row.stem):
            draw_text(
                surface, f"Best {clock_time(best)}", (_PICTURE.right - 3, top), WHITE, "right"
            )
        aims = f"Finish in {short_time(par.time)}", f"Keep {count_of(par.rounds, 'round')}"
        for place, (medal, aim) in enumerate(zip(MEDALS, aims, strict=True), 1):
            earned, y = medal in records.medals.get(row.stem, ()), top + 2 + 15 * place
            draw_medal(surface, (_PICTURE.left + 7, y + 3), medal, earned)
            draw_text(surface, aim, (_PICTURE.left + 17, y), MEDALS[medal] if earned else MIST)


def open_trial(app: App, number: int) -> Trial:
    """Counted from 1. A win leads on to the next, if that is open."""
    stem = trials()[number - 1]

    def to_menu() -> None:
        app.go_home()
        app.push(TrialSelect(app, stem))

    goes_on = number < len(trials()) and not app.progress.trial_waits_for(number + 1)
    return Trial(app, stem, partial(_start, app, number + 1) if goes_on else None, to_menu)


def _start(app: App, number: int) -> None:
    app.show(open_trial(app, number))
