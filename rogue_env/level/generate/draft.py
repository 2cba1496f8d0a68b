"""A level file in the making: its map, and the tables that point into it."""

import json
from collections.abc import Iterable, Mapping, Sequence

from ..errors import LevelError
from .canvas import Canvas

# The accented ones are seldom needed.
_MARKERS = b"1234567890abfhijkmopqtuvwxzADEGKNQUVWYZ$%&()*,-:;<>@[]_{}~" + bytes(range(0xC0, 0x100))
_json = json.JSONEncoder(ensure_ascii=False).encode
_SINGLE = "arena", "hunter", "par"

Value = str | float | Sequence[str] | Sequence[int]


class Draft:
    def __init__(self, canvas: Canvas, spared: str = "") -> None:
        """The characters in `spared` are left to the legend."""
        self.canvas = canvas
        self._markers = iter(_MARKERS.translate(None, spared.encode()))
        self._tables: list[str] = []

    def put(self, char: str, cells: Iterable[int]) -> None:
        for cell in cells:
            self.canvas.chars[cell] = ord(char)

    def mark(self, cells: Iterable[int]) -> str:
        """Put a new marker on some cells."""
        if (code := next(self._markers, None)) is None:
            raise LevelError("there are too many things to mark")
        marker = chr(code)
        self.put(marker, cells)
        return marker

    def add(self, table: str, **keys: Value) -> None:
        header = f"[{table}]" if table in _SINGLE else f"[[{table}]]"
        self._tables.append(f"\n{header}\n{key_lines(keys)}")

    def text(self, comment: str, keys: Mapping[str, Value], tuning: Mapping[str, Value]) -> str:
        drawing = self.canvas.chars.decode("latin-1")
        head = f"# {comment}\n{key_lines(keys)}map = '''\n{drawing}'''\n"
        return f"{head}\n[tuning]\n{key_lines(tuning)}{''.join(self._tables)}"


def key_lines(keys: Mapping[str, Value]) -> str:
    return "".join([f"{key} = {_toml(value)}\n" for key, value in keys.items()])


def _toml(value: Value) -> str:
    return str(round(value, 2)) if isinstance(value, float) else _json(value)
