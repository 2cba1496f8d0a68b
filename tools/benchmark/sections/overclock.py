"""Overclock over an hour of game time: its steps and its memory, late against early."""

import gc
import math
from collections.abc import Iterator

import gymnasium
import psutil

from ..race import Contender, lunar_lander, race, random_play
from ..result import Result

_MINUTE = 900  # steps
_TOP_PACE_MINUTES = 5


def measure(levels: list[str]) -> Iterator[Result]:
    def run() -> Contender:
        env = gymnasium.make("rogue_env:RogueEndless-v0", invulnerable=True, time_limit=math.inf)
        return random_play(env, _MINUTE // 10)

    def megabytes_after(contender: Contender, minutes: int) -> float:
        for _ in range(10 * minutes):
            contender()
        gc.collect()
        return float(psutil.Process().memory_info().rss / 1e6)

    old, young = run(), run()
    before, after = megabytes_after(old, 10), megabytes_after(old, 60)
    figures = f"{after:.1f} MB; before {before:.1f} MB"
    yield Result("Overclock: memory after a further hour", figures, after / before, at_most=1.05)

    megabytes_after(young, _TOP_PACE_MINUTES)
    # This race must be short, or the young run would age, so one full collection would decide it.
    gc.disable()
    cost = race({"old": old, "young": young}, turns=100)
    gc.enable()
    figures = f"{cost['old']:.0f} µs; after five minutes {cost['young']:.0f} µs"
    ratio = cost["old"] / cost["young"]
    yield Result("Overclock: a step after an hour", figures, ratio, at_most=1.1)

    mortal = random_play(gymnasium.make("rogue_env:RogueEndless-v0"))
    cost = race({"old": old, "mortal": mortal, "lander": lunar_lander()}, turns=600)
    for name, key in (("at top speed", "old"), ("with deaths and new corridors", "mortal")):
        figures = f"{cost[key]:.1f} µs; LunarLander {cost['lander']:.1f} µs"
        yield Result(
            f"Overclock: step rate {name}", figures, cost["lander"] / cost[key], at_least=0.8
        )
