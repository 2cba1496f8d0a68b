"""A blueprint as a level's text. Each place that a table points at gets a marker."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from rogue_env.choices import match

from ..drawing import RESERVED, Cell, spare_markers
from ..errors import LevelError
from ..proofread import printable
from ..schema import FORMAT
from ..statements import toml_lines
from .blueprint import Blueprint, Piece
from .vocabulary import NAMES, PIECES, SINGLE, TERRAIN, fields_of


class LevelText(NamedTuple):
    text: str
    places: dict[str, Cell]  # where each marker first stands

    def in_editors_terms(self, message: str) -> str:
        """With a tile's coordinates, from 0,0, where a message about the text has a marker or a
        line and column."""

        def place(found: re.Match[str]) -> str:
            return f"({int(found[2]) - 1}, {int(found[1]) - 1})"

        def marker(found: re.Match[str]) -> str:
            return f"{found[1]} at {self.places[found[2]]}" if found[2] in self.places else found[0]

        message = re.sub(r"map row (\d+), column (\d+)", place, message)
        for old, new in (
            ("put a P", "put a start"),
            ("put an X", "put an exit"),
            ("first P", "first"),
        ):
            message = message.replace(old, new)
        return re.sub(rf"\b({'|'.join(PIECES)}) '(.)'", marker, message)


def text_of(blueprint: Blueprint) -> LevelText:
    return _Writer(blueprint).text()


class _Writer:
    """Cells that the same tables lay claim to share a marker. So two things can stand on one tile,
    and a row of like things is one table."""

    def __init__(self, blueprint: Blueprint) -> None:
        self._blueprint, self._cells = blueprint, dict(blueprint.cells)
        self._pieces = {piece.id: piece for piece in blueprint.pieces}
        self._claims: dict[Cell, dict[Hashable, str]] = defaultdict(dict)  # with a wished marker
        self._groups = self._grouped()
        self._corners: dict[str, tuple[Cell, Cell]] = {}
        self._claim_all()
        self._markers = self._chosen_markers()

    def text(self) -> LevelText:
        blueprint, cells = self._blueprint, self._cells | self._markers
        rows = (
            "".join(cells.get((col, row), ".") for col in range(blueprint.width))
            for row in range(blueprint.height)
        )
        settings = {"format": FORMAT} | blueprint.settings
        keys = {key: value for key, value in settings.items() if not _is_a_table(value)}
        blocks = [[*_comments(blueprint.note), *toml_lines(keys), "map = '''", *rows, "'''"]]
        blocks += self._placeless_tables()
        for group in self._groups:
            blocks += self._tables(group)
        places = {marker: cell for cell, marker in sorted(self._markers.items(), reverse=True)}
        return LevelText("\n\n".join(map("\n".join, blocks)) + "\n", places)

    def _grouped(self) -> list[list[Piece]]:
        """A table's pieces come in reading order, so none joins one that would change its turn."""
        groups: list[list[Piece]] = []
        last: dict[str, list[Piece]] = {}  # the newest group of each kind, and of each barrel
        for piece in (each for each in self._blueprint.pieces if PIECES[each.kind].table):
            is_barrel = piece.kind == "barrel"
            group = last.get(key := f"barrel {piece.fields['name']}" if is_barrel else piece.kind)
            if group and (is_barrel or _comes_next(piece, group[-1])):
                group.append(piece)
            else:
                last[key] = [piece]
                groups.append(last[key])
        return groups

    def _claim_all(self) -> None:
        pieces = self._blueprint.pieces
        for piece in pieces:
            if PIECES[piece.kind].form == "box":  # drawn over a wall, it takes the wall's place
                for cell in piece.cells:
                    if self._cells.get(cell) in TERRAIN.values():
                        del self._cells[cell]
        for number, group in enumerate(self._groups):
            for piece in group if PIECES[group[0].kind].form != "room" else ():
                for cell in piece.cells:
                    self._claim(cell, number, piece.marker, piece.title)
        for piece in pieces:
            for index, cell in enumerate(piece.path):
                wish = piece.stops[index] if len(piece.stops) == len(piece.path) else ""
                self._claim(cell, cell, wish, f"a stop on the path of {piece.title}")
            for ids in piece.links.values():
                for other in map(self._pieces.__getitem__, ids):
                    if other.kind != "door":
                        claim = frozenset(ids) if other.kind == "call_point" else other.cell
                        self._claim(other.cell, claim, other.marker, other.title)
            if piece.kind == "bystander" and piece.links:
                self._claim(piece.cell, piece.cell, piece.marker, piece.title)
        for piece in pieces:
            if PIECES[piece.kind].form == "room":
                self._claim_corners(piece)

    def _claim(self, cell: Cell, claim: Hashable, wish: str, what: str) -> None:
        blueprint = self._blueprint
        if not (0 <= cell[0] < blueprint.width and 0 <= cell[1] < blueprint.height):
            raise LevelError(f"{what} reaches {cell}, which is off the map")
        if cell in self._cells:
            other = NAMES[self._cells[cell]].replace("_", " ")
            raise LevelError(f"{what} needs a free tile, and {cell} has the {other}; move either")
        self._claims[cell][claim] = self._claims[cell].get(claim) or wish

    def _claim_corners(self, room: Piece) -> None:
        left, top, right, bottom = room.box
        boxes = [p.cells for p in self._blueprint.pieces if PIECES[p.kind].form == "box"]
        shapes = {cell for cells in boxes if len(cells) > 1 for cell in cells}

        def trouble(pair: tuple[Cell, Cell]) -> tuple[bool, int]:
            shared = sum(claim != cell for cell in pair for claim in self._claims.get(cell, ()))
            return any(cell in self._cells or cell in shapes for cell in pair), shared

        diagonals = ((left, top), (right - 1, bottom - 1)), ((right - 1, top), (left, bottom - 1))
        corners = self._corners[room.id] = min(diagonals, key=trouble)
        if trouble(corners)[0]:
            raise LevelError(
                f"{room.title} needs two opposite corners on free tiles; draw it inside the walls"
            )
        for cell, wish in zip(corners, room.marker.ljust(2)[:2], strict=True):
            self._claim(cell, cell, wish, room.title)

    def _chosen_markers(self) -> dict[Cell, str]:
        alike: dict[frozenset[Hashable], list[Cell]] = defaultdict(list)
        for cell, claims in self._claims.items():
            alike[frozenset(claims)].append(cell)
        taken, chosen = {*RESERVED, "'", *self._cells.values()}, dict[Cell, str]()
        for cells in alike.values():
            wishes = (wish for wish in self._claims[cells[0]].values() if len(wish) == 1)
            if wish := next((w for w in wishes if w not in taken and w.isprintable()), None):
                taken.add(wish)
                chosen |= dict.fromkeys(cells, wish)
        spare = spare_markers(taken)
        for cells in alike.values():
            if cells[0] not in chosen:
                chosen |= dict.fromkeys(cells, next(spare))
        return chosen

    def _marker(self, cells: list[Cell], what: str) -> str:
        """Of cells that must all have the same."""
        if len({self._markers[cell] for cell in cells}) > 1:
            shared = max(cells, key=lambda cell: len(self._claims[cell]))
            raise LevelError(f"{what} shares {shared} with another piece or a path; move either")
        return self._markers[cells[0]]

    def _tables(self, group: list[Piece]) -> Iterator[list[str]]:
        first, kind = group[0], PIECES[group[0].kind]
        if first.kind == "barrel" or kind.table is None:
            return
        if kind.form == "room":
            places = [{"corners": "".join(map(self._markers.__getitem__, self._corners[first.id]))}]
        else:
            markers = dict.fromkeys(self._marker(piece.cells, piece.title) for piece in group)
            places = [{"at": marker} for marker in markers]
        rest = dict(first.fields)
        for key, ids in first.links.items():
            others = [self._pieces[id_] for id_ in ids]
            if others[0].kind == "call_point":
                rest[key] = self._marker([other.cell for other in others], others[0].title)
            else:
                rest[key] = "".join(self._markers[other.cell] for other in others)
        if first.path:
            rest["path"] = "".join(map(self._markers.__getitem__, first.path))
        header = f"[{first.kind}]" if first.kind in SINGLE else f"[[{first.kind}]]"
        comments = _comments("\n".join(dict.fromkeys(piece.note for piece in group if piece.note)))
        order = fields_of(kind.table)
        for place in places:
            table = {key: (place | rest)[key] for key in order if key in place | rest}
            yield [*comments, header, *toml_lines(table)]

    def _placeless_tables(self) -> Iterator[list[str]]:
        settings = self._blueprint.settings
        barrels = {table["name"]: dict(table) for table in settings.get("barrel", ())}
        notes = defaultdict[str, str](str)
        for first, *others in (group for group in self._groups if group[0].kind == "barrel"):
            if (name := match(first.fields["name"], barrels)) is None:
                raise LevelError(f"{first.title} is none of the level's own barrels")
            barrels[name]["at"] = self._marker([p.cell for p in (first, *others)], first.title)
            notes[name] = first.note
        for name, table in barrels.items():
            yield [*_comments(notes[name]), "[[barrel]]", *toml_lines(table)]
        for table in settings.get("mod", ()):
            yield ["[[mod]]", *toml_lines(table)]
        for name, table in settings.items():
            if isinstance(table, dict):
                yield [f"[{name}]", *toml_lines(table)]


def _comes_next(piece: Piece, other: Piece) -> bool:
    ours, theirs = ((each.marker, each.path, each.fields, each.links) for each in (piece, other))
    is_later = piece.cell[::-1] > other.cell[::-1]
    return PIECES[piece.kind].form == "cell" and ours == theirs and is_later


def _is_a_table(value: Any) -> bool:
    inner = value[0] if isinstance(value, list | tuple) and value else value
    return isinstance(inner, dict)


def _comments(note: str) -> list[str]:
    return [f"# {printable(line)}".rstrip() for line in note.splitlines()]
