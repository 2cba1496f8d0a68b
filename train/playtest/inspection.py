"""The jobs that need only the route and no players, each with what to do with its result."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rogue_env.level.load import build_level
from rogue_env.level.model import foes

from ..search.solve import Solution
from . import ammo, blind, cheese, doors, needs, spending, traps
from .effort import Effort
from .lineup import Task
from .report import Finding, LevelReport, SoftLock
from .standstills import is_the_same


class Inspection:
    def __init__(self, report: LevelReport, solution: Solution, effort: Effort) -> None:
        self._report, self._effort, self._route = report, effort, solution.route
        self._is_solved = solution.verdict == "solved"
        self._level = build_level(solution.route.scenario.level)

    def tasks(self) -> list[Task]:
        route, effort = self._route, self._effort
        economy = partial(ammo.economy, route, effort.probe(route), effort.most_probes)
        return [
            Task(economy, self._note_economy),
            *(self._probes() if self._is_solved else ()),
            Task(partial(ammo.backstops, route.scenario), self._report.backstops.extend),
        ]

    def _probes(self) -> Iterator[Task]:
        report, route, most = self._report, self._route, self._effort.most_probes
        budget = self._effort.probe(route)
        for name in needs.names_in(self._level):
            yield Task(
                partial(needs.win_without, route, name, budget), partial(self._note_need, name)
            )
        for waste in spending.wastes(route)[: 2 * most]:
            yield Task(partial(spending.examine, route, waste, budget), self._note_lock)
        for suspect in traps.suspects(route):
            yield Task(partial(traps.examine, route, suspect, budget), self._note_lock)
        for passage, _ in zip(doors.passages(route), range(most), strict=False):
            yield Task(
                partial(doors.examine, route, passage, budget), partial(_keep, report.cheese)
            )
        yield Task(partial(cheese.inspect, route), report.cheese.extend)
        yield Task(partial(blind.blind_falls, route), report.unfair.extend)

    def _note_economy(self, economy: ammo.Economy) -> None:
        report, level = self._report, self._level
        report.min_magazine = economy.least
        report.softlocks += economy.locks
        if economy.least == 0 and level.magazine and foes(level.spawns, level.tuning):
            x, y = level.exits[0].centre
            text = "It can be won without firing a shot."
            report.cheese.append(Finding(kind="no_shots", x=x, y=y, text=text, replay=economy.win))

    def _note_need(self, name: str, win: Finding | None) -> None:
        self._report.needs[name] = win is None
        _keep(self._report.won_without, win)

    def _note_lock(self, lock: SoftLock | None) -> None:
        if lock and not any(is_the_same(lock, other) for other in self._report.softlocks):
            self._report.softlocks.append(lock)


def _keep(findings: list[Any], finding: Finding | None) -> None:
    if finding:
        findings.append(finding)
