"""Game Over."""

import pygame

from rogue_env.sim.events import Died, Event
from rogue_env.view.font import draw_text
from rogue_env.view.palette import INK, MIST, RED, WHITE, YELLOW

from ..result import AttemptResult
from .dressing import MIDDLE, draw_heading, ease, veil
from .play_menu import Playing, PlayMenu, checkpoint_rows
from .rows import Button

_MISHAPS = {
    "pit": "It was a long way down.",
    "spikes": "Impaled on spikes.",
    "saw": "Met a saw.",
    "laser": "Cut down by a laser.",
    "crush": "Crushed.",
    "explosion": "Too close to a canister.",
    "barrier": "One barrier too many.",
}


class GameOver(PlayMenu):
    accent = RED
    top = 152
    can_go_back = False

    def __init__(self, play: Playing, result: AttemptResult) -> None:
        self._result = result
        self.cause = cause_of_death(play.session.game.events)
        rows = [Button("Retry", play.retry), *checkpoint_rows(play), *play.ways_out()]
        if play.session.has_checkpoint:
            rows[0].hint = "From the start of the level."
        if play.session.retries_at_gate:
            rows[0].hint = "From the gate of the arena."
            rows.insert(1, Button("Restart level", play.restart))
        super().__init__(play, rows, play.retry)

    def draw(self, surface: pygame.Surface) -> None:
        veil(surface, 0.9 * ease(self.age, 24), (96, 36, 56))
        draw_heading(surface, "GAME OVER", 66, self.age, RED, 3)
        draw_text(surface, self.cause, (MIDDLE, 102), WHITE, "centre", outline=INK)
        draw_text(surface, self._play.summary(), (MIDDLE, 114), MIST, "centre", outline=INK)
        setup, result = self._play.session.setup, self._result
        if setup.scores_deaths and setup.name:
            records = self.app.progress.records(self._play.session.terms.mode)
            best = f"Best {records.best_scores.get(setup.name, 0):,}"
            text = f"Score {result.tally.score:,}   {'New best!' if result.best_score else best}"
            colour = YELLOW if result.best_score else WHITE
            draw_text(surface, text, (MIDDLE, 130), colour, "centre", outline=INK)
        self.draw_menu(surface)
        self._play.draw_subtitle(surface)

    def key_hints(self) -> list[tuple[str, str]]:
        if self._play.subtitle:
            return []
        return [*super().key_hints(), (self.app.key_names["restart"], "Retry")]


def cause_of_death(events: list[Event]) -> str:
    """From the events of the last step."""
    deaths = (event for event in events if isinstance(event, Died))
    return next(map(_describe, deaths), "Out of time.")


def _describe(death: Died) -> str:
    foe = {"pulse": "PULSE", "hunter": "the hunter"}.get(death.attacker, f"a {death.attacker}")
    if death.kind in _MISHAPS or death.attacker == "world":
        return _MISHAPS.get(death.kind, "")
    return f"{'Shot' if death.kind in ('shot', 'beam') else 'Taken down'} by {foe}."
