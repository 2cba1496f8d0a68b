"""Best-first search over lists of edits.

A page of proposals gets a quick playtest each, and the best of them a full one. A list that meets
the targets is cut down, and then has to meet them again on seeds that had no part in choosing it.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from random import Random
from typing import NamedTuple

from rogue_env import Replay
from rogue_env.level.source import Source
from rogue_env.level.units import TICK_RATE

from ..playtest.effort import QUICK, THOROUGH
from ..playtest.report import LevelReport
from ..playtest.run import DEFAULT_EPISODES
from .edits import Edit, changed_cells, edited
from .judge import Judge, Test
from .proposals import propose
from .targets import Targets, damage, new_faults

_PAGE = 16  # proposals that are screened together
_SHORTEST_PAGE = 6  # for a long level
_SCREENING = 4  # times fewer episodes, and times more proposals
_CONFIRMING = 3  # times more
_CLOSING = 6 + 2 * _CONFIRMING  # in full playtests: the last page, a confirmation and its before
_AFFORDABLE = 1_500  # seconds of the win's game time, over one player's episodes
_FEWEST_EPISODES = 8
_SPOILT = 3.0  # the shortfall of each thing that an edit has spoilt for good
_A_NEW_FAULT = 0.7  # less than a finding: a mend may bring to light what needs another
_NOISE = 1.2  # the shortfall by which a screening may wrong a list
_THRIFT = 0.4  # the share of the first shortfall that all the tiles allowed are worth
_STALE = 0.08  # the share of it that is added to a list for each page that has been tried on it
_MOST_CONFIRMATIONS = 4  # once one has passed, though narrowly

Edits = tuple[Edit, ...]


class Limits(NamedTuple):
    tiles: int = 15
    minutes: float = 5.0  # in all, as nearly as the first playtest lets it be told
    episodes: int | None = None  # of a full playtest; by default, fewer for a long level


class Outcome(NamedTuple):
    """`before` and `after` were played on the same fresh seeds."""

    edits: Edits  # the nearest miss, if something is `missed`
    before: LevelReport
    after: LevelReport
    missed: list[str]
    seed: int
    playtests: int


@dataclass
class _Version:
    edits: Edits
    report: LevelReport
    shortfall: float
    pages: int = 0
    is_exhausted: bool = False
    proposals: Iterator[Edits] | None = field(default=None, repr=False)

    @property
    def size(self) -> float:
        return sum(edit.size for edit in self.edits)


def tune(
    level: Source,
    targets: Targets,
    judge: Judge,
    limits: Limits = Limits(),  # noqa: B008
    seed: int = 0,
    solution: Replay | None = None,
    tell: Callable[[str], None] = lambda line: None,
) -> Outcome:
    return _Search(level, targets, judge, limits, seed, solution, tell).run()


def _smallest_that_meets(versions: list[_Version]) -> _Version | None:
    met = (version for version in versions if not version.shortfall)
    return min(met, key=lambda version: version.size, default=None)


class _Search:
    def __init__(
        self,
        level: Source,
        targets: Targets,
        judge: Judge,
        limits: Limits,
        seed: int,
        solution: Replay | None,
        tell: Callable[[str], None],
    ) -> None:
        self._level, self._targets, self._judge, self._limits = level, targets, judge, limits
        self._solution, self._tell, self._random = solution, tell, Random(seed)
        self._seeds = count(seed)
        self._deadline = time.monotonic() + 60 * limits.minutes
        self._playtests = 0
        self._episodes = limits.episodes or self._affordable_episodes(seed)
        self._page = max(_SHORTEST_PAGE, min(_PAGE, _PAGE * self._episodes // DEFAULT_EPISODES))
        began = time.monotonic()
        self._original = judge.one(level, self._test(self._episodes))
        self._deadline -= _CLOSING * (time.monotonic() - began)
        self._versions = [self._version((), self._original)]
        self._scale = self._versions[0].shortfall
        self._tried = {level.text}
        self._confirmed: list[tuple[_Version, int]] = []  # with the seed

    def run(self) -> Outcome:
        root = self._versions[0]
        self._tell(f"As it stands: {self._standing(root)}")
        if not self._targets.missed_by(root.report):
            self._confirm(root)
        while not self._is_settled() and self._has_time():
            if not (open_ := [version for version in self._versions if not version.is_exhausted]):
                break
            parent = min(open_, key=self._priority)
            children = self._expand(parent)
            if best := _smallest_that_meets(children):
                if self._has_time():
                    smaller = self._proposals(parent, below=best.size)
                    best = _smallest_that_meets([best, *self._race(parent, smaller)]) or best
                self._confirm(self._pruned(best))
            elif narrow := [child for child in children if not self._missed(child.report)]:
                self._confirm(min(narrow, key=self._merit))  # which costs less than another page
        if not self._passed():
            nearest = min(self._versions, key=lambda version: (version.shortfall, version.size))
            if all(nearest is not version for version, _ in self._confirmed):
                self._confirm(nearest)
        return self._outcome()

    def _has_time(self) -> bool:
        """The first page is always tried."""
        return self._playtests == 1 or time.monotonic() < self._deadline

    def _affordable_episodes(self, seed: int) -> int:
        look = self._judge._replace(players=[]).one(
            self._level, Test(QUICK, 1, seed, self._solution)
        )
        seconds = look.replay.ticks / TICK_RATE if look.replay else 0.0
        return int(min(DEFAULT_EPISODES, max(_FEWEST_EPISODES, _AFFORDABLE / max(1.0, seconds))))

    def _test(self, episodes: int) -> Test:
        return Test(THOROUGH, episodes, next(self._seeds), self._solution)

    def _version(self, edits: Edits, report: LevelReport) -> _Version:
        self._playtests += 1
        faults = len(new_faults(self._original, report))
        spoilt = _SPOILT * (len(list(damage(self._original, report))) - faults)
        spoilt += _A_NEW_FAULT * faults
        return _Version(edits, report, self._targets.shortfall(report) + spoilt)

    def _merit(self, version: _Version) -> float:
        """Less is better."""
        return version.shortfall + _THRIFT * self._scale * version.size / max(1, self._limits.tiles)

    def _priority(self, version: _Version) -> float:
        return self._merit(version) + _STALE * self._scale * version.pages

    def _expand(self, parent: _Version) -> list[_Version]:
        if parent.proposals is None:
            parent.proposals = self._proposals(parent)
        page = list(islice(parent.proposals, self._page))
        parent.pages, parent.is_exhausted = parent.pages + 1, len(page) < self._page
        return self._race(parent, page)

    def _race(self, parent: _Version, lists: Iterable[Edits]) -> list[_Version]:
        """A page of them is screened, and the best are given a full playtest."""
        page = list(islice(lists, self._page))
        win = parent.report.replay if parent.report.verdict == "solved" else None
        episodes = max(2, self._episodes // _SCREENING)
        screening = Test(QUICK, episodes, next(self._seeds), win)
        screened = sorted(self._play(page, screening), key=self._merit)
        screened += self._play(list(self._together(parent, screened)), screening)
        screened.sort(key=self._merit)
        best_yet = min(version.shortfall for version in [parent, *screened])
        hopeful = [version for version in screened if version.shortfall < best_yet + _NOISE]
        finalists = [version.edits for version in hopeful[: max(2, self._page // _SCREENING)]]
        new = self._play(finalists, self._test(self._episodes))
        self._versions += (version for version in new if version.shortfall < parent.shortfall)
        if best := min(new, key=self._merit, default=None):
            what = "; ".join(edit.text for edit in best.edits)
            self._tell(f"{self._playtests} tried. With {what}: {self._standing(best)}")
        return new

    def _together(self, parent: _Version, screened: list[_Version]) -> Iterator[Edits]:
        """Where no edit is enough alone, as many of the best as their gains say would be."""
        if _smallest_that_meets(screened):
            return
        too_far = self._targets.is_passed_between
        screened = [v for v in screened if not too_far(parent.report, v.report)]
        edits, wanted = parent.edits, parent.shortfall
        for version in screened:
            edit, gain = version.edits[-1], parent.shortfall - version.shortfall
            if wanted <= 0 or gain <= 0 or any(edit.meets(e) for e in edits[len(parent.edits) :]):
                continue
            if self._is_allowed(edited(self._level, (*edits, edit))):
                edits, wanted = (*edits, edit), wanted - gain
        if len(edits) > len(parent.edits) + 1:
            yield edits

    def _is_allowed(self, level: Source) -> bool:
        return len(changed_cells(self._level, level)) <= self._limits.tiles

    def _proposals(self, parent: _Version, below: float = math.inf) -> Iterator[Edits]:
        forbid = {*self._targets.forbid, *new_faults(self._original, parent.report)}
        targets = self._targets._replace(forbid=sorted(forbid, reverse=True))
        for edit in propose(parent.report, targets, self._random):
            if parent.size + edit.size >= below:
                continue
            edits = (*(old for old in parent.edits if not edit.undoes(old)), edit)
            level = edited(self._level, edits)
            if level.text not in self._tried:
                self._tried.add(level.text)
                if self._is_allowed(level):
                    yield edits

    def _play(self, lists: list[Edits], test: Test) -> list[_Version]:
        reports = self._judge.each([edited(self._level, edits) for edits in lists], test)
        return [self._version(edits, r) for edits, r in zip(lists, reports, strict=True) if r]

    def _pruned(self, version: _Version) -> _Version:
        """Without the edits that others have made needless."""
        while len(edits := version.edits) > 1 and self._has_time():
            shorter = [edits[:n] + edits[n + 1 :] for n in range(len(edits))]
            if not (met := _smallest_that_meets(self._play(shorter, self._test(self._episodes)))):
                break
            self._versions.append(version := met)
        return version

    def _confirm(self, version: _Version) -> None:
        """The search goes on from what this larger playtest finds."""
        test = self._test(_CONFIRMING * self._episodes)
        report = self._judge.one(edited(self._level, version.edits), test)
        version.report, version.proposals, version.is_exhausted = report, None, False
        version.shortfall = self._version(version.edits, report).shortfall
        self._confirmed.append((version, test.seed))
        self._tell(f"On fresh seeds: {self._standing(version)}")

    def _missed(self, report: LevelReport) -> list[str]:
        return [*self._targets.missed_by(report), *damage(self._original, report)]

    def _passed(self) -> list[tuple[_Version, int]]:
        return [entry for entry in self._confirmed if not self._missed(entry[0].report)]

    def _is_settled(self) -> bool:
        """A narrow pass may not hold on the next seeds, so a few more are tried."""
        passed = [version for version, _ in self._passed()]
        if any(not v.edits or not self._targets.shortfall(v.report, 0.5) for v in passed):
            return True
        return bool(passed) and len(self._confirmed) >= _MOST_CONFIRMATIONS

    def _outcome(self) -> Outcome:
        version, seed = min(
            self._passed() or self._confirmed,
            key=lambda entry: (self._targets.shortfall(entry[0].report, 0.5), entry[0].size),
        )
        before = after = version.report
        if version.edits:
            test = Test(THOROUGH, _CONFIRMING * self._episodes, seed, self._solution)
            before = self._judge.one(self._level, test)
        return Outcome(version.edits, before, after, self._missed(after), seed, self._playtests)

    def _standing(self, version: _Version) -> str:
        missed = self._missed(version.report)
        return missed[0] if missed else "met narrowly" if version.shortfall else "met"
