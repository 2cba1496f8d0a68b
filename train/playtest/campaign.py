"""Playtests several levels, compares two, and checks thresholds."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rogue_env import LevelError
from rogue_env.level.load import LevelRef, load_level
from rogue_env.level.source import Source

from ..support.errors import UsageError, WorkerError
from ..support.jobs import Workers
from .compare import compare
from .lineup import Lineup
from .report import LevelReport, Report
from .roster import THE_THREE
from .run import Effort, Playtest


class Thresholds(NamedTuple):
    """Rates are by player."""

    min_clear: Mapping[str, float] = {}
    max_dry: Mapping[str, float] = {}
    min_difficulty: float | None = None
    max_difficulty: float | None = None
    forbid: Sequence[str] = ()  # "trap", "ammo", "cheese"

    def check_players(self, players: Sequence[str]) -> None:
        if absent := (self.min_clear.keys() | self.max_dry.keys()) - set(players):
            raise UsageError(f"a threshold names {min(absent)!r}, who is not among the players")
        bounded = self.min_difficulty is not None or self.max_difficulty is not None
        if bounded and not set(THE_THREE) <= set(players):
            raise UsageError("a difficulty threshold needs the novice, the regular and the expert")

    def missed_by(self, report: LevelReport) -> Iterator[str]:
        for name, stats in report.players.items():
            clear, dry = stats.clear_rate, stats.dry_rate
            if clear is not None and clear < self.min_clear.get(name, 0):
                yield f"{name} clears {clear:.0%}, below {self.min_clear[name]:.0%}"
            if dry is not None and dry > self.max_dry.get(name, 1):
                yield f"{name} runs dry in {dry:.0%}, above {self.max_dry[name]:.0%}"
        if (score := report.difficulty) is not None:
            if self.min_difficulty is not None and score < self.min_difficulty:
                yield f"the difficulty is {score:.1f}, below {self.min_difficulty:g}"
            if self.max_difficulty is not None and score > self.max_difficulty:
                yield f"the difficulty is {score:.1f}, above {self.max_difficulty:g}"
        for kind in self.forbid:
            found = (
                report.cheese
                if kind == "cheese"
                else [s for s in report.softlocks if s.kind == kind]
            )
            if found:
                yield found[0].text


def playtest_levels(
    levels: Sequence[LevelRef],
    players: Sequence[str],
    episodes: int | None,
    seed: int,
    effort: Effort,
    workers: Workers,
    tuning: Mapping[str, Any] | None = None,
    against: LevelRef | None = None,
    thresholds: Thresholds = Thresholds(),  # noqa: B008
) -> Report:
    """A level that cannot be loaded gets an `error` in its report, and the others still run.
    Players that broke and workers that were lost are in `errors`, beside all that was played."""
    if against is not None and len(levels) != 1:
        raise UsageError("--against compares one level with its old version: give exactly one")
    lineup = Lineup(players, workers)
    thresholds.check_players(lineup.names)
    lost: list[str] = []  # why the workers can do no more

    def playtest(reference: LevelRef, episodes: int | None) -> LevelReport:
        name = reference.file if isinstance(reference, Source) else os.fspath(reference)
        try:
            level = load_level(reference, tuning)
            if not lost:
                return Playtest(name, level, lineup, seed, effort).run(episodes)
        except LevelError as error:
            return LevelReport(level=name, error=str(error))
        except WorkerError as error:
            lost.append(str(error))
        return LevelReport(level=name, error=lost[0])

    if against is not None:
        load_level(against, tuning)
    report = Report(seed=seed, levels=[playtest(level, episodes) for level in levels])
    new = report.levels[0]
    if against is not None and not new.error:
        played = (s.episodes for s in new.players.values() if s.kind != "recorded")
        report.baseline = playtest(against, next(played, episodes))
        report.comparison = None if lost else compare(report.baseline, new, seed)
    report.errors = lineup.errors + lost
    report.missed = [
        f"{r.level}: {miss}" for r in report.levels for miss in thresholds.missed_by(r)
    ]
    return report
