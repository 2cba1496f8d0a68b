"""Playtests several levels, compares two, and checks thresholds."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rogue_env import LevelError, Replay
from rogue_env.level.load import LevelRef, load_level
from rogue_env.level.source import Source
from rogue_env.level.track import Point

from ..search.scenario import Scenario
from ..support.errors import UsageError, WorkerError
from ..support.jobs import Workers
from .compare import compare
from .effort import Effort
from .lineup import Lineup
from .report import LevelReport, Report, findings_of
from .roster import THE_THREE
from .run import playtest_level
from .wins import check_solution


class Thresholds(NamedTuple):
    """Rates are by player."""

    min_clear: Mapping[str, float] = {}
    max_dry: Mapping[str, float] = {}
    min_difficulty: float | None = None
    max_difficulty: float | None = None
    forbid: Sequence[str] = ()  # kinds of soft-lock, "cheese" and "blind"
    require: Sequence[str] = ()  # keys of `needs`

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
        if not report.difficulty_reliable:
            if self.min_difficulty is not None or self.max_difficulty is not None:
                yield "it has no grade to hold against the threshold, since people were stuck"
        elif (score := report.difficulty) is not None:
            if self.min_difficulty is not None and score < self.min_difficulty:
                yield f"the difficulty is {score:.1f}, below {self.min_difficulty:g}"
            if self.max_difficulty is not None and score > self.max_difficulty:
                yield f"the difficulty is {score:.1f}, above {self.max_difficulty:g}"
        for kind in self.forbid:
            if found := findings_of(report, kind):
                yield found[0].text
        for name in self.require if report.verdict == "solved" else ():
            if name not in report.needs:
                yield f"it has no {name}, so it cannot need that"
            yield from (win.text for win in report.won_without if win.kind == name)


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
    start: Point | None = None,
    solution: Replay | None = None,
) -> Report:
    """A level that cannot be loaded gets an `error` in its report, and the others still run.
    Players that broke and workers that were lost are in `errors`, beside all that was played."""
    if against is not None and len(levels) != 1:
        raise UsageError("--against compares one level with its old version: give exactly one")
    if solution is not None and len(levels) != 1:
        raise UsageError("--solution is a win of one level: give exactly one")
    lineup = Lineup(players, workers)
    thresholds.check_players(lineup.names)
    lost: list[str] = []  # why the workers can do no more

    def playtest(reference: LevelRef, episodes: int | None, is_old: bool = False) -> LevelReport:
        name = reference.file if isinstance(reference, Source) else os.fspath(reference)
        try:
            scenario = scenario_of(reference, tuning, start)
            if solution is not None and not is_old:
                check_solution(scenario, solution, name)
            if not lost:
                return playtest_level(name, scenario, lineup, seed, effort, episodes, solution)
        except LevelError as error:
            return LevelReport(level=name, error=str(error))
        except WorkerError as error:
            lost.append(str(error))
        return LevelReport(level=name, error=lost[0])

    if against is not None:
        scenario_of(against, tuning, start)
    report = Report(seed=seed, levels=[playtest(level, episodes) for level in levels])
    new = report.levels[0]
    if against is not None and not new.error:
        played = (s.episodes for s in new.players.values() if s.kind != "recorded")
        report.baseline = playtest(against, next(played, episodes), is_old=True)
        report.comparison = None if lost else compare(report.baseline, new, seed)
    report.errors = lineup.errors + lost
    report.missed = [
        f"{r.level}: {miss}" for r in report.levels for miss in thresholds.missed_by(r)
    ]
    return report


def scenario_of(level: LevelRef, tuning: Mapping[str, Any] | None, start: Point | None) -> Scenario:
    scenario = Scenario(load_level(level, tuning).source, start)
    try:
        scenario.begin(0)
    except ValueError as error:  # a start that is off the map, or in a wall
        raise LevelError(f"{scenario.level.file}: {error}") from None
    return scenario
