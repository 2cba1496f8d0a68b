"""The cost of `clone_state` plus `restore_state`, and of `reset`, in LunarLander's steps."""

from collections.abc import Iterator
from typing import cast

from rogue_env.env.rogue import RogueEnv

from ..race import game, lunar_lander, race, random_play
from ..result import Result

_REPEATS = 50
_LIMIT = 3


def measure(levels: list[str]) -> Iterator[Result]:
    for level in levels:
        yield from _measure(level)


def _measure(level: str) -> Iterator[Result]:
    played, spare = game(level), game(level)
    env = cast("RogueEnv", played.unwrapped)

    def snapshot() -> int:
        """Wherever the random play has got to."""
        for _ in range(_REPEATS):
            env.restore_state(env.clone_state())
        return _REPEATS

    def reset() -> int:
        for _ in range(_REPEATS):
            spare.reset()
        return _REPEATS

    contenders = {"step": random_play(played), "snapshot": snapshot, "reset": reset}
    cost = race(contenders | {"lander": lunar_lander()}, turns=40)
    for name, key in (("clone + restore", "snapshot"), ("reset", "reset")):
        figures = f"{cost[key]:.1f} µs; LunarLander {cost['lander']:.1f} µs"
        yield Result(f"{name}, {level}", figures, cost[key] / cost["lander"], at_most=_LIMIT)
