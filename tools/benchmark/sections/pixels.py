"""Pixel steps under random actions, against Atari at its own four frames a step."""

from collections.abc import Iterator

import gymnasium

from ..race import game, race, random_play
from ..result import Result


def measure(levels: list[str]) -> Iterator[Result]:
    atari = random_play(gymnasium.make("ale_py:ALE/Breakout-v5"), steps=50)
    ours = {level: random_play(game(level, obs_type="pixels")) for level in levels}
    cost = race({"atari": atari} | ours, turns=40)
    for level in levels:
        figures = f"{cost[level]:.1f} µs; Breakout {cost['atari']:.0f} µs"
        yield Result(f"pixel step rate, {level}", figures, cost["atari"] / cost[level], at_least=6)
