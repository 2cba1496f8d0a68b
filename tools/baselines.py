"""`python -m tools.baselines`: random play, plain PPO and PPO with search, on equal budgets."""

import dataclasses
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import numpy as np
import pandas as pd
import typer

from rogue_env.env import layout
from rogue_env.level.load import load_level
from rogue_env.level.source import Source
from rogue_env.players.neural.agent import AgentInfo, Network
from rogue_env.sim.buttons import SIZES
from train.learning.config import FitConfig
from train.learning.curriculum import Curriculum
from train.learning.fit import Fit
from train.learning.lessons import evaluate
from train.support.jobs import Workers

_EXAMS = 6
_EVALUATION_EPISODES = 20
_COMMON = FitConfig(width=64, envs=8, exam_episodes=_EVALUATION_EPISODES, routes=3)
METHODS = {
    # stable-baselines3's own learning rate and clipping, since it starts from nothing.
    "plain PPO": dataclasses.replace(
        _COMMON, routes=0, lessons=0, learning_rate=3e-4, clip_range=0.2, entropy=0.01
    ),
    "PPO with routes": dataclasses.replace(_COMMON, lessons=0),
    "PPO with routes and lessons": _COMMON,
}


def _curve(level: Source, method: str, seed: int, budget: int) -> list[dict[str, Any]]:
    if method == "random":
        logits = np.zeros((sum(SIZES), layout.SIZE), np.float32), np.zeros(sum(SIZES), np.float32)
        seeds = range(seed * _EVALUATION_EPISODES, (seed + 1) * _EVALUATION_EPISODES)
        results = evaluate(Curriculum(level, "state"), Network([logits], AgentInfo()), seeds)
        wins, returns = (fmean(column) for column in list(zip(*results, strict=True))[:2])
        points = [(steps, wins, returns) for steps in (0, budget)]
    else:
        config = METHODS[method]
        lessons = budget // 3 if config.lessons else 0
        config = dataclasses.replace(
            config, seed=seed, lessons=lessons, exam_every=budget // _EXAMS
        )
        with tempfile.TemporaryDirectory() as folder:
            # First all but PPO, to learn what is left of the budget.
            helped = Fit(level, Path(folder), dataclasses.replace(config, steps=0), Workers(1))
            helped.run()
            config = dataclasses.replace(config, steps=budget - helped.status.steps)
            trained = Fit(level, Path(folder), config, Workers(1))
            trained.run()
        points = [(exam.steps, exam.clear_rate, exam.mean_return) for exam in trained.status.exams]
    return [
        {"method": method, "seed": seed, "steps": steps, "clear_rate": wins, "return": returns}
        for steps, wins, returns in points
    ]


def curves(level: str, budget: int, seeds: int, workers: int | None) -> Iterator[dict[str, Any]]:
    source = load_level(level).source
    runs = [(method, seed) for method in ("random", *METHODS) for seed in range(seeds)]
    with Workers(workers) as pool:
        for rows in pool.run(partial(_curve, source, *run, budget) for run in runs):
            yield from ({"level": Path(level).stem, **row} for row in rows)


def main(
    level: Annotated[str, typer.Option(help="A level's name or path.")] = "tests/levels/gates.toml",
    steps: Annotated[int, typer.Option(help="Search, lessons and PPO together.")] = 60_000,
    seeds: int = 3,
    workers: int | None = None,
    out: Path = Path("notebooks/baselines.csv"),
) -> None:
    """Write the learning curves that the baselines notebook draws."""
    pd.DataFrame(curves(level, steps, seeds, workers)).round(3).to_csv(out, index=False)


if __name__ == "__main__":
    typer.run(main)
