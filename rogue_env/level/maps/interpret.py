"""A map that was drawn with our tileset or project template, as a blueprint."""

import re
from collections.abc import Iterator
from typing import Any

from rogue_env.choices import match, suggest

from ..drawing import Cell, cell_of
from ..errors import LevelError
from .blueprint import Blueprint, Piece, one_tile
from .from_text import given
from .properties import checked, settings_of
from .sheet import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Brush, Layer, Shape, Sheet, turned
from .vocabulary import (
    ENEMIES,
    LEGEND,
    NAMES,
    PIECES,
    SINGLE,
    TERRAIN,
    default_of,
    fields_of,
    has_a_path,
    kind_of,
    plain_fields,
)

NOTES = "notes"  # the name of a layer that is no part of the level
_UPRIGHT = "spikes", "one_way", "crumbling", "thin_concrete", "thin_metal"
_CLASSES = tuple(dict.fromkeys([*LEGEND, *PIECES]))


def interpret(sheet: Sheet) -> Blueprint:
    return _Reading(sheet).blueprint


class _Reading:
    def __init__(self, sheet: Sheet) -> None:
        properties = dict(sheet.properties)
        note = _take(properties, "note")
        self.blueprint = Blueprint(sheet.width, sheet.height, note=str(note or ""))
        settings = self.blueprint.settings = settings_of(properties)
        if sheet.name:
            self.blueprint.settings = {"name": sheet.name} | settings
        layers = [layer for layer in sheet.layers if not match(NOTES, layer.names)]
        self._lines: dict[str, Shape] = {}
        self._wanted: dict[str, dict[str, list[Any]]] = {}  # by piece: its links, and its path
        self._plain: dict[str, Piece] = {}  # enemies that a letter will do for, unless linked
        for layer in layers:
            self._paint(layer)
        shapes = [shape for layer in layers for shape in layer.shapes]
        if all(shape.id.isdecimal() for shape in shapes):  # so that raising one changes nothing
            shapes.sort(key=lambda shape: int(shape.id))
        for shape in shapes:
            self._place(shape)
        self._follow_paths()
        self._link()

    def _paint(self, layer: Layer) -> None:
        dx, dy = map(round, layer.offset)
        if layer.cells and (dx, dy) != layer.offset:
            raise LevelError(f"the layer {layer.names[0]!r} is offset by a part of a tile")
        for (col, row), brush in layer.cells.items():
            cell = col + dx, row + dy
            name = _class_of(brush, f"the tile at {cell} in the layer {layer.names[0]!r}")
            if name not in LEGEND:
                raise LevelError(
                    f"the {name.replace('_', ' ')} at {cell} is painted in the tile layer "
                    f"{layer.names[0]!r}; put it in an object layer, with Insert Tile"
                )
            if name in ENEMIES and name not in PIECES and brush.flips & FLIP_X:
                fields = {"kind": name, "facing": "right"}
                self.blueprint.pieces.append(Piece(str(cell), "enemy", one_tile(cell), fields))
            else:
                self._put(cell, name, brush.flips)

    def _put(self, cell: Cell, name: str, flips: int) -> None:
        """Terrain covers terrain. Anything else that was hidden would be a mistake."""
        blueprint, title = self.blueprint, f"the {name.replace('_', ' ')} at {cell}"
        if not (0 <= cell[0] < blueprint.width and 0 <= cell[1] < blueprint.height):
            raise LevelError(f"{title} is off the map")
        char = turned(LEGEND[name], flips)
        if char is None or (name in _UPRIGHT and flips & (FLIP_Y | FLIP_DIAGONAL)):
            raise LevelError(f"{title} is turned over, and the game has it only upright")
        under = NAMES[blueprint.cells.get(cell, char)]
        if under != NAMES[char] and not (under in TERRAIN and name in TERRAIN):
            raise LevelError(f"{title} shares its tile with the {under.replace('_', ' ')}")
        if name == "start" and flips & FLIP_X:
            blueprint.settings["facing"] = "left"
        blueprint.cells[cell] = char

    def _place(self, shape: Shape) -> None:
        brush = shape.brush
        if shape.form == "text" or match(brush.kind, ["note"]):
            return
        if shape.form in ("line", "polygon") and match(brush.kind or "path", ["path"]):
            self._lines[shape.id] = shape
            return
        name = _class_of(brush, f"the object at {shape.middle}")
        if kind := kind_of(name):
            self._add_piece(shape, name, kind)
            return
        properties = dict(brush.properties)
        _take(properties, "note")
        if properties:
            raise LevelError(f"the {name} at {shape.middle} has no property {min(properties)!r}")
        cells = Piece("", "", self._box(shape, name)).cells if name in TERRAIN else [shape.middle]
        for cell in cells:
            self._put(cell, name, brush.flips)

    def _box(self, shape: Shape, name: str) -> tuple[int, int, int, int]:
        left, top, right, bottom = box = shape.box
        if min(left, top) < 0 or right > self.blueprint.width or bottom > self.blueprint.height:
            raise LevelError(f"the {name.replace('_', ' ')} at {box[:2]} reaches off the map")
        return box

    def _add_piece(self, shape: Shape, name: str, kind: str) -> None:
        values, (table, form, links) = dict(shape.brush.properties), PIECES[kind]
        box = one_tile(shape.middle) if form == "cell" else self._box(shape, name)
        marker = shape.name if len(shape.name) == 1 + (form == "room") else ""
        id_ = shape.id if shape.id and shape.id not in self._wanted else f"#{len(self._wanted)}"
        piece = Piece(id_, kind, box, marker=marker, note=str(_take(values, "note") or ""))
        wanted = self._wanted[id_] = {key: _targets(values, key) for key in links}
        if has_a_path(kind):
            wanted["path"] = _targets(values, "path")
        if name != kind:
            values = {"kind": name} | values
            if shape.brush.flips & FLIP_X:
                _take(values, "facing")
                values["facing"] = "right"
        piece.fields["kind"] = name  # for its title
        fields, title = plain_fields(kind), piece.title
        for key in values:
            if not match(key, fields):
                known = [*fields, *wanted, "note"]
                raise LevelError(f"{title} has no property {key!r}; {suggest(key, known)}")
        piece.fields = _fields(values, kind, title) if table else {}
        self.blueprint.pieces.append(piece)
        if name in ENEMIES and not (marker or piece.note) and piece.fields.keys() <= {"kind"}:
            self._plain[id_] = piece

    def _follow_paths(self) -> None:
        """A line that nothing links to is the path of whatever it starts on."""
        pieces, lines = self.blueprint.pieces, self._lines
        movers = [piece for piece in pieces if "path" in self._wanted.get(piece.id, ())]
        linked = {str(each) for piece in movers for each in self._wanted[piece.id]["path"]}
        for id_, line in lines.items():
            start = cell_of(line.outline[0])
            if id_ not in linked:
                idle = (p for p in movers if start in p.cells and not self._wanted[p.id]["path"])
                if (mover := next(idle, None)) is None:
                    raise LevelError(
                        f"the line from {start} is nobody's path: start it on the object of a "
                        "platform, a saw or an enemy"
                    )
                self._wanted[mover.id]["path"] = [id_]
        for piece in movers:
            path = self._wanted[piece.id].pop("path")
            if all(isinstance(stop, tuple) for stop in path):
                piece.path = tuple(path)
            elif len(path) > 1 or str(path[0]) not in lines:
                raise LevelError(f"{piece.title}: `path` must point at one polyline")
            else:
                _follow(piece, lines[str(path[0])])

    def _link(self) -> None:
        blueprint = self.blueprint
        pieces = {piece.id: piece for piece in blueprint.pieces}
        for piece in blueprint.pieces:
            for key, targets in self._wanted.get(piece.id, {}).items():
                link, ids = PIECES[piece.kind].links[key], tuple(map(str, targets))
                if any(id_ not in pieces or pieces[id_].kind not in link.to for id_ in ids):
                    what = link.to[0].replace("_", " ")
                    raise LevelError(
                        f"{piece.title}: `{key}` points at something that is no {what}"
                    )
                if len(ids) > 1 and not link.many:
                    raise LevelError(f"{piece.title} can have only one `{key}`")
                if ids:
                    piece.links[key] = ids
                elif (table := PIECES[piece.kind].table) and fields_of(table)[key].required:
                    raise LevelError(f"{piece.title}: set `{key}` to a {link.to[0]}")
        linked = {id_ for p in blueprint.pieces for ids in p.links.values() for id_ in ids}
        for piece in list(blueprint.pieces):
            if PIECES[piece.kind].table is None and piece.id not in linked:
                raise LevelError(f"nothing links to {piece.title}")
            if piece.id in self._plain and not (piece.path or piece.links or piece.id in linked):
                blueprint.pieces.remove(piece)
                self._put(piece.cell, piece.fields.get("kind", piece.kind), 0)
        for kind in SINGLE:
            found = [piece for piece in blueprint.pieces if piece.kind == kind]
            if len(found) + (kind in blueprint.settings) > 1:
                raise LevelError(f"{found[-1].title} is the second, and a level can have only one")


def _class_of(brush: Brush, what: str) -> str:
    if brush.is_foreign and not brush.kind:
        raise LevelError(f"{what} is of another tileset; keep such art in a layer named {NOTES!r}")
    if not brush.kind:
        raise LevelError(f"{what} has no class; delete it, or keep it in a layer named {NOTES!r}")
    if (name := match(brush.kind, _CLASSES)) is None:
        raise LevelError(
            f"{what} has the unknown class {brush.kind!r}; {suggest(brush.kind, _CLASSES)}"
        )
    return name


def _take(values: dict[str, Any], key: str) -> Any:
    return values.pop(match(key, values) or key, None)


def _targets(values: dict[str, Any], key: str) -> list[Any]:
    """A property links to one object, so more go under "opens 2" and so on. 0 is no object."""
    numbered = {}
    for name in list(values):
        found = re.fullmatch(r"(.*?)[\s_]*(\d{0,4})", name, re.S)
        if found and match(found[1], [key]):
            numbered[int(found[2] or 1), name] = values.pop(name)
    return [each for _, value in sorted(numbered.items()) for each in _each(value)]


def _each(value: Any) -> Iterator[Any]:
    for each in value if isinstance(value, list) else [value]:
        if each not in (0, "0", ""):
            yield each


def _fields(values: dict[str, Any], kind: str, title: str) -> dict[str, Any]:
    """Checked, with stand-ins for the markers. A property has no way to be unset but 0 or ""."""
    table, fields = PIECES[kind].table, plain_fields(kind)
    assert table
    for key, field in fields.items():
        is_unset = values.get(name := match(key, values) or key) in (0, "", [])
        if is_unset and not field.required and default_of(field) is None:
            del values[name]
    markers = {
        k: "??" if k == "corners" else "?" for k, f in fields_of(table).items() if f.required
    }
    blanks = {key: marker for key, marker in markers.items() if key not in fields}
    blanks |= {"text": ""} if "text" in fields and not match("text", values) else {}
    try:
        read = checked(blanks | values, table, "")
    except LevelError as error:
        raise LevelError(f"{title}: {error}") from None
    return {key: value for key, value in given(read).items() if key in fields}


def _follow(piece: Piece, line: Shape) -> None:
    """A line that starts on a platform is the way of that very tile of it."""
    stops = list(map(cell_of, line.outline))
    if stops[0] in piece.cells:
        dx, dy = stops[0][0] - piece.cell[0], stops[0][1] - piece.cell[1]
        stops = [(col - dx, row - dy) for col, row in stops[1:]]
    piece.path, piece.stops = tuple(stops), line.name
    if line.form == "polygon" and "loop" in plain_fields(piece.kind):
        piece.fields["loop"] = True
