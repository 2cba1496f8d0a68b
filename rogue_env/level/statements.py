"""Where each header, key and comment stands in a TOML text, which the parser does not tell.

The libraries that keep comments also regroup tables that a file has interleaved.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

_TOKEN = re.compile(
    r"""(?P<string>'''.*?'{3,5}|"{3}(?:\\.|[^\\])*?"{3,5}|'[^'\n]*'|"(?:\\.|[^"\\\n])*")"""
    r"|(?P<comment>#[^\r\n]*)|(?P<word>[^\s'\"#=\[\]{}]+)|(?P<sign>[\n=\[\]{}])",
    re.S,
)


class Statement(NamedTuple):
    """A header, or a key and its value. Names are in lower case."""

    table: tuple[str, int]  # its name, and how many of that name came before; "" at the top
    key: str  # empty for a header
    start: int  # of the value
    end: int
    comments: tuple[str, ...]  # above it, and on its lines


def statements(text: str) -> Iterator[Statement]:
    """Of valid TOML. Comments after the last one get a header of their own, with no name."""
    table, seen = ("", 0), Counter[str]()
    tokens: list[re.Match[str]] = []
    comments: list[str] = []
    depth = 0
    for token in _TOKEN.finditer(text + "\n"):
        if token["comment"]:
            comments.append(token[0][1:].removeprefix(" ").rstrip())
        elif token[0] != "\n":
            tokens.append(token)
            depth += (token["sign"] in ("[", "{")) - (token["sign"] in ("]", "}"))
        elif tokens and not depth:
            start, end, key = tokens[0].start(), tokens[-1].end(), ""
            if tokens[0][0] == "[":
                name = _first_name(text[start:end])
                seen[name] += "." not in text[start:end] or not seen[name]
                table = name, seen[name] - 1
            else:
                equals = next(at for at, each in enumerate(tokens) if each["sign"] == "=")
                key = _first_name(text[start : tokens[equals].end()] + "0")
                start = tokens[equals + 1].start()
            yield Statement(table, key, start, end, tuple(comments))
            tokens, comments = [], []
    if comments:
        yield Statement(("", 0), "", len(text), len(text), tuple(comments))


def _first_name(statement: str) -> str:
    return re.sub(r"[\s-]", "_", next(iter(tomllib.loads(statement))).casefold())


def toml_value(value: Any) -> str:
    """On one line."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    return msgspec.toml.encode({"v": value}).decode().removeprefix("v = ").removesuffix("\n")


def toml_lines(table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    """Its keys, with dots for the tables inside it."""
    for name, value in table.items():
        key = prefix + (name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else toml_value(name))
        if isinstance(value, dict):
            yield from toml_lines(value, f"{key}.")
        else:
            yield f"{key} = {toml_value(value)}"
