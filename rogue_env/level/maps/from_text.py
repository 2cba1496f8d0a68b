"""A level's text as a blueprint."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from rogue_env.choices import choose

from ..assemble import markers_of
from ..drawing import Cell, rows_of
from ..schema import LevelFile, Table
from ..statements import statements
from .blueprint import Blueprint, Piece, one_tile
from .vocabulary import ENEMIES, PIECES, SETTINGS, SINGLE, default_of, fields_of, plain_fields


def blueprint_of(text: str, file: LevelFile) -> Blueprint:
    """`file` is the text, parsed. It must be a level that loads."""
    rows, markers = rows_of(file.map), markers_of(file)
    blueprint = Blueprint(max(map(len, rows)), len(rows), settings=_settings(file))
    marked: dict[str, list[Cell]] = defaultdict(list)
    for row, line in enumerate(rows):
        for col, char in enumerate(line):
            if char in markers:
                marked[char].append((col, row))
            elif char not in ". ":
                blueprint.cells[col, row] = char
    notes: dict[tuple[str, int], list[str]] = {}
    for home, key, _, _, comments in statements(text):
        label = f"{key}: " if notes and key not in ("", "map") else ""
        notes.setdefault(home, []).extend(label + line for line in comments)
    order = {home: place for place, home in enumerate(notes)}
    tables = sorted(_tables(file), key=lambda entry: order.get(entry[0], -1))
    wanted = []
    for (kind, index), table in tables:
        for piece in _pieces(kind, table, marked):
            piece.id = str(len(blueprint.pieces) + 1)
            piece.note = "\n".join(notes.pop((kind, index), ()))
            blueprint.pieces.append(piece)
            wanted += [(piece, key, getattr(table, key)) for key in PIECES[kind].links]
    for piece, key, targets in wanted:
        if targets:
            piece.links[key] = tuple(_linked(blueprint, piece, key, targets, marked))
    blueprint.note = "\n".join(line for lines in notes.values() for line in lines)
    return blueprint


def given(table: Any) -> dict[str, Any]:
    """The fields that are not the default."""
    plain = msgspec.to_builtins(table)
    return {
        name: plain[name]
        for name, field in fields_of(table.__class__).items()
        if getattr(table, name) not in (default_of(field), {})
    }


def _settings(file: LevelFile) -> dict[str, Any]:
    settings = {key: value for key, value in given(file).items() if key in (*SETTINGS, "tuning")}
    if file.par:
        settings["par"] = given(file.par)
    if file.hunter and not file.hunter.at:
        settings["hunter"] = {"delay": file.hunter.delay}
    if file.barrel:
        settings["barrel"] = [given(msgspec.structs.replace(t, at=None)) for t in file.barrel]
    if file.mod:
        settings["mod"] = [given(table) for table in file.mod]
    return settings


def _tables(file: LevelFile) -> Iterator[tuple[tuple[str, int], Table]]:
    for kind in filter(lambda kind: PIECES[kind].table, PIECES):
        tables = getattr(file, kind)
        for index, table in enumerate(filter(None, [tables]) if kind in SINGLE else tables):
            yield (kind, index), table


def _pieces(kind: str, table: Any, marked: dict[str, list[Cell]]) -> Iterator[Piece]:
    form = PIECES[kind].form
    marker = table.corners if form == "room" else table.at or ""
    cells = [cell for char in marker for cell in marked[char]]
    boxes = list(map(one_tile, cells))
    if form != "cell":
        cols, rows = zip(*cells, strict=True)
        boxes = [(min(cols), min(rows), max(cols) + 1, max(rows) + 1)]
    fields = {key: value for key, value in given(table).items() if key in plain_fields(kind)}
    if kind == "enemy":
        fields["kind"] = choose(table.kind, ENEMIES, "enemy kind")
    stops = getattr(table, "path", "")
    path = tuple(marked[stop][0] for stop in stops)
    for box in boxes:
        yield Piece("", kind, box, dict(fields), {}, path, marker, stops)


def _linked(
    blueprint: Blueprint, piece: Piece, key: str, markers: str, marked: dict[str, list[Cell]]
) -> Iterator[str]:
    """A marker that is only a place gets a piece now."""
    kind, pieces = PIECES[piece.kind].links[key].to[0], blueprint.pieces
    for marker in markers:
        found = [other.id for other in pieces if (other.kind, other.marker) == (kind, marker)]
        if PIECES[kind].table:
            yield found[0]
            continue
        for cell in () if found else marked[marker]:
            found.append(str(len(pieces) + 1))
            pieces.append(Piece(found[-1], kind, one_tile(cell), marker=marker))
        yield from found
