"""`python -m tools.examine_agents`: the clear rates of the shipped agents, as Markdown tables."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product

import typer

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.generate import VERSIONS, generate_level
from rogue_env.level.generate.seeds import PERIOD
from rogue_env.level.load import campaign, classic, load_level
from rogue_env.level.source import Source
from rogue_env.planning.stall import StallWatch
from rogue_env.players.neural.agent import Agent, Network
from rogue_env.players.neural.shipped import GENERALIST, SPECIALIST, WEIGHTS_DIR, shipped_weights
from train.learning.curriculum import PATIENCE
from train.playtest.statistics import wilson
from train.support.jobs import Workers

_DIFFICULTIES = 0.3, 0.6, 0.9
_CHUNK = 10


def wins(network: Network, episodes: Iterable[tuple[Source, int]], guidance: bool = True) -> int:
    """From the real start, with sampled actions. An episode that stalls counts as lost."""
    won = 0
    for level, seed in episodes:
        env, agent, watch = RogueEnv(level, guidance=guidance), Agent(network, seed), StallWatch()
        env.reset(seed=seed)
        while not (watch.has_stalled(env.world, PATIENCE) or any(env.advance(agent(env))[1:])):
            watch.look(env.guide)
        won += env.world.state.outcome == "won"
    return won


def shipped(name: str, level: Source | None = None) -> Network | None:
    path = shipped_weights(name, level)
    return Network.load(path) if path else None


def _cases(episodes: int) -> Iterator[tuple[str, list[Source]]]:
    """The rows of the table: each a title, and a level for each episode."""
    for name in *campaign(), *classic():
        yield f"`{name}`", [load_level(name).source] * episodes
    for version, difficulty in product(VERSIONS, _DIFFICULTIES):
        yield generated_case(version, difficulty, episodes)


def generated_case(version: int, difficulty: float, episodes: int) -> tuple[str, list[Source]]:
    test_seeds = range(PERIOD - 1, PERIOD * episodes, PERIOD)
    levels = [generate_level(seed, difficulty, version) for seed in test_seeds]
    return f"`RogueRandom-v{version}` at {difficulty}", levels


def _rate(pool: Workers, network: Network | None, levels: Sequence[Source], guidance: bool) -> str:
    if network is None:
        return ""
    episodes = [(level, seed) for seed, level in enumerate(levels)]
    chunks = (episodes[first : first + _CHUNK] for first in range(0, len(episodes), _CHUNK))
    won = sum(pool.run(partial(wins, network, chunk, guidance) for chunk in chunks))
    low, high = wilson(won, len(episodes))
    return f"{won / len(episodes):.0%} ({100 * low:.0f}–{100 * high:.0f})"


def main(episodes: int = 100, workers: int | None = None) -> None:
    """Episode seeds count up from 0, which training never uses."""
    general = shipped(GENERALIST)
    print("| Level | `ppo` | `ppo-general` | The same, without guidance |\n|---|---|---|---|")
    with Workers(workers) as pool:
        for title, levels in _cases(episodes):
            agents = (shipped(SPECIALIST, levels[0]), True), (general, True), (general, False)
            rates = (_rate(pool, network, levels, guidance) for network, guidance in agents)
            print(f"| {title} | {' | '.join(rates)} |", flush=True)

    print("\n| Command | Seed | Steps | Minutes |\n|---|---|---|---|")
    for file in sorted(WEIGHTS_DIR.glob("*.npz")):
        card = Network.load(file).info
        print(f"| `{card.command}` | {card.seed} | {card.steps:,} | {card.seconds / 60:.0f} |")


if __name__ == "__main__":
    typer.run(main)
