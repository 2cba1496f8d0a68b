"""A task's level in the making. It is laid from left to right, and rows count up from the floor."""

from collections.abc import Iterable
from random import Random

import msgspec

from ..generate.draft import Value, key_lines
from ..schema import LevelFile

TIME_LIMIT = 20  # seconds

_ROWS = 13  # as drawn; a level has up to two more, of ground
_MIRROR = str.maketrans("JL", "LJ")


class Sketch:
    def __init__(self, random: Random) -> None:
        self._random = random
        self.is_mirrored = self.toss()
        self._footing = self.roll(0, 2)
        self.floor = 3  # the row that is stood in, from the bottom
        self.health = 3
        self._columns: list[str] = []
        self._keys: dict[str, Value] = {"time_limit": TIME_LIMIT, "magazine": 0}
        self._tables: dict[str, list[dict[str, Value]]] = {}

    def roll(self, least: int, most: int) -> int:
        # Only `random()` is promised to give the same numbers in every Python.
        return least + int(self._random.random() * (most - least + 1))

    def pick(self, columns: range) -> int:
        return self.roll(columns[0], columns[-1])

    def toss(self) -> bool:
        return self._random.random() < 0.5

    def ground(self, least: int, most: int, up: int = 0) -> range:
        """Lay so many columns of floor, `up` rows above the present one."""
        return self._lay(self.roll(least, most), self.floor + up)

    def pit(self, least: int, most: int) -> range:
        return self._lay(self.roll(least, most), 0)

    def wall(self, char: str, height: int) -> int:
        """One column of floor, with a wall on it."""
        (column,) = self._lay(1, self.floor)
        self.fill(char, [column], range(height))
        return column

    def doorway(self, headroom: int, **keys: Value) -> None:
        """A wall with the door "D" in it."""
        self.fill("D", [self.wall("#", headroom)], range(3))
        self.add("door", at="D", material="concrete", **keys)

    def ledge(self, columns: range) -> None:
        """Somewhere over `columns`. It stops no round."""
        first = self.pick(columns[:-3])
        self.fill("=", range(first, first + self.roll(2, 4)), range(2, 3))

    def roof(self, headroom: int, char: str = "#") -> None:
        """Over all that has been laid."""
        under = self.floor + headroom
        cover = char.ljust(_ROWS - under, "#")
        self._columns = [column[:under] + cover for column in self._columns]

    def put(self, char: str, column: int, up: int = 0) -> None:
        self.fill(char, [column], range(up, up + 1))

    def fill(self, char: str, columns: Iterable[int], ups: range) -> None:
        first, end = self.floor + ups.start, self.floor + ups.stop
        for at in columns:
            column = self._columns[at]
            self._columns[at] = column[:first] + char * len(ups) + column[end:]

    def set(self, **keys: Value) -> None:
        self._keys |= keys

    def add(self, table: str, **keys: Value) -> None:
        self._tables.setdefault(table, []).append(keys)

    def layout(self) -> str:
        """The same whichever way round the level is, and however deep its ground."""
        return min("".join(self._columns), "".join(self._columns[::-1]).translate(_MIRROR))

    def file(self, name: str) -> tuple[str, LevelFile]:
        """Its text, and what that reads as, which would take longer to parse than to draw."""
        tiles, rows = "".join(self._columns), [0] * self._footing + list(range(_ROWS))
        lines = [tiles[row::_ROWS] for row in reversed(rows)]
        if self.is_mirrored:
            lines = [line[::-1].translate(_MIRROR) for line in lines]
        keys = {"name": name, **self._keys, "facing": "left" if self.is_mirrored else "right"}
        drawing, tuning = "\n".join([*lines, ""]), {"max_health": self.health}
        text = f"{key_lines(keys)}map = '''\n{drawing}'''\n\n[tuning]\n{key_lines(tuning)}"
        for table, entries in self._tables.items():
            text += "".join([f"\n[[{table}]]\n{key_lines(entry)}" for entry in entries])
        whole = {**keys, "map": drawing, "tuning": tuning, **self._tables}
        return text, msgspec.convert(whole, LevelFile)

    def _lay(self, count: int, depth: int) -> range:
        self._columns += [("#" * depth).ljust(_ROWS, ".")] * count
        return range(len(self._columns) - count, len(self._columns))
