"""Any level or map as a level's text."""

from collections.abc import Mapping
from typing import NamedTuple

from rogue_env import LevelError
from rogue_env.level.drawing import Cell
from rogue_env.level.load import (
    drawn_source,
    is_a_map,
    level_path,
    load_level,
    parse_level,
    split_ldtk,
)
from rogue_env.level.maps.blueprint import Blueprint
from rogue_env.level.maps.from_text import blueprint_of
from rogue_env.level.maps.interpret import interpret
from rogue_env.level.maps.read import read_sheet
from rogue_env.level.maps.sheet import Files
from rogue_env.level.maps.to_text import text_of
from rogue_env.level.maps.vocabulary import NAMES

from ..support.errors import UsageError
from .foreign import Translation, names_in, translate

_MOST_NAMES = 30


class Conversion(NamedTuple):
    text: str  # of a level that loads
    left_out: list[str]
    remarks: list[str]


def converted(
    level: str, legend: Mapping[str, str] | None, places: Mapping[str, Cell]
) -> Conversion:
    """`places` are for "P" and "X", in place of the map's own."""
    if is_a_map(level_path(level)):
        try:
            blueprint, left_out, remarks = _read(level, legend)
        except LevelError as error:
            raise LevelError(f"{level}: {error}") from None
    elif legend:
        raise UsageError(f"--legend is for a Tiled map or an LDtk project, and {level} is neither")
    else:
        text = load_level(level).source.text
        if not places:
            return Conversion(text, [], [])
        blueprint, left_out, remarks = blueprint_of(text, parse_level(text)), [], []
    try:
        for char in "PX":
            remarks += _put(blueprint, char, places, is_foreign=bool(legend))
        drawn = text_of(blueprint)
    except LevelError as error:
        raise LevelError(f"{level}: {error}") from None
    return Conversion(drawn_source(level, drawn).text, left_out, remarks)


def _read(level: str, legend: Mapping[str, str] | None) -> Translation:
    sheet = read_sheet(level_path(level), split_ldtk(level)[1], Files(), legend or ())
    if legend:
        return translate(sheet, legend)
    if not sheet.is_ours:
        names = names_in(sheet)
        listed = ", ".join(map(repr, names[:_MOST_NAMES])) + " and more" * (
            len(names) > _MOST_NAMES
        )
        raise LevelError(
            "it is not drawn with Last Magazine's tileset, so say what its parts are, as in "
            f"--legend 'Ground=#,Mob=e'; it has {listed or 'no layers'}"
        )
    return Translation(interpret(sheet), [], sheet.remarks)


def _put(
    blueprint: Blueprint, char: str, places: Mapping[str, Cell], is_foreign: bool
) -> list[str]:
    name, cells = NAMES[char], blueprint.cells
    if (cell := places.get(char)) is None:
        if is_foreign and char not in cells.values():
            raise LevelError(f"no {name}: give --{name} X,Y, or name something {char} in --legend")
        return []
    if not (0 <= cell[0] < blueprint.width and 0 <= cell[1] < blueprint.height):
        size = f"{blueprint.width} by {blueprint.height}"
        raise LevelError(f"--{name} {cell[0]},{cell[1]} is off the map, which is {size} tiles")
    if list(places.values()).count(cell) > 1:
        raise LevelError("--start and --exit are the same tile")
    under = cells.get(cell, char)
    blueprint.cells = {at: own for at, own in cells.items() if own != char} | {cell: char}
    return [f"the {name} takes the place of the {NAMES[under]} at {cell}"] * (under != char)
