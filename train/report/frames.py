"""A playtest's results as pandas tables."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from rogue_env.files import write_whole
from rogue_env.level.load import build_level

from ..playtest.episode import BINS, Episode, LostRound, Wound
from ..playtest.report import FINDING_GROUPS, Interval, Report
from ..preview.level_map import draw_map
from ..support.errors import UsageError
from .page import render_page

_NO_INTERVAL = None, None
_FLAGS = "dry", "fatal", "proven", "comes_back", "moved", "needed"
_LEVEL_FIGURES = (
    *("win_seconds", "magazine", "min_magazine", "regular_magazine"),
    "difficulty_reliable",
)
_PLAYER_FIGURES = (
    *("recovery_rate", "dry_rate", "ammo_lock_rate", "stuck_rate"),
    *("median_seconds", "best_seconds", "mean_damage", "mean_progress"),
    *("attempts_to_clear", "give_up_rate"),
)
_EPISODE_FIGURES = (
    *("seed", "outcome", "seconds", "progress", "damage", "jumps", "kills"),
    *("fired", "recovered", "dry", "most_spent"),
)


def with_interval(name: str, value: float | None, interval: Interval | None) -> dict[str, Any]:
    low, high = interval or _NO_INTERVAL
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def table(rows: Sequence[dict[str, Any]]) -> pd.DataFrame:
    """A figure with no value is NaN, even in a column that has no other."""
    return pd.DataFrame(
        [{name: float("nan") if v is None else v for name, v in row.items()} for row in rows]
    )


def _frame(rows: Sequence[tuple[Any, ...]], columns: Sequence[str]) -> pd.DataFrame:
    """Flags are typed, so that they can select rows even when there are none."""
    flags = {name: bool for name in columns if name in _FLAGS}
    return pd.DataFrame(rows, columns=columns).astype(flags)


def _fields(record: object, names: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


class Results:
    """Each property is a DataFrame with a `level` column. `report` has all else, replays too."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self._levels = [*report.levels, *([report.baseline] if report.baseline else [])]

    @property
    def levels(self) -> pd.DataFrame:
        return table(
            [
                _fields(level, ("level", "name", "verdict"))
                | with_interval("difficulty", level.difficulty, level.difficulty_ci)
                | _fields(level, _LEVEL_FIGURES)
                | {"advice": " ".join(level.advice), "error": level.error}
                for level in self._levels
            ]
        )

    @property
    def players(self) -> pd.DataFrame:
        rows = [
            {"level": level.level, "player": name, "kind": stats.kind, "episodes": stats.episodes}
            | with_interval("clear_rate", stats.clear_rate, stats.clear_rate_ci)
            | _fields(stats, _PLAYER_FIGURES)
            for level in self._levels
            for name, stats in level.players.items()
        ]
        rates = with_interval("clear_rate", None, None)
        columns = ["level", "player", "kind", "episodes", *rates, *_PLAYER_FIGURES]
        return table(rows).reindex(columns=columns)

    @property
    def episodes(self) -> pd.DataFrame:
        rows = [
            (level, player, *_fields(e, _EPISODE_FIGURES).values(), len(e.lost), *e.end)
            for level, player, e in self._episodes()
        ]
        return _frame(rows, ["level", "player", *_EPISODE_FIGURES, "lost", "x", "y"])

    @property
    def wounds(self) -> pd.DataFrame:
        rows = [(*whose, e.seed, *wound) for *whose, e in self._episodes() for wound in e.wounds]
        return _frame(rows, ["level", "player", "seed", *Wound._fields])

    @property
    def lost_rounds(self) -> pd.DataFrame:
        rows = [(*whose, e.seed, *loss) for *whose, e in self._episodes() for loss in e.lost]
        return _frame(rows, ["level", "player", "seed", *LostRound._fields])

    @property
    def curves(self) -> pd.DataFrame:
        rows = [
            (level.level, name, (part + 0.5) / BINS, *values)
            for level in self._levels
            for name, s in level.players.items()
            for part, values in enumerate(
                zip(s.hazard_curve, s.damage_curve, s.rounds_curve, strict=True)
            )
        ]
        figures = ["share", "hazard", "damage", "rounds_left"]
        frame = _frame(rows, ["level", "player", *figures])
        return frame.astype(dict.fromkeys(figures, float))

    @property
    def findings(self) -> pd.DataFrame:
        rows = [
            (level.level, group, found.kind, found.x, found.y, found.proven, found.text)
            for level in self._levels
            for group in FINDING_GROUPS
            for found in getattr(level, group)
        ]
        return _frame(rows, ["level", "group", "kind", "x", "y", "proven", "text"])

    @property
    def needs(self) -> pd.DataFrame:
        rows = [(level.level, *need) for level in self._levels for need in level.needs.items()]
        return _frame(rows, ["level", "name", "needed"])

    @property
    def backstops(self) -> pd.DataFrame:
        rows = [
            (level.level, stop.enemy, stop.x, stop.y, *place, comes_back)
            for level in self._levels
            for stop in level.backstops
            for comes_back, places in ((True, stop.comes_back_from), (False, stop.lost_from))
            for place in places
        ]
        columns = ["level", "enemy", "enemy_x", "enemy_y", "x", "y", "comes_back"]
        return _frame(rows, columns)

    @property
    def changes(self) -> pd.DataFrame:
        """New minus old; empty unless the playtest was `against` an old version."""
        rows = []
        if compared := self.report.comparison:
            overall = {"difficulty": compared.difficulty} if compared.difficulty else {}
            rows = [
                (compared.new, player, figure, c.old, c.new, c.change, *c.change_ci, c.is_clear)
                for player, changes in [("", overall), *compared.players.items()]
                for figure, c in changes.items()
            ]
        change = with_interval("change", None, None)
        return _frame(rows, ["level", "player", "figure", "old", "new", *change, "moved"])

    def draw(self, level: str, axes: Axes) -> None:
        """Draw a level in the tables' own coordinates, to plot over."""
        sources = {report.level: report.source for report in self._levels if report.source}
        if level not in sources:
            raise UsageError(f"{level!r} is not among the levels played: {', '.join(sources)}")
        built = build_level(sources[level])
        axes.imshow(draw_map(built), extent=(0, built.width, built.height, 0))

    def save_html(self, path: str | os.PathLike[str]) -> None:
        write_whole(path, render_page(self.report).encode())

    def _episodes(self) -> Iterator[tuple[str, str, Episode]]:
        for level in self._levels:
            for player, episodes in level.episodes.items():
                yield from ((level.level, player, episode) for episode in episodes)
