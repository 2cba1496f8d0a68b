"""A level with places where its file has markers: the form that lies between text and editors."""

from dataclasses import dataclass, field
from typing import Any

from ..drawing import Cell

Rectangle = tuple[int, int, int, int]  # left, top, right and bottom; the last two lie outside


@dataclass
class Piece:
    id: str
    kind: str  # a key of `PIECES`
    box: Rectangle
    fields: dict[str, Any] = field(default_factory=dict)  # only those that are not the default
    links: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the ids of other pieces
    path: tuple[Cell, ...] = ()
    marker: str = ""  # the one that it had in a text, or the two of a room
    stops: str = ""  # likewise, those of its path
    note: str = ""

    @property
    def cell(self) -> Cell:
        return self.box[0], self.box[1]

    @property
    def cells(self) -> list[Cell]:
        left, top, right, bottom = self.box
        return [(col, row) for row in range(top, bottom) for col in range(left, right)]

    @property
    def title(self) -> str:
        name = self.fields.get("kind", "enemy") if self.kind == "enemy" else self.kind
        return f"the {name.replace('_', ' ')} at {self.cell}"


@dataclass
class Blueprint:
    width: int
    height: int
    cells: dict[Cell, str] = field(default_factory=dict)  # characters of the legend
    pieces: list[Piece] = field(default_factory=list)  # in the order of their tables
    settings: dict[str, Any] = field(default_factory=dict)  # keys, and tables that have no place
    note: str = ""


def one_tile(cell: Cell) -> Rectangle:
    return cell[0], cell[1], cell[0] + 1, cell[1] + 1
