"""A blueprint as a new Tiled map."""

from itertools import count
from typing import Any

from rogue_env.level.maps.blueprint import Blueprint
from rogue_env.level.maps.vocabulary import (
    NAMES,
    PIECES,
    SETTINGS,
    TERRAIN,
    TILESET,
    fields_of,
)
from rogue_env.level.schema import FORMAT, LevelFile

from . import art
from .tiled_parts import (
    VERSION,
    Canvas,
    Part,
    as_json,
    as_xml,
    element,
    objects,
    properties,
    stamp_number,
    tileset,
)

TILESET_FILE = f"{TILESET}.tsx"
_COLOURS = {"Rooms": "#ff4d5e", "Pieces": "#ffb03b", "Paths": "#fff06a"}


def tiled_map(blueprint: Blueprint, suffix: str, embeds_tileset: bool = True) -> bytes:
    """With the tileset inside it, the map is a whole level wherever it is copied to."""
    ids = {piece.id: number for number, piece in enumerate(blueprint.pieces, 1)}
    spare = count(len(ids) + 1)
    groups: dict[str, list[Part]] = {name: [] for name in _COLOURS}
    for piece in blueprint.pieces:
        own, *path = objects(piece, ids, spare, Canvas())
        groups["Rooms" if PIECES[piece.kind].form == "room" else "Pieces"].append(own)
        groups["Paths"] += path
    layers = [_tile_layer(blueprint, "Terrain"), _tile_layer(blueprint, "Things")]
    layers += (
        {"type": "objectgroup", "name": name, "color": _COLOURS[name], "draworder": "topdown"}
        | {"objects": groups[name]}
        for name in ("Rooms", "Paths", "Pieces")
    )
    usual: dict[str, Any] = {key: fields_of(LevelFile)[key].default for key in SETTINGS}
    note = {"note": blueprint.note} if blueprint.note else {}
    whole = {
        "type": "map",
        "version": VERSION,
        "tiledversion": f"{VERSION}.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": blueprint.width,
        "height": blueprint.height,
        "tilewidth": art.SIZE,
        "tileheight": art.SIZE,
        "infinite": False,
        "backgroundcolor": art.BACKGROUND,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(spare),
        "properties": properties({"format": FORMAT} | usual | blueprint.settings | note),
        "tilesets": [{"firstgid": 1} | (tileset() if embeds_tileset else {"source": TILESET_FILE})],
        "layers": [
            {"id": number, "opacity": 1, "visible": True, "x": 0, "y": 0} | layer
            for number, layer in enumerate(layers, 1)
        ],
    }
    return as_xml(element("map", whole)) if suffix.lower() == ".tmx" else as_json(whole)


def tileset_file() -> bytes:
    return as_xml(element("tileset", {"version": VERSION} | tileset()))


def _tile_layer(blueprint: Blueprint, name: str) -> Part:
    numbers = {
        char: 1 + stamp_number(kind)
        for char, kind in NAMES.items()
        if (kind in TERRAIN) == (name == "Terrain")
    }
    width, height, cells = blueprint.width, blueprint.height, blueprint.cells
    data = [numbers.get(cells.get((x, y), ""), 0) for y in range(height) for x in range(width)]
    return {"type": "tilelayer", "name": name, "width": width, "height": height, "data": data}
