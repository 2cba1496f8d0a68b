"""Checks a table that someone typed against its schema, and words what is wrong with it."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from rogue_env.choices import match, suggest

from .errors import LevelError
from .proofread import printable

T = TypeVar("T")

_shape: Callable[[Any], inspect.Type] = cache(inspect.type_info)
_WORDS = (
    ("Object contains unknown field", "unknown key"),
    ("Object missing required field", "missing key"),
    ("Invalid enum value", "unknown value"),
    ("Expected", "expected"),
    ("`float`", "a number"),
    ("`int`", "a whole number"),
    ("`str`", "text"),
    ("`bool`", "true or false"),
    ("`array`", "a list"),
    ("`object`", "a table"),
)


def convert(
    table: object,
    kind: type[T],
    name: str = "",
    error: type[Exception] = LevelError,
    strict: bool = True,
) -> T:
    """Keys, and values that have choices, may be in any letter case. A message starts with the
    place of the mistake, inside the table called `name`."""
    try:
        return msgspec.convert(_spelt(table, _shape(kind), name, error), kind, strict=strict)
    except msgspec.ValidationError as failure:
        raise error(explain(failure, name)) from None


def with_known_keys(
    table: Mapping[Any, T], keys: Collection[str], place: str, error: type[Exception] = LevelError
) -> dict[str, T]:
    """The table, with its keys spelt as in `keys`."""
    spelt: dict[str, T] = {}
    for typed, value in table.items():
        key = match(typed, keys)
        if key is None:
            shown = printable(str(typed))
            raise error(_at(place, f"unknown key `{shown}`; {suggest(typed, keys)}"))
        if key in spelt:
            raise error(_at(place, f"`{key}` is given twice"))
        spelt[key] = value
    return spelt


def explain(error: msgspec.ValidationError, table: str = "") -> str:
    """Reword a validation failure so that it starts with the key that was typed."""
    problem, _, place = str(error).partition(" - at `$")
    key = re.sub(r"\[(\d+)\]", lambda index: f" number {int(index[1]) + 1}", place.rstrip("`"))
    for jargon, plain in _WORDS:
        problem = problem.replace(jargon, plain)
    return _at(table + key, problem)


def _spelt(value: Any, shape: inspect.Type, place: str, error: type[Exception]) -> Any:
    """With each word as the schema spells it. All other mistakes are left to msgspec."""
    match shape, value:
        case inspect.LiteralType(values=choices), str():
            words = [str(choice) for choice in choices]
            if (word := match(value, words)) is None:
                advice = suggest(value, list(filter(None, words)))
                raise error(_at(place, f"unknown value {value!r}; {advice}"))
            return word
        case inspect.StructType(fields=fields), dict():
            shapes = {field.encode_name: field.type for field in fields}
            return {
                key: _spelt(part, shapes[key], f"{place}.{key}", error)
                for key, part in with_known_keys(value, shapes, place, error).items()
            }
        case inspect.DictType(key_type=inspect.LiteralType(values=choices)), dict():
            return with_known_keys(value, [str(choice) for choice in choices], place, error)
        case inspect.VarTupleType(item_type=item), list():
            return [
                _spelt(part, item, f"{place} number {number}", error)
                for number, part in enumerate(value, 1)
            ]
        case inspect.UnionType(types=options), _:
            for option in options:
                value = _spelt(value, option, place, error)
    return value


def _at(place: str, problem: str) -> str:
    return f"{place.strip('.')}: {problem}" if place else problem
