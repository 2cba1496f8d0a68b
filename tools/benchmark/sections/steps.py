"""State steps under random actions, against LunarLander-v3."""

from collections.abc import Iterator

from ..race import game, lunar_lander, race, random_play
from ..result import Result


def measure(levels: list[str]) -> Iterator[Result]:
    cost = race({"lander": lunar_lander()} | {level: random_play(game(level)) for level in levels})
    for level in levels:
        figures = f"{cost[level]:.1f} µs; LunarLander {cost['lander']:.1f} µs"
        yield Result(
            f"state step rate, {level}", figures, cost["lander"] / cost[level], at_least=0.8
        )
