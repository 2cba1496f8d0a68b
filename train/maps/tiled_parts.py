"""The parts of a Tiled map in its JSON format, and any of them as XML."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import msgspec
from msgspec import inspect

from rogue_env import LevelError
from rogue_env.level.maps.blueprint import Piece
from rogue_env.level.maps.properties import flattened
from rogue_env.level.maps.vocabulary import (
    PIECES,
    STAMPS,
    TILESET,
    Stamp,
    bare,
    default_of,
    has_a_path,
    kind_of,
    plain_fields,
)
from rogue_env.level.schema import FORMAT

from . import art

Part = dict[str, Any]

VERSION = "1.8"  # of Tiled's formats
FLIPPED = 1 << 31
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_CHILDREN = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "layers": ""}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Reference(int):
    """The id of an object; 0 for none."""


class Canvas(NamedTuple):
    """How a map that is written to has things."""

    first_id: int = 1  # of our tileset
    tile: tuple[int, int] = (art.SIZE, art.SIZE)
    origin: tuple[int, int] = (0, 0)

    def pixels(self, col: float, row: float) -> tuple[float, float]:
        x, y = (col + self.origin[0]) * self.tile[0], (row + self.origin[1]) * self.tile[1]
        return int(x) if x == int(x) else x, int(y) if y == int(y) else y


def properties(values: Mapping[str, Any]) -> list[Part]:
    return [
        {"name": name, "type": _TYPES.get(type(value), "object"), "value": value}
        if not isinstance(value, Reference)
        else {"name": name, "type": "object", "value": int(value)}
        for name, value in flattened(values)
    ]


def tileset() -> Part:
    tiles = [
        {"id": number, "type": stamp.name, "properties": properties(_offered(stamp))}
        for number, stamp in STAMPS.items()
    ]
    return {
        "name": TILESET,
        "tilewidth": art.SIZE,
        "tileheight": art.SIZE,
        "tilecount": art.COLUMNS * art.ROWS,
        "columns": art.COLUMNS,
        "margin": 0,
        "spacing": 0,
        "backgroundcolor": art.BACKGROUND,
        "properties": properties({TILESET: FORMAT}),
        "image": art.FILE,
        "imagewidth": art.COLUMNS * art.SIZE,
        "imageheight": art.ROWS * art.SIZE,
        "tiles": tiles,
    }


def _offered(stamp: Stamp) -> dict[str, Any]:
    """The properties that an object inherits from its tile, so that the editor lists them."""
    if (kind := kind_of(stamp.name)) is None:
        return {}
    values: dict[str, Any] = {}
    for name, field in plain_fields(kind).items():
        shape, default = bare(field.type), default_of(field)
        if isinstance(shape, inspect.LiteralType):
            default = default or shape.values[0]
        values[name] = 0.0 if isinstance(shape, inspect.FloatType) and not default else default
        values[name] = "" if values[name] is None else values[name]
    if kind != stamp.name:
        del values["kind"]
    for name, link in PIECES[kind].links.items():
        values |= dict.fromkeys(
            [name, f"{name} 2", f"{name} 3"][: 3 if link.many else 1], Reference()
        )
    if has_a_path(kind):
        values["path"] = Reference()
    return values | dict(stamp.presets)


def stamp_number(name: str, fields: Mapping[str, Any] = {}) -> int:
    """Of the tile that looks most like a piece."""
    own = [number for number, stamp in STAMPS.items() if stamp.name == name]
    fitting = (n for n in own if all(fields.get(k) == v for k, v in STAMPS[n].presets))
    return next(fitting, own[0])


def objects(
    piece: Piece, ids: Mapping[str, int], spare: Iterator[int], canvas: Canvas
) -> list[Part]:
    """The piece's own, and its path's. `ids` are those of the pieces' objects."""
    left, top, right, bottom = piece.box
    values, name, flip = dict(piece.fields), piece.kind, 0
    if name == "enemy" and values["kind"] not in PIECES:
        name = values.pop("kind")
        flip = FLIPPED * (values.pop("facing", "left") == "right")
    for key, targets in piece.links.items():
        names = [key, *(f"{key} {number}" for number in range(2, len(targets) + 1))]
        values |= {name: Reference(ids[id_]) for name, id_ in zip(names, targets, strict=True)}
    own = _object(ids[piece.id], piece.marker, canvas.pixels(left, top))
    own |= {"width": (right - left) * canvas.tile[0], "height": (bottom - top) * canvas.tile[1]}
    if PIECES[piece.kind].form == "room" or name == "enemy":
        own["type"] = name
    else:
        number = stamp_number(name, values)
        own |= {"gid": canvas.first_id + number | flip, "y": canvas.pixels(left, bottom)[1]}
        values = {k: v for k, v in values.items() if (k, v) not in STAMPS[number].presets}
    lines = []
    if piece.path:
        x, y = start = canvas.pixels(left + 0.5, top + 0.5)
        points = (canvas.pixels(col + 0.5, row + 0.5) for col, row in (piece.cell, *piece.path))
        line = _object(next(spare), piece.stops, start) | {"type": "path"}
        lines.append(line | {"polyline": [{"x": px - x, "y": py - y} for px, py in points]})
        values["path"] = Reference(line["id"])
    own["properties"] = properties(values | ({"note": piece.note} if piece.note else {}))
    return [own, *lines]


def _object(id_: int, name: str, place: tuple[float, float]) -> Part:
    own = {"id": id_, "name": name, "type": "", "x": place[0], "y": place[1]}
    return own | {"width": 0, "height": 0, "rotation": 0, "visible": True}


def as_json(part: Part) -> bytes:
    """With a row of tiles to a line."""
    text = msgspec.json.format(msgspec.json.encode(part), indent=1).decode()
    widths = iter(_row_widths(part))

    def rows(found: re.Match[str]) -> str:
        numbers, width = found[1].replace(",", " ").split(), next(widths)
        lines = (",".join(numbers[at : at + width]) for at in range(0, len(numbers), width))
        return '"data": [\n' + ",\n".join(lines) + "]"

    return (re.sub(r'"data": \[([\d,\s]*)\]', rows, text) + "\n").encode()


def _row_widths(part: Any) -> Iterator[int]:
    for key, value in part.items() if isinstance(part, dict) else ():
        if key == "data" and isinstance(value, list):
            yield max(1, part.get("width", 1))
        for inner in value if isinstance(value, list) and key != "data" else [value]:
            yield from _row_widths(inner)


def as_xml(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, "unicode")
    if found := _NOT_IN_XML.search(text):
        raise LevelError(f"a text holds U+{ord(found[0]):04X}, which a .tmx file cannot; use .tmj")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def element(tag: str, part: Part) -> Element:
    part = dict(part)
    if tag in ("map", "tileset", ""):
        kind = part.pop("type", "")
        tag = tag or kind.removeprefix("tile")
    node = Element(tag)
    for key, value in part.items():
        if key == "properties":
            if value:
                SubElement(node, key).extend(element("property", entry) for entry in value)
        elif key in _CHILDREN:
            node.extend(element(_CHILDREN[key], inner) for inner in value)
        elif key == "image":
            size = {side: str(part[f"image{side}"]) for side in ("width", "height")}
            SubElement(node, key, {"source": value} | size)
        elif key == "data":
            SubElement(node, key, encoding="csv").text = csv(value, part["width"])
        elif key == "chunks":
            data = SubElement(node, "data", encoding="csv")
            for chunk in value:
                place = {key: str(chunk[key]) for key in ("x", "y", "width", "height")}
                SubElement(data, "chunk", place).text = csv(chunk["data"], chunk["width"])
        elif key == "polyline":
            SubElement(node, key, points=" ".join(f"{p['x']},{p['y']}" for p in value))
        elif tag == "property":
            node.set(key, str(value).lower() if isinstance(value, bool) else str(value))
        elif value != "" and not key.startswith("image") and (key, value) not in _UNSAID:
            node.set(key, str(int(value) if isinstance(value, bool) else value))
    return node


_UNSAID = ("visible", True), ("opacity", 1), ("rotation", 0), ("width", 0), ("height", 0)


def csv(numbers: list[int], width: int) -> str:
    rows = (numbers[at : at + width] for at in range(0, len(numbers), width))
    return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
