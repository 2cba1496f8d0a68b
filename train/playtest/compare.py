"""Two versions of a level, played on the same seeds."""

from collections.abc import Callable, Sequence

import numpy as np

from rogue_env.level.load import build_level

from . import difficulty
from .episode import Episode
from .report import Change, Comparison, Interval, LevelReport

_LEAST_GRADE = 0.5  # the score is given in whole points

# Each figure is a ratio of two sums over episodes.
_FIGURES: dict[str, Callable[[Episode], tuple[float, float]]] = {
    "clear_rate": lambda e: (e.outcome == "won", 1),
    "dry_rate": lambda e: (e.dry, 1),
    "recovery_rate": lambda e: (e.recovered, e.fired),
    "mean_damage": lambda e: (e.damage, 1),
}


def compare(old: LevelReport, new: LevelReport, seed: int) -> Comparison:
    players = {
        name: {
            figure: change
            for figure in _FIGURES
            if (change := _change(old.episodes[name], new.episodes[name], figure, seed))
        }
        for name, stats in new.players.items()
        if name in old.players and stats.kind != "recorded"
    }
    before, after = (
        report.source
        and difficulty.scores(report.episodes, build_level(report.source).tuning.max_health, seed)
        for report in (old, new)
    )
    change = None
    is_graded = all(each.verdict == "solved" and each.difficulty_reliable for each in (old, new))
    if before and after and is_graded:
        spread = difficulty.interval(after[1] - before[1])
        change = _at_least(before[0], after[0], spread, _LEAST_GRADE)
    return Comparison(old.level, new.level, change, players)


def _change(
    old: Sequence[Episode], new: Sequence[Episode], figure: str, seed: int
) -> Change | None:
    """A paired bootstrap: each resample takes the same seeds from both versions."""
    table = np.array(
        [[_FIGURES[figure](e) for e in episodes] for episodes in (old, new)], np.float64
    )
    totals = table.sum(axis=1)
    if not totals[:, 1].all():
        return None
    picks = np.random.default_rng(seed).integers(len(old), size=(difficulty.RESAMPLES, len(old)))
    sums = table[:, picks].sum(axis=2)
    sums = sums[:, sums[..., 1].all(axis=0)]
    ratios = sums[..., 0] / sums[..., 1]
    before, after = (totals[:, 0] / totals[:, 1]).tolist()
    change = _at_least(before, after, difficulty.interval(ratios[1] - ratios[0]), 2 / len(old))
    if figure.endswith("_rate"):
        change.change_ci = max(change.change_ci[0], -1.0), min(change.change_ci[1], 1.0)
    return change


def _at_least(old: float, new: float, spread: Interval, doubt: float) -> Change:
    """Resampling a handful of episodes can give no spread at all, which is not certainty."""
    change = new - old
    doubt *= bool(change)
    return Change(
        old, new, change, (min(spread[0], change - doubt), max(spread[1], change + doubt))
    )
