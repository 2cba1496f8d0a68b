"""Who in a squad holds the high ground. It is kept up as they move, since a crowd asks often."""

from typing import Final

from ..state import Enemy, Memory

_PERCH: Final = 1.5  # tiles below the highest, within which one counts as high


class SquadMemory(Memory):
    """Of an enemy that fights in a squad."""

    def __init__(self, squad: str) -> None:
        self.squad = squad


class Squad:
    def __init__(self) -> None:
        self.members: list[Enemy] = []
        self._perched: list[Enemy] | None = None
        self._highest = 0.0
        self._at_highest = 0  # how many are just that high

    def perched(self) -> list[Enemy]:
        if self._perched is None:
            self._highest = min([mate.y for mate in self.members])
            self._at_highest = sum(mate.y == self._highest for mate in self.members)
            self._perched = [mate for mate in self.members if mate.y < self._highest + _PERCH]
        return self._perched

    def note_move(self, from_y: float, to_y: float) -> None:
        highest, lowest = self._highest, self._highest + _PERCH
        self._at_highest += int(to_y == highest) - int(from_y == highest)
        if to_y < highest or not self._at_highest or (from_y < lowest) != (to_y < lowest):
            self._perched = None


class Squads:
    """Those of one world's awake enemies. All of it follows from the state."""

    def __init__(self) -> None:
        self._by_name: dict[str, Squad] = {}

    def forget(self) -> None:
        """For when it has changed who is awake."""
        self._by_name.clear()

    def squad(self, name: str, awake: list[Enemy]) -> Squad:
        if not self._by_name:
            for enemy in awake:
                if isinstance(enemy.memory, SquadMemory):
                    self._by_name.setdefault(enemy.memory.squad, Squad()).members.append(enemy)
        return self._by_name.get(name) or Squad()

    def note_move(self, enemy: Enemy, from_y: float) -> None:
        memory = enemy.memory
        if isinstance(memory, SquadMemory) and memory.squad in self._by_name:
            self._by_name[memory.squad].note_move(from_y, enemy.y)
