"""What an agent trains on, and where its episodes start."""

import math
from collections import deque
from dataclasses import dataclass, field
from random import Random

from rogue_env.env.rogue import Observation, RogueEnv, Snapshot
from rogue_env.level.generate import generate_level, split_of
from rogue_env.level.source import Source
from rogue_env.level.tasks import task_level, tasks
from rogue_env.level.units import ticks
from rogue_env.planning.stall import StallWatch

from .drills import drill
from .trail import CELL_TILES, Trail

# Training draws its episodes' seeds from here up, so that small seeds are left for testing.
FIRST_SEED = 1_000_000
PATIENCE = ticks(20)  # with no new progress, an episode has nothing more to teach

# Health and rounds weigh more than in the "shaped" reward: on a long level they are missed only
# long after the discount has forgotten them.
REWARD = {
    "win": 4.0,
    "death": -1.5,
    "progress": 0.05,
    "objective": 1.0,
    "kill": 0.5,
    "health": 0.8,
    "ammo": 0.15,
    "round_lost": -0.6,
    "time": -0.005,
}

_LONGEST_STRIDE = 5  # cells of a trail that are paid for at once
_RETRY_STEPS = 300
_KEEP_EVERY, _KEPT = 20, 8  # states to go back to: steps between them, and how many


@dataclass(frozen=True)
class Curriculum:
    level: Source | None  # None: a generated level of the training split for each episode
    obs_type: str  # or "revised", for that state observation
    starts: list[Snapshot] = field(default_factory=list)  # along the solver's routes
    start_share: float = 0.0
    trail: Trail | None = None  # of the first route
    easiest: float = 0.0  # of the generated levels
    hardest: float = 1.0
    mix: dict[str, float] = field(default_factory=lambda: {"v0": 1.0})  # their makers, by weight
    unguided: float = 0.0  # the share of episodes
    retries: int = 0
    health_reward: float = REWARD["health"]

    def make_env(self) -> RogueEnv:
        obs_type = "pixels" if self.obs_type == "pixels" else "state"
        env = RogueEnv(self.level, obs_type, reward=REWARD | {"health": self.health_reward})
        env.is_revised = self.obs_type == "revised"
        return env

    def begin(self, env: RogueEnv, random: Random, is_exam: bool = False) -> Observation:
        env.guidance = is_exam or not self.unguided or random.random() >= self.unguided
        if self.starts and not is_exam and random.random() < self.start_share:
            return env.reset(options={"state": random.choice(self.starts)})[0]
        options = {} if self.level else {"level": self._generate(random)}
        return env.reset(seed=random.randrange(FIRST_SEED, 2**32), options=options)[0]

    def _generate(self, random: Random) -> Source:
        (maker,) = random.choices(list(self.mix), list(self.mix.values()))
        while split_of(seed := random.randrange(2**31)) != "train":
            pass
        if maker == "tasks":
            return task_level(random.choice(tasks()), seed)
        difficulty = round(random.uniform(min(self.easiest, self.hardest), self.hardest), 2)
        if maker == "drills":
            return drill(seed, difficulty)
        return generate_level(seed, difficulty, version=int(maker.removeprefix("v")))


class EpisodeStarter:
    """Starts episodes, and after a failure goes back a few times to just before it."""

    def __init__(
        self, curriculum: Curriculum, env: RogueEnv, random: Random, patience: int
    ) -> None:
        self.curriculum, self._env, self._random, self._patience = curriculum, env, random, patience
        self._recent: deque[Snapshot] = deque(maxlen=_KEPT)
        self._to_retry: list[Snapshot] = []
        self.is_a_retry = False

    def begin(self) -> Observation:
        self._watch, self._steps = StallWatch(), 0
        self._furthest: int | None = None  # along the trail
        if self._recent and self._env.world.state.outcome != "won":
            self._to_retry = self._random.choices(self._recent, k=self.curriculum.retries)
        self._recent.clear()
        self.is_a_retry = bool(self._to_retry)
        if self.is_a_retry:
            return self._env.reset(options={"state": self._to_retry.pop()})[0]
        return self.curriculum.begin(self._env, self._random)

    @property
    def idle_ticks(self) -> int:
        return self._watch.idle_ticks

    def has_stalled(self) -> bool:
        """Call it after each step that did not end the episode."""
        env, watch = self._env, self._watch
        self._steps += 1
        if self._steps % _KEEP_EVERY == 1 and not self.is_a_retry:
            if not watch.has_stalled(env.world, self._patience // 3):
                self._recent.append(env.clone_state())
        watch.look(env.guide)
        return watch.has_stalled(env.world, self._patience)

    def trail_reward(self) -> float:
        """For the last step. It stands in for the "progress" term where that is silent."""
        trail, env, before = self.curriculum.trail, self._env, self._furthest
        if trail is None or (number := trail.number(env.world.state)) is None:
            return 0.0
        self._furthest = number if before is None else max(before, number)
        if before is None or env.guide.distance < math.inf:
            return 0.0
        return REWARD["progress"] * CELL_TILES * min(self._furthest - before, _LONGEST_STRIDE)

    def has_got_past(self) -> bool:
        """A retry is for that one place, not for the rest of the level."""
        is_due = self.is_a_retry and self._steps > _RETRY_STEPS
        return is_due and self._watch.idle_ticks < self._patience // 3
