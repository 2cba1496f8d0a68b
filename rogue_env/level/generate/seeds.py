"""The two numbers that give a level, and the split that each seed belongs to."""

from numbers import Integral, Real
from typing import Literal

Split = Literal["train", "test"]

LEVEL_SEEDS = range(2**32)
PERIOD = 10  # of the pattern of splits


def split_of(level_seed: int) -> Split:
    """A seed that ends in 9 is a test level."""
    return "test" if level_seed % PERIOD == 9 else "train"


def checked_seed(level_seed: object) -> int:
    if not isinstance(level_seed, Integral) or int(level_seed) not in LEVEL_SEEDS:
        raise ValueError(
            f"a level seed must be a whole number from 0 to {LEVEL_SEEDS[-1]}, not {level_seed!r}"
        )
    return int(level_seed)


def checked_difficulty(difficulty: object) -> float:
    if not isinstance(difficulty, Real) or not 0 <= float(difficulty) <= 1:
        raise ValueError(f"difficulty must be a number from 0 to 1, not {difficulty!r}")
    return float(difficulty)
