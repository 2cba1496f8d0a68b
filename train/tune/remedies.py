"""Tries a few edits on each problem of a report, so that its advice is of things that work."""

import math
from itertools import islice
from random import Random

from rogue_env import Replay
from rogue_env.players.neural.shipped import SPECIALIST

from ..playtest.advice import Problem, advise, problems
from ..playtest.effort import QUICK, THOROUGH
from ..playtest.report import LevelReport, Remedy, Report, findings_of
from ..playtest.roster import THE_THREE
from ..support.errors import UsageError
from ..support.jobs import Workers
from ..support.progress import say
from .edits import edited
from .judge import Judge, Test
from .proposals import propose
from .targets import Targets, damage

_PROBLEMS = 3
_EDITS = 6  # for each
_SCREENING = 24  # episodes at most
_AFFORDABLE = 6_000  # seconds of the win's game time, over one player's episodes
_FINALISTS = 2
_THRIFT = 0.04  # the findings, or share of episodes, that one tile is worth
_SURE = 2.0  # standard errors
_NOUNS = {"trap": "traps", "spent": "such locks", "blind": "blind drops"}


def add_remedies(report: Report, workers: Workers, solution: Replay | None = None) -> None:
    """To each level that is short enough for a few more playtests to be no long wait."""
    try:
        for level in report.levels if not report.errors else ():
            _add_to(level, workers, report.seed, solution)
    except UsageError as error:
        report.errors.append(str(error))


def _add_to(level: LevelReport, workers: Workers, seed: int, solution: Replay | None) -> None:
    played = [name for name, stats in level.players.items() if stats.kind in ("person", "agent")]
    episodes = max((level.players[name].episodes for name in played), default=1)
    if level.source is None or (level.win_seconds or 0) * episodes > _AFFORDABLE:
        return
    if not (mendable := [problem for problem in problems(level) if problem.kind]):
        return
    say(f"{level.level}: trying edits")
    players = [name for name in played if name.split("+")[0] != SPECIALIST]
    judge, test = Judge(players, workers, level.start), Test(THOROUGH, episodes, seed, solution)
    # What only a player found who cannot play an edited level must not seem to be mended.
    before = level if players == list(level.players) else judge.one(level.source, test)
    for problem in mendable[:_PROBLEMS]:
        level.remedies += _remedy(before, problem, judge, test)
    level.advice = advise(level)


def _remedy(report: LevelReport, problem: Problem, judge: Judge, test: Test) -> list[Remedy]:
    """The edit is chosen on other seeds than those on which its effect is measured."""
    assert report.source
    edits = list(islice(propose(report, _targets(problem), Random(test.seed)), _EDITS))
    levels = [edited(report.source, [edit]) for edit in edits]
    screen = Test(QUICK, min(test.episodes, _SCREENING), test.seed + 1, report.replay)
    people = judge._replace(players=[name for name in judge.players if name in THE_THREE])
    ranked = sorted(
        (_trouble(problem, after) + _THRIFT * edit.size, index)
        for index, (edit, after) in enumerate(zip(edits, people.each(levels, screen), strict=True))
        if after and after.verdict == "solved" and not any(damage(report, after))
    )
    for _, index in ranked[:_FINALISTS]:
        after = judge.one(levels[index], test)
        if not any(damage(report, after)) and (effect := _effect(problem, report, after)):
            return [Remedy(problem.kind, len(edits), edits[index].text, effect)]
    return [Remedy(problem.kind, len(edits))] * bool(edits)


def _targets(problem: Problem) -> Targets:
    if problem.player:
        return Targets(min_clear={problem.player: 1.0}, causes=(problem.kind,))
    return Targets(forbid=[problem.kind] if problem.kind in _NOUNS else [])


def _ending_in(report: LevelReport, outcome: str) -> int:
    """How many of the three people's episodes do."""
    return sum(
        report.players[name].outcomes.get(outcome, 0)
        for name in THE_THREE
        if name in report.players
    )


def _trouble(problem: Problem, report: LevelReport) -> float:
    if problem.player:
        ended = _ending_in(report, "died") + _ending_in(report, "locked_out")
        return ended / report.players[problem.player].episodes
    return len(findings_of(report, problem.kind))


def _effect(problem: Problem, before: LevelReport, after: LevelReport) -> str | None:
    """None unless it helps, and by more than chance."""
    kind, player = problem.kind, problem.player
    if after.verdict != "solved":
        return None
    if kind == "unwon":
        return f"search then wins it in {after.win_seconds:.1f} s"
    if kind in _NOUNS:
        old, new = len(findings_of(before, kind)), len(findings_of(after, kind))
        return f"{_NOUNS[kind]} fell from {old} to {new}" if new < old else None
    old, new = (_ending_in(r, "died" if kind == "harm" else "locked_out") for r in (before, after))
    was, now = before.players[player], after.players[player]
    if old - new <= _SURE * math.sqrt(old + new) or (now.clear_rate or 0) <= (was.clear_rate or 0):
        return None
    if kind == "ammo":
        rates = f"{was.ammo_lock_rate:.0%} to {now.ammo_lock_rate:.0%}"
        return f"the {player}'s lock-outs fell from {rates}"
    return (
        f"people's deaths fell from {old} to {new}, and the {player}'s clear rate rose from "
        f"{was.clear_rate:.0%} to {now.clear_rate:.0%}"
    )
