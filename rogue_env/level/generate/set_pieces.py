"""Reads the second generator's rooms. Each is a piece of a level file, with tables and markers."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from msgspec import field

from ..errors import LevelError
from ..schema import SkillName, Table
from ..tables import convert
from ..units import Fraction
from .rooms import FITTINGS, ROOMS_DIR, Fittings, Room, make_room
from .seeds import Split

LEGEND = "!SROcCkV&b%HrsglwB"  # the characters that mean what they do in a level file
MARKER_KEYS = (
    "at", "path", "opens", "corners", "doors", "call", "captor", "countdown_from", "gate", "floor",
)  # fmt: skip

_Tables = dict[str, list[dict[str, Any]]]


class _SetPieceTable(Table, frozen=True):
    name: str
    map: str
    needs: SkillName | None = None
    unless: SkillName | None = None
    least: Fraction = 0.0
    sends: str = "ersdglw"
    tables: _Tables = field(default_factory=dict)


class _SetPieceFile(Table, frozen=True):
    format: Literal[1]
    room: tuple[_SetPieceTable, ...]
    tables: _Tables = field(default_factory=dict)  # of every room that has none of that name


@cache
def set_pieces_of(split: Split) -> dict[str, tuple[Room, ...]]:
    """A split's, by kind."""
    paths = sorted((ROOMS_DIR / split / "set_pieces").glob("*.toml"))
    return {path.stem: read_set_pieces(path) for path in paths}


def read_set_pieces(path: Path) -> tuple[Room, ...]:
    try:
        file = convert(tomllib.loads(path.read_text("utf-8")), _SetPieceFile)
        return tuple(_room(table, path.stem, file.tables | table.tables) for table in file.room)
    except ValueError as error:
        raise LevelError(f"{path}: {error}") from None


def _room(table: _SetPieceTable, kind: str, tables: _Tables) -> Room:
    entries = [entry for group in tables.values() for entry in group]
    markers = {char for entry in entries for key in MARKER_KEYS for char in entry.get(key, "")}
    if absent := markers - set(table.map):
        raise LevelError(f"room {table.name!r}: the marker {min(absent)!r} is not in its map")
    things = set(table.map) & set(LEGEND) - markers
    if len(markers | things) >= len(FITTINGS):
        raise LevelError(f"room {table.name!r}: it has too many markers")
    codes = dict(zip(["?", *sorted(markers | things)], FITTINGS, strict=False))
    recode = str.maketrans(codes)
    recoded = {
        name: [
            {key: v.translate(recode) if key in MARKER_KEYS else v for key, v in entry.items()}
            for entry in group
        ]
        for name, group in tables.items()
    }
    shape = "end" if kind == "arena" else kind
    room = make_room(table.name, shape, table.map.translate(recode), table.needs)
    placed = {codes[char]: char for char in things}
    return room._replace(
        kind=kind, fittings=Fittings(placed, recoded, table.least, table.unless, table.sends)
    )
