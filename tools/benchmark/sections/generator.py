"""The cost of a reset to a new generated level, in LunarLander's steps; and memory."""

import gc
from collections.abc import Iterator

import gymnasium
import psutil

from ..race import lunar_lander, race, random_play
from ..result import Result

_RESETS = 200
_WARM_UP, _MEASURED, _STEPS_ON_EACH = 400, 2_000, 30


def measure(levels: list[str]) -> Iterator[Result]:
    """`levels` play no part: it makes its own."""
    yield from map(_measure, (0.3, 0.9))
    yield _measure_memory()


def _measure(difficulty: float) -> Result:
    fresh = gymnasium.make("rogue_env:RogueRandom-v0", difficulty=difficulty)
    fresh.reset(seed=0)

    def reset() -> int:
        fresh.reset()
        return 1

    cost = race({"reset": reset, "lander": lunar_lander()}, turns=_RESETS)
    figures = f"{cost['reset'] / 1000:.1f} ms; LunarLander {cost['lander']:.1f} µs"
    name = f"reset to a new level, difficulty {difficulty}"
    return Result(name, figures, cost["reset"] / cost["lander"], at_most=400)


def _measure_memory() -> Result:
    env = gymnasium.make("rogue_env:RogueRandom-v0", difficulty=(0, 1))
    play = random_play(env, _STEPS_ON_EACH)

    def megabytes_after(levels: int) -> float:
        for _ in range(levels):
            env.reset()
            play()
        gc.collect()
        return float(psutil.Process().memory_info().rss / 1e6)

    before, after = megabytes_after(_WARM_UP), megabytes_after(_MEASURED)
    figures = f"{after:.1f} MB; before {before:.1f} MB"
    return Result(f"memory after {_MEASURED:,} more levels", figures, after / before, at_most=1.1)
