"""Figures and findings in plain words, the same in the terminal and on the page."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..playtest.advice import LOCKED_OUT_OFTEN
from ..playtest.report import Change, Comparison, Interval, LevelReport
from ..playtest.roster import THE_THREE
from ..search.scenario import SEARCH
from ..support.words import count, culprit, xy

HONESTY = (
    "The players are models, not calibrated on people. Their rates rank levels and locate "
    "trouble; they do not predict a human pass rate. Aim error and carelessness about backstops "
    "are assumptions."
)
NO_VALUE = "–"
_SOME_ROUNDS = 0.1  # an episode
OUTCOMES = {
    "won": "won",
    "died": "died",
    "locked_out": "locked out",
    "trapped": "trapped",
    "stuck": "stuck",
    "timed_out": "out of time",
    "gave_up": "gave up",
}
KINDS = {
    "person": "Simulated people",
    "agent": "Trained agents",
    "custom": "Your own players",
    "recorded": "Recorded replays",
}
_LOCKS = {
    "trap": ("trap", "with no way out"),
    "spent": ("way", "to use up a thing that is needed"),
    "ammo": ("way", "to lose one round too many"),
}
BANDS = (15, "very easy"), (35, "easy"), (55, "moderate"), (75, "hard"), (100, "very hard")
_FIGURES = {
    "clear_rate": "clear rate",
    "dry_rate": "dry rate",
    "recovery_rate": "recovery rate",
    "mean_damage": "damage",
}

Tone = Literal["good", "warn", "bad", "plain"]


class Answer(NamedTuple):
    question: str
    short: str
    detail: str
    tone: Tone


class Movement(NamedTuple):
    """One line of a comparison."""

    player: str
    figure: str
    old: str
    new: str
    change: str
    interval: str
    raw: Change


def percent(rate: float | None) -> str:
    return NO_VALUE if rate is None else f"{rate:.0%}"


def percent_range(interval: Interval | None) -> str:
    return NO_VALUE if interval is None else f"{100 * interval[0]:.0f}–{interval[1]:.0%}"


def number(value: float | None, digits: int = 1, unit: str = "") -> str:
    return NO_VALUE if value is None else f"{value:.{digits}f}{unit}"


def cause_name(cause: str) -> str:
    return "buried in concrete" if cause == "buried" else cause.replace("_", " ")


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def answers(level: LevelReport) -> list[Answer]:
    """A designer's five questions, for a level that was loaded."""
    return [
        Answer("Can it be won?", *_winnable(level)),
        Answer("How hard is it, and where?", *_hardness(level)),
        Answer("Is the ammunition right?", *_ammunition(level)),
        Answer("Can a player get stuck?", *_stuck(level)),
        Answer("Can it be cheesed?", *_cheese(level)),
    ]


def _winnable(level: LevelReport) -> tuple[str, str, Tone]:
    if level.verdict == "solved":
        player = level.replay.player if level.replay else SEARCH
        found = "Search found a win of" if player == SEARCH else "A recorded win takes"
        return "Yes", f"{found} {number(level.win_seconds)} s.", "good"
    short = "No" if level.verdict == "impossible" else "No win found"
    return short, _sentence(level.reason or ""), "bad"


def _hardness(level: LevelReport) -> tuple[str, str, Tone]:
    where = _harm(level)
    if not level.difficulty_reliable:
        stuck = {
            name: level.players[name].stuck_rate for name in THE_THREE if name in level.players
        }
        name = max(stuck, key=lambda name: stuck[name] or 0, default="model")
        why = f"The {name} was stuck in {percent(stuck.get(name))} of its episodes."
        return "No grade", f"{why} {where}", "plain"
    if level.verdict in ("impossible", "unknown"):
        return "No grade", f"A level is graded once it can be won. {where}", "plain"
    if level.difficulty is None or level.difficulty_ci is None:
        return "No score", f"A score needs the novice, the regular and the expert. {where}", "plain"
    band = next(name for top, name in BANDS if round(level.difficulty) <= top)
    low, high = level.difficulty_ci
    novice, regular, expert = (percent(level.players[name].clear_rate) for name in THE_THREE)
    detail = (
        f"The 95% interval is {low:.0f} to {high:.0f}. The novice clears it {novice} of the time, "
        f"the regular {regular} and the expert {expert}, at the first attempt.{_retries(level)} "
        f"{where}"
    )
    return f"{level.difficulty:.0f} of 100, {band}", detail, "warn" if level.unfair else "plain"


def _retries(level: LevelReport) -> str:
    novice = level.players["novice"]
    if novice.attempts_to_clear is None:
        return " Most novices give up." if novice.give_up_rate else ""
    attempts = novice.attempts_to_clear
    return f" The median novice needs {attempts} attempts." if attempts > 1 else ""


def _harm(level: LevelReport) -> str:
    if level.unfair:
        first = level.unfair[0]
        return f"The drop at {xy(first.x, first.y)} is blind."
    if level.worst_spots:
        spot = level.worst_spots[0]
        return f"The worst spot is by {culprit(spot.kind)} at {xy(spot.x, spot.y)}."
    hurt = [name for name, s in level.players.items() if s.mean_damage or s.deaths_by_cause]
    if any(level.players[name].mean_reclaimed for name in level.counted):
        return "Health is lost only at the reclaimer."
    if hurt:
        return f"No person came to harm, though {' and '.join(hurt)} did."
    return "Nobody came to harm."


def _ammunition(level: LevelReport) -> tuple[str, str, Tone]:
    own, least, usual = level.magazine or 0, level.min_magazine, level.regular_magazine
    facts = [f"The magazine holds {count(own, 'round')}."]
    if least is not None:
        facts.append(f"A win was found with {least}." if least else "It can be won with none.")
    if usual is not None and usual > own:
        facts.append(f"Given plenty, the regular uses up to {usual} in nine wins of ten.")
    elif usual is not None:
        facts.append(f"The regular gets by on {usual or 'none'} in nine wins of ten.")
    names = [name for name in ("regular", *THE_THREE) if name in level.players]
    locked = (level.players[names[0]].ammo_lock_rate or 0.0) if names else 0.0
    if locked and level.verdict == "solved":
        facts.append(f"The {names[0]} is locked out in {percent(locked)} of episodes.")
    if names and (bought := level.players[names[0]].mean_reclaimed or 0.0) >= _SOME_ROUNDS:
        facts.append(f"The {names[0]} buys back {bought:.1f} rounds an episode, with its health.")
    detail = " ".join(facts)
    if least is None:
        return "Not known", detail, "plain"
    if least > own:
        return "Too little", detail, "bad"
    if 0 < least == own:
        return "Tight", f"{detail} There is no round to spare.", "warn"
    if locked >= LOCKED_OUT_OFTEN or (least and (usual or 0) > own):
        return "Tight", detail, "warn"
    if usual is not None and own >= 2 * usual + 2:
        return "More than is used", detail, "plain"
    return "Enough", detail, "good"


def _stuck(level: LevelReport) -> tuple[str, str, Tone]:
    if level.verdict != "solved":
        return "Not checked", "Soft-locks are looked for once the level can be won.", "plain"
    if not level.softlocks:
        detail = "No trap turned up, and nothing whose loss is the end."
        return "None found", detail + _left_their_rounds(level), "good"
    kinds = Counter[str](lock.kind for lock in level.softlocks)
    proven = sum(lock.proven for lock in level.softlocks)
    parts = [
        f"{count(kinds[kind], noun)} {what}" for kind, (noun, what) in _LOCKS.items() if kinds[kind]
    ]
    detail = f"{', '.join(parts)}: {proven} proven, {kinds.total() - proven} suspected."
    return "Yes" if proven else "Probably", detail, "warn" if set(kinds) == {"ammo"} else "bad"


def _left_their_rounds(level: LevelReport) -> str:
    """With no ammo lock, those who are locked out had rounds to fetch."""
    return "".join(
        f" The {name} is locked out in {percent(stats.ammo_lock_rate)} of episodes only because "
        "it never fetches a round."
        for name, stats in level.players.items()
        if stats.ammo_lock_rate and stats.kind == "person"
    )


def needs(level: LevelReport) -> str:
    names = {True: list[str](), False: list[str]()}
    for name, is_needed in level.needs.items():
        names[is_needed].append(name.replace("_", " "))
    needed, spare = ", ".join(names[True]), ", ".join(names[False])
    sentences = [f"No win was found without: {needed}."] * bool(needed)
    which = " each of" if len(names[False]) > 1 else ""
    return " ".join(sentences + [f"It was won without{which}: {spare}."] * bool(spare))


def _cheese(level: LevelReport) -> tuple[str, str, Tone]:
    if level.verdict != "solved":
        return "Not checked", "Cheese is looked for once the level can be won.", "plain"
    if not level.cheese:
        return (
            "None found",
            "Nothing is skipped or out of reach, and nobody leaves the map.",
            "good",
        )
    first, *others = sorted(level.cheese, key=lambda finding: not finding.proven)
    more = f" And {count(len(others), 'other finding')}." if others else ""
    return "Yes" if first.proven else "Perhaps", first.text + more, "warn"


def movements(comparison: Comparison) -> Iterator[Movement]:
    if comparison.difficulty:
        yield _movement("", "difficulty", comparison.difficulty, is_rate=False)
    for player, changes in comparison.players.items():
        for figure, change in changes.items():
            yield _movement(player, _FIGURES[figure], change, figure.endswith("_rate"))


def _movement(player: str, figure: str, change: Change, is_rate: bool) -> Movement:
    low, high = change.change_ci
    # With digits enough that an interval clear of zero does not seem to touch it.
    nearest = min(abs(low), abs(high)) * (100 if is_rate else 1) if change.is_clear else 1
    digits = max(int(not is_rate), math.ceil(-math.log10(nearest)))
    form = f".{digits}{'%' if is_rate else 'f'}"
    return Movement(
        player,
        figure,
        format(change.old, form),
        format(change.new, form),
        format(change.change, f"+z{form}"),
        f"{low:+z{form}} to {high:+z{form}}",
        change,
    )
