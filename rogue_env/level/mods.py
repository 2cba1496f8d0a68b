"""Mods: rows of data that change a barrel or a rule. The game's own are in `mods.toml`."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from msgspec.inspect import IntType
from msgspec.structs import replace

from rogue_env.choices import choose, match

from .errors import LevelError
from .schema import LevelFile, Mod, Table
from .tables import convert, with_known_keys
from .tuning import Tuning, number_type, retuned

__all__ = ["Mod", "checked_mods", "modded", "mods_of", "shipped_mods"]

_MOST_ROUNDS = 99


class _ModFile(Table, frozen=True):
    format: Literal[1]
    mod: tuple[Mod, ...]


@cache
def shipped_mods() -> dict[str, Mod]:
    text = (files(__package__) / "mods.toml").read_text("utf-8")
    return {mod.name: mod for mod in convert(tomllib.loads(text), _ModFile).mod}


def checked_mods(names: object) -> tuple[str, ...]:
    """Names of the game's own mods, as it spells them, and each once."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise ValueError(f"mods must be a list of names, not {names!r}")
    return tuple(dict.fromkeys(choose(name, shipped_mods(), "mod") for name in names))


def mods_of(file: LevelFile) -> tuple[Mod, ...]:
    """Those that it names, and then its own. One of its own may take a shipped one's name."""
    if not (file.mods or file.mod):
        return ()
    own: dict[str, Mod] = {}
    for mod in file.mod:
        if match(mod.name, own):
            raise LevelError(f"two [[mod]] tables are named {mod.name!r}")
        own[mod.name] = replace(mod, title=mod.title or mod.name.replace("_", " ").capitalize())
    known = {name: mod for name, mod in shipped_mods().items() if not match(name, own)} | own
    named = [choose(name, known, "mod", LevelError) for name in file.mods]
    return tuple(known[name] for name in dict.fromkeys([*named, *own]))


def modded(mod: Mod, tuning: Tuning, magazine: int) -> tuple[Tuning, int]:
    """Since mods stack, `times` and `plus` stop at the ends of a number's range."""
    for verb, changes in (("set", mod.set), ("times", mod.times), ("plus", mod.plus)):
        place = f"mod {mod.name!r}.{verb}"
        changes = with_known_keys(changes, ["magazine", *Tuning._fields], place)
        if "magazine" in changes:
            rounds = _result(verb, magazine, changes.pop("magazine"), f"{place}.magazine")
            magazine = round(min(max(rounds, min(magazine, 1)), _MOST_ROUNDS))
        if verb != "set":
            changes = _worked_out(verb, tuning, changes, place)
        tuning = retuned(tuning, place, changes)
    return tuning, magazine


def _worked_out(verb: str, record: Any, changes: object, place: str) -> dict[str, Any]:
    """The new values of some fields of the tuning, of one of its tables, or of a row."""
    if not isinstance(changes, Mapping):
        raise LevelError(f"{place}: expected a table")
    fields = record if isinstance(record, dict) else record._asdict()
    values: dict[str, Any] = {}
    for key, change in with_known_keys(changes, fields, place).items():
        if isinstance(fields[key], dict | tuple):
            values[key] = _worked_out(verb, fields[key], change, f"{place}.{key}")
        elif number := number_type(type(record), key):
            assert number.ge is not None and number.le is not None
            result = _result(verb, fields[key], change, f"{place}.{key}")
            result = min(max(result, number.ge), number.le)
            values[key] = round(result, None if isinstance(number, IntType) else 6)
        else:
            raise LevelError(f"{place}: `{key}` is no number, so it goes under `set`")
    return values


def _result(verb: str, value: float, change: object, place: str) -> float:
    if isinstance(change, bool) or not isinstance(change, int | float) or not abs(change) < 1e9:
        raise LevelError(f"{place}: expected a number, not {change!r}")
    return change if verb == "set" else value * change if verb == "times" else value + change
