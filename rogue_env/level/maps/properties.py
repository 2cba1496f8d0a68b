"""An editor's properties as the values of a level file, and back.

A new property in Tiled is text unless one says otherwise, so text is taken for a number or a list
wherever the format wants one.
"""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import inspect

from rogue_env.choices import match

from ..errors import LevelError
from ..schema import FORMAT, LevelFile, Table, check_format
from ..tables import convert, with_known_keys
from .from_text import given
from .vocabulary import SETTINGS, bare, fields_of

_TABLES = "tuning", "par", "hunter", "barrel", "mod"
_LISTS = "barrel", "mod"  # whose dotted names have a number next, from 1


def settings_of(properties: Mapping[str, Any]) -> dict[str, Any]:
    """A map's own properties, checked."""
    table: dict[str, Any] = {}
    for name, value in properties.items():
        *path, last = map(str.strip, name.split("."))
        inner = table
        for part in path:
            if not isinstance(inner := inner.setdefault(part, {}), dict):
                raise LevelError(f"the property {name!r} lies inside one that is no table")
        inner[last] = value
    check_format(typed(table.pop(match("format", table) or "format", FORMAT), inspect.IntType()))
    table = with_known_keys(table, (*SETTINGS, *_TABLES), "the map's properties")
    for key in _LISTS:
        if isinstance(numbered := table.get(key), dict):
            if not all(map(str.isdecimal, numbered)):
                raise LevelError(f"the properties of a {key} are numbered, as in {key}.1.name")
            table[key] = [numbered[number] for number in sorted(numbered, key=int)]
    file = checked(table | {"map": ""}, LevelFile, "")
    settings = {key: value for key, value in given(file).items() if key in (*SETTINGS, "tuning")}
    settings |= {
        key: [given(t) for t in getattr(file, key)] for key in _LISTS if getattr(file, key)
    }
    return settings | {key: given(t) for key in ("par", "hunter") if (t := getattr(file, key))}


def checked(values: Mapping[str, Any], table: type[Table], place: str) -> Any:
    return convert(typed(dict(values), inspect.type_info(table)), table, place)


def typed(value: Any, shape: inspect.Type) -> Any:
    """What does not fit is left as it is, for the schema to refuse."""
    match bare(shape), value:
        case inspect.StructType(cls=table), dict():
            fields = fields_of(table)
            return {
                key: typed(part, fields[name].type) if (name := match(key, fields)) else part
                for key, part in value.items()
            }
        case inspect.DictType() | inspect.AnyType(), dict():
            return {key: typed(part, inspect.AnyType()) for key, part in value.items()}
        case inspect.VarTupleType(item_type=item), _:
            if not isinstance(value, list):
                value = [part.strip() for part in str(value).split(",")] if value != "" else []
            return [typed(part, item) for part in value]
        case inspect.StrType(), bool():
            return value
        case inspect.StrType(), int() | float():
            return str(value)
        case inspect.StrType() | inspect.LiteralType(), _:
            return value
        case _, str():
            with suppress(ValueError, RecursionError):
                if isinstance(number := tomllib.loads(f"v = {value.lower()}")["v"], int | float):
                    return typed(number, shape)
        case _, float() if value.is_integer():
            return int(value)
    return value


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Dotted names, each with a number, a truth or text."""
    for key, value in table.items():
        if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
            value = {str(number): part for number, part in enumerate(value, 1)}
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        elif isinstance(value, list | tuple):
            yield prefix + key, ", ".join(map(str, value)) if value != ("",) else " "
        else:
            yield prefix + key, value
