"""`RogueRandom-v0` and `RogueRandom-v1`: a generated level for each episode."""

from collections.abc import Collection, Sequence
from typing import Any, get_args

from msgspec.structs import replace

from rogue_env.choices import choose
from rogue_env.level.generate import LEVEL_SEEDS, Split, generate_level, split_of
from rogue_env.level.generate.seeds import PERIOD, checked_difficulty, checked_seed
from rogue_env.level.load import load_level
from rogue_env.level.model import Level
from rogue_env.level.mods import checked_mods

from .arguments import from_json, to_json
from .playthrough import Info
from .rogue import RogueEnv, Snapshot

Difficulty = float | tuple[float, float]

DEFAULT_DIFFICULTY = 0.3


class GeneratedSnapshot(Snapshot, frozen=True):
    level_seed: int
    difficulty: float


class RogueRandomEnv(RogueEnv):
    """`Rogue-v0` on a level drawn at each reset from the seeds of `level_seeds` in `split`.

    `difficulty` is a number from 0 to 1, or a (low, high) pair to draw it from. All three can be
    set between episodes. Reset options: those of `Rogue-v0`, and `level_seed`, of either split.
    """

    reset_options = RogueEnv.reset_options | {"level_seed"}
    version = 0  # of the generator
    mods: tuple[str, ...] = ()

    def __init__(
        self,
        difficulty: Difficulty = DEFAULT_DIFFICULTY,
        level_seeds: Collection[int] = LEVEL_SEEDS,
        split: Split = "train",
        **arguments: Any,
    ) -> None:
        if "level" in arguments:
            raise ValueError(f"{self._id} makes its own levels; for one level, use Rogue-v0")
        self.difficulty, self.level_seeds, self.split = difficulty, level_seeds, split
        self._check_split()
        self._level_seed, self._level_difficulty = self._level_seeds[0], 0.0
        super().__init__(generate_level(self._level_seed, 0.0, self.version), **arguments)

    @property
    def _id(self) -> str:
        return f"RogueRandom-v{self.version}"

    @property
    def split(self) -> Split:
        return self._split

    @split.setter
    def split(self, value: Split) -> None:
        self._split: Split = choose(value, get_args(Split), "split")

    @property
    def level_seeds(self) -> Sequence[int]:
        return self._level_seeds

    @level_seeds.setter
    def level_seeds(self, value: Collection[int]) -> None:
        seeds = from_json(value)
        if not isinstance(seeds, range):
            seeds = to_json(seeds)  # from an array or a set
            if not isinstance(seeds, list | tuple):
                raise ValueError(f"level_seeds must be a range or a list of seeds, not {value!r}")
            seeds = tuple(map(checked_seed, seeds))
        elif seeds:
            for end in seeds[0], seeds[-1]:
                checked_seed(end)
        self._level_seeds: Sequence[int] = seeds
        self._splits = set(map(split_of, seeds[:PERIOD] if isinstance(seeds, range) else seeds))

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
            raise ValueError(f"a state must come from clone_state() of a {self._id}")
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
        made = generate_level(seed, difficulty, self.version, self.mods)
        level = load_level(replace(made, tuning=self.source.tuning))
        self.source, self._level_seed, self._level_difficulty = level.source, seed, difficulty
        return level

    def _check_split(self) -> None:
        """Not as either is set, since a program may be about to set the other."""
        if self._split not in self._splits:
            raise ValueError(
                f"level_seeds has no seed of the {self._split} split; "
                "test seeds are those ending in 9"
            )

    def _draw_seed(self) -> int:
        self._check_split()
        while True:
            seed = self.level_seeds[int(self.np_random.integers(len(self.level_seeds)))]
            if split_of(seed) == self.split:
                return seed

    def _info(self) -> Info:
        info = super()._info()
        info["level_seed"], info["difficulty"] = self._level_seed, self._level_difficulty
        return info


class RogueRandomEnvV1(RogueRandomEnv):
    """The same on the second generator's levels, with any `mods` in force. Its time limit
    truncates, so the observation does not show it."""

    version = 1
    shows_time = False

    def __init__(self, *arguments: Any, mods: Collection[str] = (), **others: Any) -> None:
        self.mods = checked_mods(mods)
        super().__init__(*arguments, **others)
