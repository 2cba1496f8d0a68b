"""After the last scene: PULSE's trace goes flat, over the campaign's bests."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from rogue_env.level.load import campaign, load_level
from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import DUSK, INK, MIST, PINK, RANKS, WHITE, YELLOW, Colour

from ..cinema.city import draw_city
from ..cinema.districts import DISTRICTS
from ..controls.commands import Command
from ..layer import Spot
from ..shell import App
from ..storage.records import MODES, Letter
from ..terms import Terms
from ..wording import clock_time
from .dressing import CONFIRM, MIDDLE, WIDTH, draw_heading, draw_key_hints, ease, veil
from .screen import Screen

_BEAT = (0, -2, 0, 0, 3, -18, 9, 0, 0, -4, -3, 0)  # the heights of one heartbeat
_BEAT_POINTS = 30
_FLAT_AFTER = 200  # ticks


class _Best(NamedTuple):
    name: str
    ticks: int
    score: int
    rank: Letter | None


class Ending(Screen):
    def __init__(self, app: App, then: Callable[[], None]) -> None:
        super().__init__(app)
        self._then = then
        # Those of this kind of run, or for a level that has none, of whichever kind it was won in.
        modes = Terms.of(app.settings).mode, *MODES
        self._bests = []
        for stem in campaign():
            if mode := next((m for m in modes if stem in app.progress.records(m).best_ticks), None):
                records, name = app.progress.records(mode), load_level(stem).name
                self._bests.append(
                    _Best(
                        name if mode == "normal" else f"{name} ({mode})",
                        records.best_ticks[stem],
                        records.best_scores.get(stem, 0),
                        records.best_ranks.get(stem),
                    )
                )

    def enter(self) -> None:
        self.app.speaker.play_music("ending")

    def command(self, command: Command) -> None:
        if command in ("confirm", "back"):
            self._then()

    def click(self, spot: Spot) -> None:
        self._then()

    def draw(self, surface: pygame.Surface) -> None:
        draw_city(surface, [1.0] * len(DISTRICTS), self.app.clock)
        veil(surface, 1 - 0.55 * ease(self.age, 2 * _FLAT_AFTER))
        self._draw_trace(surface)
        draw_heading(surface, "THE END", 8, self.age, YELLOW, 3)
        panel = pygame.Rect(MIDDLE - 130, 112, 260, 14 * len(self._bests) + 38)
        draw_panel(surface, panel, YELLOW)
        for place, (name, ticks, score, letter) in enumerate(self._bests[: self.age // 12]):
            top = panel.top + 11 + 14 * place
            _draw_bests(surface, panel, top, name, ticks, score, MIST)
            if letter:
                draw_text(surface, letter, (panel.right - 18, top), RANKS[letter], "centre")
        if self.age // 12 > len(self._bests):
            ticks, score = sum(b.ticks for b in self._bests), sum(b.score for b in self._bests)
            surface.fill(DUSK, (panel.left + 12, panel.bottom - 25, panel.width - 24, 1))
            _draw_bests(surface, panel, panel.bottom - 18, "Sum of bests", ticks, score, WHITE)
            found = f"Anti-matter fragments found: {self.app.progress.count_fragments()}"
            draw_text(surface, found, (MIDDLE, panel.bottom + 10), WHITE, "centre", outline=INK)
        draw_key_hints(surface, (CONFIRM[self.app.device], "Credits"))

    def _draw_trace(self, surface: pygame.Surface) -> None:
        points = []
        for x in range(0, WIDTH + 1, 3):
            moment = self.age // 2 + x // 3
            phase, life = moment % _BEAT_POINTS, max(0.0, 1 - moment / _FLAT_AFTER)
            points.append((x, 96 + (_BEAT[phase] * life if phase < len(_BEAT) else 0)))
        pygame.draw.lines(surface, PINK, False, points)


def _draw_bests(
    surface: pygame.Surface,
    panel: pygame.Rect,
    top: int,
    name: str,
    ticks: int,
    score: int,
    colour: Colour,
) -> None:
    draw_text(surface, shorten(name, 120), (panel.left + 12, top), colour)
    draw_text(surface, clock_time(ticks), (panel.right - 88, top), colour, "right")
    draw_text(surface, f"{score:,}", (panel.right - 36, top), colour, "right")
