"""The rules that a level is played by: its own barrels and tuning, its mods, and any overrides."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from msgspec.structs import asdict

from rogue_env.choices import choose, match

from .barrels import BARRELS, BarrelRow
from .errors import LevelError
from .items import ITEMS
from .mods import modded, mods_of
from .schema import LevelFile, Mod, SkillName, SupplyKind
from .tuning import Tuning, retuned

# A report lists what a level needs by all of these names.
_TAKEN = (*ITEMS, *get_args(SkillName), *get_args(SupplyKind), "crates")


class Rules(NamedTuple):
    tuning: Tuning
    magazine: int
    skills: frozenset[SkillName]
    barrels: tuple[str, ...]  # that the player starts with
    mods: tuple[Mod, ...]


def rules_of(file: LevelFile, overrides: Mapping[str, Any]) -> Rules:
    tuning = retuned(Tuning(barrels=_barrel_rows(file)), "tuning", file.tuning)
    mods, magazine = mods_of(file), file.magazine
    barrels = ["pistol", *(table.name for table in file.barrel if table.carried)]
    fired = [name for name, row in tuning.barrels.items() if not row.erases]
    for mod in mods:
        tuning, magazine = modded(mod, tuning, magazine)
        barrels += [choose(name, fired, "barrel", LevelError) for name in mod.barrels]
    for table in file.barrel:
        if not (table.at or table.name in barrels):
            raise LevelError(f"nobody can get the barrel {table.name!r}: give it `at` or `carried`")
    skills = frozenset(file.skills).union(*(mod.skills for mod in mods))
    tuning = retuned(tuning, "tuning", overrides) if overrides else tuning
    return Rules(tuning, magazine, skills, tuple(dict.fromkeys(barrels)), mods)


def _barrel_rows(file: LevelFile) -> dict[str, BarrelRow]:
    rows = dict(BARRELS)
    for table in file.barrel:
        if not re.fullmatch(r"\w[\w -]*", table.name):
            raise LevelError(
                f"the barrel {table.name!r}: a name is letters, digits, _, - and spaces"
            )
        if match(table.name, [*rows, *_TAKEN]):
            raise LevelError(f"the barrel {table.name!r}: that name is taken")
        given = {k: v for k, v in asdict(table).items() if k in BarrelRow._fields and v is not None}
        rows[table.name] = BARRELS[table.like]._replace(char="", **given)
    return rows
