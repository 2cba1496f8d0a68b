"""A Descent being played: one environment, whose floors are joined by offers and title cards."""

from functools import partial

import gymnasium
from msgspec.structs import replace

from rogue_env.env.descent import CHOICES, DescentEnv
from rogue_env.level.descent import first_run
from rogue_env.sim.buttons import MOVE_FOR, Buttons
from rogue_env.sim.events import Event

from ...descent import RunResult, end_run, keep_run, terms_of, todays_seed
from ...result import AttemptResult
from ...session import GameSetup
from ...shell import App
from ...storage.descents import SavedRun
from ..play import Play
from ..rows import Button
from .end import RunOver
from .offer import Offer
from .title_card import TitleCard

_MAKE_ENV = partial(gymnasium.make, "RogueDescent-v0", disable_env_checker=True)


class DescentPlay(Play):
    can_restart = False

    def __init__(self, app: App, saved: SavedRun) -> None:
        self._saved, self._has_opened = saved, False
        self._end: RunResult | None = None
        super().__init__(app, GameSetup(_MAKE_ENV, {"run": saved.run}))
        self.session.terms = terms_of(saved, self.session.terms)
        keep_run(app.descent_file, saved)

    @property
    def game(self) -> DescentEnv:
        assert isinstance(self.session.game, DescentEnv)
        return self.session.game

    @property
    def is_live(self) -> bool:
        return super().is_live and not self.game.offer

    def summary(self) -> str:
        run, terms = self.game.run, self.session.terms.describe()
        return "   ".join(filter(None, (f"Descent, seed {run.seed}", terms)))

    def ways_back(self) -> list[Button]:
        return []

    def ways_out(self) -> list[Button]:
        hint = "The run is saved, but this floor will start again."
        return [
            Button("Main menu", self.app.go_home, hint=hint),
            Button("Quit the game", self.app.quit, hint=hint),
        ]

    def enter(self) -> None:
        super().enter()
        if not self._has_opened:
            self._has_opened = True
            (self._show_offer if self.game.offer else self._show_title)()

    def tick(self) -> None:
        if not self.game.offer:
            super().tick()
        elif self.has_lingered():
            self._show_offer()

    def advise(self, events: list[Event]) -> None:
        if self.session.ended:
            self._end_the_run()
        elif self.game.offer:
            terms = self.session.terms
            self._save(SavedRun(self.game.run, terms.hard, terms.invulnerable, terms.slowest))
        super().advise(events)

    def conclude(self, result: AttemptResult) -> None:
        assert self._end
        self.app.push(RunOver(self, self._end, partial(start_descent, self.app)))

    def _save(self, saved: SavedRun) -> None:
        self._saved = saved
        keep_run(self.app.descent_file, saved)

    def _end_the_run(self) -> None:
        run, state = self._saved.run, self.session.world.state
        floors = run.floor - (state.outcome != "won")
        totals = state.clock, state.meter.score, run.kills + state.kills
        self._end = end_run(
            self.app.descent_file, RunResult(run, self.session.terms, floors, *totals)
        )

    def _show_offer(self) -> None:
        game, self.subtitle = self.game, None
        most = game.world.tuning.max_health
        self.app.push(Offer(self.app, game.run, game.offer, most, self._take, self._show_title))

    def _take(self, place: int) -> None:
        self.session.step(Buttons(move=CHOICES[place]))
        self._save(replace(self._saved, run=self.game.run))
        world = self.session.world
        if world.state.player.facing != world.level.facing:  # the choice was played as a move
            self.session.step(Buttons(move=MOVE_FOR[world.level.facing]))
        self.begin()

    def _show_title(self) -> None:
        self.app.back_to(self)
        self.app.push(TitleCard(self.app, self.game.run, self.session.world))


def open_descent(app: App, seed: int | None) -> DescentPlay:
    """The unfinished run of that seed, or a new one. With none, the latest, or else today's."""
    app.descent_file.refresh()
    descents = app.descent_file.value
    if seed is None:
        seed = descents.runs[0].run.seed if descents.runs else todays_seed()
    return DescentPlay(app, descents.find(seed) or SavedRun(first_run(seed)))


def start_descent(app: App, seed: int) -> None:
    app.show(open_descent(app, seed))
