"""The difficulty score. `docs/playtesting.md` gives the formula and its reasons."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from .episode import BOTS_FAULT, Episode
from .report import Interval, PlayerStats
from .roster import THE_THREE

_LOWEST_CLEAR_RATE = 0.01
_SHORTFALL = 2.0  # for each whole route not covered
_WEAR = 0.6  # for each whole health bar lost
_EFFORT = 0.003  # for each jump and each kill
_SCALE = 1.5
RESAMPLES = 400
STUCK_OFTEN = 0.1

Table = NDArray[np.float64]


def _table(episodes: Sequence[Episode], max_health: int) -> Table:
    """A row for each episode: whether it counts, then its win, shortfall, wear and effort."""
    return np.array(
        [
            (
                episode.outcome not in BOTS_FAULT,
                episode.outcome == "won",
                1 - episode.progress,
                min(episode.damage / max_health, 2),
                min(episode.jumps, 200) + episode.kills,
            )
            for episode in episodes
        ],
        np.float64,
    )


def _strain(table: Table) -> Table:
    """One person's part of the score; NaN if it was always stuck. Leading axes are resamples."""
    counts = table[..., :1]
    with np.errstate(invalid="ignore"):
        means = (table[..., 1:] * counts).sum(-2) / counts.sum(-2)
    wins, shortfall, wear, effort = np.moveaxis(means, -1, 0)
    failure = -np.log(np.maximum(wins, _LOWEST_CLEAR_RATE))
    strain: Table = failure + _SHORTFALL * shortfall + _WEAR * wear + _EFFORT * effort
    return strain


def scores(
    episodes: Mapping[str, Sequence[Episode]], max_health: int, seed: int
) -> tuple[float, Table] | None:
    """The score and bootstrap resamples of it; None unless the three people all played, and one of
    them was not always stuck.

    The same seed resamples the same episodes, so two versions of a level stay paired.
    """
    if not all(episodes.get(person) for person in THE_THREE):
        return None
    random = np.random.default_rng(seed)
    tables = [_table(episodes[person], max_health) for person in THE_THREE]
    if not any(table[:, 0].any() for table in tables):
        return None
    resampled = [
        np.array([_strain(t[random.integers(len(t), size=len(t))]) for _ in range(RESAMPLES)])
        for t in tables
    ]
    return float(_score([_strain(table) for table in tables])), _score(resampled)


def _score(strains: list[Table]) -> Table:
    mean = np.ma.masked_invalid(strains).mean(axis=0)
    score: Table = np.ma.filled(100 * (1 - np.exp(-mean / _SCALE)), np.nan)
    return score


def is_reliable(players: Mapping[str, PlayerStats]) -> bool:
    return all((players[p].stuck_rate or 0) <= STUCK_OFTEN for p in THE_THREE if p in players)


def interval(resamples: Table) -> Interval:
    low, high = np.nanpercentile(resamples, [2.5, 97.5])
    return float(low), float(high)
