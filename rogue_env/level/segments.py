"""The pieces of Overclock's corridor, and how one is varied each time that it is used."""

import re
import tomllib
from functools import cache
from random import Random

import msgspec
from msgspec import Struct

from .load import LEVELS_DIR

AIR_ROWS = 9  # between the ceiling and the floor

_ENEMIES, _MEDKIT = "erd", "+"
_OPENING, _WIDER_OPENING = ":", ";"
_METAL_BARRIER, _CONCRETE_BARRIER = "I", "|"
# Chances in the first district and from the last named on, rising evenly between.
_HARDEST = 7
_ENEMY_CHANCE = 0.6, 1.0
_NARROW_CHANCE = 0.0, 0.9
_METAL_BARRIER_CHANCE = 0.7, 0.4
_MEDKIT_CHANCE = 0.2, 0.08


class Segment(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    district: int  # the first in which it appears
    map: str

    def rows(self) -> list[str]:
        return list(_padded(self.map))


@cache
def _padded(drawing: str) -> tuple[str, ...]:
    rows = drawing.split()
    width = max(map(len, rows))
    return tuple(row.ljust(width, ".") for row in [""] * (AIR_ROWS - len(rows)) + rows)


@cache
def segments() -> tuple[Segment, ...]:
    table = tomllib.loads((LEVELS_DIR / "overclock" / "segments.toml").read_text(encoding="utf-8"))
    return msgspec.convert(table["segment"], tuple[Segment, ...])


def vary(segment: Segment, district: int, random: Random) -> list[str]:
    """Its rows as level text, with the barrier filled in round the opening."""
    share = min(1.0, (district - 1) / (_HARDEST - 1))

    def happens(chance: tuple[float, float]) -> bool:
        return random.random() < chance[0] + (chance[1] - chance[0]) * share

    rows = segment.rows()
    barrier = next(row.index(_OPENING) for row in rows if _OPENING in row)
    wall = _METAL_BARRIER if happens(_METAL_BARRIER_CHANCE) else _CONCRETE_BARRIER
    margin = wall if happens(_NARROW_CHANCE) else "."
    fill = {".": wall, _OPENING: ".", _WIDER_OPENING: margin}
    text = "\n".join(
        row[:barrier] + fill.get(row[barrier], row[barrier]) + row[barrier + 1 :] for row in rows
    )
    text = re.sub(f"[{_ENEMIES}]", lambda found: found[0] if happens(_ENEMY_CHANCE) else ".", text)
    places = [found.start() for found in re.finditer(re.escape(_MEDKIT), text)]
    text = text.replace(_MEDKIT, ".")
    if places and happens(_MEDKIT_CHANCE):
        at = random.choice(places)
        text = text[:at] + _MEDKIT + text[at + 1 :]
    return text.split("\n")
