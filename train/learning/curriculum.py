"""What an agent trains on: its levels and its reward."""

from dataclasses import dataclass, field
from random import Random

from rogue_env.env.rogue import Observation, RogueEnv, Snapshot
from rogue_env.level.generate import generate_level, split_of
from rogue_env.level.source import Source
from rogue_env.level.tasks import task_level, tasks
from rogue_env.level.units import ticks

from .drills import drill
from .trail import Trail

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
    wound_retries: int = 0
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
