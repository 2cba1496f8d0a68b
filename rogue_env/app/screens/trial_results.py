"""The results of a trial: its two medals."""

import pygame

from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.light import glow
from rogue_env.view.palette import ASH, GREEN, INK, MIST, ORANGE, WHITE, YELLOW

from ..result import AttemptResult
from ..wording import clock_time, short_time
from .dressing import MIDDLE, draw_heading, ease, veil
from .play_menu import Playing, PlayMenu
from .rows import Button
from .tokens import MEDALS, draw_medal

_PANEL = pygame.Rect(MIDDLE - 140, 62, 280, 66)
_MEDAL_TICKS = 12  # between one coming down and the next


class TrialResults(PlayMenu):
    accent = GREEN
    top = 156
    can_go_back = False

    def __init__(self, play: Playing, result: AttemptResult) -> None:
        assert result.ranking
        self.result, self._ranking = result, result.ranking
        onward = [Button("Next trial", play.onward)] if play.onward else []
        rows = [*onward, Button("Try again", play.restart), *play.ways_out()]
        super().__init__(play, rows, play.restart)

    def tick(self) -> None:
        super().tick()
        for place, medal in enumerate(MEDALS, 1):
            if self.age == place * _MEDAL_TICKS and medal in self._ranking.medals:
                self.app.speaker.effect("trick")

    def draw(self, surface: pygame.Surface) -> None:
        session, (par, run) = self._play.session, self._ranking
        veil(surface, 0.85 * ease(self.age, 8))
        draw_heading(surface, "TRIAL CLEAR", 22, self.age, GREEN)
        name = "   ".join(
            filter(None, [shorten(session.world.level.name, 220), session.terms.describe()])
        )
        draw_text(surface, name, (MIDDLE, 45), WHITE, "centre", outline=INK)
        draw_panel(surface, _PANEL, GREEN)
        figures = (
            ("TIME", clock_time(self.result.tally.ticks), f"medal: {short_time(par.time)}"),
            ("ROUNDS KEPT", str(run.rounds), f"medal: {par.rounds}"),
        )
        for place, (medal, (title, value, target)) in enumerate(zip(MEDALS, figures, strict=True)):
            x, y = _PANEL.left + 28 + 140 * place, _PANEL.centery
            since = self.age - (place + 1) * _MEDAL_TICKS
            earned = since >= 0 and medal in self._ranking.medals
            glow(surface, (x, y), MEDALS[medal], 30, 0.4 * earned)
            draw_medal(surface, (x, y), medal, earned, max(3, 7 - since) if earned else 3)
            draw_text(surface, title, (x + 24, y - 22), MIST)
            draw_text(surface, value, (x + 24, y - 8), MEDALS[medal] if earned else WHITE, scale=2)
            draw_text(surface, target, (x + 24, y + 14), ASH)
        if "bystander" in run.blemishes:
            note, colour = "No medals: you shot a bystander.", ORANGE
        else:
            note, colour = "NEW BEST TIME" * self.result.best_time, YELLOW
        draw_text(surface, note, (MIDDLE, _PANEL.bottom + 8), colour, "centre", outline=INK)
        self.draw_menu(surface)
        self._play.draw_subtitle(surface)

    def key_hints(self) -> list[tuple[str, str]]:
        if self._play.subtitle:
            return []
        return [*super().key_hints(), (self.app.key_names["restart"], "Try again")]
