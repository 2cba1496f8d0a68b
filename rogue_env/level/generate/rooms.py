"""Reads the room templates in `levels/rooms/`, and refuses those that would not join up."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from .. import tiles
from ..errors import LevelError
from ..load import LEVELS_DIR
from ..schema import SkillName, Table
from ..tables import explain
from .seeds import Split

ROOMS_DIR = LEVELS_DIR / "rooms"
DOORWAY = 3  # tiles high
# What the characters of a set piece that are no slots are turned into as it is read.
FITTINGS = "".join(map(chr, range(0xE000, 0xE030)))
PIT = FITTINGS[0]

_STRETCH = '"'
_WALLS = frozenset("#Mmw")
_SLOTS = "<>@abkmw12345_xeEdyn*:v~,%;Dto$+"
_KNOWN = frozenset(tiles.LEGEND).union(_SLOTS, FITTINGS) - {" "}
_STRETCHABLE = frozenset(".#M=^abkmw_x")
_NEEDS = {"~": ",", "%": ";", "*": ":", "t": "D", "o": "D"}


class _RoomTable(Table, frozen=True):
    name: str
    map: str
    needs: SkillName | None = None


class _RoomFile(Table, frozen=True):
    format: Literal[1]
    room: tuple[_RoomTable, ...]


class Fittings(NamedTuple):
    """What a set piece holds besides slots."""

    things: dict[str, str]  # the legend's character for each of `FITTINGS` that places one
    tables: dict[str, list[dict[str, Any]]]  # of a level file, with `FITTINGS` for markers
    least: float  # difficulty
    unless: SkillName | None  # a skill that would make nothing of it
    sends: str  # the letters of those who may come out of its hatches


class Room(NamedTuple):
    name: str
    kind: str  # the stem of its file
    rows: tuple[str, ...]
    needs: SkillName | None
    way_in: int  # the row of `<`; an end has only a way out
    way_out: int  # the row of `>`
    columns: tuple[int, ...]  # those that may repeat
    storey: range  # the rows that may repeat, as one block
    fittings: Fittings | None = None  # of a set piece

    def count(self, slots: str) -> int:
        return sum(map("".join(self.rows).count, slots))


@cache
def rooms_of(split: Split) -> dict[str, tuple[Room, ...]]:
    """A split's rooms, by kind."""
    return {path.stem: read_rooms(path) for path in sorted((ROOMS_DIR / split).glob("*.toml"))}


def read_rooms(path: Path) -> tuple[Room, ...]:
    try:
        file = msgspec.convert(tomllib.loads(path.read_text("utf-8")), _RoomFile)
        return tuple(make_room(t.name, path.stem, t.map, t.needs) for t in file.room)
    except msgspec.ValidationError as error:
        raise LevelError(f"{path}: {explain(error)}") from None
    except ValueError as error:
        raise LevelError(f"{path}: {error}") from None


def make_room(name: str, kind: str, drawing: str, needs: SkillName | None = None) -> Room:
    lines = [line.rstrip() for line in drawing.strip("\n").split("\n")]
    ruler = "" if lines[-1].strip(" " + _STRETCH) else lines.pop()
    columns = tuple(col for col, char in enumerate(ruler) if char == _STRETCH)
    marked = [row for row, line in enumerate(lines) if line.endswith(_STRETCH)]
    storey = range(marked[0], marked[-1] + 1) if marked else range(0)
    rows = tuple(line.rstrip(" " + _STRETCH) for line in lines)
    try:
        _check_drawing(rows, columns)
        if (kind == "turn") != bool(storey):
            raise LevelError(f"a turn, and no other room, has rows marked {_STRETCH} to repeat")
        if (kind == "end") != ("".join(rows).count("@") == 1):
            raise LevelError("an end, and no other room, has one @")
        way_out = _doorway(rows, ">", 0 if kind == "turn" else -1)
        way_in = way_out if kind == "end" else _doorway(rows, "<", 0)
        if kind in ("end", "turn"):
            back = 0 if kind == "end" else -1
            if any(line[back] not in _WALLS for line in rows):
                raise LevelError("the side without a doorway must be solid from top to bottom")
    except LevelError as error:
        raise LevelError(f"room {name!r}: {error}") from None
    return Room(name, kind, rows, needs, way_in, way_out, columns, storey)


def _check_drawing(rows: tuple[str, ...], columns: tuple[int, ...]) -> None:
    if not rows:
        raise LevelError("the map is empty")
    for number, line in enumerate(rows, 1):
        if len(line) != len(rows[0]):
            raise LevelError(f"row {number} is {len(line)} tiles wide, and row 1 {len(rows[0])}")
        if unknown := set(line) - _KNOWN:
            raise LevelError(f"row {number}: unknown character {min(unknown)!r}")
    if not _WALLS.issuperset(rows[-1].replace("_", "").replace("x", "").replace(PIT, "")):
        raise LevelError("the bottom row must be solid, or a pit's floor (_)")
    for col in columns:
        if col >= len(rows[0]) or not _STRETCHABLE.issuperset(line[col] for line in rows):
            raise LevelError(f"column {col + 1} cannot repeat: it must hold plain terrain only")
    text = "".join(rows)
    for slot, partner in _NEEDS.items():
        if slot in text and partner not in text:
            raise LevelError(f"it has a {slot} and no {partner}")
    if "D" in text and text.count("t") + text.count("o") != 1:
        raise LevelError("a door needs exactly one switch (t or o)")


def _doorway(rows: tuple[str, ...], mark: str, col: int) -> int:
    side = "".join(line[col] for line in rows)
    if "".join(rows).count(mark) != 1 or mark not in side:
        raise LevelError(f"it needs one {mark}, in its {'last' if col else 'first'} column")
    row = side.index(mark)
    if side[max(0, row - DOORWAY + 1) : row] != "." * (DOORWAY - 1):
        raise LevelError(f"the doorway at {mark} must be {DOORWAY} tiles high")
    if side[row + 1 : row + 2] not in _WALLS:
        raise LevelError(f"the doorway at {mark} has no floor")
    if "<" not in side[row + 1 :] and not _WALLS.issuperset(side[row + 1 :]):
        raise LevelError(f"the wall under the doorway at {mark} has a hole")
    return row
