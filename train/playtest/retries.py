"""What becomes of people who try again: how many attempts they need, and where they quit."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from ..support.words import culprit, xy
from .episode import BOTS_FAULT, Episode, largest_crowd, typical_of
from .report import QuitSpot

_SPOT_RADIUS = 5.0
_SPOTS = 3
_ENDINGS = {
    "locked_out": "out of rounds",
    "trapped": "with no way on",
    "gave_up": "after failing at one move again and again",
}


class Persistence(NamedTuple):
    attempts_to_clear: int | None
    give_up_rate: float | None


def persistence(episodes: Sequence[Episode]) -> Persistence:
    """Only some failures are followed through, so those stand for all. An attempt in which the
    model was stuck says nothing of the level, and is not counted."""
    wins = sum(episode.outcome == "won" for episode in episodes)
    failures = sum(episode.outcome not in ("won", *BOTS_FAULT) for episode in episodes)
    needed = sorted(
        count
        for episode in episodes
        if episode.outcome not in ("won", *BOTS_FAULT) and (count := _attempts(episode))
    )
    total = wins + failures
    if not total:
        return Persistence(None, None)
    if failures and not needed:
        return Persistence(1 if wins >= failures else None, None)
    give_up_rate = failures / total * needed.count(math.inf) / max(1, len(needed))
    if wins >= failures:
        return Persistence(1, give_up_rate)
    middle = needed[math.ceil((total / 2 - wins) / failures * len(needed)) - 1]
    return Persistence(None if middle == math.inf else int(middle), give_up_rate)


def seconds_to_clear(episodes: Sequence[Episode]) -> float | None:
    """The median over those who were followed, and won in the end."""
    runs = [[first, *first.retries] for first in episodes if first.retries is not None]
    times = [
        sum(each.seconds - each.resumed_at for each in run if each.outcome not in BOTS_FAULT)
        for run in runs
        if run[-1].outcome == "won"
    ]
    return median(times) if times else None


def quit_spots(
    episodes: Mapping[str, Sequence[Episode]],
) -> Iterator[tuple[QuitSpot, str, Episode]]:
    """Each with a player, and the last attempt of one who quit there."""
    followed = sum(e.retries is not None for own in episodes.values() for e in own)
    names, quitters = dict[int, str](), list[Episode]()
    for name, own in episodes.items():
        for episode in own:
            if _attempts(episode) == math.inf:
                quitters.append((episode.retries or [episode])[-1])
                names[id(quitters[-1])] = name
    for _ in range(_SPOTS):
        if not (crowd := largest_crowd(quitters, _SPOT_RADIUS)):
            return
        quitters = [quitter for quitter in quitters if quitter not in crowd]
        last = typical_of(crowd)
        (x, y), name, ending = last.last_place, names[id(last)], last.ending
        how = _ENDINGS.get(ending, f"killed by {culprit(ending)}")
        text = f"{len(crowd)} of {followed} people gave up around {xy(x, y)}, {how}."
        yield QuitSpot(kind=ending, x=x, y=y, text=text, people=len(crowd)), name, last


def _attempts(first: Episode) -> float | None:
    """Infinite for one who gave up; None if that is not known."""
    if first.retries is None:
        return None
    series = [first, *first.retries]
    counted = [episode for episode in series if episode.outcome not in BOTS_FAULT]
    if series[-1].outcome == "won":
        return len(counted)
    return math.inf if len(counted) == len(series) else None
