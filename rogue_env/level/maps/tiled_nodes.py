"""Tiled's two formats behind one set of functions. pytiled-parser reads the parts of a map.

Its `parse_map` is not used: that loses what an object changes of its template, takes no template
of the other format, and inflates without a limit.
"""

import base64
import copy
import json
import zlib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pytiled_parser
import zstandard
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import properties as json_properties
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import properties as xml_properties
from pytiled_parser.parsers.tmx import tiled_object as xml_object

from ..drawing import MAX_TILES, Cell
from ..errors import LevelError
from .sheet import Files

Node = Any  # an XML element or a JSON object; both have `get`

MEGABYTES = 16
_TAGS = {
    "layers": ("layer", "objectgroup", "imagelayer", "group"),
    "objects": ("object",),
    "tilesets": ("tileset",),
    "tiles": ("tile",),
}
_UNUSED_TYPES = "color", "file", "class"  # of property: no level has one, and an empty one raises
_BYTES_A_TILE = 4
_GZIP_OR_ZLIB = 47


def read(files: Files, path: Path, what: str = "") -> Node:
    text = files.text(path, MEGABYTES, what).lstrip()
    subject = f"its {what} {path}" if what else "it"
    try:
        if text.startswith("<"):
            return ElementTree.fromstring(text)
        if isinstance(root := json.loads(text), dict):
            return root
    except (ElementTree.ParseError, ValueError, RecursionError) as error:
        raise LevelError(f"{subject} is damaged, or is not from Tiled: {error}") from None
    raise LevelError(f"{subject} is not from Tiled")


def type_of(node: Node) -> str:
    """As the XML format has it, in which a "tilelayer" is a "layer"."""
    return node.tag if isinstance(node, Element) else str(node.get("type", "")).removeprefix("tile")


def children(node: Node, key: str) -> list[Node]:
    """`key` is the JSON format's."""
    if isinstance(node, Element):
        return [child for child in node if child.tag in _TAGS[key]]
    return list(node.get(key, ()))


def child(node: Node, key: str) -> Node | None:
    return node.find(key) if isinstance(node, Element) else node.get(key)


def class_of(node: Node) -> str:
    """Of a tile or an object. Tiled 1.9 alone calls it what its windows do."""
    return str(node.get("class") or node.get("type") or "")


def properties(node: Node) -> dict[str, Any]:
    """A null, which only a script would write, is one that is not set."""
    return {str(key): value for key, value in _properties(node).items() if value is not None}


def _properties(node: Node) -> dict[str, Any]:
    if (entries := child(node, "properties")) is None:
        return {}
    if isinstance(entries, dict):  # before Tiled 1.2
        return entries
    kept = [entry for entry in entries if entry.get("type") not in _UNUSED_TYPES]
    if not isinstance(node, Element):
        return json_properties.parse([{"type": "string"} | entry for entry in kept])
    (element := Element("properties")).extend(kept)
    return xml_properties.parse(element)


def geometry(node: Node) -> pytiled_parser.tiled_object.TiledObject:
    """Only for an object's form and points."""
    if not isinstance(node, Element):
        blank = {"id": 0, "x": 0, "y": 0, "visible": True, "rotation": 0, "name": ""}
        forms = {key: node[key] for key in ("ellipse", "polygon", "polyline") if key in node}
        forms |= {"text": {"text": "."}} if "text" in node else {}
        bare: Any = blank | {"width": 0, "height": 0} | forms
        return json_object.parse(bare, "utf-8")
    element = Element("object", id="0", x="0", y="0")
    element.extend(part for part in node if part.tag != "properties")
    return xml_object.parse(element, "utf-8")


def tile_ids(layer: Node) -> dict[Cell, int]:
    """Of the cells that are not empty, with their flips."""
    name, parsed = layer.get("name", ""), _parsed(layer)
    chunks = [(chunk.coordinates, chunk.size, chunk.data) for chunk in parsed.chunks or ()]
    if parsed.data is not None and parsed.size:
        chunks.append((pytiled_parser.OrderedPair(0, 0), parsed.size, parsed.data))
    ids = {}
    for (left, top), (width, height), rows in chunks:
        if (count := sum(map(len, rows))) != width * height:
            raise LevelError(f"the layer {name!r} has {count} tiles where {width * height} belong")
        for y, row in enumerate(rows, int(top)):
            ids.update({(x, y): gid for x, gid in enumerate(row, int(left)) if gid})
    return ids


def _parsed(layer: Node) -> pytiled_parser.TileLayer:
    name, is_xml = layer.get("name", ""), isinstance(layer, Element)
    size = {key: layer.get(key, 0) for key in ("width", "height")}
    data: Node = copy.deepcopy(layer.find("data")) if is_xml else dict(layer)
    encoding, compression = data.get("encoding"), data.get("compression")
    if is_xml and not encoding:
        raise LevelError(
            f"the layer {name!r} is in the XML tile layer format, which Tiled has deprecated; "
            "choose CSV under Map > Map Properties, and save"
        )
    if encoding not in (None, "csv", "base64"):
        raise LevelError(f"the layer {name!r} has the unknown encoding {encoding!r}")
    parsed: Any
    if is_xml:
        if not (len(data) or (data.text or "").strip()):  # of an infinite map, and empty
            return pytiled_parser.TileLayer(name=name)
        for part in (list(data) or [data]) if compression else ():
            part.text = _inflated(part.text, compression)
        data.set("compression", "")
        (element := Element("layer", size)).append(data)
        parsed = xml_layer.parse(element, "utf-8")
    else:
        parts = data["chunks"] = list(map(dict, data.get("chunks", ())))
        for part in (parts or [data]) if compression and (parts or "data" in data) else ():
            part["data"] = _inflated(part["data"], compression)
        kept = {key: data[key] for key in ("data", "chunks") if data.get(key) is not None}
        kept |= {"encoding": encoding, "compression": ""} if encoding == "base64" else {}
        bare: Any = {"type": "tilelayer", "name": name, "opacity": 1, "visible": True} | size | kept
        parsed = json_layer.parse(bare, "utf-8")
    assert isinstance(parsed, pytiled_parser.TileLayer)
    return parsed


def _inflated(text: str, compression: str) -> str:
    """In base64 again. What is past any level's size is left off, so the count will be wrong."""
    packed, most = base64.b64decode(text), _BYTES_A_TILE * (MAX_TILES + 1)
    try:
        if compression == "zstd":
            data = zstandard.ZstdDecompressor().stream_reader(packed).read(most)
        elif compression in ("zlib", "gzip"):
            data = zlib.decompressobj(_GZIP_OR_ZLIB).decompress(packed, most)
        else:
            raise LevelError(f"a layer has the unknown compression {compression!r}")
    except (zlib.error, zstandard.ZstdError) as error:
        raise LevelError(f"a layer's {compression} data is damaged: {error}") from None
    return base64.b64encode(data).decode()
