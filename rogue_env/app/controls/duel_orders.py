"""Presses and releases, as PULSE's orders for each tick."""

from collections.abc import Hashable

from rogue_env.level.units import ticks
from rogue_env.sim.duel import ATTACKS, Orders, Reins

from .bindings import Control
from .held import HeldControls

# PULSE borrows the operative's controls, so that any bindings serve for either side. On a gamepad
# the three attacks are then side by side, on X, Y and B.
ATTACK_OF: dict[Control, str] = {
    "fire": "spray",
    "recall": "blast",
    "swap": "blast",
    "kick": "charge",
    "dash": "charge",
}
_HOPS: frozenset[Control] = frozenset({"jump", "up"})
_EARLY = ticks(0.35)  # a tap this long before PULSE is free still counts


class HeldOrders:
    def __init__(self) -> None:
        self._steering = HeldControls()
        self._attacks: dict[Hashable, int] = {}  # held, the oldest first
        self._tapped, self._tap_ticks = 0, 0

    def press(self, input_: Hashable, control: Control) -> None:
        if control in ATTACK_OF:
            self._tapped = self._attacks[input_] = ATTACKS.index(ATTACK_OF[control])
            self._tap_ticks = _EARLY
        else:
            self._steering.press(input_, "jump" if control in _HOPS else control)

    def release(self, input_: Hashable) -> None:
        self._steering.release(input_)
        self._attacks.pop(input_, None)

    def orders(self, reins: Reins) -> Orders:
        """Call it once for each tick. Of the attacks asked for, the latest that is in the hand."""
        asked = [*self._attacks.values(), *[self._tapped] * (self._tap_ticks > 0)]
        self._tap_ticks -= 1
        attack = next((each + 1 for each in reversed(asked) if reins.holds(each)), 0)
        steering = self._steering.action()
        return Orders(steering.move, steering.jump, attack)
