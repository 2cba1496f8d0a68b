"""The player's movement in tiles and ticks, derived from the tuning table."""

import math
from typing import Final

from .tuning import Tuning
from .units import TICK_RATE, ticks

HALF_WIDTH: Final = 0.3125
HALF_HEIGHT: Final = 0.4375
# A jump tops out this far above `jump_height`, so that a wall of just that height is cleared.
_HEADROOM: Final = 0.04


class Motion:
    def __init__(self, tuning: Tuning) -> None:
        self.speed = tuning.run_speed / TICK_RATE
        self.ground_accel = self.speed / max(1.0, tuning.ground_response * TICK_RATE)
        self.air_accel = self.speed / max(1.0, tuning.air_response * TICK_RATE)
        # Whole ticks up and down, so that the apex and the landing are never stepped over.
        airtime = math.ceil(tuning.jump_length / self.speed - 1e-9)
        self.rise_ticks = round(airtime * tuning.rise_share)
        fall_ticks = airtime - self.rise_ticks
        self.height = tuning.jump_height + _HEADROOM
        self.rise_gravity = 2 * self.height / (self.rise_ticks * self.rise_ticks)
        self.fall_gravity = 2 * self.height / (fall_ticks * fall_ticks)
        self.launch = self.rise_gravity * self.rise_ticks
        self.max_fall = self.fall_gravity * fall_ticks * tuning.fall_cap
        self.coyote = ticks(tuning.coyote_time)
        self.buffer = ticks(tuning.jump_buffer)
        self.dash_ticks = ticks(tuning.dash_time)
        self.dash_speed = tuning.dash_length / self.dash_ticks

    def launch_for(self, height: float) -> float:
        return math.sqrt(2 * self.rise_gravity * height)

    def ticks_to_rise(self, height: float) -> float:
        return self.rise_ticks - math.sqrt(2 * (self.height - height) / self.rise_gravity)

    def ticks_to_fall(self, depth: float) -> float:
        accelerating = min(depth, self.max_fall**2 / (2 * self.fall_gravity))
        steady = depth - accelerating
        return math.sqrt(2 * accelerating / self.fall_gravity) + steady / self.max_fall
