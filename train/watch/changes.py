"""What one save has changed since another, in plain words."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..playtest.report import Comparison, Finding, LevelReport
from ..report.wording import Tone, movements

_SAME_PLACE = 4.0  # tiles


class Change(NamedTuple):
    text: str
    tone: Tone


def changes(old: LevelReport, new: LevelReport, comparison: Comparison) -> list[Change]:
    """Of the figures, only those that moved by more than chance."""
    return list(_changes(old, new, comparison)) or [
        Change("No finding came or went, and no figure moved by more than chance.", "plain")
    ]


def _changes(old: LevelReport, new: LevelReport, comparison: Comparison) -> Iterator[Change]:
    # A level with no win has no grade, and nothing is looked for in it.
    match old.verdict == "solved", new.verdict == "solved":
        case True, True:
            yield from _between_wins(old, new, comparison)
        case False, True:
            yield Change("It can now be won.", "good")
        case True, False:
            yield Change("No win is found any more.", "bad")
        case _:
            yield Change("There is still no win.", "bad")


def _between_wins(old: LevelReport, new: LevelReport, comparison: Comparison) -> Iterator[Change]:
    yield from (Change(f"New: {each.text}", "bad") for each in _only_in(new, old))
    yield from (Change(f"Gone: {each.text}", "good") for each in _only_in(old, new))
    for name, is_needed in new.needs.items():
        if old.needs.get(name, is_needed) != is_needed:
            verb = "now needs" if is_needed else "no longer needs"
            yield Change(f"It {verb} {name.replace('_', ' ')}.", "plain" if is_needed else "warn")
    for row in movements(comparison):
        if row.raw.is_clear and row.figure in ("difficulty", "clear rate", "dry rate"):
            whose = f"The {row.player}'s" if row.player else "The"
            verb = "rose" if row.raw.change > 0 else "fell"
            yield Change(f"{whose} {row.figure} {verb} from {row.old} to {row.new}.", "plain")


def _only_in(report: LevelReport, other: LevelReport) -> list[Finding]:
    """Where an ammo lock was run into is luck, so all of those count as one."""

    def faults(of: LevelReport) -> list[Finding]:
        return [*of.softlocks, *of.unfair, *of.cheese]

    def are_alike(one: Finding, two: Finding) -> bool:
        is_near = math.dist((one.x, one.y), (two.x, two.y)) < _SAME_PLACE
        return one.kind == two.kind and (is_near or one.kind in ("ammo", "no_shots"))

    own: list[Finding] = []
    for finding in faults(report):
        if not any(are_alike(finding, each) for each in [*faults(other), *own]):
            own.append(finding)
    return own
