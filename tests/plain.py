"""Turns the engine's objects, which have no `==`, into data that has."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict


def fields_of(record):
    """By name. A compiled object has no `__dict__`, but both builds' objects can be pickled."""
    return asdict(record) if isinstance(record, Struct) else dict(record.__getstate__() or {})


def plain(value):
    """The same all the way down, with a dictionary for each object."""
    if isinstance(value, str | bytes | int | float | frozenset | None):
        return value
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return {"class": type(value).__name__} | plain(fields_of(value))
