"""Small edits, and a level's text with them made. Its comments and layout stay as they are."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rogue_env.level.drawing import Cell, rows_of
from rogue_env.level.load import parse_level
from rogue_env.level.retouch import Key, with_cells, with_key
from rogue_env.level.source import Source
from rogue_env.level.statements import toml_lines


class Edit(NamedTuple):
    text: str
    cells: tuple[tuple[Cell, str], ...] = ()
    keys: tuple[tuple[Key, int | float | str], ...] = ()
    tables: tuple[tuple[str, tuple[tuple[str, str | bool], ...]], ...] = ()  # to be added
    weight: float = 0.0  # on top of its tiles: what it does to the level's character

    @property
    def size(self) -> float:
        return len(self.cells) + self.weight

    def undoes(self, other: "Edit") -> bool:
        is_only_keys = other.keys and not (other.cells or other.tables)
        return bool(is_only_keys) and dict(other.keys).keys() <= dict(self.keys).keys()

    def meets(self, other: "Edit") -> bool:
        """Whether they may clash. New tables may claim one letter."""
        shared = dict(self.cells + self.keys).keys() & dict(other.cells + other.keys)
        return bool(shared or (self.tables and other.tables))


def painted(text: str, cells: Iterable[Cell], char: str, weight: float = 0.0) -> Edit:
    """The places of `cells` go where `text` has "{}"."""
    ordered = sorted(set(cells))
    return Edit(text.format(places(ordered)), tuple((c, char) for c in ordered), weight=weight)


def joined(edits: Sequence[Edit]) -> Edit:
    return Edit(
        " and ".join(edit.text for edit in edits),
        sum((edit.cells for edit in edits), ()),
        sum((edit.keys for edit in edits), ()),
        sum((edit.tables for edit in edits), ()),
        sum(edit.weight for edit in edits),
    )


def places(cells: Sequence[Cell]) -> str:
    """A whole rectangle goes by its corners, and so does each row of tiles in any other shape."""
    cols, rows = zip(*cells, strict=True)
    first, last = (min(cols), min(rows)), (max(cols), max(rows))
    if len(cells) == (last[0] - first[0] + 1) * (last[1] - first[1] + 1):
        return f"{first} to {last}" if len(cells) > 1 else str(first)
    runs: list[list[Cell]] = []
    for col, row in sorted(cells, key=lambda cell: cell[::-1]):
        if runs and runs[-1][-1] == (col - 1, row):
            runs[-1].append((col, row))
        else:
            runs.append([(col, row)])
    return ", ".join(map(places, runs))


def edited(source: Source, edits: Sequence[Edit]) -> Source:
    """Where two edits touch one tile or key, the later holds."""
    if not edits:
        return source
    whole, text = joined(edits), source.text.replace("\r\n", "\n")
    if whole.cells:
        text = with_cells(text, dict(whole.cells))
    for key, value in whole.keys:
        text = with_key(text, key, value)
    for name, fields in whole.tables:
        text = "\n".join([text.rstrip("\n"), "", f"[[{name}]]", *toml_lines(dict(fields)), ""])
    has_crlf = "\r\n" in source.text
    return Source(source.file, text.replace("\n", "\r\n") if has_crlf else text, source.tuning)


def changed_cells(old: Source, new: Source) -> dict[Cell, tuple[str, str]]:
    """Each with its character in both, which are of one size."""
    before, after = (rows_of(parse_level(source.text).map) for source in (old, new))
    return {
        (col, row): (was, now)
        for row, lines in enumerate(zip(before, after, strict=True))
        if lines[0] != lines[1]
        for col, (was, now) in enumerate(zip_longest(*lines, fillvalue="."))
        if was != now and {was, now} != {".", " "}
    }
