"""How a pilot likes to play, as opposed to how well its hands obey."""

from typing import NamedTuple


class Habits(NamedTuple):
    fights: bool = True  # shoots what is lined up, not only what bars the way
    clears: bool = False  # goes after every enemy in sight
    fetch: float = 25.0  # the longest detour for a round, in tiles; 0 never fetches or recalls
    carelessness: float = 0.0  # the chance of firing without a look at the backstop
    range: float = 9.0  # the furthest enemy that it fires at
    margin: float = 0.15  # the berth that it gives to threats, in tiles
    kicks: bool = True
    slip: float = 0.0  # seconds: the error of timing that it allows for, near a threat
