"""The results of a level that has been won: the rank, its three marks, and the next one's price."""

from collections.abc import Callable, Iterator

import pygame

from rogue_env.sim.rank import TOP, Blemish, marks, promotion
from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import LINE_HEIGHT, draw_text, shorten
from rogue_env.view.palette import (
    ASH,
    CYAN,
    DUSK,
    GREEN,
    INK,
    MIST,
    ORANGE,
    RANKS,
    WHITE,
    YELLOW,
    Colour,
    dim,
)

from ..result import AttemptResult
from ..wording import clock_time, count_of, short_time
from .dressing import MIDDLE, draw_heading, ease, veil
from .play_menu import Playing, PlayMenu
from .rows import Button

_PANEL = pygame.Rect(MIDDLE - 196, 52, 392, 138)
_LEFT, _VALUES, _BARS, _PARS = (_PANEL.left + x for x in (12, 118, 128, 300))
_BAR_WIDTH = 100
_LINE_TICKS = 14  # between one figure starting to count up and the next
_STAMP = 5 * _LINE_TICKS
_BLEMISHES: dict[Blemish, str] = {
    "checkpoint": "you went back to a checkpoint",
    "bystander": "you shot a bystander",
}


class Results(PlayMenu):
    accent = GREEN
    top, pitch = 201, 14
    can_go_back = False

    def __init__(self, play: Playing, result: AttemptResult) -> None:
        assert result.ranking
        self.result, self._ranking, self.rank = result, result.ranking, result.ranking.rank
        onward = [Button("Continue", play.onward)] if play.onward else []
        rows = [*onward, Button("Play again", play.restart), *play.ways_out()]
        super().__init__(play, rows, play.restart)

    def tick(self) -> None:
        super().tick()
        if self.age == _STAMP:
            self.app.speaker.effect("menu_select")
        elif self.age < _STAMP and not self.age % 4:
            self.app.speaker.effect("type")

    def draw(self, surface: pygame.Surface) -> None:
        session = self._play.session
        veil(surface, 0.85 * ease(self.age, 16))
        draw_heading(surface, "LEVEL CLEAR", 14, self.age, GREEN)
        about = session.world.level.name, self._play.summary(), session.terms.describe()
        line = "   ".join(shorten(part, 220) for part in about if part)
        draw_text(surface, line, (MIDDLE, 37), WHITE, "centre", outline=INK)
        draw_panel(surface, _PANEL, GREEN)
        self._draw_marks(surface)
        self._draw_tally(surface)
        self._draw_rank(surface)
        if self.age >= _STAMP:
            advice = list(self.advice())
            top = _PANEL.bottom - 14 - (LINE_HEIGHT + 1) * len(advice) // 2
            for number, (words, colour) in enumerate(advice):
                draw_text(
                    surface, words, (MIDDLE, top + (LINE_HEIGHT + 1) * number), colour, "centre"
                )
        self.draw_menu(surface)

    def advice(self) -> Iterator[tuple[str, Colour]]:
        par, run = self._ranking
        if (step := promotion(par, run)) is None:
            yield "There is no higher rank.", YELLOW
            return
        seconds = None if step.seconds is None else short_time(int(step.seconds) or step.seconds)
        ways = [
            words
            for words, would_do in (
                (f"finish in {seconds}", seconds),
                (f"keep {count_of(step.rounds or 0, 'round')}", step.rounds),
                (f"earn {step.style or 0:,} style", step.style),
            )
            if would_do
        ]
        goal = f"For {'an' if step.rank in 'SA' else 'a'} {step.rank}"
        if ways:
            yield f"{goal}: {', or '.join(ways)}.", WHITE
        elif promotion(par, run._replace(blemishes=())) is None:
            yield f"{goal}: these marks would do.", WHITE
        else:
            yield f"{goal}: raise more than one of the three marks.", WHITE
        if run.blemishes:
            reasons = " and ".join(_BLEMISHES[blemish] for blemish in run.blemishes)
            yield f"{TOP} is ruled out: {reasons}.", ORANGE

    def _draw_marks(self, surface: pygame.Surface) -> None:
        par, run = self._ranking
        figures: tuple[tuple[str, int, Callable[[int], str], str], ...] = (
            ("Time", self.result.tally.ticks, clock_time, short_time(par.time)),
            ("Rounds kept", run.rounds, str, str(par.rounds)),
            ("Style", run.style, "{:,}".format, f"{par.style:,}"),
        )
        for place, (figure, mark) in enumerate(zip(figures, marks(par, run), strict=True)):
            title, value, write, target = figure
            top, share = _PANEL.top + 13 + place * 20, ease(self.age - place * _LINE_TICKS, 24)
            surface.fill(DUSK, (_LEFT, top + 13, _PARS - _LEFT, 1))
            draw_text(surface, title, (_LEFT, top), MIST if share else ASH)
            surface.fill(DUSK, (_BARS, top + 1, _BAR_WIDTH, 5))
            draw_text(surface, f"par {target}", (_PARS, top), ASH, "right")
            if share:
                colour = GREEN if mark * share == 1 else CYAN
                surface.fill(colour, (_BARS, top + 1, _BAR_WIDTH * mark * share, 5))
                draw_text(surface, write(round(value * share)), (_VALUES, top), WHITE, "right")

    def _draw_tally(self, surface: pygame.Surface) -> None:
        result, tally, top = self.result, self.result.tally, _PANEL.top + 73
        surface.fill(DUSK, (_LEFT, _PANEL.bottom - 33, _PANEL.width - 24, 1))
        if self.age < 3 * _LINE_TICKS:
            return
        draw_text(surface, "Score", (_LEFT, top), MIST)
        draw_text(surface, f"{tally.score:,}", (_VALUES, top), WHITE, "right")
        bests = ("TIME", result.best_time), ("SCORE", result.best_score)
        if beaten := " AND ".join(name for name, is_best in bests if is_best):
            draw_text(surface, f"NEW BEST {beaten}", (_BARS, top), YELLOW)
        rounds = f"Fired {tally.fired}, recovered {tally.recovered}, lost {tally.lost}"
        if reclaimed := self._play.session.world.state.rounds_reclaimed:
            rounds += f". {reclaimed} reclaimed, not counted as kept"
        draw_text(surface, f"{rounds}.", (_LEFT, top + 16), ASH)

    def _draw_rank(self, surface: pygame.Surface) -> None:
        x, y, colour = _PANEL.right - 46, _PANEL.top + 54, RANKS[self.rank]
        draw_text(surface, "RANK", (x, _PANEL.top + 10), MIST, "centre")
        since = self.age - _STAMP
        diamond = [(x - 31, y), (x, y - 31), (x + 31, y), (x, y + 31)]
        pygame.draw.polygon(surface, dim(colour, 0.2) if since >= 0 else INK, diamond)
        pygame.draw.polygon(surface, colour if since >= 0 else DUSK, diamond, 1)
        if since >= 0:  # it comes down like a stamp, and leaves a ripple
            scale = max(4, 9 - since)
            draw_text(surface, self.rank, (x + 1, y - 7 * scale // 2), colour, "centre", scale)
            if 5 <= since < 25:
                radius = 24 + 30 * ease(since - 5, 20)
                pygame.draw.circle(surface, dim(colour, 1 - since / 30), (x, y), radius, 1)
