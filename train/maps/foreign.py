"""A map that was made for another game, read by a legend."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from matplotlib.path import Path

from rogue_env import LevelError
from rogue_env.choices import match, suggest
from rogue_env.level.drawing import Cell
from rogue_env.level.maps.blueprint import Blueprint
from rogue_env.level.maps.sheet import Brush, Layer, Shape, Sheet, turned
from rogue_env.level.maps.vocabulary import NAMES, TERRAIN
from rogue_env.level.track import Point

from ..support.errors import UsageError
from ..support.words import count

_ENTRY = re.compile(r"\s*(.+?)\s*=\s*([^,\s])\s*(?:,|$)", re.S)
_EMPTY = "."


class Translation(NamedTuple):
    blueprint: Blueprint
    left_out: list[str]  # what the legend does not name, each in a few words
    remarks: list[str]


def parse_legend(text: str) -> dict[str, str]:
    """By name, from "Platforms=#,ladder==,Mob=e"."""
    legend, at = dict[str, str](), 0
    while at < len(text) or not legend:
        found = _ENTRY.match(text, at)
        if not found or re.search(r"=.*,", found[1]):
            entry = text[at:].split(",")[0]
            raise UsageError(f"--legend takes NAME=CHAR with commas between, not {entry!r}")
        name, char, at = found[1], found[2], found.end()
        if char not in (*NAMES, _EMPTY):
            raise UsageError(f"--legend: {char!r} is none of our characters: . {' '.join(NAMES)}")
        if legend.setdefault(name, char) != char:
            raise UsageError(f"--legend gives {name!r} two characters")
    return legend


def names_in(sheet: Sheet) -> list[str]:
    """Those that a person is likely to know, and not the numbers of tiles."""
    names = [name for layer in sheet.layers for name in layer.names]
    names += (_label(brush) for layer in sheet.layers for brush in _brushes(layer))
    return [name for name in dict.fromkeys(names) if name]


def translate(sheet: Sheet, legend: Mapping[str, str]) -> Translation:
    """A class or a value comes before its layer, and a higher layer before a lower one."""
    chars = _spelt(sheet, legend)
    blueprint = Blueprint(
        sheet.width, sheet.height, settings={"name": sheet.name} if sheet.name else {}
    )
    left_out, remarks, outside = list[str](), list(sheet.remarks), 0
    for layer in sheet.layers:
        unnamed, painted = Counter[tuple[str, str]](), list[tuple[Cell, str]]()
        for cell, brush in layer.cells.items():
            if char := _char(brush, layer, chars):
                painted.append((cell, char))
            else:
                unnamed[_label(brush), "cell"] += 1
        if painted and any(layer.offset):
            remarks.append(f"the layer {layer.names[0]!r} is shown offset, which is left out")
        for shape in layer.shapes:
            if char := _char(shape.brush, layer, chars):
                is_solid = char in (*TERRAIN.values(), _EMPTY)
                painted += (
                    (c, char) for c in (_covered(shape, sheet) if is_solid else [shape.foot])
                )
            else:
                unnamed[_label(shape.brush), "object"] += 1
        for (col, row), char in painted:
            if not (0 <= col < sheet.width and 0 <= row < sheet.height):
                outside += 1
            elif char == _EMPTY:
                blueprint.cells.pop((col, row), None)
            else:
                blueprint.cells[col, row] = char
        left_out += (
            f"{layer.names[0]}{f' > {label}' if label else ''}: {count(number, noun)}"
            for (label, noun), number in unnamed.items()
        )
    remarks += [f"{count(outside, 'named thing')} lay off the map"] * bool(outside)
    return Translation(blueprint, left_out, remarks)


def _brushes(layer: Layer) -> list[Brush]:
    brushes = {id(brush): brush for brush in layer.cells.values()}
    return [*brushes.values(), *(shape.brush for shape in layer.shapes)]


def _label(brush: Brush) -> str:
    """Tiles with no class are too many to list."""
    return brush.kind or next((name for name in brush.aliases if ":" not in name), "")


def _spelt(sheet: Sheet, legend: Mapping[str, str]) -> dict[str, str]:
    """With the names as the map has them."""
    known = {*sheet.unused, *(name for layer in sheet.layers for name in layer.names)}
    for layer in sheet.layers:
        known.update(name for brush in _brushes(layer) for name in (brush.kind, *brush.aliases))
    chars = {}
    for typed, char in legend.items():
        if (name := match(typed, sorted(known - {""}))) is None:
            advice = suggest(typed, names_in(sheet))
            raise LevelError(f"--legend names {typed!r}, which the map does not have; {advice}")
        chars[name] = char
    return chars


def _char(brush: Brush, layer: Layer, chars: Mapping[str, str]) -> str | None:
    """A slope that is flipped into a ceiling becomes a block."""
    for name in (brush.kind, *brush.aliases, *layer.names):
        if name in chars:
            return turned(chars[name], brush.flips) or TERRAIN["concrete"]
    return None


def _covered(shape: Shape, sheet: Sheet) -> list[Cell]:
    left, top, right, bottom = shape.box
    left, top = max(left, 0), max(top, 0)
    right, bottom = min(right, sheet.width), min(bottom, sheet.height)
    box = [(col, row) for row in range(top, bottom) for col in range(left, right)]
    if shape.form == "line":
        return list(dict.fromkeys(_along(shape.outline, sheet.width + sheet.height)))
    is_tilted = all(a != b for a, b in zip(*shape.outline[:2], strict=True))
    if shape.form == "ellipse":
        box = [cell for cell in box if _is_in_ellipse(cell, shape.outline)]
    elif box and (is_tilted or shape.form == "polygon"):
        box = _in_polygon(box, shape.outline)
    return box or [shape.middle]


def _along(points: tuple[Point, ...], longest: int) -> Iterator[Cell]:
    for (x, y), (to_x, to_y) in pairwise(points):
        steps = min(4 * longest, math.ceil(2 * max(abs(to_x - x), abs(to_y - y)))) or 1
        for share in ((step + 0.5) / steps for step in range(steps)):
            yield math.floor(x + (to_x - x) * share), math.floor(y + (to_y - y) * share)


def _is_in_ellipse(cell: Cell, corners: tuple[Point, ...]) -> bool:
    origin, across, far, down = (complex(*corner) for corner in corners)
    point = complex(cell[0] + 0.5, cell[1] + 0.5) - (origin + far) / 2
    axes = (across - origin) / 2, (down - origin) / 2
    return all(axes) and sum((point / axis).real ** 2 for axis in axes) <= 1


def _in_polygon(cells: list[Cell], outline: tuple[Point, ...]) -> list[Cell]:
    inside = Path(outline).contains_points([(col + 0.5, row + 0.5) for col, row in cells])
    return [cell for cell, is_inside in zip(cells, inside, strict=True) if is_inside]
