"""A person's attempts at one level: the environment, its recording, and what a retry carries."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, cast

import gymnasium

from rogue_env.env.replay import Recorder, Replay
from rogue_env.env.rogue import Observation, RogueEnv
from rogue_env.level.load import LevelRef
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.events import BossStage, Event, RoundRecovered
from rogue_env.sim.world import World

from .storage.settings import Settings
from .terms import Terms

EnvFactory = Callable[..., gymnasium.Env[Observation, Any]]


@dataclass(frozen=True)
class GameSetup:
    """Something to play."""

    make_env: EnvFactory  # is given frame_skip, time_limit, hard and invulnerable
    options: Mapping[str, Any] = field(default_factory=dict)  # for `reset`
    name: str | None = None  # under which the save keeps its bests
    scores_deaths: bool = False  # as a mode with no exit does
    by_bot: bool = False  # its replays are not kept: among a person's they would pass for theirs


def level_factory(level: LevelRef) -> EnvFactory:
    return partial(gymnasium.make, "Rogue-v0", level=level, disable_env_checker=True)


@dataclass(frozen=True)
class Tally:
    ticks: int = 0
    score: int = 0
    fired: int = 0
    recovered: int = 0
    lost: int = 0


class Session:
    observation: Observation
    game: RogueEnv

    def __init__(
        self, setup: GameSetup, settings: Settings, random: Random, keep: Callable[[Replay], None]
    ) -> None:
        self.setup, self._settings, self._random, self._keep = setup, settings, random, keep
        self._env: Recorder | None = None
        self._at_gate: Tally | None = None
        self.restart()

    @property
    def world(self) -> World:
        return self.game.world

    @property
    def ended(self) -> bool:
        return self._env is None

    @property
    def has_checkpoint(self) -> bool:
        return self._at_gate is not None

    @property
    def tally(self) -> Tally:
        carried, state = self._carried, self.world.state
        return Tally(
            carried.ticks + state.tick,
            carried.score + state.meter.score,
            carried.fired + state.rounds_fired,
            carried.recovered + self._recovered,
            carried.lost + state.rounds_lost,
        )

    def restart(self) -> None:
        """From the very start."""
        self._at_gate, self.terms = None, Terms(hard=True)
        self._begin(Tally(), self.setup.options)

    def retry(self) -> None:
        """From the arena's gate once it has been reached: the clock runs on, the score does not."""
        if self._at_gate and (arena := self.world.level.arena):
            carried = replace(self._at_gate, ticks=self.tally.ticks)
            self._begin(carried, {**self.setup.options, "at": arena.retry})
        else:
            self.restart()

    def step(self, action: Buttons) -> list[Event]:
        env, self._env = self._env, None  # if the step raises, half a tick is not recorded
        assert env, "the attempt has ended"
        self.observation, _, terminated, truncated, _ = env.step(action)
        self._env = env
        self.terms.slowest = min(self.terms.slowest, self._settings.game_speed)
        events = self.game.events
        for event in events:
            self._recovered += isinstance(event, RoundRecovered)
            if isinstance(event, BossStage) and not self._at_gate:
                self._at_gate = self.tally
        if terminated or truncated:
            self.end()
        return events

    def end(self) -> None:
        """Stop the attempt, and keep its replay."""
        if self._env:
            if self.world.state.tick and not self.setup.by_bot:
                self._keep(self._env.replay())
            self._env.close()
            self._env = None

    def _begin(self, carried: Tally, options: Mapping[str, Any]) -> None:
        self.end()
        hard, invulnerable = self._settings.hard, self._settings.invulnerable
        env = self.setup.make_env(
            frame_skip=1, time_limit=math.inf, hard=hard, invulnerable=invulnerable
        )
        recorder = Recorder(env, player="person")
        seed = self._random.getrandbits(32)
        self.observation, _ = recorder.reset(seed=seed, options=dict(options))
        self._env, self.game = recorder, cast("RogueEnv", env.unwrapped)
        self._carried, self._recovered = carried, 0
        self.terms.hard &= self.world.hard
        self.terms.invulnerable |= self.world.invulnerable
        self.terms.slowest = min(self.terms.slowest, self._settings.game_speed)
