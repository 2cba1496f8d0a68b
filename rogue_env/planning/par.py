"""The par that a level is ranked against."""

from functools import lru_cache
from typing import Final

from rogue_env.level.assemble import default_par
from rogue_env.level.model import Level, Par, foes

from .itinerary import plan_itinerary

# For a level that sets none.
_WINDING: Final = 1.3  # times a flat run of its route's length
_SECONDS_FOR_A_FOE: Final = 1.5
_SECONDS_FOR_A_FIGHT: Final = 45.0
_SECONDS_TO_SET_OFF: Final = 2.0


@lru_cache(maxsize=32)
def par_of(level: Level) -> Par:
    """Its own, or else one that is worked out from its route."""
    if level.par is not None:
        return level.par
    itinerary, count = plan_itinerary(level), len(foes(level.spawns, level.tuning))
    length = (
        itinerary.length if itinerary.complete else itinerary.length + level.width + level.height
    )
    seconds = _WINDING * length / level.tuning.run_speed + _SECONDS_FOR_A_FOE * count
    seconds += _SECONDS_TO_SET_OFF + _SECONDS_FOR_A_FIGHT * (level.arena is not None)
    return default_par(float(round(seconds)), level.magazine, count)
