"""What is most wrong with a level, in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from rogue_env.level.load import build_level

from ..support.words import count, xy
from .difficulty import STUCK_OFTEN
from .report import LevelReport, findings_of
from .roster import THE_THREE

LOCKED_OUT_OFTEN = 0.1
_HARSH = 0.2  # the regular's clear rate below this
_ONE_SPOT = 0.35  # of all harm
_SAME_RATE = 0.05


class Problem(NamedTuple):
    text: str
    kind: str = ""  # of one that edits are tried on: "unwon", "harm", or a kind of finding
    options: str | None = None  # with which `tune` takes it on
    player: str = ""  # whose rates tell whether an edit has helped


def advise(report: LevelReport) -> list[str]:
    """No edit is advised but one that was tried, and is in `remedies`."""
    warnings = build_level(report.source).warnings if report.source else ()
    advice = [f"{warning[0].upper()}{warning[1:]}." for warning in warnings]
    remedies = {remedy.problem: remedy for remedy in report.remedies}
    for problem in problems(report):
        remedy = remedies.get(problem.kind)
        if remedy and remedy.edit:
            advice.append(f"{problem.text} Tried {remedy.edit}: {remedy.effect}.")
        elif problem.options is not None:
            tried = (
                f"Of {count(remedy.tried, 'edit')} tried, none clearly helped. " if remedy else ""
            )
            command = f"rogue-train tune {problem.options}".strip()
            advice.append(f"{problem.text} {tried}`{command}` searches for a fix.")
        else:
            advice.append(problem.text)
    return advice or ["Nothing stands out: it can be won, and nobody gets stuck."]


def problems(report: LevelReport) -> Iterator[Problem]:
    """The most pressing first."""
    people = {name: report.players[name] for name in THE_THREE if name in report.players}
    judge = next((name for name in ("regular", "novice", "expert") if name in people), None)
    if report.verdict != "solved":
        sure = "It cannot be won" if report.verdict == "impossible" else "No win was found"
        if report.min_magazine and report.min_magazine > (report.magazine or 0):
            rounds = count(report.min_magazine, "round")
            yield Problem(f"{sure}: {report.reason}. Tried a magazine of {rounds}: search wins it.")
        elif doors := _dead_doors(report):  # a link was forgotten, and a way round is no mend
            yield Problem(f"{sure}: {report.reason}. Nothing opens the door at {doors}.")
        else:
            yield Problem(f"{sure}: {report.reason}.", "unwon", "")
        return
    if traps := [lock for lock in report.softlocks if lock.kind == "trap"]:
        places = ", ".join(xy(trap.x, trap.y) for trap in traps[:3])
        which = f"The trap at {places} has" if len(traps) == 1 else f"The traps at {places} have"
        yield Problem(f"{which} no way out.", "trap", "--forbid trap")
    for kind in "spent", "blind":
        if texts := [finding.text for finding in findings_of(report, kind)]:
            yield Problem(" ".join(texts), kind, f"--forbid {kind}")
    yield from _on_ammunition(report, judge)
    if judge and report.worst_spots and report.difficulty_reliable and not report.unfair:
        spot, rate = report.worst_spots[0], people[judge].clear_rate or 0.0
        if rate < _HARSH or (spot.deaths and spot.share_of_harm > _ONE_SPOT and rate < 0.9):
            text = f"The {judge} clears it {rate:.0%} of the time, and {spot.text}"
            yield Problem(text, "harm", _higher(judge, rate), judge)
    for finding in (finding for finding in report.cheese if finding.proven):
        yield Problem(finding.text, "", None if finding.kind == "no_shots" else "--forbid cheese")
    spender, regular = report.players.get("spender"), people.get("regular")
    if spender and regular and regular.recovery_rate:
        if (spender.clear_rate or 0) >= (regular.clear_rate or 0) - _SAME_RATE:
            yield Problem(
                "Fetching rounds hardly matters here: the spender does as well as the regular."
            )
    for name, stats in people.items():
        if (stats.stuck_rate or 0) > STUCK_OFTEN:
            yield Problem(
                f"The {name} got stuck or ran out of time in {stats.stuck_rate:.0%} of episodes, "
                "which is the model's failing. A recorded win, given with --solution, may help it."
            )


def _dead_doors(report: LevelReport) -> str:
    if not report.source:
        return ""
    level = build_level(report.source)
    gate = level.arena.gate if level.arena else None
    dead = [door for door in level.doors if not (door.is_wired or door.can_close or door is gate)]
    return " or ".join(xy(door.box[0], door.box[1]) for door in dead[:3])


def _higher(player: str, rate: float) -> str:
    return f"--min-clear {player}={min(0.95, round(rate + 0.3, 1)):g}"


def _on_ammunition(report: LevelReport, judge: str | None) -> Iterator[Problem]:
    locks = [lock for lock in report.softlocks if lock.kind == "ammo"]
    if not locks:
        return
    commonest = max(locks, key=lambda lock: lock.episodes)
    fate = f" {commonest.remedy}" if commonest.remedy else ""
    if judge and (rate := report.players[judge].ammo_lock_rate or 0) >= LOCKED_OUT_OFTEN:
        text = f"The {judge} is locked out for want of rounds in {rate:.0%} of episodes.{fate}"
        yield Problem(text, "ammo", "--forbid ammo", judge)
    elif report.min_magazine == report.magazine:
        text = "There is no round to spare: one wasted shot makes the level unwinnable."
        yield Problem(text, "", "--forbid ammo")
    elif episodes := sum(lock.episodes for lock in locks):
        text = f"Players ran out of rounds for good in {count(episodes, 'episode')}.{fate}"
        yield Problem(text, "", "--forbid ammo")
