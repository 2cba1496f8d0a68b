"""The cost of a reset to a new generated level, in LunarLander's steps; and memory."""

import gc
from collections.abc import Iterator

import gymnasium
import psutil

from rogue_env.level.generate import VERSIONS

from ..race import lunar_lander, race, random_play
from ..result import Result

_RESETS = 200
_MOST_STEPS = 400, 1_000  # for a reset, by version
_WARM_UP, _MEASURED, _STEPS_ON_EACH = 400, 2_000, 30


def measure(levels: list[str]) -> Iterator[Result]:
    """`levels` play no part: it makes its own."""
    for version in VERSIONS:
        yield from (_measure(version, difficulty) for difficulty in (0.3, 0.9))
        yield _measure_memory(version)


def _measure(version: int, difficulty: float) -> Result:
    fresh = gymnasium.make(f"rogue_env:RogueRandom-v{version}", difficulty=difficulty)
    fresh.reset(seed=0)

    def reset() -> int:
        fresh.reset()
        return 1

    cost = race({"reset": reset, "lander": lunar_lander()}, turns=_RESETS)
    figures = f"{cost['reset'] / 1000:.1f} ms; LunarLander {cost['lander']:.1f} µs"
    name = f"reset to a new v{version} level, difficulty {difficulty}"
    return Result(name, figures, cost["reset"] / cost["lander"], at_most=_MOST_STEPS[version])


def _measure_memory(version: int) -> Result:
    env = gymnasium.make(f"rogue_env:RogueRandom-v{version}", difficulty=(0, 1))
    play = random_play(env, _STEPS_ON_EACH)

    def megabytes_after(levels: int) -> float:
        for _ in range(levels):
            env.reset()
            play()
        gc.collect()
        return float(psutil.Process().memory_info().rss / 1e6)

    before, after = megabytes_after(_WARM_UP), megabytes_after(_MEASURED)
    figures = f"{after:.1f} MB; before {before:.1f} MB"
    name = f"memory after {_MEASURED:,} more v{version} levels"
    return Result(name, figures, after / before, at_most=1.1)
