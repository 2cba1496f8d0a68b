"""What a map holds, in tiles, whichever editor it is from and whichever game it is for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from .. import tiles
from ..drawing import Cell
from ..errors import LevelError
from ..track import Point
from .blueprint import Rectangle

# How a tile is turned. The diagonal flip comes first.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 4, 2, 1

_MEGABYTE = 1_000_000
_WEDGES = {char: code for char, code in tiles.LEGEND.items() if code in tiles.WEDGES}


class Brush(NamedTuple):
    """What a cell is painted with, or an object is."""

    kind: str  # its class, its IntGrid value's name or its entity
    aliases: tuple[str, ...] = ()  # its other names, the most particular first
    properties: Mapping[str, Any] = {}
    flips: int = 0
    is_foreign: bool = False  # a tile of another tileset than ours


class Shape(NamedTuple):
    id: str
    brush: Brush
    form: Literal["box", "ellipse", "polygon", "line", "text"]
    outline: tuple[Point, ...]  # the corners of a box or of an ellipse's
    foot: Cell  # where a single thing stands for it
    name: str = ""

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*self.outline, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def middle(self) -> Cell:
        left, top, right, bottom = self.bounds
        return math.floor((left + right) / 2), math.floor((top + bottom) / 2)

    @property
    def box(self) -> Rectangle:
        """The tiles that it covers most of, and at least one."""
        left, top, right, bottom = (math.floor(edge + 0.5) for edge in self.bounds)
        col, row = self.middle
        left, right = (left, right) if left < right else (col, col + 1)
        top, bottom = (top, bottom) if top < bottom else (row, row + 1)
        return left, top, right, bottom


@dataclass
class Layer:
    names: tuple[str, ...]  # its own, and then those of its groups
    cells: dict[Cell, Brush] = field(default_factory=dict)
    shapes: list[Shape] = field(default_factory=list)
    offset: Point = (0.0, 0.0)  # by which its cells are shown shifted
    grid: int = 0  # pixels to a cell, where the layers of one map may differ


@dataclass
class Sheet:
    width: int
    height: int
    layers: list[Layer]  # from the bottom up
    properties: dict[str, Any]
    is_ours: bool
    name: str = ""
    unused: set[str] = field(default_factory=set)  # names that are defined, but maybe not drawn
    remarks: list[str] = field(default_factory=list)  # on choices that were made in reading it


def turned(char: str, flips: int) -> str | None:
    """A wedge's character once its tile is flipped; None if there is no such wedge."""
    if char not in _WEDGES:
        return char
    right, bottom = tiles.WEDGES[code := _WEDGES[char]]
    if flips & FLIP_DIAGONAL:
        right, bottom = bottom, right
    corner = right != bool(flips & FLIP_X), bottom != bool(flips & FLIP_Y)
    like = (c for c, other in _WEDGES.items() if (other in tiles.METALS) == (code in tiles.METALS))
    return next((c for c in like if tiles.WEDGES[_WEDGES[c]] == corner), None)


class Files:
    """Reads a map and the files that it points at, and remembers which those were."""

    def __init__(self) -> None:
        self.paths: list[Path] = []

    def text(self, path: Path, megabytes: int, what: str = "") -> str:
        """`what` is what a message calls a file other than the map."""
        self.paths.append(path)
        subject = f"its {what} {path}" if what else "the file"
        try:
            with path.open("rb") as file:
                data = file.read(megabytes * _MEGABYTE + 1)
            if len(data) > megabytes * _MEGABYTE:
                raise LevelError(f"{subject} is too large; the limit is {megabytes} MB")
            if not data.strip():
                raise LevelError(f"{subject} is empty")
            return data.decode("utf-8-sig")
        except FileNotFoundError:
            raise LevelError(f"{subject} is missing" if what else "no such file") from None
        except OSError as error:
            raise LevelError(f"{subject} cannot be read: {error.strerror}") from None
        except UnicodeDecodeError:
            raise LevelError(f"{subject} is not in UTF-8; save it as UTF-8") from None
