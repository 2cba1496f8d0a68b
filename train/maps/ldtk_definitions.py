"""What an LDtk project is told of the game: its layers, its entities and their fields."""

from itertools import count
from typing import Any

from msgspec import inspect

from rogue_env.level.maps.ldtk import TABLES
from rogue_env.level.maps.vocabulary import (
    ENEMIES,
    PIECES,
    SETTINGS,
    TERRAIN,
    THINGS,
    TILESET,
    bare,
    default_of,
    fields_of,
    has_a_path,
    kind_of,
    plain_fields,
)
from rogue_env.level.schema import FORMAT, LevelFile

from . import art
from .tiled_parts import stamp_number

Part = dict[str, Any]

GRID = art.SIZE
_SCALARS = {inspect.BoolType: "Bool", inspect.IntType: "Int", inspect.FloatType: "Float"}
_RAW = {bool: "V_Bool", int: "V_Int", float: "V_Float", str: "V_String"}
_COLOURS = {"terrain": "#6d728c", "thing": "#4be38f", "enemy": "#ff8fc7", "piece": "#ffb03b"}


def raw(value: Any) -> Part | None:
    """A value as the editor keeps it."""
    return None if value is None else {"id": _RAW[type(value)], "params": [value]}


class Definitions:
    def __init__(self) -> None:
        self.uids = count(1)
        self.tileset = self._tileset()
        self._enums: dict[tuple[str, ...], Part] = {}
        names = dict.fromkeys([*THINGS, *ENEMIES, *PIECES])
        self.entities = {name: self._entity(name) for name in names}
        for name, entity in self.entities.items():
            entity["fieldDefs"] = self._entity_fields(name)
        settings = fields_of(LevelFile)
        self.level_fields = [self._plain_field(key, settings[key]) for key in SETTINGS]
        self.level_fields += [
            self._field(TABLES, "Text", doc="[tuning], [par], [[mod]] and the like, as TOML"),
            self._field("note", "Text"),
            self._field("format", "Int", defaultOverride=raw(FORMAT), canBeNull=False),
        ]
        self.things = self._layer("Things", "Entities")
        self.terrain = self._layer("Terrain", "IntGrid") | self._terrain()

    def whole(self) -> Part:
        return {
            "layers": [self.things, self.terrain],
            "entities": list(self.entities.values()),
            "tilesets": [self.tileset],
            "enums": list(self._enums.values()),
            "externalEnums": [],
            "levelFields": self.level_fields,
        }

    def tile(self, name: str) -> Part:
        x, y = art.corner_of(stamp_number("thug" if name == "enemy" else name))
        return {"tilesetUid": self.tileset["uid"], "x": x, "y": y, "w": GRID, "h": GRID}

    def _tileset(self) -> Part:
        return {
            "__cWid": art.COLUMNS,
            "__cHei": art.ROWS,
            "identifier": TILESET,
            "uid": next(self.uids),
            "relPath": art.FILE,
            "pxWid": art.COLUMNS * GRID,
            "pxHei": art.ROWS * GRID,
            "tileGridSize": GRID,
            **dict.fromkeys(["spacing", "padding"], 0),
            **{key: [] for key in ("tags", "enumTags", "customData", "savedSelections")},
            **dict.fromkeys(["embedAtlas", "tagsSourceEnumUid", "cachedPixelData"]),
        }

    def _entity(self, name: str) -> Part:
        form = PIECES[name].form if name in PIECES else "cell"
        group = "thing" if name in THINGS else "enemy" if name in (*ENEMIES, "enemy") else "piece"
        return {
            "identifier": name,
            "uid": next(self.uids),
            "tags": [group],
            "color": _COLOURS[group],
            "renderMode": "Rectangle" if form == "room" else "Tile",
            "tileRenderMode": "Repeat" if form == "box" else "FitInside",
            "tilesetId": self.tileset["uid"],
            "tileRect": None if form == "room" else self.tile(name),
            "uiTileRect": self.tile(name),
            "hollow": form == "room",
            "showName": form == "room",
            "resizableX": form != "cell",
            "resizableY": form != "cell" and name != "plate",
            "maxCount": int(name in ("start", "hunter", "arena")),
            "limitScope": "PerLevel",
            "limitBehavior": "MoveLastOne",
            "fillOpacity": 0.08,
            "lineOpacity": int(form != "cell"),
            "tileOpacity": 1,
            "nineSliceBorders": [],
            **dict.fromkeys(["width", "height"], GRID),
            **dict.fromkeys(["pivotX", "pivotY"], 0),
            **dict.fromkeys(["exportToToc", "allowOutOfBounds", "keepAspectRatio"], False),
            **dict.fromkeys(["doc", "minWidth", "maxWidth", "minHeight", "maxHeight"]),
        }

    def _entity_fields(self, name: str) -> list[Part]:
        if (kind := kind_of(name)) is None:
            return []
        own = {k: f for k, f in plain_fields(kind).items() if kind == name or k != "kind"}
        fields = [self._plain_field(key, field) for key, field in own.items()]
        for key, link in PIECES[kind].links.items():
            allowed: Part = {"allowedRefs": "OnlyTags", "allowedRefTags": ["enemy"]}
            if link.to != ("enemy",):
                uid = self.entities[link.to[0]]["uid"]
                allowed = {"allowedRefs": "OnlySpecificEntity", "allowedRefsEntityUid": uid}
            allowed["editorDisplayMode"] = "RefLinkBetweenCenters"
            fields.append(self._field(key, "EntityRef", link.many, **allowed))
        if has_a_path(kind):
            fields.append(self._field("path", "Point", True, editorDisplayMode="PointPath"))
        return [*fields, self._field("note", "Text")]

    def _plain_field(self, name: str, field: inspect.Field) -> Part:
        shape, default = bare(field.type), default_of(field)
        if is_list := isinstance(shape, inspect.VarTupleType):
            shape, default = shape.item_type, None
        kind = _SCALARS.get(type(shape), "Text" if name == "text" else "String")
        more: Part = {"min": getattr(shape, "ge", None), "max": getattr(shape, "le", None)}
        if isinstance(shape, inspect.LiteralType):
            enum = self._enum(name, shape.values)
            kind, default = (
                f"Enum({enum['uid']})",
                default or (not is_list and shape.values[0]) or None,
            )
            more["__type"] = f"LocalEnum.{enum['identifier']}"
        more |= {"defaultOverride": raw(default if default != "" else None)}
        more["canBeNull"] = default in (None, "") and (kind in ("String", "Text") or not is_list)
        if name in ("text", "waves"):
            more["editorDisplayMode"] = "ValueOnly"
        return self._field(name, kind, is_list, **more)

    def _enum(self, field: str, values: tuple[Any, ...]) -> Part:
        if values not in self._enums:
            is_taken = any(enum["identifier"] == field for enum in self._enums.values())
            self._enums[values] = {
                "identifier": f"{field}_{len(self._enums)}" if is_taken else field,
                "uid": next(self.uids),
                "values": [{"id": value, "tileRect": None, "color": 0x9AA2C0} for value in values],
                "tags": [],
                **dict.fromkeys(["iconTilesetUid", "externalRelPath", "externalFileChecksum"]),
            }
        return self._enums[values]

    def _field(self, name: str, kind: str, is_list: bool = False, **more: Any) -> Part:
        shown = more.pop("__type", "String" if kind == "Text" else kind)
        off = "editorAlwaysShow", "useForSmartColor", "exportToToc", "searchable", "symmetricalRef"
        unset = "doc", "min", "max", "regex", "defaultOverride", "acceptFileTypes", "tilesetUid"
        return {
            "identifier": name,
            "uid": next(self.uids),
            "__type": f"Array<{shown}>" if is_list else shown,
            "type": f"F_{kind}",
            "isArray": is_list,
            "canBeNull": True,
            "editorDisplayMode": "Hidden",
            "editorDisplayScale": 1,
            "editorDisplayPos": "Above",
            "editorLinkStyle": "CurvedArrow",
            "editorShowInWorld": False,
            "editorCutLongValues": True,
            "allowedRefs": "Any",
            "allowedRefTags": [],
            **dict.fromkeys([*off, "autoChainRef", "allowOutOfLevelRef"], False),
            **dict.fromkeys([*unset, "arrayMinLength", "arrayMaxLength", "textLanguageMode"]),
        } | more

    def _layer(self, name: str, kind: str) -> Part:
        zeros = "guideGridWid", "guideGridHei", "pxOffsetX", "pxOffsetY", "tilePivotX", "tilePivotY"
        on = (
            "hideFieldsWhenInactive",
            "canSelectWhenInactive",
            "renderInWorldView",
            "parallaxScaling",
        )
        tags = "requiredTags", "excludedTags", "uiFilterTags"
        return {
            "__type": kind,
            "identifier": name,
            "type": kind,
            "uid": next(self.uids),
            "gridSize": GRID,
            **dict.fromkeys(["displayOpacity", "inactiveOpacity"], 1),
            **dict.fromkeys([*zeros, "parallaxFactorX", "parallaxFactorY"], 0),
            **dict.fromkeys(on, True),
            **dict.fromkeys(["hideInList", "useAsyncRender"], False),
            **{
                key: [] for key in (*tags, "intGridValues", "intGridValuesGroups", "autoRuleGroups")
            },
            **dict.fromkeys(["doc", "uiColor", "tilesetDefUid", "autoSourceLayerDefUid"]),
        }

    def _terrain(self) -> Part:
        """Each value is drawn with its tile, by a rule of its own."""
        values = [
            {"value": value, "identifier": name, "color": _COLOURS["terrain"], "groupUid": 0}
            | {"tile": self.tile(name)}
            for value, name in enumerate(TERRAIN, 1)
        ]
        group = {
            "uid": next(self.uids),
            "name": "Art",
            "active": True,
            "isOptional": False,
            "usesWizard": False,
            "requiredBiomeValues": [],
            "biomeRequirementMode": 0,
            "rules": [self._rule(value, name) for value, name in enumerate(TERRAIN, 1)],
        }
        uid = self.tileset["uid"]
        return {"intGridValues": values, "autoRuleGroups": [group], "tilesetDefUid": uid}

    def _rule(self, value: int, name: str) -> Part:
        zeros = "xOffset", "yOffset", "tileXOffset", "tileYOffset", "pivotX", "pivotY", "perlinSeed"
        spread = (f"tileRandom{axis}{end}" for axis in "XY" for end in ("Min", "Max"))
        return {
            "uid": next(self.uids),
            "pattern": [value],
            "tileRectsIds": [[stamp_number(name)]],
            "checker": "None",
            "tileMode": "Single",
            "outOfBoundsValue": None,
            "perlinScale": 0.2,
            "perlinOctaves": 2,
            **dict.fromkeys(["size", "alpha", "chance", "xModulo", "yModulo"], 1),
            **dict.fromkeys([*zeros, *spread], 0),
            **dict.fromkeys(["active", "breakOnMatch"], True),
            **dict.fromkeys(["flipX", "flipY", "invalidated", "perlinActive"], False),
        }
