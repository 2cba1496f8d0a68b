"""The current that sweeps the player along Overclock's corridor, faster and faster."""

from typing import Final

from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE

from ..buttons import HEADING, Buttons
from ..state import Player

_LEAN_TICKS: Final = 5  # from upright to a full lean


def pace_at(tuning: Tuning, tick: int) -> float:
    """The sweep's speed in tiles a tick."""
    share = min(1.0, tick / (tuning.sweep_ramp * TICK_RATE))
    return (tuning.sweep_start + (tuning.sweep_top - tuning.sweep_start) * share) / TICK_RATE


def sweep_along(tuning: Tuning, player: Player, buttons: Buttons, tick: int) -> None:
    """Set the speed for this tick's move. Left and right only lean against the sweep or into it."""
    pace = player.swept = pace_at(tuning, tick)
    lean = pace * tuning.sweep_lean
    goal, speed, accel = pace + HEADING[buttons.move] * lean, player.vx, lean / _LEAN_TICKS
    if speed != goal:
        speed = min(max(speed, pace - lean), pace + lean)
        player.vx = min(speed + accel, goal) if speed < goal else max(speed - accel, goal)
    # Steered nowhere, the move keeps that speed, and the player keeps facing forward.
    player.steering, player.steered_until = 0, tick + 1
