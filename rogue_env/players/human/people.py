"""The simulated people and the play styles. They are models, not measurements of anyone."""

from typing import Any, NamedTuple

from .fingers import Limits
from .habits import Habits
from .wits import Wits


class Person(NamedTuple):
    limits: Limits
    habits: Habits
    wits: Wits


# Timing, reaction and press rate follow published figures for players of action games.
# All the rest is assumed.
PEOPLE = {
    "novice": Person(
        Limits(timing=0.061, reaction=0.34, press_rate=6.0, misaim=0.08, attention=0.3),
        Habits(fetch=12.0, carelessness=0.35, range=7.0, margin=0.2, kicks=False, slip=0.04),
        Wits(
            reading=3.3,
            diligence=1.0,
            survey=1.5,
            look=0.8,
            insight=6.0,
            whimsy=12.0,
            wander=45.0,
            plans=12,
            choices=1,
            allows_for_slips=False,
            tries=20,
            attempts=4,
        ),
    ),
    "regular": Person(
        Limits(timing=0.048, reaction=0.29, press_rate=7.7, misaim=0.03, attention=0.6),
        Habits(fetch=25.0, carelessness=0.12, range=8.0, margin=0.3, slip=0.06),
        Wits(
            reading=4.5,
            diligence=0.7,
            survey=0.6,
            look=0.35,
            insight=3.0,
            whimsy=7.0,
            wander=30.0,
            plans=20,
            choices=2,
            allows_for_slips=True,
            tries=30,
            attempts=6,
        ),
    ),
    "expert": Person(
        Limits(timing=0.036, reaction=0.23, press_rate=9.0, misaim=0.005, attention=0.95),
        Habits(fetch=40.0, carelessness=0.0, range=9.0, margin=0.3, slip=0.06),
        Wits(
            reading=7.0,
            diligence=0.3,
            survey=0.2,
            look=0.1,
            insight=1.0,
            whimsy=3.0,
            wander=20.0,
            plans=28,
            choices=3,
            allows_for_slips=True,
            tries=40,
            attempts=8,
        ),
    ),
}

# What each style changes in a person's habits.
STYLES: dict[str, dict[str, Any]] = {
    "runner": {"fights": False, "fetch": 6.0},
    "fighter": {"clears": True},
    "spender": {"fetch": 0.0},
}
