"""Small Tiled maps, written as the editor writes them."""

import re
from dataclasses import fields, is_dataclass
from pathlib import Path

from rogue_env.level.drawing import rows_of
from rogue_env.level.load import load_level, parse_level
from rogue_env.level.maps.vocabulary import NAMES
from rogue_env.level.track import Track
from train.maps.tiled_parts import stamp_number
from train.maps.tiled_writer import tileset_file

X, Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLOOR = "P......X", "########"
THEIRS = (
    '<tileset firstgid="1" name="cave" tilewidth="32" tileheight="32" tilecount="9" columns="3">'
    '<tile id="1" type="ladder"/><tile id="2" class="Slope"/></tileset>'
)


def gid(name, **presets):
    return 1 + stamp_number(name, presets)


def layer(name, rows, attributes=""):
    """Rows of numbers, or of our characters."""
    rows = [[gid(NAMES[c]) if c in NAMES else 0 if c == "." else c for c in row] for row in rows]
    data = ",\n".join(",".join(map(str, row)) for row in rows)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {size} {attributes}><data encoding="csv">{data}</data></layer>'


def thing(id_, name, col, row, wide=1, high=1, flips=0, **values):
    """A tile object. A value in a list is a link."""
    place = f'x="{32 * col}" y="{32 * (row + high)}" width="{32 * wide}" height="{32 * high}"'
    return f'<object id="{id_}" gid="{gid(name) | flips}" {place}>{properties(**values)}</object>'


def properties(**values):
    entries = (
        f'<property name="{key}" type="object" value="{value[0]}"/>'
        if isinstance(value, list)
        else f'<property name="{key}" value="{value}"/>'
        for key, value in values.items()
    )
    return f"<properties>{''.join(entries)}</properties>"


def objects(*parts, name="Objects"):
    return f'<objectgroup name="{name}">{"".join(parts)}</objectgroup>'


def save(*parts, tileset=None, file="map.tmx", **attributes):
    """With our tileset unless another is given."""
    body = "".join(parts)
    width, height = re.search(r'<layer [^>]*width="(\d+)" height="(\d+)"', body).groups()
    if tileset is None:
        Path("last_magazine.tsx").write_bytes(tileset_file())
        tileset = '<tileset firstgid="1" source="last_magazine.tsx"/>'
    usual = {"orientation": "orthogonal", "width": width, "height": height, "nextobjectid": 90}
    usual |= {"tilewidth": 32, "tileheight": 32}
    header = " ".join(f'{key}="{value}"' for key, value in (usual | attributes).items())
    Path(file).write_text(f'<?xml version="1.0"?>\n<map {header}>{tileset}{body}</map>')
    return file


def drawing(level):
    return rows_of(parse_level(load_level(level).source.text).map)


def built(level):
    """All of a loaded level but its text."""

    def plain(value):
        if isinstance(value, Track):
            return [value.points, [value.at(tick) for tick in range(0, 900, 37)]]
        if is_dataclass(value):
            return {f.name: plain(getattr(value, f.name)) for f in fields(value)}
        return list(map(plain, value)) if type(value) is tuple else value

    return plain(load_level(level)) | {"source": None}
