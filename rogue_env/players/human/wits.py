"""How quickly a person takes a new level in, and how long it keeps at it."""

from typing import NamedTuple


class Wits(NamedTuple):
    reading: float  # words a second
    diligence: float  # the share of signs and prompts that it stops for
    # Pauses, in seconds. Each is a median, from which single ones scatter.
    survey: float  # at the start, and for each new screenful
    look: float  # before a leap that it has not yet made, and at a new kind of enemy
    insight: float  # before it sees how a trick is done
    # In tiles.
    whimsy: float  # by which it may misjudge how promising a way is
    wander: float  # that it would rather go exploring than try a trick whose end it cannot see
    # In a trick.
    plans: int  # that it thinks of, for one decision
    choices: int  # that work, among which it takes the most forgiving
    allows_for_slips: bool
    # Before it gives up.
    tries: int  # at one trick
    attempts: int  # at the level, in a row, that get no further
