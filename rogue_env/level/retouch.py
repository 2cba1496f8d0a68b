"""Changes tiles and keys in a level's text, whose lines end in LF. All else stays as written."""

import tomllib
from collections.abc import Mapping

from .drawing import Cell
from .statements import statements, toml_value

Key = tuple[str | int, ...]  # such as ("magazine",) or ("laser", 2, "off")

_TOP = "", 0


def with_cells(text: str, cells: Mapping[Cell, str]) -> str:
    drawing = next(each for each in statements(text) if each[:2] == (_TOP, "map"))
    repainted = _repainted(text[drawing.start : drawing.end], cells)
    return text[: drawing.start] + repainted + text[drawing.end :]


def with_key(text: str, key: Key, value: int | float | str) -> str:
    """Unchanged if its table is written inline."""
    *table, name = key
    own = [each for each in statements(text) if each.table == (tuple(table) or _TOP)]
    if old := next((each for each in own if each.key == name), None):
        return text[: old.start] + toml_value(value) + text[old.end :]
    if not own:
        return text
    line = f"{name} = {toml_value(value)}"
    if table:
        end = (text + "\n").index("\n", own[-1].end)
        return f"{text[:end]}\n{line}{text[end:]}"
    start = text.rfind("\n", 0, next(each.start for each in own if each.key == "map")) + 1
    return f"{text[:start]}{line}\n{text[start:]}"


def _repainted(written: str, cells: Mapping[Cell, str]) -> str:
    """The map's string, in the quotes that it has."""
    lines = tomllib.loads(f"map = {written}")["map"].split("\n")
    first = next(row for row, line in enumerate(lines) if line.strip(" "))
    for (col, row), char in cells.items():
        line = lines[first + row].ljust(col + 1, ".")
        lines[first + row] = line[:col] + char + line[col + 1 :]
    drawing, quotes, opening = "\n".join(lines), written[:3], "\n" * (written[3:4] == "\n")
    if quotes == '"""':
        drawing = drawing.replace("\\", "\\\\").replace('"""', '""\\"')
    elif quotes != "'''":
        return toml_value(drawing)
    return f"{quotes}{opening}{drawing}{quotes}"
