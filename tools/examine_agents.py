"""`python -m tools.examine_agents`: the clear rates of the shipped agents, as Markdown tables."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count, islice

import typer

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.generate import generate_level, split_of
from rogue_env.level.load import classic, load_level
from rogue_env.level.source import Source
from rogue_env.planning.stall import StallWatch
from rogue_env.players.neural.agent import Agent, Network
from rogue_env.players.neural.shipped import GENERALIST, SPECIALIST, shipped_weights
from train.learning.curriculum import PATIENCE
from train.playtest.statistics import wilson
from train.support.jobs import Workers

_DIFFICULTIES = 0.3, 0.6, 0.9
_CHUNK = 10


def wins(network: Network, episodes: Iterable[tuple[Source, int]]) -> int:
    """From the real start, with sampled actions. An episode that stalls counts as lost."""
    won = 0
    for level, seed in episodes:
        env, agent, watch = RogueEnv(level), Agent(network, seed), StallWatch()
        env.reset(seed=seed)
        while not (watch.has_stalled(env.world, PATIENCE) or any(env.advance(agent(env))[1:])):
            watch.look(env.guide)
        won += env.world.state.outcome == "won"
    return won


def shipped(name: str, level: Source | None = None) -> Network:
    if (path := shipped_weights(name, level)) is None:
        raise SystemExit(f"no weights for {name}")
    return Network.load(path)


def main(episodes: int = 100, workers: int | None = None) -> None:
    """Episode seeds count up from 0, which training never uses."""
    general = shipped(GENERALIST)
    with Workers(workers) as pool:

        def rate(network: Network, levels: Sequence[Source]) -> str:
            cases = [(level, seed) for seed, level in enumerate(levels)]
            chunks = (cases[first : first + _CHUNK] for first in range(0, len(cases), _CHUNK))
            won = sum(pool.run(partial(wins, network, chunk) for chunk in chunks))
            low, high = wilson(won, len(cases))
            return f"{won / len(cases):.0%} ({low:.0%} to {high:.0%})"

        print("| Level | `ppo` | `ppo-general` |\n|---|---|---|")
        for name in classic():
            level = load_level(name).source
            rates = (
                rate(agent, [level] * episodes) for agent in (shipped(SPECIALIST, level), general)
            )
            print(f"| `{name}` | {' | '.join(rates)} |", flush=True)
        seeds = list(islice((seed for seed in count() if split_of(seed) == "test"), episodes))
        for difficulty in _DIFFICULTIES:
            levels = [generate_level(seed, difficulty) for seed in seeds]
            print(
                f"| test split, difficulty {difficulty} | | {rate(general, levels)} |", flush=True
            )

    print("\n| Command | Seed | Steps | Minutes |\n|---|---|---|---|")
    for network in (
        *(shipped(SPECIALIST, load_level(name).source) for name in classic()),
        general,
    ):
        card = network.info
        print(f"| `{card.command}` | {card.seed} | {card.steps:,} | {card.seconds / 60:.0f} |")


if __name__ == "__main__":
    typer.run(main)
