"""The results of a level that has been won."""

import pygame

from rogue_env.sim.meter import rank
from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import ASH, DUSK, GREEN, INK, MIST, RANKS, WHITE, YELLOW, dim

from ..result import AttemptResult
from ..wording import clock_time
from .dressing import MIDDLE, draw_heading, ease, veil
from .play_menu import Playing, PlayMenu
from .rows import Button

_PANEL = pygame.Rect(MIDDLE - 150, 72, 300, 92)
_LINE_TICKS = 14  # between one figure starting to count up and the next
_STAMP = 5 * _LINE_TICKS


class Results(PlayMenu):
    accent = GREEN
    top = 188
    can_go_back = False

    def __init__(self, play: Playing, result: AttemptResult) -> None:
        self.result, self._world = result, play.session.world
        self.rank = rank(self._world.level, result.tally.score)
        onward = [Button("Continue", play.onward)] if play.onward else []
        rows = [*onward, Button("Play again", play.restart), Button("Main menu", play.app.go_home)]
        super().__init__(play, rows, play.restart)

    def tick(self) -> None:
        super().tick()
        if self.age == _STAMP:
            self.app.speaker.effect("menu_select")
        elif self.age < _STAMP and not self.age % 4:
            self.app.speaker.effect("type")

    def draw(self, surface: pygame.Surface) -> None:
        veil(surface, 0.85 * ease(self.age, 16))
        draw_heading(surface, "LEVEL CLEAR", 28, self.age, GREEN)
        name = "   ".join(
            filter(None, [shorten(self._world.level.name, 220), self._play.summary()])
        )
        draw_text(surface, name, (MIDDLE, 52), WHITE, "centre", outline=INK)
        draw_panel(surface, _PANEL, GREEN)
        self._draw_figures(surface)
        self._draw_rank(surface)
        terms = self._play.session.terms.describe()
        draw_text(surface, terms, (MIDDLE, _PANEL.bottom + 6), MIST, "centre", outline=INK)
        self.draw_menu(surface)

    def _draw_figures(self, surface: pygame.Surface) -> None:
        result, tally = self.result, self.result.tally
        figures = (
            ("Time", tally.ticks, clock_time, result.best_time),
            ("Score", tally.score, "{:,}".format, result.best_score),
            ("Rounds recovered", tally.recovered, lambda n: f"{n} of {tally.fired}", False),
            ("Rounds lost", tally.lost, str, False),
        )
        left, right = _PANEL.left + 14, _PANEL.right - 96
        for place, (title, value, write, is_best) in enumerate(figures):
            top, share = _PANEL.top + 13 + place * 20, ease(self.age - place * _LINE_TICKS, 24)
            if place:
                surface.fill(DUSK, (left, top - 7, right - left, 1))
            draw_text(surface, title, (left, top), MIST if share else ASH)
            if share:
                colour = YELLOW if is_best else WHITE
                draw_text(surface, write(round(value * share)), (right, top), colour, "right")
            if is_best and share == 1:
                draw_text(surface, "NEW BEST", (right - 56, top), YELLOW, "right")

    def _draw_rank(self, surface: pygame.Surface) -> None:
        x, y, colour = _PANEL.right - 44, _PANEL.centery + 6, RANKS[self.rank]
        draw_text(surface, "RANK", (x, _PANEL.top + 9), MIST, "centre")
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
