"""What a duel adds to PULSE: orders, a hand of attacks, and hunger.

Two of its three stages yield only to a charge, so a PULSE that could put its charge off for ever
could not be beaten. It must play its whole hand before any attack comes back, and if it dawdles
its hunger plays one for it.
"""

from __future__ import annotations

from itertools import product
from typing import Final, NamedTuple

from rogue_env.level.cast import EnemyRow
from rogue_env.level.units import ticks

from .state import Record

ATTACKS: Final = ("spray", "blast", "charge")  # in the order of PULSE's own numbers for them
HUNGER_TICKS: Final = ticks(3.0)  # for which it may be free, and not attack
SPRAYING_PACE: Final = 0.6  # of its walking speed
_FULL_HAND: Final = (1 << len(ATTACKS)) - 1


class Orders(NamedTuple):
    """PULSE's action. Each channel works for as long as it is held."""

    move: int = 0  # as the operative's
    hop: int = 0
    attack: int = 0  # 0 for none, or one more than its place in `ATTACKS`


ORDER_SIZES: Final = (3, 2, 1 + len(ATTACKS))
ALL_ORDERS: Final = [Orders(*values) for values in product(*[range(n) for n in ORDER_SIZES])]
NO_ORDERS: Final = ALL_ORDERS[0]


class Reins(Record):
    def __init__(self, harmful: EnemyRow, harmless: EnemyRow) -> None:
        # Its row in a charge, and at all other times: a touch that hurt would have no telegraph.
        # Whatever reads the row, from the rules to the observation, then agrees.
        self.harmful, self.harmless = harmful, harmless
        self.orders = NO_ORDERS
        self.hand = _FULL_HAND  # a bit mask
        self.hunger = 0  # ticks spent free since the last attack
        self.aloft = False  # a charge begun in mid-air keeps its height, as far as the wall

    def copy(self) -> Reins:
        twin = Reins(self.harmful, self.harmless)
        twin.orders, twin.hand = self.orders, self.hand
        twin.hunger, twin.aloft = self.hunger, self.aloft
        return twin

    def holds(self, attack: int) -> bool:
        return self.hand >> attack & 1 > 0

    @property
    def craving(self) -> int:
        """The attack that hunger would play: the first in the hand."""
        return (self.hand & -self.hand).bit_length() - 1

    def play(self) -> int:
        """On each tick that it is free: the attack to begin, which leaves the hand, or -1."""
        attack = self.orders.attack - 1
        if attack < 0 or not self.holds(attack):
            self.hunger += 1
            if self.hunger < HUNGER_TICKS:
                return -1
            attack = self.craving
        self.hand, self.hunger = self.hand & ~(1 << attack) or _FULL_HAND, 0
        return attack
