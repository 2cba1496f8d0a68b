"""Makes edits in a designer's own Tiled map, so that its layers, names and notes all stay."""

import os
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from rogue_env import LevelError
from rogue_env.choices import match
from rogue_env.level.drawing import Cell
from rogue_env.level.maps import tiled_nodes as nodes
from rogue_env.level.maps.blueprint import Blueprint, Piece
from rogue_env.level.maps.interpret import NOTES, interpret
from rogue_env.level.maps.sheet import Files
from rogue_env.level.maps.tiled import TiledMap
from rogue_env.level.maps.tiled_nodes import Node
from rogue_env.level.maps.vocabulary import LEGEND, NAMES, TERRAIN

from .tiled_parts import Canvas, Part, as_json, as_xml, element, objects, properties, stamp_number

_CHUNK = 16


def patched(path: Path, new: Blueprint, out: Path) -> bytes | None:
    """The map at `path`, made to say what `new` does, for saving as `out`. None if it cannot be."""
    files = Files()
    root = nodes.read(files, path)
    if isinstance(root, Element) != (out.suffix.lower() == ".tmx"):
        return None
    try:
        _Patch(TiledMap(root, path, files), new).apply()
        if _gist(interpret(TiledMap(root, path, files).sheet())) != _gist(new):
            return None
    except LevelError:
        return None
    _move_links(root, path.parent, out.parent)
    return as_xml(root) if isinstance(root, Element) else as_json(root)


def _identity(piece: Piece, blueprint: Blueprint) -> str:
    """All that it says, whatever its id and marker are."""
    boxes = {other.id: other.box for other in blueprint.pieces} if piece.links else {}
    links = sorted((key, [boxes[id_] for id_ in ids]) for key, ids in piece.links.items())
    return repr((piece.kind, piece.box, sorted(piece.fields.items()), links, piece.path))


def _gist(blueprint: Blueprint) -> Any:
    pieces = sorted(_identity(piece, blueprint) for piece in blueprint.pieces)
    return _uncovered(blueprint), pieces, blueprint.settings


def _uncovered(blueprint: Blueprint) -> dict[Cell, str]:
    """Less the walls that doors and platforms are drawn over."""
    covered = {
        c for p in blueprint.pieces if p.kind in ("door", "platform", "plate") for c in p.cells
    }
    return {cell: char for cell, char in blueprint.cells.items() if cell not in covered}


class _Patch:
    def __init__(self, tiled: TiledMap, new: Blueprint) -> None:
        self._map, self._root, self._new = tiled, tiled.root, new
        self._sheet = tiled.sheet()
        self._old = interpret(self._sheet)
        first = next((first for first, each in tiled.tilesets.items() if each.is_ours), 1)
        self._canvas = Canvas(first, tiled.tile_size, tiled.origin)
        self._layers = [entry for entry in tiled.layers() if not match(NOTES, entry[1])]
        self._spare = count(int(self._root.get("nextobjectid", 1)))

    def apply(self) -> None:
        old, new = _uncovered(self._old), _uncovered(self._new)
        changes = {c: new.get(c) for c in old.keys() | new.keys() if old.get(c) != new.get(c)}
        gone = self._change_pieces()
        changes |= {piece.cell: new.get(piece.cell) for piece in gone if not piece.id.isdecimal()}
        self._change_cells(changes)
        settings = self._new.settings
        for entry in properties(
            {k: v for k, v in settings.items() if self._old.settings.get(k) != v}
        ):
            self._set_property(entry)
        self._set(self._root, "nextobjectid", next(self._spare))

    def _change_cells(self, changes: dict[Cell, str | None]) -> None:
        """A new tile goes into the layer that has most of its sort."""
        self._remove_objects(
            {
                shape.id
                for layer in self._sheet.layers
                for shape in layer.shapes
                if shape.middle in changes
                and match(shape.brush.kind, LEGEND)
                and not match(NOTES, layer.names)
                and all(piece.id != shape.id for piece in self._old.pieces)
            }
        )
        layers = [entry for entry in self._layers if nodes.type_of(entry[0]) == "layer"]
        tiles = [nodes.tile_ids(node) for node, _, _ in layers]
        before, first = [dict(ids) for ids in tiles], self._canvas.first_id
        terrain = {first + stamp_number(name) for name in TERRAIN}
        grounds = [sum(gid in terrain for gid in ids.values()) for ids in tiles]
        things = [len(ids) - ground for ids, ground in zip(tiles, grounds, strict=True)]
        left, top = self._canvas.origin
        for (col, row), char in changes.items():
            counts = grounds if char in TERRAIN.values() else things
            for index, (ids, (_, _, (dx, dy))) in enumerate(zip(tiles, layers, strict=True)):
                ids.pop(cell := (col + left - round(dx), row + top - round(dy)), None)
                if char and index == counts.index(max(counts)):
                    ids[cell] = first + stamp_number(NAMES[char])
        for (node, _, _), ids, old in zip(layers, tiles, before, strict=True):
            if ids != old:
                self._set_tiles(node, ids)

    def _change_pieces(self) -> list[Piece]:
        """One that has changed gets a new object with the old id. Returns those that went."""
        old, new = self._old, self._new
        left = {id(piece): (_identity(piece, old), piece) for piece in old.pieces}
        ids, added = dict[str, int](), []
        for piece in new.pieces:
            identity = _identity(piece, new)
            if twin := next((p for other, p in left.values() if other == identity), None):
                del left[id(twin)]
                ids[piece.id] = int(twin.id) if twin.id.isdecimal() else 0
            else:
                added.append(piece)
        gone = [piece for _, piece in left.values()]
        heirs = [piece for piece in gone if piece.id.isdecimal()]
        for piece in added:
            former = next((other for other in heirs if other.kind == piece.kind), None)
            ids[piece.id] = int(former.id) if former else next(self._spare)
            heirs = [other for other in heirs if other is not former]
        self._remove_objects({*(piece.id for piece in gone), *self._paths_of(gone)})
        parts = [part for piece in added for part in objects(piece, ids, self._spare, self._canvas)]
        if parts:
            self._add_layer({"type": "objectgroup", "name": "Tuned", "objects": parts})
        return gone

    def _paths_of(self, pieces: list[Piece]) -> set[str]:
        shapes = [shape for layer in self._sheet.layers for shape in layer.shapes]
        movers = {piece.id: piece for piece in pieces if piece.path}
        starts = {cell for piece in movers.values() for cell in piece.cells}
        lines = {
            s.id
            for s in shapes
            if s.form in ("line", "polygon") and tuple(map(int, s.outline[0])) in starts
        }
        return lines | {str(s.brush.properties.get("path")) for s in shapes if s.id in movers}

    def _remove_objects(self, ids: set[str]) -> None:
        for layer, _, _ in self._layers:
            for node in nodes.children(layer, "objects"):
                if str(node.get("id")) in ids:
                    (layer if isinstance(layer, Element) else layer["objects"]).remove(node)

    def _add_layer(self, layer: Part) -> None:
        number = int(self._root.get("nextlayerid", 1))
        layer |= {
            "id": number,
            "draworder": "topdown",
            "opacity": 1,
            "visible": True,
            "x": 0,
            "y": 0,
        }
        self._set(self._root, "nextlayerid", number + 1)
        if isinstance(self._root, Element):
            self._root.append(element("", layer))
        else:
            self._root["layers"].append(layer)

    def _set_tiles(self, layer: Node, ids: dict[Cell, int]) -> None:
        def block(left: int, top: int, width: int, height: int) -> Part:
            cells = ((x, y) for y in range(top, top + height) for x in range(left, left + width))
            data = [ids.get(cell, 0) for cell in cells]
            return {"x": left, "y": top, "width": width, "height": height, "data": data}

        whole = block(0, 0, int(layer.get("width")), int(layer.get("height")))
        content = {"data": whole["data"]}
        if self._map.is_infinite:
            corners = sorted({(x - x % _CHUNK, y - y % _CHUNK) for x, y in ids})
            content = {"chunks": [block(x, y, _CHUNK, _CHUNK) for x, y in corners]}
        if isinstance(layer, Element):
            layer[:] = [part for part in layer if part.tag != "data"]
            layer.extend(element("layer", content | {"width": whole["width"]}))
        else:
            for key in "encoding", "compression":
                layer.pop(key, None)
            layer |= content

    def _set_property(self, entry: Part) -> None:
        root = self._root
        if isinstance(root, Element):
            if (entries := root.find("properties")) is None:
                root.insert(0, entries := Element("properties"))
            entries[:] = [e for e in entries if not match(e.get("name"), [entry["name"]])]
            entries.append(element("property", entry))
        else:
            kept = [e for e in root.get("properties", ()) if not match(e["name"], [entry["name"]])]
            root["properties"] = [*kept, entry]

    @staticmethod
    def _set(node: Node, key: str, value: int) -> None:
        if isinstance(node, Element):
            node.set(key, str(value))
        else:
            node[key] = value


def _move_links(node: Node, old: Path, new: Path) -> None:
    """Tilesets, templates and pictures are found from the map's own folder."""

    def moved(link: str) -> str:
        try:
            return Path(os.path.relpath(old / link, new)).as_posix()
        except ValueError:  # on another drive
            return (old / link).absolute().as_posix()

    if isinstance(node, Element):
        for part in node.iter():
            part.attrib |= {k: moved(v) for k, v in part.items() if k in ("source", "template")}
    elif isinstance(node, dict):
        for key, value in node.items():
            if key in ("source", "template", "image") and isinstance(value, str) and value:
                node[key] = moved(value)
            for inner in value if isinstance(value, list) and key != "data" else ():
                _move_links(inner, old, new)
