"""What the difficulty dial sets. A pair is a number's value at 0 and at 1."""

from typing import NamedTuple

Span = tuple[float, float]


class Roster(NamedTuple):
    """Who is posted in the rooms' slots."""

    size: Span
    # Who takes a walker's place: the first that the draw reaches, from its point on the dial.
    walkers: tuple[tuple[str, float, float], ...]


HEALTH = 6.4, 2.0
MAGAZINE = 8.0, 2.6
METAL_SHARE = 0.85, 0.3  # of the walls that may be either material
MEDKIT_SHARE = 1.0, 0.15
PLATFORM_SPEED = 2.8, 4.2
PLATFORM_PAUSE = 0.9, 0.4
SAW_SPEED = 2.0, 4.2
LASER_ON = 0.6, 1.2
LASER_OFF = 2.0, 0.9

# These pairs are stretches of the dial. Each room draws the point at which the thing happens.
HAZARD_APPEARS = 0.05, 0.85
PIT_GETS_SPIKES = 0.05, 0.3
PIT_OPENS = 0.25, 0.75
WEARS_AWAY = {
    "1": (0.1, 0.3),
    "2": (0.35, 0.55),
    "3": (0.6, 0.8),
    "4": (0.2, 0.45),
    "5": (0.55, 0.8),
}

_WALKERS = (
    ("gunner", 0.1, 0.6),
    ("lurker", 0.2, 0.5),
    ("scavenger", 0.27, 0.4),
    ("robocop", 0.62, 0.15),
    ("thug", 1.0, 0.0),
)
GUARDS = Roster((0.6, 11.0), _WALKERS)
TO_CLEAR = Roster((2.0, 7.0), ())  # fewer, as each must be fought

# The second generator's own.
FLOOR_HEALTH = 8.4, 4.0
FLOOR_MAGAZINE = 4.9, 2.6
FLOOR_GUARDS = Roster((3.0, 11.0), _WALKERS)
PLAIN_ROOMS = 2.0, 3.4
PUZZLES = 0.6, 1.9
LOCK_INS = 1.0, 2.2
LOCK_IN_SIZE = 5.0, 8.4
WAVE_SIZE = 1.6, 3.6
# Who comes out of a hatch: each one's letter, its weight, and its point on the dial.
REINFORCEMENTS = (
    ("e", 6.0, 0.0),
    ("r", 2.0, 0.1),
    ("s", 0.8, 0.3),
    ("d", 1.0, 0.35),
    ("g", 1.5, 0.5),
    ("l", 1.0, 0.6),
    ("w", 1.2, 0.55),
)
HUNTER_FROM = 0.65
PULSE_FROM = 0.92


def between(span: Span, share: float) -> float:
    return span[0] + (span[1] - span[0]) * share
