"""What a pilot is to leave alone, because it will be needed."""

from typing import Final

from rogue_env.level.model import Box
from rogue_env.sim.state import Enemy


class Restraint:
    def __init__(self, enemies: int, rounds: int, places: list[Box], crates: list[int]) -> None:
        self.enemies = enemies  # a bit mask of those that it does not shoot or kick
        self.rounds = rounds  # that it does not knowingly throw away
        self.places = places  # that it steps round
        self.crates = crates  # that it does not set off

    def spares(self, enemy: Enemy) -> bool:
        return self.enemies >> enemy.index & 1 > 0


NO_RESTRAINT: Final = Restraint(0, 0, [], [])
