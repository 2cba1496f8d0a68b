"""What an agent trains on, and where its episodes start."""

from collections import deque
from dataclasses import dataclass, field
from random import Random
from typing import Any

import gymnasium

from rogue_env.env.generated import RogueRandomEnv
from rogue_env.env.playthrough import Info
from rogue_env.env.rogue import Observation, RogueEnv, Snapshot
from rogue_env.level.source import Source
from rogue_env.level.units import ticks
from rogue_env.planning.stall import StallWatch

# Training draws its episodes' seeds from here up, so that small seeds are left for testing.
FIRST_SEED = 1_000_000
PATIENCE = ticks(20)  # with no new progress, an episode has nothing more to teach
_RETRIES = 3
_RETRY_STEPS = 400
_KEEP_EVERY, _KEPT = 15, 6  # states to go back to: steps between them, and how many


@dataclass(frozen=True)
class Curriculum:
    level: Source | None  # None: a generated level of the training split for each episode
    obs_type: str
    starts: list[Snapshot] = field(default_factory=list)  # along the solver's routes
    start_share: float = 0.0
    hardest: float = 1.0  # of the generated levels
    retries: bool = False

    def make_env(self) -> RogueEnv:
        if self.level is None:
            return RogueRandomEnv(split="train", obs_type=self.obs_type)
        return RogueEnv(self.level, obs_type=self.obs_type)

    def begin(self, env: RogueEnv, random: Random, real_start: bool = False) -> Observation:
        if self.starts and not real_start and random.random() < self.start_share:
            return env.reset(options={"state": random.choice(self.starts)})[0]
        if isinstance(env, RogueRandomEnv):
            env.difficulty = 0.0, self.hardest
        return env.reset(seed=random.randrange(FIRST_SEED, 2**32))[0]


class EpisodeStarter:
    """Starts episodes, and after a failure often goes back to just before it."""

    def __init__(
        self, curriculum: Curriculum, env: RogueEnv, random: Random, patience: int
    ) -> None:
        self.curriculum, self._env, self._random, self._patience = curriculum, env, random, patience
        self._recent: deque[Snapshot] = deque(maxlen=_KEPT)
        self._retries = 0

    def begin(self) -> Observation:
        self._watch, self._steps = StallWatch(), 0
        failed = self._recent and self._env.world.state.outcome != "won"
        retry = failed and self._retries < _RETRIES and self.curriculum.retries
        self._retries = self._retries + 1 if retry else 0
        state = self._random.choice(self._recent) if retry else None
        self._recent.clear()
        if state:
            return self._env.reset(options={"state": state})[0]
        return self.curriculum.begin(self._env, self._random)

    def is_cut_short(self) -> bool:
        """Call it after each step that did not end the episode."""
        self._steps += 1
        is_getting_on = self._watch.idle_ticks < self._patience / 3
        if self._steps % _KEEP_EVERY == 1 and is_getting_on:
            self._recent.append(self._env.clone_state())
        # A second try is for that one place, not for the rest of the level.
        if self._retries and self._steps > _RETRY_STEPS:
            self._recent.clear()
            return True
        self._watch.look(self._env.guide)
        return self._watch.has_stalled(self._env.world, self._patience)


class TrainingEnv(gymnasium.Wrapper[Observation, Any, Observation, Any]):
    """The curriculum as an environment for PPO."""

    def __init__(self, curriculum: Curriculum, seed: int) -> None:
        self.curriculum, self._game = curriculum, curriculum.make_env()
        self._starter = EpisodeStarter(curriculum, self._game, Random(seed), PATIENCE)
        super().__init__(self._game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        self._starter.curriculum = self.curriculum
        return self._starter.begin(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        observation, reward, terminated, truncated, info = self._game.step(action)
        truncated = truncated or (not terminated and self._starter.is_cut_short())
        # The vector environment copies every info, so it gets one only when it is of use.
        summary = {"is_success": info["is_success"]} if terminated or truncated else {}
        return observation, reward, terminated, truncated, summary
