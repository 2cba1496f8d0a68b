"""`RogueRandom-v0`: a generated level for each episode."""

from typing import Any, get_args

from msgspec.structs import replace

from rogue_env.level.generate import LEVEL_SEEDS, Split, generate_level, split_of
from rogue_env.level.generate.recipe import checked_difficulty, checked_seed
from rogue_env.level.generate.seeds import PERIOD
from rogue_env.level.load import load_level
from rogue_env.level.model import Level

from .playthrough import Info
from .rogue import RogueEnv, Snapshot

Difficulty = float | tuple[float, float]

DEFAULT_DIFFICULTY = 0.3


class GeneratedSnapshot(Snapshot, frozen=True):
    level_seed: int
    difficulty: float


class RogueRandomEnv(RogueEnv):
    """`Rogue-v0` on a level drawn at each reset from the seeds of `level_seeds` in `split`.

    `difficulty` is a number from 0 to 1, or a (low, high) pair to draw it from. It can be set
    between episodes. Reset options: those of `Rogue-v0`, and `level_seed`, of either split.
    """

    reset_options = RogueEnv.reset_options | {"level_seed"}

    def __init__(
        self,
        difficulty: Difficulty = DEFAULT_DIFFICULTY,
        level_seeds: range = LEVEL_SEEDS,
        split: Split = "train",
        **arguments: Any,
    ) -> None:
        if "level" in arguments:
            raise ValueError("RogueRandom-v0 makes its own levels; for one level, use Rogue-v0")
        if split not in get_args(Split):
            raise ValueError(f'split must be "train" or "test", not {split!r}')
        if not isinstance(level_seeds, range):
            raise ValueError(f"level_seeds must be a range, not {level_seeds!r}")
        if not any(split_of(seed) == split for seed in level_seeds[:PERIOD]):
            raise ValueError(
                f"{level_seeds} has no seed of the {split} split; test seeds are those ending in 9"
            )
        first, _ = map(checked_seed, (level_seeds[0], level_seeds[-1]))
        self.difficulty, self.level_seeds, self.split = difficulty, level_seeds, split
        self._level_seed, self._level_difficulty = first, 0.0
        super().__init__(generate_level(first, 0.0), **arguments)

    @property
    def difficulty(self) -> Difficulty:
        return self._difficulty

    @difficulty.setter
    def difficulty(self, value: Difficulty) -> None:
        if not isinstance(value, tuple | list):
            self._difficulty: Difficulty = checked_difficulty(value)
            return
        ends = tuple(map(checked_difficulty, value))
        if len(ends) != 2 or ends[0] > ends[1]:
            raise ValueError(f"difficulty must be a number or a (low, high) pair, not {value!r}")
        self._difficulty = ends

    def clone_state(self) -> GeneratedSnapshot:
        plain = super().clone_state()
        return GeneratedSnapshot(
            plain.source, plain.state, plain.guide, self._level_seed, self._level_difficulty
        )

    def rewind(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, GeneratedSnapshot):
            raise ValueError("a state must come from clone_state() of a RogueRandom-v0")
        super().rewind(snapshot)
        self.source = snapshot.source
        self._level_seed, self._level_difficulty = snapshot.level_seed, snapshot.difficulty

    def _next_level(self, options: dict[str, Any]) -> Level:
        seed = checked_seed(options["level_seed"]) if "level_seed" in options else self._draw_seed()
        difficulty = self._difficulty
        if isinstance(difficulty, tuple):
            # In hundredths, so that `generate --difficulty` can be given it exactly.
            low, high = difficulty
            difficulty = min(max(round(float(self.np_random.uniform(low, high)), 2), low), high)
        made = generate_level(seed, difficulty)
        level = load_level(replace(made, tuning=self.source.tuning))
        self.source, self._level_seed, self._level_difficulty = level.source, seed, difficulty
        return level

    def _draw_seed(self) -> int:
        while True:
            seed = self.level_seeds[int(self.np_random.integers(len(self.level_seeds)))]
            if split_of(seed) == self.split:
                return seed

    def _info(self) -> Info:
        info = super()._info()
        info["level_seed"], info["difficulty"] = self._level_seed, self._level_difficulty
        return info
