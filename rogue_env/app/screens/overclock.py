"""Overclock, played for a best score."""

from functools import partial

import gymnasium
import pygame

from rogue_env.level.corridor import NAME
from rogue_env.level.tiles import ONE_WAY
from rogue_env.sim.endless.overclock import Overclock
from rogue_env.sim.events import DroppedThrough, Event
from rogue_env.view.chrome import draw_prompt

from ..result import record_result
from ..session import GameSetup
from ..shell import App
from .play import Play

_COURSE = GameSetup(
    partial(gymnasium.make, "RogueEndless-v0", disable_env_checker=True),
    name=NAME,
    scores_deaths=True,
)
_BASICS = "{jump} to jump through the lit openings. {left} and {right} set your pace."
_DROP = "{down} and {jump} to drop through."
_DROP_TILES = 18  # before the opening
_PROMPT_TOP = 204  # under the corridor, which must stay in view


class OverclockPlay(Play):
    pauses_for_hits = False  # it would throw a jump off its timing

    def __init__(self, app: App) -> None:
        self._has_threaded = self._has_dropped = False
        super().__init__(app, _COURSE)

    @property
    def world(self) -> Overclock:
        assert isinstance(self.session.world, Overclock)
        return self.session.world

    def summary(self) -> str:
        run = self.world.run
        words = (
            f"{self.world.distance:,.0f} m, {run.openings} of {run.openings + run.crashes} openings"
        )
        return words + ". Invulnerable runs set no record." * self.world.invulnerable

    def retry(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._keep_score()
        super().restart()

    def leave(self) -> None:
        self._keep_score()
        self.app.renderer.options.best_score = 0
        super().leave()

    def begin(self) -> None:
        super().begin()
        records = self.app.progress.records(self.session.terms.mode)
        best = self.app.renderer.options.best_score = records.best_scores.get(NAME, 0)
        self._to_beat = 0 if self.world.invulnerable else best
        self.say(self.app.taunter.remark("overclock_start"))

    def advise(self, events: list[Event]) -> None:
        run = self.world.run
        self._has_threaded |= run.openings > 1
        self._has_dropped |= any(isinstance(event, DroppedThrough) for event in events)
        if 0 < self._to_beat < self.world.state.meter.score:
            self._to_beat = 0
            self.say(self.app.taunter.remark("overclock_record"))

    def draw_advice(self, surface: pygame.Surface) -> None:
        if prompt := self.prompt():
            draw_prompt(surface, self.app.renderer.options.name_keys(prompt), top=_PROMPT_TOP)

    def prompt(self) -> str:
        """Each stays until it has been done."""
        world, player = self.world, self.world.state.player
        barrier, below = world.next_barrier, round(player.y + player.half_height)
        if barrier and barrier.top >= below and barrier.x - player.x < _DROP_TILES:
            if world.terrain.rows[below][int(player.x)] == ONE_WAY and not self._has_dropped:
                return _DROP
        return "" if self._has_threaded else _BASICS

    def _keep_score(self) -> None:
        """A run that is given up counts as well."""
        if not self.session.ended and self.session.tally.score:
            record_result(self.session, self.app.progress_file)
