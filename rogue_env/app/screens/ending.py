"""After the last dialogue: PULSE's trace goes flat, over the campaign's bests."""

from collections.abc import Callable

import pygame

from rogue_env.level.load import campaign, load_level
from rogue_env.sim.meter import rank
from rogue_env.view.chrome import draw_backdrop, draw_panel
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import DUSK, MIST, PINK, RANKS, WHITE, YELLOW, Colour

from ..controls.commands import Command
from ..layer import Spot
from ..shell import App
from ..wording import clock_time
from .dressing import CONFIRM, MIDDLE, WIDTH, draw_heading, draw_key_hints, ease, veil
from .screen import Screen

_BEAT = (0, -2, 0, 0, 3, -18, 9, 0, 0, -4, -3, 0)  # the heights of one heartbeat
_BEAT_POINTS = 30
_FLAT_AFTER = 200  # ticks


class Ending(Screen):
    def __init__(self, app: App, then: Callable[[], None]) -> None:
        super().__init__(app)
        self._then = then
        times, scores = app.progress.best_ticks, app.progress.best_scores
        self._bests = [
            (load_level(stem), times[stem], scores.get(stem, 0))
            for stem in campaign()
            if stem in times
        ]

    def enter(self) -> None:
        self.app.speaker.play_music("ending")

    def command(self, command: Command) -> None:
        if command in ("confirm", "back"):
            self._then()

    def click(self, spot: Spot) -> None:
        self._then()

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "rooftops", self.app.clock)
        veil(surface, 1 - 0.9 * ease(self.age, 2 * _FLAT_AFTER))
        self._draw_trace(surface)
        draw_heading(surface, "THE END", 30, self.age, YELLOW, 3)
        panel = pygame.Rect(MIDDLE - 130, 112, 260, 14 * len(self._bests) + 38)
        draw_panel(surface, panel, YELLOW)
        for place, (level, ticks, score) in enumerate(self._bests[: self.age // 12]):
            top, letter = panel.top + 11 + 14 * place, rank(level, score)
            _draw_bests(surface, panel, top, level.name, ticks, score, MIST)
            draw_text(surface, letter, (panel.right - 18, top), RANKS[letter], "centre")
        if self.age // 12 > len(self._bests):
            ticks, score = sum(b[1] for b in self._bests), sum(b[2] for b in self._bests)
            surface.fill(DUSK, (panel.left + 12, panel.bottom - 25, panel.width - 24, 1))
            _draw_bests(surface, panel, panel.bottom - 18, "Sum of bests", ticks, score, WHITE)
        draw_key_hints(surface, (CONFIRM[self.app.device], "Credits"))

    def _draw_trace(self, surface: pygame.Surface) -> None:
        points = []
        for x in range(0, WIDTH + 1, 3):
            moment = self.age // 2 + x // 3
            phase, life = moment % _BEAT_POINTS, max(0.0, 1 - moment / _FLAT_AFTER)
            points.append((x, 86 + (_BEAT[phase] * life if phase < len(_BEAT) else 0)))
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
    draw_text(surface, shorten(name, 110), (panel.left + 12, top), colour)
    draw_text(surface, clock_time(ticks), (panel.right - 88, top), colour, "right")
    draw_text(surface, f"{score:,}", (panel.right - 36, top), colour, "right")
