"""Reads a Tiled map: `.tmx` or JSON, with its tilesets and templates."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pytiled_parser import tiled_object

from rogue_env.choices import match

from ..drawing import MAX_TILES, Cell, check_size
from ..errors import LevelError
from ..schema import FORMAT
from ..track import Point
from . import tiled_nodes as nodes
from .sheet import Brush, Files, Layer, Shape, Sheet
from .tiled_nodes import Node
from .vocabulary import TILESET

_FLIP_SHIFT = 29
_ID_BITS = (1 << 28) - 1
_MOST_CELLS = 30 * MAX_TILES  # over all layers
_MOST_OBJECTS = 20_000
_ABOVE_THE_FEET = 0.25  # tiles
# Where a tile object's place lies in it, as shares of its size.
_ACROSS = {"left": 0.0, "right": 1.0}
_DOWN = {"top": 0.0, "bottom": 1.0}
_FORMS: dict[type, Literal["ellipse", "polygon", "line", "text"]] = {
    tiled_object.Ellipse: "ellipse",
    tiled_object.Polygon: "polygon",
    tiled_object.Polyline: "line",
    tiled_object.Text: "text",
}


class Tileset(NamedTuple):
    name: str
    tiles: dict[int, Brush]  # those with a class or properties
    is_ours: bool
    alignment: str


class _Template(NamedTuple):
    object: Node
    tilesets: dict[int, Tileset]


class TiledMap:
    def __init__(self, root: Node, path: Path, files: Files) -> None:
        self.root, self._folder, self._files = root, path.parent, files
        if nodes.type_of(root) not in ("map", "") or root.get("orientation") is None:
            raise LevelError("it is not a Tiled map")
        if (orientation := root.get("orientation")) != "orthogonal":
            raise LevelError(f"the map is {orientation}, and only an orthogonal one can be a level")
        self.tile_size = int(root.get("tilewidth")), int(root.get("tileheight"))
        self.is_infinite = root.get("infinite") in ("1", True)
        self._size = int(root.get("width")), int(root.get("height"))
        if not self.is_infinite:
            check_size(*self._size)
        self._templates: dict[Path, _Template] = {}
        self.tilesets = self._tilesets(nodes.children(root, "tilesets"), self._folder)
        self.origin: Cell = 0, 0  # the editor's column and row of the sheet's first cell

    def layers(self) -> Iterator[tuple[Node, tuple[str, ...], Point]]:
        """Each that is no group, with its names and its offset in tiles."""
        return self._layers_in(self.root, (), (0.0, 0.0))

    def sheet(self) -> Sheet:
        layers, cells, objects = [], 0, 0
        for node, names, offset in self.layers():
            layer = Layer(names, offset=offset)
            if nodes.type_of(node) == "layer":
                ids = nodes.tile_ids(node)
                brushes = {gid: _brush(self.tilesets, gid) for gid in set(ids.values())}
                layer.cells = {cell: brushes[gid] for cell, gid in ids.items()}
            own = nodes.children(node, "objects")
            cells += len(layer.cells) if self.is_infinite else math.prod(self._size) * (not own)
            if cells > _MOST_CELLS:
                raise LevelError(f"the layers are too many; the limit is {_MOST_CELLS:,} cells")
            if (objects := objects + len(own)) > _MOST_OBJECTS:
                raise LevelError(f"the limit is {_MOST_OBJECTS:,} objects in a map")
            layer.shapes = [self._shape(each, offset) for each in own]
            layers.append(layer)
        tilesets = [*self.tilesets.values()]
        tilesets += (each for t in self._templates.values() for each in t.tilesets.values())
        is_ours = any(tileset.is_ours for tileset in tilesets)
        sheet = Sheet(*self._size, layers, nodes.properties(self.root), is_ours)
        sheet.unused = {brush.kind for tileset in tilesets for brush in tileset.tiles.values()}
        if self.is_infinite:
            self._crop(sheet)
        return sheet

    def _layers_in(
        self, group: Node, names: tuple[str, ...], offset: Point
    ) -> Iterator[tuple[Node, tuple[str, ...], Point]]:
        for node in nodes.children(group, "layers"):
            labels = filter(None, [node.get("name") or "unnamed", node.get("class")])
            own = (*map(str, labels), *names)
            x = offset[0] + float(node.get("offsetx", 0)) / self.tile_size[0]
            y = offset[1] + float(node.get("offsety", 0)) / self.tile_size[1]
            if nodes.type_of(node) == "group":
                yield from self._layers_in(node, own, (x, y))
            elif nodes.type_of(node) != "imagelayer":
                yield node, own, (x, y)

    def _tilesets(self, entries: list[Node], folder: Path) -> dict[int, Tileset]:
        """By their first tile's number."""
        tilesets = {}
        for entry in entries:
            source = entry.get("source")
            node = nodes.read(self._files, folder / source, "tileset") if source else entry
            version = nodes.properties(node).get(TILESET)
            if isinstance(version, int) and version > FORMAT:
                raise LevelError("its tileset is newer than this version reads; upgrade rogue-env")
            tiles = {
                int(tile.get("id")): Brush(nodes.class_of(tile), (), nodes.properties(tile))
                for tile in nodes.children(node, "tiles")
                if not isinstance(tile, str)  # as before Tiled 1.2
            }
            alignment = node.get("objectalignment", "unspecified")
            tileset = Tileset(node.get("name", ""), tiles, version is not None, alignment)
            tilesets[int(entry.get("firstgid"))] = tileset
        return tilesets

    def _template(self, source: str) -> _Template:
        if (path := self._folder / source) not in self._templates:
            root = nodes.read(self._files, path, "template")
            if (shape := nodes.child(root, "object")) is None:
                raise LevelError(f"its template {path} holds no object")
            entries = [each for each in [nodes.child(root, "tileset")] if each is not None]
            self._templates[path] = _Template(shape, self._tilesets(entries, path.parent))
        return self._templates[path]

    def _shape(self, node: Node, offset: Point) -> Shape:
        source = node.get("template")
        template = self._template(source) if source else _Template(node, self.tilesets)

        def value(key: str, default: Any) -> Any:
            return node.get(key, template.object.get(key, default))

        kind = nodes.class_of(node) or nodes.class_of(template.object)
        name = str(value("name", "") or "")
        properties = _over(nodes.properties(template.object), nodes.properties(node))
        brush, anchor, size = Brush(kind, (name,) * bool(name), properties), (0.0, 0.0), (0, 0)
        if gid := int(value("gid", 0)):
            tilesets = self.tilesets if node.get("gid") else template.tilesets
            tile, size = _brush(tilesets, gid), self.tile_size
            anchor = _anchor(tilesets[_first_id(tilesets, gid)].alignment)
            aliases = (*brush.aliases, *filter(None, [tile.kind]), *tile.aliases)
            properties = _over(tile.properties, properties)
            brush = Brush(kind or tile.kind, aliases, properties, tile.flips, tile.is_foreign)
        drawn = (nodes.geometry(each) for each in (node, template.object))
        form = next((each for each in drawn if type(each) in _FORMS), None)
        width, height = float(value("width", size[0])), float(value("height", size[1]))
        corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
        points = [((x - anchor[0]) * width, (y - anchor[1]) * height) for x, y in corners]
        turn = complex(0, 1) ** (float(value("rotation", 0)) / 90)
        place = complex(float(node.get("x", 0)), float(node.get("y", 0)))
        pixels = [place + complex(*point) * turn for point in getattr(form, "points", points)]
        outline = tuple(
            (
                round(p.real / self.tile_size[0] + offset[0], 6),
                round(p.imag / self.tile_size[1] + offset[1], 6),
            )
            for p in pixels
        )
        id_ = str(node.get("id", ""))
        shape = Shape(id_, brush, _FORMS.get(type(form), "box"), outline, (0, 0), name)
        _, top, _, bottom = shape.bounds
        feet = bottom - min(_ABOVE_THE_FEET, (bottom - top) / 2)
        return shape._replace(foot=(shape.middle[0], math.floor(feet)))

    def _crop(self, sheet: Sheet) -> None:
        """An infinite map ends with its last tile, and begins at 0,0 unless one lies before."""
        cells = [cell for layer in sheet.layers for cell in layer.cells]
        if sheet.is_ours:
            boxes = (shape.box for layer in sheet.layers for shape in layer.shapes)
            cells += (c for box in boxes for c in (box[:2], (box[2] - 1, box[3] - 1)))
        if not cells:
            raise LevelError("the map is empty")
        cols, rows = zip(*cells, strict=True)
        left, top = self.origin = min(0, *cols), min(0, *rows)
        sheet.width, sheet.height = max(cols) + 1 - left, max(rows) + 1 - top
        check_size(sheet.width, sheet.height)
        if left or top:
            sheet.remarks.append(f"the map is infinite, and its tile ({left}, {top}) is now (0, 0)")
        for layer in sheet.layers:
            layer.cells = {(x - left, y - top): brush for (x, y), brush in layer.cells.items()}
            layer.shapes = [
                shape._replace(
                    outline=tuple((x - left, y - top) for x, y in shape.outline),
                    foot=(shape.foot[0] - left, shape.foot[1] - top),
                )
                for shape in layer.shapes
            ]


def read_tiled(path: Path, files: Files) -> Sheet:
    return TiledMap(nodes.read(files, path), path, files).sheet()


def _over(inherited: Mapping[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in inherited.items() if not match(key, own)} | own


def _first_id(tilesets: dict[int, Tileset], gid: int) -> int:
    if not (firsts := [first for first in tilesets if first <= gid & _ID_BITS]):
        raise LevelError(f"the tile number {gid & _ID_BITS} is in none of its tilesets")
    return max(firsts)


def _brush(tilesets: dict[int, Tileset], gid: int) -> Brush:
    tileset = tilesets[first := _first_id(tilesets, gid)]
    number = (gid & _ID_BITS) - first
    return tileset.tiles.get(number, Brush(""))._replace(
        aliases=(f"{tileset.name}:{number}",),
        flips=gid >> _FLIP_SHIFT,
        is_foreign=not tileset.is_ours,
    )


def _anchor(alignment: str) -> Point:
    alignment = "bottomleft" if alignment == "unspecified" else alignment
    x = next((share for side, share in _ACROSS.items() if side in alignment), 0.5)
    return x, next((share for side, share in _DOWN.items() if side in alignment), 0.5)
