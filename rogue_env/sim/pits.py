"""The one rule for whatever falls out of the bottom of the map: it is out of play.

The player dies, an enemy is destroyed, a round is lost, and a crate is no longer there. The world
applies it after each has moved, so that no behaviour needs to.
"""

from typing import Final

from rogue_env.level.model import Level
from rogue_env.level.motion import HALF_HEIGHT

# How far its centre must be below the map. Replays depend on these.
PLAYER: Final = HALF_HEIGHT
ROUND: Final = 0.0
ENEMY: Final = 1.0
CRATE: Final = 1.0


def has_fallen_out(level: Level, y: float, depth: float) -> bool:
    return y > level.height + depth
