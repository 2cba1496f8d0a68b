"""`RogueRandom-v0` and `RogueRandom-v1`: a generated level for each episode."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from rogue_env.level.generate import LEVEL_SEEDS, Split, generate_level
from rogue_env.level.generate.seeds import checked_difficulty
from rogue_env.level.load import load_level
from rogue_env.level.model import Level
from rogue_env.level.mods import checked_mods

from .playthrough import Info
from .rogue import Snapshot
from .seeded import NO_SEED, Order, SeededEnv

Difficulty = float | tuple[float, float]

DEFAULT_DIFFICULTY = 0.3


class GeneratedSnapshot(Snapshot, frozen=True):
    level_seed: int
    difficulty: float


class RogueRandomEnv(SeededEnv):
    """`Rogue-v0` on a level drawn at each reset from the seeds of `level_seeds` in `split`.

    `difficulty` is a number from 0 to 1, or a (low, high) pair to draw it from. These and
    `order` can be set between episodes. Reset options: those of `Rogue-v0`; `level_seed`, of
    either split; and `difficulty`, for one episode.
    """

    reset_options = SeededEnv.reset_options | {"difficulty"}
    version = 0  # of the generator
    mods: tuple[str, ...] = ()

    def __init__(
        self,
        difficulty: Difficulty = DEFAULT_DIFFICULTY,
        level_seeds: Collection[int] = LEVEL_SEEDS,
        split: Split = "train",
        order: Order = "random",
        **arguments: Any,
    ) -> None:
        if "level" in arguments:
            raise ValueError(f"{self._id} makes its own levels; for one level, use Rogue-v0")
        self.difficulty = difficulty
        self._set_seeds(level_seeds, split, order)
        self._level_seed, self._level_difficulty = self._level_seeds[0], 0.0
        super().__init__(generate_level(self._level_seed, 0.0, self.version), **arguments)

    @property
    def _id(self) -> str:
        return f"RogueRandom-v{self.version}"

    @property
    def difficulty(self) -> Difficulty:
        return self._difficulty

    @difficulty.setter
    def difficulty(self, value: Difficulty) -> None:
        self._difficulty = _checked(value)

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
        difficulty = _checked(options.get("difficulty", self._difficulty))
        seed = self._next_seed(options)
        if isinstance(difficulty, tuple):
            # In hundredths, so that `generate --difficulty` can be given it exactly.
            low, high = difficulty
            difficulty = min(max(round(float(self.np_random.uniform(low, high)), 2), low), high)
        made = generate_level(seed, difficulty, self.version, self.mods)
        level = load_level(replace(made, tuning=self.source.tuning))
        self.source, self._level_seed, self._level_difficulty = level.source, seed, difficulty
        return level

    def _given_level(self, options: dict[str, Any]) -> Level:
        level = super()._given_level(options)
        self._level_difficulty = float(NO_SEED)
        return level

    def _info(self) -> Info:
        info = super()._info()
        info["level_seed"], info["difficulty"] = self._level_seed, self._level_difficulty
        return info


class RogueRandomEnvV1(RogueRandomEnv):
    """The same on the second generator's levels, with any `mods` in force."""

    version = 1
    is_revised = True

    def __init__(self, *arguments: Any, mods: Collection[str] = (), **others: Any) -> None:
        self.mods = checked_mods(mods)
        super().__init__(*arguments, **others)


def _checked(difficulty: object) -> Difficulty:
    if not isinstance(difficulty, tuple | list):
        return checked_difficulty(difficulty)
    ends = tuple(map(checked_difficulty, difficulty))
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError(f"difficulty must be a number or a (low, high) pair, not {difficulty!r}")
    return ends
