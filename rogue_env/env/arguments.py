"""An environment's arguments in a form that JSON can hold, and back again."""

import os
from collections.abc import Mapping, Set
from typing import Any

import msgspec
import numpy as np

from rogue_env.level.source import Source

_RANGE = "start", "stop", "step"


def to_json(value: Any) -> Any:
    match value:
        case range():  # it may hold billions of numbers
            return {field: getattr(value, field) for field in _RANGE}
        case Source():
            return msgspec.structs.asdict(value)
        case os.PathLike():
            return os.fspath(value)
        case np.ndarray() | np.generic():
            return value.tolist()
        case Mapping():
            return {key: to_json(part) for key, part in value.items()}
        case tuple():
            return tuple(map(to_json, value))
        case list():
            return list(map(to_json, value))
        case Set():
            return sorted(map(to_json, value))
    return value


def from_json(value: Any) -> Any:
    """The range or the level that `to_json` made a table of. Anything else stays as it is."""
    if isinstance(value, Mapping):
        if value.keys() == set(_RANGE):
            return range(*(value[field] for field in _RANGE))
        if value.keys() == set(Source.__struct_fields__):
            return Source(**value)
    return value
