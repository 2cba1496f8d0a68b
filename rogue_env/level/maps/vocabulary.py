"""What can be drawn in an editor, by name. It all comes from the level format's own tables."""

from functools import cache
from typing import Any, Literal, NamedTuple, get_args

import msgspec
from msgspec import inspect

from .. import schema
from ..assemble import CRATES
from ..barrels import BARRELS
from ..garrison import LETTERS
from ..items import ITEMS

TILESET = "last_magazine"

TERRAIN = {
    "concrete": "#",
    "metal": "M",
    "one_way": "=",
    "crumbling": "%",
    "spikes": "^",
    "thin_concrete": "|",
    "thin_metal": "I",
    "slope_se": "/",
    "slope_sw": "\\",
    "deflector_se": "J",
    "deflector_sw": "L",
    "deflector_nw": "F",
    "deflector_ne": "T",
}
THINGS = {
    "start": "P",
    "exit": "X",
    **{name: char for char, name in CRATES.items()},
    **{name: row.char for name, row in BARRELS.items() if row.char},
    **{name: row.char for name, row in ITEMS.items()},
}
ENEMIES = {name: char for char, name in LETTERS.items()}
LEGEND = TERRAIN | THINGS | ENEMIES
NAMES = {char: name for name, char in LEGEND.items()}

# The keys of a level that an editor always shows. The tables among the rest go by dotted names.
SETTINGS = "name", "theme", "magazine", "exit", "time_limit", "facing", "skills", "mods"


class Link(NamedTuple):
    to: tuple[str, ...]  # kinds of piece
    many: bool = False


class Kind(NamedTuple):
    """A "cell" stands on one tile, a "box" fills a rectangle, and a "room" only encloses one."""

    table: type[schema.Table] | None  # None for one that only stands for a marker
    form: Literal["cell", "box", "room"] = "cell"
    links: dict[str, Link] = {}  # noqa: RUF012


_DOOR, _DOORS, _SPOT = Link(("door",)), Link(("door",), many=True), Link(("spot",))
PIECES = {
    "door": Kind(schema.DoorTable, "box"),
    "switch": Kind(schema.SwitchTable, links={"opens": _DOORS}),
    "plate": Kind(schema.PlateTable, "box", {"opens": _DOORS}),
    "platform": Kind(schema.PlatformTable, "box"),
    "saw": Kind(schema.TrackTable),
    "laser": Kind(schema.LaserTable),
    "enemy": Kind(schema.EnemyTable),
    "bystander": Kind(
        schema.BystanderTable, links={"captor": Link(("enemy",)), "countdown_from": _SPOT}
    ),
    "lock_in": Kind(schema.LockInTable, "room", {"doors": _DOORS}),
    "hatch": Kind(schema.HatchTable),
    "supply": Kind(schema.SupplyTable, links={"call": Link(("call_point",), many=True)}),
    "sign": Kind(schema.SignTable),
    "terminal": Kind(schema.SignTable),
    "prompt": Kind(schema.PromptTable),
    "hunter": Kind(schema.HunterTable),
    "arena": Kind(schema.ArenaTable, "room", {"gate": _DOOR, "floor": _DOOR, "retry": _SPOT}),
    "barrel": Kind(schema.BarrelTable),  # a pickup of one of the level's own, by its name
    "call_point": Kind(None),
    "spot": Kind(None),
}
SINGLE = "hunter", "arena"  # tables that a level has once


class Stamp(NamedTuple):
    """One tile of the tileset."""

    name: str
    presets: tuple[tuple[str, Any], ...] = ()


def _stamps(name: str, key: str, values: tuple[Any, ...]) -> list[Stamp]:
    return [Stamp(name, ((key, value),)) for value in values]


_PIECE_STAMPS = [
    *_stamps("door", "material", ("metal", "concrete")),
    *_stamps("switch", "shot_only", (False, True)),
    Stamp("plate"),
    *_stamps("platform", "material", ("one_way", "metal", "concrete")),
    *_stamps("laser", "direction", ("down", "up", "left", "right")),
    *_stamps("supply", "kind", get_args(schema.SupplyKind)),
]
_PIECE_STAMPS += [
    Stamp(name)
    for name in PIECES
    if name not in {*(stamp.name for stamp in _PIECE_STAMPS), *ENEMIES, "enemy"}
]
# Stored maps hold these numbers, so each group has room to grow and is only ever added to.
STAMPS: dict[int, Stamp] = {
    **dict(enumerate(map(Stamp, TERRAIN))),
    **dict(enumerate(map(Stamp, THINGS), 16)),
    **dict(enumerate(map(Stamp, ENEMIES), 40)),
    **dict(enumerate(_PIECE_STAMPS, 64)),
}


def kind_of(name: str) -> str | None:
    """The piece that a tile or an object of this name is, once it has something to say."""
    return name if name in PIECES else "enemy" if name in ENEMIES else None


@cache
def fields_of(table: type) -> dict[str, inspect.Field]:
    shape = inspect.type_info(table)
    assert isinstance(shape, inspect.StructType)
    return {field.name: field for field in shape.fields}


def plain_fields(kind: str) -> dict[str, inspect.Field]:
    """Those of a piece that are neither its place, its path nor a link."""
    table, _, links = PIECES[kind]
    fields = fields_of(table) if table else {}
    if kind == "barrel":
        return {"name": fields["name"]}
    return {k: f for k, f in fields.items() if k not in (*links, "at", "corners", "path")}


def has_a_path(kind: str) -> bool:
    table = PIECES[kind].table
    return table is not None and "path" in fields_of(table)


def default_of(field: inspect.Field) -> Any:
    """None for one that has none."""
    return None if field.default is msgspec.NODEFAULT else field.default


def bare(shape: inspect.Type) -> inspect.Type:
    """Without "or None"."""
    return shape.types[0] if isinstance(shape, inspect.UnionType) else shape
