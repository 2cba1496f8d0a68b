"""Reads one level of an LDtk project."""

import math
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from rogue_env.choices import match, suggest

from ..drawing import check_size
from ..errors import LevelError
from .sheet import FLIP_X, FLIP_Y, Brush, Files, Layer, Shape, Sheet
from .vocabulary import TILESET

T = TypeVar("T")

TABLES = "tables"  # the level's field that holds TOML
_MEGABYTES = 64
_FLIPS = 0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y


class _Part(Struct, rename="camel", kw_only=True):
    """Only what is needed of each. Names that begin with "__" are copies that LDtk keeps."""


class _Field(_Part):
    identifier: str = field(name="__identifier")
    value: Any = field(name="__value")


class _Entity(_Part):
    identifier: str = field(name="__identifier")
    grid: tuple[int, int] = field(name="__grid")
    px: tuple[float, float]
    pivot: tuple[float, float] = field(name="__pivot", default=(0.0, 0.0))
    iid: str = ""
    width: float = 0.0
    height: float = 0.0
    field_instances: list[_Field] = []


class _Tile(_Part):
    px: tuple[int, int]
    f: int = 0
    t: int = -1


class _OldCell(_Part):
    coord_id: int
    v: int


class _Layer(_Part):
    identifier: str = field(name="__identifier")
    type: str = field(name="__type")
    columns: int = field(name="__cWid")
    rows: int = field(name="__cHei")
    grid: int = field(name="__gridSize")
    layer_def_uid: int
    offset_x: float = field(name="__pxTotalOffsetX", default=0.0)
    offset_y: float = field(name="__pxTotalOffsetY", default=0.0)
    tileset_uid: int | None = field(name="__tilesetDefUid", default=None)
    int_grid_csv: list[int] | None = None
    int_grid: list[_OldCell] | None = None  # before LDtk 0.8
    grid_tiles: list[_Tile] = []
    auto_layer_tiles: list[_Tile] = []
    entity_instances: list[_Entity] = []


class _Level(_Part):
    identifier: str
    px_wid: int
    px_hei: int
    layer_instances: msgspec.Raw = msgspec.Raw(b"null")  # read for the one level alone
    external_rel_path: str | None = None
    field_instances: list[_Field] = []


class _Named(_Part):
    identifier: str | None = None
    value: int = 0


class _LayerDef(_Part):
    uid: int
    int_grid_values: list[_Named] = []


class _Tag(_Part):
    enum_value_id: str
    tile_ids: list[int]


class _Tileset(_Part):
    uid: int
    identifier: str
    enum_tags: list[_Tag] = []


class _Definitions(_Part):
    layers: list[_LayerDef]
    entities: list[_Named] = []
    tilesets: list[_Tileset] = []


class _World(_Part):
    identifier: str
    levels: list[_Level]


class _Project(_Part):
    defs: _Definitions
    levels: list[_Level] = []
    worlds: list[_World] = []
    default_grid_size: int = 16


def read_ldtk(path: Path, name: str, files: Files, wanted: Collection[str] = ()) -> Sheet:
    """`name` is a level's, or empty for the first. Where layers differ in their grids, a tile is
    a cell of those that have a name in `wanted`."""
    project = _decode(files.text(path, _MEGABYTES), _Project, "it")
    level, remarks = _choose(project, name)
    if level.external_rel_path and bytes(level.layer_instances) == b"null":
        outside = path.parent / level.external_rel_path
        text = files.text(outside, _MEGABYTES, "level file")
        level = _decode(text, _Level, f"its level file {outside}")
    instances = _decode(level.layer_instances, list[_Layer], "it")[::-1]
    defs = project.defs
    for each in instances:
        if each.grid < 1 or each.columns < 1:
            raise LevelError(f"the layer {each.identifier!r} has no grid")
    layers = [_cells(each, defs) for each in instances]
    grid = _grid(layers, wanted) or project.default_grid_size
    width, height = math.ceil(level.px_wid / grid), math.ceil(level.px_hei / grid)
    check_size(width, height)
    for layer, instance in zip(layers, instances, strict=True):
        layer.shapes = [_shape(entity, instance, grid) for entity in instance.entity_instances]
    is_ours = any(tileset.identifier.casefold() == TILESET for tileset in defs.tilesets)
    settings = _settings(level) if is_ours else {}
    sheet = Sheet(width, height, layers, settings, is_ours, level.identifier, remarks=remarks)
    values = [value for layer in defs.layers for value in layer.int_grid_values]
    sheet.unused = {each.identifier or "" for each in [*values, *defs.entities]}
    sheet.unused |= {str(value.value) for value in values}
    sheet.unused |= {tag.enum_value_id for tileset in defs.tilesets for tag in tileset.enum_tags}
    return sheet


def _decode(text: str | msgspec.Raw, kind: type[T], subject: str) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise LevelError(f"{subject} is damaged, or is not from LDtk: {error}") from None


def _choose(project: _Project, name: str) -> tuple[_Level, list[str]]:
    entries = [("", level) for level in project.levels]
    entries += ((world.identifier, level) for world in project.worlds for level in world.levels)
    if not entries:
        raise LevelError("the project has no level")
    short = [level.identifier for _, level in entries]
    full = [f"{world}/{level.identifier}" for world, level in entries]
    names = [own if short.count(own) == 1 else long for own, long in zip(short, full, strict=True)]
    if not name:
        remark = (
            f"the project has {len(names)} levels, and {names[0]} is the first; for another, add "
            f"a colon and its name: {suggest(names[0], names[1:]).removeprefix('choose from ')}"
        )
        return entries[0][1], [remark] * (len(names) > 1)
    for choices in names, full:
        if found := match(name, choices):
            return entries[choices.index(found)][1], []
    if found := match(name, short):
        twins = [long for own, long in zip(short, full, strict=True) if own == found]
        raise LevelError(f"several worlds have a level {found}; {suggest(name, twins)}")
    raise LevelError(f"the project has no level {name!r}; {suggest(name, names)}")


def _cells(instance: _Layer, defs: _Definitions) -> Layer:
    name, columns, grid = instance.identifier, instance.columns, instance.grid
    offset = instance.offset_x / grid, instance.offset_y / grid
    layer = Layer((name,), offset=offset, grid=0 if instance.type == "Entities" else grid)
    if instance.type == "IntGrid":
        numbers = {cell.coord_id: cell.v + 1 for cell in instance.int_grid or ()}
        if (csv := instance.int_grid_csv) is not None:
            if len(csv) != (count := columns * instance.rows):
                raise LevelError(f"the layer {name!r} has {len(csv)} cells where {count} belong")
            numbers = {index: value for index, value in enumerate(csv) if value}
        values = next(
            (d.int_grid_values for d in defs.layers if d.uid == instance.layer_def_uid), []
        )
        named = {each.value or place: each.identifier for place, each in enumerate(values, 1)}
        brushes = {
            value: Brush(named.get(value) or "", (f"{name}:{value}", str(value)))
            for value in set(numbers.values())
        }
        layer.cells = {(i % columns, i // columns): brushes[v] for i, v in numbers.items()}
        return layer
    tileset = next((t for t in defs.tilesets if t.uid == instance.tileset_uid), None)
    for tile in [*instance.auto_layer_tiles, *instance.grid_tiles]:
        tags = [
            t.enum_value_id for t in (tileset.enum_tags if tileset else ()) if tile.t in t.tile_ids
        ]
        aliases = (*tags[1:], f"{tileset.identifier if tileset else name}:{tile.t}")
        brush = Brush(tags[0] if tags else "", aliases, {}, _FLIPS[tile.f & 3], is_foreign=True)
        layer.cells[tile.px[0] // grid, tile.px[1] // grid] = brush
    return layer


def _grid(layers: list[Layer], wanted: Collection[str]) -> int | None:
    def is_wanted(layer: Layer) -> bool:
        brushes = {id(brush): brush for brush in layer.cells.values()}.values()
        names = {*layer.names, *(name for b in brushes for name in (b.kind, *b.aliases))}
        return any(match(name, names) for name in wanted)

    gridded = [layer for layer in layers if layer.grid]
    grids = {layer.grid: layer.names[0] for layer in gridded if is_wanted(layer)}
    if len(grids) > 1:
        sizes = ", ".join(f"{name} has {size} pixels" for size, name in grids.items())
        raise LevelError(f"a cell is a tile, so the layers that are named need one grid: {sizes}")
    if not grids and (all_grids := {layer.grid for layer in gridded}):
        return max(all_grids, key=[layer.grid for layer in gridded].count)
    return next(iter(grids), None)


def _shape(entity: _Entity, layer: _Layer, grid: int) -> Shape:
    width, height = entity.width or layer.grid, entity.height or layer.grid
    left = (entity.px[0] - entity.pivot[0] * width + layer.offset_x) / grid
    top = (entity.px[1] - entity.pivot[1] * height + layer.offset_y) / grid
    right, bottom = left + width / grid, top + height / grid
    outline = (left, top), (right, top), (right, bottom), (left, bottom)
    col, row = (math.floor((index + 0.5) * layer.grid / grid) for index in entity.grid)
    brush = Brush(entity.identifier, (), _values(entity.field_instances))
    return Shape(entity.iid, brush, "box", outline, (col, row))


def _values(fields: list[_Field]) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        match value:
            case {"entityIid": str(iid)}:
                return iid
            case {"cx": int(col), "cy": int(row)}:
                return col, row
            case list():
                return [plain(part) for part in value if part is not None]
        return value

    return {each.identifier: plain(each.value) for each in fields if each.value is not None}


def _settings(level: _Level) -> dict[str, Any]:
    settings = _values(level.field_instances)
    try:
        tables = tomllib.loads(settings.pop(match(TABLES, settings) or TABLES, ""))
    except (ValueError, TypeError, RecursionError) as error:
        raise LevelError(f"the level's field `{TABLES}` is not valid TOML: {error}") from None
    return settings | tables
