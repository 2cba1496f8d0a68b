"""The results of the tasks' test levels, and the score that they come to."""

import math
from collections.abc import Iterable
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from rogue_env import ACHIEVEMENTS

from ..playtest.statistics import wilson

if TYPE_CHECKING:
    import pandas as pd


class TaskResult(NamedTuple):
    """Of one episode."""

    task: str
    level_seed: int
    is_success: bool
    seconds: float
    achievements: tuple[str, ...]


def score_of(success_rates: Iterable[float]) -> float:
    """Crafter's: a geometric mean, so that a first win at a hard task counts for much."""
    mean = fmean(math.log1p(100 * rate) for rate in success_rates)
    return round(math.expm1(mean), 10)  # or a perfect score would be a hair over 100


class Evaluation:
    """`score` is from 0 to 100. The rates in the tables are from 0 to 1."""

    def __init__(self, results: list[TaskResult]) -> None:
        self._results = results
        self.score = score_of(row["success_rate"] for row in self.task_rows())

    @property
    def tasks(self) -> "pd.DataFrame":
        return _frame(self.task_rows())

    @property
    def achievements(self) -> "pd.DataFrame":
        return _frame(self.achievement_rows())

    @property
    def episodes(self) -> "pd.DataFrame":
        return _frame(self._results)

    def task_rows(self) -> list[dict[str, Any]]:
        outcomes: dict[str, list[bool]] = {}
        for result in self._results:
            outcomes.setdefault(result.task, []).append(result.is_success)
        rows = []
        for task, wins in outcomes.items():
            low, high = wilson(sum(wins), len(wins))
            rates = {
                "success_rate": fmean(wins),
                "success_rate_low": low,
                "success_rate_high": high,
            }
            rows.append({"task": task, **rates, "episodes": len(wins)})
        return rows

    def achievement_rows(self) -> list[dict[str, Any]]:
        return [
            {"achievement": name, "rate": fmean(name in r.achievements for r in self._results)}
            for name in ACHIEVEMENTS
        ]

    def __repr__(self) -> str:
        return f"<Evaluation of {len(self._results):,} episodes: score {self.score:.1f}>"


def _frame(rows: list[Any]) -> "pd.DataFrame":
    import pandas as pd  # only now: the command does without it

    return pd.DataFrame(rows)
