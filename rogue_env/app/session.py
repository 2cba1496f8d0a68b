"""A person's attempts at one level: the environment, its recording, and what a retry carries."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, cast

import gymnasium

from rogue_env.env.recorder import Recorder
from rogue_env.env.replay import Replay
from rogue_env.env.rogue import Observation, RogueEnv
from rogue_env.level.load import LevelRef
from rogue_env.level.units import TICK_RATE
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.events import (
    AntimatterFired,
    BossStage,
    CheckpointReached,
    Event,
    RoundRecovered,
)
from rogue_env.sim.rank import Performance, performance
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
    player: str = "person"  # as its replays say
    seed: int | None = None  # of every attempt, if they are not to vary
    adds_antimatter: bool = False  # to a level that is not built for it, so firing it is an assist


def level_factory(level: LevelRef, **arguments: Any) -> EnvFactory:
    return partial(gymnasium.make, "Rogue-v0", level=level, disable_env_checker=True, **arguments)


@dataclass(frozen=True)
class Tally:
    ticks: int = 0
    score: int = 0
    style: int = 0
    fired: int = 0
    recovered: int = 0
    lost: int = 0


class Session:
    observation: Observation
    game: RogueEnv
    terms: Terms
    ended: bool  # the attempt; its recording stays open while it could go on from a checkpoint

    def __init__(
        self, setup: GameSetup, settings: Settings, random: Random, keep: Callable[[Replay], None]
    ) -> None:
        self.setup, self._settings, self._random, self._keep = setup, settings, random, keep
        self._env: Recorder | None = None
        self._at_gate: Tally | None = None
        self._recovered = self._recovered_at_checkpoint = 0
        self.restart()

    @property
    def world(self) -> World:
        return self.game.world

    @property
    def retries_at_gate(self) -> bool:
        """The fight has begun, in an arena that has a place for retries."""
        return self._at_gate is not None

    @property
    def has_checkpoint(self) -> bool:
        return self._env is not None and self.world.state.checkpoint is not None

    @property
    def tally(self) -> Tally:
        carried, state = self._carried, self.world.state
        return Tally(
            carried.ticks + state.clock,
            carried.score + state.meter.score,
            carried.style + state.meter.style,
            carried.fired + state.rounds_fired,
            carried.recovered + self._recovered,
            carried.lost + state.rounds_lost,
        )

    @property
    def performance(self) -> Performance:
        """A retry at the arena's gate counts as one from a checkpoint."""
        run, tally = performance(self.world), self.tally
        if self._carried.ticks and "checkpoint" not in run.blemishes:
            run = run._replace(blemishes=("checkpoint", *run.blemishes))
        return run._replace(seconds=tally.ticks / TICK_RATE, style=tally.style)

    def restart(self) -> None:
        """From the very start."""
        self._at_gate, self.terms = None, Terms.before_play()
        self._begin(Tally(), self.setup.options)

    def retry(self) -> None:
        """From the arena's gate once it has been reached: the clock runs on, the score does not."""
        if self._at_gate and (arena := self.world.level.arena):
            carried = replace(self._at_gate, ticks=self.tally.ticks)
            self._begin(carried, {**self.setup.options, "at": arena.retry})
        else:
            self.restart()

    def return_to_checkpoint(self) -> None:
        assert self._env, "the recording has been closed"
        self.observation, _ = self._env.reset(options={"checkpoint": True})
        self.ended, self._recovered = False, self._recovered_at_checkpoint

    def step(self, action: Buttons) -> list[Event]:
        env, self._env = self._env, None  # if the step raises, half a tick is not recorded
        assert env and not self.ended, "the attempt has ended"
        self.observation, _, terminated, truncated, _ = env.step(action)
        self._env, self.ended = env, terminated or truncated
        self.terms.slowest = min(self.terms.slowest, self._settings.game_speed)
        events = self.game.events
        self._recovered += sum(isinstance(event, RoundRecovered) for event in events)
        for event in events:
            self._note(event)
        if self.ended and not (self.has_checkpoint and self.world.state.outcome == "died"):
            self.end()
        return events

    def end(self) -> None:
        """Stop the run, and keep its replay."""
        self.ended = True
        if self._env:
            if self.world.state.clock > self._first_clock and not self.setup.by_bot:
                self._keep(self._env.replay())
            self._env.close()
            self._env = None

    def _note(self, event: Event) -> None:
        match event:
            case BossStage() if not self._at_gate:
                arena = self.world.level.arena
                self._at_gate = self.tally if arena and arena.retry else None
            case CheckpointReached():
                self._recovered_at_checkpoint = self._recovered
            case AntimatterFired():
                self.terms.antimatter = self.setup.adds_antimatter

    def _begin(self, carried: Tally, options: Mapping[str, Any]) -> None:
        self.end()
        hard, invulnerable = self._settings.hard, self._settings.invulnerable
        env = self.setup.make_env(
            frame_skip=1, time_limit=math.inf, hard=hard, invulnerable=invulnerable
        )
        recorder = Recorder(env, player=self.setup.player)
        seed = self._random.getrandbits(32) if self.setup.seed is None else self.setup.seed
        self.observation, _ = recorder.reset(seed=seed, options=dict(options))
        self._env, self.game, self.ended = recorder, cast("RogueEnv", env.unwrapped), False
        self._first_clock = self.world.state.clock  # a Descent may be taken up in the middle
        self._carried, self._recovered, self._recovered_at_checkpoint = carried, 0, 0
        self.terms.hard &= self.world.hard
        self.terms.invulnerable |= self.world.invulnerable
        self.terms.slowest = min(self.terms.slowest, self._settings.game_speed)
