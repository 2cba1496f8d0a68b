"""A blueprint as the one level of a new LDtk project."""

import re
import uuid
from typing import Any

import msgspec

from rogue_env.level.maps.blueprint import Blueprint, Piece, one_tile
from rogue_env.level.maps.ldtk import TABLES
from rogue_env.level.maps.vocabulary import NAMES, PIECES, SETTINGS, TERRAIN
from rogue_env.level.statements import toml_lines

from . import art
from .ldtk_definitions import GRID, Definitions, Part, raw
from .tiled_parts import stamp_number

VERSION = "1.5.3"
_BUILD = 473_702


def ldtk_project(blueprint: Blueprint, name: str) -> bytes:
    """`name` is the level's identifier, as near as LDtk allows."""
    defs = Definitions()
    identifier = re.sub(r"^(?=\d)|\W", "_", name, flags=re.ASCII) or "Level"
    level = _Level(blueprint, defs, identifier)
    off = "backupOnSave", "exportTiled", "simplifiedExport", "externalLevels", "minifyJson"
    project = {
        "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": VERSION},
        "iid": level.iid("project"),
        "jsonVersion": VERSION,
        "appBuildId": _BUILD,
        "identifierStyle": "Free",
        "worldLayout": "Free",
        "dummyWorldIid": level.iid("world"),
        "defaultLevelWidth": 60 * GRID,
        "defaultLevelHeight": 17 * GRID,
        "bgColor": "#080a14",
        "defaultLevelBgColor": art.BACKGROUND,
        "imageExportMode": "None",
        "levelNamePattern": "Level_%idx",
        "backupLimit": 10,
        **dict.fromkeys(["worldGridWidth", "worldGridHeight"], 8 * GRID),
        **dict.fromkeys(["defaultGridSize", "defaultEntityWidth", "defaultEntityHeight"], GRID),
        **dict.fromkeys(["defaultPivotX", "defaultPivotY"], 0),
        **dict.fromkeys([*off, "exportLevelBg"], False),
        **{key: [] for key in ("toc", "customCommands", "flags", "worlds")},
        "defs": defs.whole(),
        "levels": [level.whole()],
    }
    project["nextUid"] = next(defs.uids)
    text = msgspec.json.format(msgspec.json.encode(project), indent=1).decode()
    # Lists of numbers go on one line.
    return (re.sub(r"(?<=[\[,\d])\n +(?=[-\d\]])", "", text) + "\n").encode()


class _Level:
    def __init__(self, blueprint: Blueprint, defs: Definitions, identifier: str) -> None:
        self._blueprint, self._defs, self._identifier = blueprint, defs, identifier
        self._uid = next(defs.uids)

    def iid(self, name: str) -> str:
        """The same each time, so that the file is."""
        return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{self._identifier}/{name}"))

    def whole(self) -> Part:
        blueprint, defs = self._blueprint, self._defs
        values = {key: value for key, value in blueprint.settings.items() if key in SETTINGS}
        values |= {TABLES: _tables(blueprint.settings), "note": blueprint.note}
        things = [
            Piece(str(cell), NAMES[char], one_tile(cell))
            for cell, char in blueprint.cells.items()
            if char not in TERRAIN.values()
        ]
        entities = list(map(self._entity, [*blueprint.pieces, *things]))
        return {
            "identifier": self._identifier,
            "iid": self.iid("level"),
            "uid": self._uid,
            "pxWid": blueprint.width * GRID,
            "pxHei": blueprint.height * GRID,
            "__bgColor": art.BACKGROUND,
            "__smartColor": "#9aa2c0",
            "__neighbours": [],
            "useAutoIdentifier": False,
            **dict.fromkeys(["worldX", "worldY", "worldDepth"], 0),
            **dict.fromkeys(["bgPivotX", "bgPivotY"], 0.5),
            **dict.fromkeys(["bgColor", "bgRelPath", "bgPos", "__bgPos", "externalRelPath"]),
            "fieldInstances": [self._field(field, values) for field in defs.level_fields],
            "layerInstances": [
                self._layer(defs.things) | {"entityInstances": entities},
                self._layer(defs.terrain) | self._terrain(),
            ],
        }

    def _layer(self, definition: Part) -> Part:
        lists = "optionalRules", "intGridCsv", "autoLayerTiles", "gridTiles", "entityInstances"
        offsets = "__pxTotalOffsetX", "__pxTotalOffsetY", "pxOffsetX", "pxOffsetY"
        tileset = definition["tilesetDefUid"]
        return {
            "__identifier": definition["identifier"],
            "__type": definition["type"],
            "__cWid": self._blueprint.width,
            "__cHei": self._blueprint.height,
            "__gridSize": GRID,
            "__opacity": 1,
            "__tilesetDefUid": tileset,
            "__tilesetRelPath": tileset and art.FILE,
            "iid": self.iid(definition["identifier"]),
            "levelId": self._uid,
            "layerDefUid": definition["uid"],
            "visible": True,
            "overrideTilesetUid": None,
            **dict.fromkeys([*offsets, "seed"], 0),
            **{key: [] for key in lists},
        }

    def _terrain(self) -> Part:
        blueprint, rules = self._blueprint, self._defs.terrain["autoRuleGroups"][0]["rules"]
        values = {char: value for value, char in enumerate(TERRAIN.values(), 1)}
        csv, tiles = [0] * (blueprint.width * blueprint.height), []
        for (col, row), char in blueprint.cells.items():
            if char in values:
                index, number = row * blueprint.width + col, stamp_number(NAMES[char])
                csv[index] = values[char]
                tile = {"px": [col * GRID, row * GRID], "src": art.corner_of(number), "t": number}
                tiles.append(tile | {"f": 0, "a": 1, "d": [rules[values[char] - 1]["uid"], index]})
        return {"intGridCsv": csv, "autoLayerTiles": tiles}

    def _entity(self, piece: Piece) -> Part:
        name = piece.kind
        if name == "enemy" and piece.fields["kind"] not in PIECES:
            name = piece.fields["kind"]
        definition, (left, top, right, bottom) = self._defs.entities[name], piece.box
        values = piece.fields | {"path": piece.path, "note": piece.note}
        for key, ids in piece.links.items():
            iids = list(map(self.iid, ids))
            values[key] = iids if PIECES[piece.kind].links[key].many else iids[0]
        return {
            "__identifier": name,
            "__grid": piece.cell,
            "__pivot": [0, 0],
            "__tags": definition["tags"],
            "__tile": definition["tileRect"],
            "__smartColor": definition["color"],
            "iid": self.iid(piece.id),
            "width": (right - left) * GRID,
            "height": (bottom - top) * GRID,
            "defUid": definition["uid"],
            "px": [left * GRID, top * GRID],
            "fieldInstances": [self._field(field, values) for field in definition["fieldDefs"]],
        }

    def _field(self, definition: Part, values: dict[str, Any]) -> Part:
        kind, is_list = definition["type"], definition["isArray"]
        value = values.get(definition["identifier"])
        parts: list[Any] = list(value or ()) if is_list else [value] * (value not in (None, ""))
        parts = [float(part) if kind == "F_Float" else part for part in parts]
        kept = [f"{part[0]},{part[1]}" if kind == "F_Point" else part for part in parts]
        if kind == "F_Point":
            parts = [{"cx": col, "cy": row} for col, row in parts]
        elif kind == "F_EntityRef":
            homes = {"layerIid": "Things", "levelIid": "level", "worldIid": "world"}
            parts = [
                {"entityIid": iid} | {k: self.iid(v) for k, v in homes.items()} for iid in parts
            ]
        default = definition["defaultOverride"] and definition["defaultOverride"]["params"][0]
        return {
            "__identifier": definition["identifier"],
            "__type": definition["__type"],
            "__value": parts if is_list else parts[0] if parts else default,
            "__tile": None,
            "defUid": definition["uid"],
            "realEditorValues": list(map(raw, kept)),
        }


def _tables(settings: dict[str, Any]) -> str:
    blocks = []
    for key, value in settings.items():
        if isinstance(value, dict):
            blocks.append([f"[{key}]", *toml_lines(value)])
        elif key not in SETTINGS:
            blocks += ([f"[[{key}]]", *toml_lines(table)] for table in value)
    return "\n\n".join(map("\n".join, blocks))
