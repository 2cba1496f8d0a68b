"""What to change first, in plain words."""

from collections.abc import Iterator

from rogue_env.level.load import build_level

from .difficulty import STUCK_OFTEN
from .episode import BINS
from .report import LevelReport, PlayerStats
from .roster import THE_THREE
from .statistics import count

_LOCKED_OUT_OFTEN = 0.1
_HARSH = 0.2  # the regular's clear rate below this
_ONE_SPOT = 0.35  # of all harm
_SAME_RATE = 0.05


def advise(report: LevelReport) -> list[str]:
    warnings = build_level(report.source).warnings if report.source else ()
    advice = [f"{warning[0].upper()}{warning[1:]}." for warning in warnings] + list(_advice(report))
    return advice or ["Nothing stands out: it can be won, and nobody gets stuck."]


def _advice(report: LevelReport) -> Iterator[str]:
    people = {name: report.players[name] for name in THE_THREE if name in report.players}
    judge = next((name for name in ("regular", "novice", "expert") if name in people), None)
    if report.verdict != "solved":
        sure = "It cannot be won" if report.verdict == "impossible" else "No win was found"
        yield f"{sure}: {report.reason}."
        if report.min_magazine:
            yield f"It can be won with {count(report.min_magazine, 'round')}: raise the magazine."
        return
    if traps := [lock for lock in report.softlocks if lock.kind == "trap"]:
        places = ", ".join(f"({trap.x:.0f}, {trap.y:.0f})" for trap in traps[:3])
        yield f"Give the trap at {places} a way out, or make it fatal."
    for lock in report.softlocks:
        if lock.kind == "spent":
            yield f"{lock.text} Give a way to undo that, or a second one."
    yield from (
        f"{fall.text} Bring the landing into view, or make it safe." for fall in report.unfair
    )
    yield from _on_ammunition(report, judge)
    if judge and report.worst_spots and report.difficulty_reliable and not report.unfair:
        spot, rate = report.worst_spots[0], people[judge].clear_rate or 0.0
        if rate < _HARSH or (spot.deaths and spot.share_of_harm > _ONE_SPOT and rate < 0.9):
            yield f"The {judge} clears it {rate:.0%} of the time. Ease this first: {spot.text}"
    yield from (finding.text for finding in report.cheese if finding.proven)
    spender, regular = report.players.get("spender"), people.get("regular")
    if spender and regular and regular.recovery_rate:
        if (spender.clear_rate or 0) >= (regular.clear_rate or 0) - _SAME_RATE:
            yield "Fetching rounds hardly matters here: the spender does as well as the regular."
    for name, stats in people.items():
        if (stats.stuck_rate or 0) > STUCK_OFTEN:
            yield (
                f"The {name} got stuck or ran out of time in {stats.stuck_rate:.0%} of episodes, "
                "which is the model's failing. A recorded win, given with --solution, may help it."
            )


def _on_ammunition(report: LevelReport, judge: str | None) -> Iterator[str]:
    locks = [lock for lock in report.softlocks if lock.kind == "ammo"]
    if not locks:
        return
    commonest = max(locks, key=lambda lock: lock.episodes)
    remedy = f" {commonest.remedy}" if commonest.remedy else ""
    if judge and (rate := report.players[judge].ammo_lock_rate or 0) >= _LOCKED_OUT_OFTEN:
        more = report.regular_magazine and report.regular_magazine > (report.magazine or 0)
        yield (
            f"The {judge} is locked out for want of rounds in {rate:.0%} of episodes.{remedy}"
            + (f" Or raise the magazine to {report.regular_magazine}." if more else "")
        )
    elif report.min_magazine == report.magazine:
        yield "There is no round to spare: one wasted shot makes the level unwinnable."
    elif episodes := sum(lock.episodes for lock in locks):
        yield f"Players ran out of rounds for good in {count(episodes, 'episode')}.{remedy}"


def disagreements(report: LevelReport) -> list[str]:
    """Where a trained agent and the regular tell different stories."""
    regular, notes = report.players.get("regular"), []
    for name, agent in report.players.items():
        if agent.kind != "agent" or not regular or not _differ(agent, regular):
            continue
        note = f"{name} clears {agent.clear_rate:.0%} and the regular {regular.clear_rate:.0%}"
        pairs = zip(agent.hazard_curve, regular.hazard_curve, strict=True)
        gaps = [(a or 0) - (b or 0) for a, b in pairs]
        part = max(range(BINS), key=lambda index: abs(gaps[index]))
        if (agent.stuck_rate or 0) > max(0.3, abs(gaps[part])):
            note += f"; it is stuck in {agent.stuck_rate:.0%} of episodes, which is its own failing"
        elif gaps[part] and report.route:
            x, y = report.route[int((part + 0.5) / BINS * len(report.route))]
            who = "the agent" if gaps[part] > 0 else "the regular"
            note += f"; they part most around ({x:.0f}, {y:.0f}), where {who} fails more"
        notes.append(note + ".")
    return notes


def _differ(one: PlayerStats, other: PlayerStats) -> bool:
    """Whether their clear rates' intervals are apart."""
    a, b = one.clear_rate_ci, other.clear_rate_ci
    return bool(a and b and (a[1] < b[0] or b[1] < a[0]))
