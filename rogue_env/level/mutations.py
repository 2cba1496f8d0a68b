"""Small random changes to a level's map, each of which a designer might have made."""

from collections.abc import Callable, Iterator
from random import Random

from .assemble import markers_of
from .drawing import Cell, rows_of
from .schema import LevelFile

Change = dict[Cell, str]

_AIR, _SOLID = ".", "#M"
_WALKERS = "ersgl"
_CLEARANCE = 3  # tiles round the start, in which nothing that hurts is put
_SPOTS = 200  # tried for each change, before another kind is


class _Map:
    def __init__(self, file: LevelFile, random: Random) -> None:
        self._rows, self._markers, self.random = rows_of(file.map), markers_of(file), random
        self.width, self.height = max(map(len, self._rows)), len(self._rows)
        row = next(row for row, line in enumerate(self._rows) if "P" in line)
        self._start = self._rows[row].index("P"), row

    def holds(self, chars: str, col: int, row: int) -> bool:
        """A character that a table has claimed is none of the legend's."""
        if not (0 <= col < self.width and 0 <= row < self.height):
            return False
        char = self._rows[row][col : col + 1].strip() or _AIR
        return char in chars and char not in self._markers

    def is_floor(self, col: int, row: int) -> bool:
        return self.holds(_AIR, col, row) and self.holds(_SOLID + "=", col, row + 1)

    def is_far_floor(self, col: int, row: int) -> bool:
        away = max(abs(col - self._start[0]), abs(row - self._start[1]))
        return away > _CLEARANCE and self.is_floor(col, row)

    def is_face(self, col: int, row: int) -> bool:
        sides = (col - 1, row), (col + 1, row), (col, row - 1), (col, row + 1)
        return self.holds(_SOLID, col, row) and any(self.holds(_AIR, *side) for side in sides)

    def one_of(self, chars: str) -> str:
        free = [char for char in chars if char not in self._markers]
        return free[int(self.random.random() * len(free))]

    def any_cell(self) -> Cell:
        return int(self.random.random() * self.width), int(self.random.random() * self.height)


def changes(file: LevelFile, random: Random) -> Iterator[Change]:
    """Without end. One is empty if no spot was found for its kind."""
    drawn = _Map(file, random)
    while True:
        kind = _KINDS[int(random.random() * len(_KINDS))]
        tries = (kind(drawn, *drawn.any_cell()) for _ in range(_SPOTS))
        yield next(filter(None, tries), {})


def _add_block(drawn: _Map, col: int, row: int) -> Change:
    return {(col, row): drawn.one_of(_SOLID)} if drawn.is_floor(col, row) else {}


def _remove_block(drawn: _Map, col: int, row: int) -> Change:
    bears_nothing = drawn.holds(_AIR + _SOLID, col, row - 1)
    return {(col, row): _AIR} if drawn.is_face(col, row) and bears_nothing else {}


def _swap_material(drawn: _Map, col: int, row: int) -> Change:
    if not drawn.is_face(col, row):
        return {}
    return {(col, row): "M" if drawn.holds("#", col, row) else "#"}


def _add_ledge(drawn: _Map, col: int, row: int) -> Change:
    cols = range(col, col + 3)
    has_room = all(drawn.holds(_AIR, at, row + down) for at in cols for down in (0, 1))
    is_in_reach = any(drawn.is_floor(col + 1, row + down) for down in (1, 2))
    return {(at, row): "=" for at in cols} if has_room and is_in_reach else {}


def _add_spikes(drawn: _Map, col: int, row: int) -> Change:
    return {(col, row): "^"} if drawn.is_far_floor(col, row) else {}


def _add_enemy(drawn: _Map, col: int, row: int) -> Change:
    return {(col, row): drawn.one_of("eer")} if drawn.is_far_floor(col, row) else {}


def _add_medkit(drawn: _Map, col: int, row: int) -> Change:
    return {(col, row): "+"} if drawn.is_floor(col, row) else {}


def _move_enemy(drawn: _Map, col: int, row: int) -> Change:
    kind = next((char for char in _WALKERS if drawn.holds(char, col, row)), None)
    to = col + int(drawn.random.random() * 9) - 4
    return {(col, row): _AIR, (to, row): kind} if kind and drawn.is_far_floor(to, row) else {}


def _remove_thing(drawn: _Map, col: int, row: int) -> Change:
    return {(col, row): _AIR} if drawn.holds(_WALKERS + "^=+", col, row) else {}


_KINDS: tuple[Callable[[_Map, int, int], Change], ...] = (
    _add_block,
    _remove_block,
    _swap_material,
    _add_ledge,
    _add_spikes,
    _add_enemy,
    _add_medkit,
    _move_enemy,
    _remove_thing,
)
