"""A trial being played: a failure starts it again by itself."""

from collections.abc import Callable

import pygame

from rogue_env.level.load import load_level
from rogue_env.level.units import ticks
from rogue_env.planning.par import par_of
from rogue_env.view.palette import MIST

from ..result import AttemptResult
from ..session import GameSetup, level_factory
from ..shell import App
from ..wording import count_of, short_time
from .dressing import draw_tag
from .play import Play
from .rows import Button
from .trial_results import TrialResults

_CLEAR_ROWS = 13  # of a room, above a subtitle
_LIFT = 175  # pixels


class Trial(Play):
    restarts_on_a_tap = True
    linger = ticks(0.4)

    def __init__(
        self, app: App, stem: str, onward: Callable[[], None] | None, to_menu: Callable[[], None]
    ) -> None:
        self._to_menu = to_menu
        super().__init__(app, GameSetup(level_factory(load_level(stem).source), name=stem), onward)

    def summary(self) -> str:
        par = par_of(self.session.world.whole_level)
        return f"Medals: {short_time(par.time)}, and {count_of(par.rounds, 'round')} kept"

    def ways_out(self) -> list[Button]:
        return [Button("All trials", self._to_menu), *super().ways_out()]

    def conclude(self, result: AttemptResult) -> None:
        if not result.ranking:
            self.restart()
            return
        if len(result.ranking.medals) == 2:
            self.say(self.app.taunter.remark("trial_mastered"))
        self.app.push(TrialResults(self, result))

    def draw_subtitle(self, surface: pygame.Surface) -> None:
        """High up while it would hide the player: the camera cannot lift the floor clear of it."""
        world = self.session.world
        is_low = self.app.top is self and world.state.player.y > _CLEAR_ROWS
        if self.subtitle:
            layer = pygame.Surface(surface.size, pygame.SRCALPHA)
            super().draw_subtitle(layer)
            surface.blit(layer, (0, -_LIFT * is_low))

    def draw_advice(self, surface: pygame.Surface) -> None:
        if self.session.tally.ticks < ticks(3):
            draw_tag(surface, self.summary(), MIST)
        super().draw_advice(surface)
