"""What a level is to be tuned to, and how far a playtest of it falls short."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rogue_env.players.neural.shipped import GENERALIST

from ..playtest.campaign import Thresholds
from ..playtest.report import FAULTS, LevelReport, SoftLock, findings_of
from ..playtest.roster import THE_THREE

TOLERANCE = 5.0  # points to either side of a difficulty

_UNWON = 20.0
_A_FINDING = 1.0
_A_RATE = 5.0  # for the whole way from 0 to 1
_POINTS = 10.0  # of difficulty, that count as one finding
_LUCK = 0.13  # times a rate's spread: about its standard error over 60 episodes


class Targets(NamedTuple):
    difficulty: float | None = None
    min_clear: Mapping[str, float] = {}
    forbid: Sequence[str] = ()
    causes: Sequence[str] = (*FAULTS, "harm")  # of a low clear rate, that edits may go at

    @property
    def players(self) -> list[str]:
        """An agent wastes things in ways that people do not, and a report lists those locks too."""
        agents = [GENERALIST] * ("spent" in self.forbid)
        return list(dict.fromkeys([*THE_THREE, *self.min_clear, *agents]))

    def is_passed_between(self, before: LevelReport, after: LevelReport) -> bool:
        """Whether an edit has overshot the difficulty."""
        wanted, old, new = self.difficulty, before.difficulty, after.difficulty
        if wanted is None or old is None or new is None:
            return False
        return min(old, new) < wanted < max(old, new)

    def missed_by(self, report: LevelReport) -> list[str]:
        if report.verdict != "solved":
            return [f"it is not won: {report.reason}"]
        low = high = self.difficulty
        if low is not None:
            low, high = max(0.0, low - TOLERANCE), min(100.0, low + TOLERANCE)
        return list(Thresholds(self.min_clear, {}, low, high, self.forbid).missed_by(report))

    def shortfall(self, report: LevelReport, margin: float = 1.0) -> float:
        """0 if all are met, with so much of the margin that other seeds call for."""
        if report.verdict != "solved":
            return _UNWON
        total = sum(_findings(report, kind) for kind in self.forbid)
        for name, rate in self.min_clear.items():
            stats = report.players[name]
            gap = rate + margin * _LUCK * math.sqrt(rate * (1 - rate)) - (stats.clear_rate or 0.0)
            if gap > 0:  # how far it gets tells apart levels that it never clears
                total += _A_RATE * gap + (1 - (stats.mean_progress or 0.0))
        if self.difficulty is not None:
            if report.difficulty is None or not report.difficulty_reliable:
                return total + _UNWON / 2
            slack = TOLERANCE * (1 - 0.6 * margin)
            total += max(0.0, abs(report.difficulty - self.difficulty) - slack) / _POINTS
        return total


def _findings(report: LevelReport, kind: str) -> float:
    found = findings_of(report, kind)
    if kind != "ammo" or not found:
        return _A_FINDING * len(found)
    # Their number is a matter of luck, so the lock-outs count.
    rates = [report.players[name].ammo_lock_rate or 0.0 for name in report.counted]
    return _A_FINDING + sum(rates) / max(1, len(rates))


def new_faults(before: LevelReport, after: LevelReport) -> list[str]:
    """The kinds that an edit has brought more of. Further edits may mend those."""
    counts = {kind: [_sure(report, kind) for report in (before, after)] for kind in FAULTS}
    return [
        kind
        for kind, (old, new) in counts.items()
        if before.verdict == "solved" and new > old and not (old and kind == "ammo")
    ]


def _sure(report: LevelReport, kind: str) -> int:
    """Not counting a lock that one episode alone met, and that search only failed to get out of."""
    return sum(
        each.proven or not isinstance(each, SoftLock) or each.episodes != 1
        for each in findings_of(report, kind)
    )


def damage(before: LevelReport, after: LevelReport) -> Iterator[str]:
    """What an edit has spoilt."""
    if before.verdict != "solved":
        return
    if after.verdict != "solved":
        yield "it is no longer won"
        return
    for name, is_needed in before.needs.items():
        if is_needed and not after.needs.get(name):
            yield f"it no longer needs {name.replace('_', ' ')}"
    if before.min_magazine and after.min_magazine == 0:
        yield "it no longer needs a shot"
    yield from (findings_of(after, kind)[-1].text for kind in new_faults(before, after))
    known = {finding.kind for finding in before.cheese} | {"no_shots"}
    yield from (finding.text for finding in after.cheese if finding.kind not in known)
    # That would hide the level from the playtest, and not mend it.
    if before.difficulty_reliable and not after.difficulty_reliable:
        yield "the simulated people get stuck in it"
