"""Overclock's corridor: an endless row of districts, each a level made from the corridor's seed.

A district's map runs on past its far gate with the next one's terrain, so that from that gate both
look the same and the world can move from one to the other unseen.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from random import Random
from typing import Final, NamedTuple

from . import tiles
from .load import build_level
from .model import Level
from .segments import AIR_ROWS, segments, vary
from .source import Source

NAME: Final = "overclock"
LENGTH: Final = 320  # tiles from one gate to the next
GATE: Final = 16  # the column of a district's own gate: all before it is the last district's end
CEILING, FLOOR = 2, 2 + AIR_ROWS  # the y of each

_CLEAR_AFTER_GATE = 21  # as far as the player can see, and enemies wake
_OVERLAP = 66
_METAL_CEILING_CHANCE = 0.4
_OUTRUN = 1.5  # even a slanting round then gains on the player
_SCENERY_ONLY = str.maketrans("erd*+", ".....")

# Enemies look further and draw sooner than in the campaign, or they would be passed unawares.
_HEADER = """\
format = 1
name = "District {number}"
magazine = 6
time_limit = 3600
map = '''
{map}
'''
{saws}
[tuning]
mercy_time = 0.7
round_speed = 38
recall_range = 7
recall_speed = 30
enemies.robocop = {{ sight = 15, view_angle = 14, windup = 0.45, attack_speed = 7 }}
enemies.drone = {{ sight = 13, windup = 0.45, attack_speed = 5, speed = 1.5 }}
"""


class Barrier(NamedTuple):
    """A wall across the corridor, one tile thick, open between `top` and `bottom`."""

    x: float  # its middle
    top: int
    bottom: int
    metal: bool


class District(NamedTuple):
    corridor: int
    number: int  # from 1
    level: Level
    barriers: tuple[Barrier, ...]  # up to its far gate

    @property
    def origin(self) -> int:
        """How far along the corridor its map begins."""
        return (self.number - 1) * LENGTH


def district_source(corridor: int, number: int, tuning: str = "{}") -> Source:
    own, following = _lay_out(corridor, number), _lay_out(corridor, number + 1)
    rows = [
        row + onward[:_OVERLAP].translate(_SCENERY_ONLY)
        for row, onward in zip(own, following, strict=True)
    ]
    rows[FLOOR - 1] = rows[FLOOR - 1][:GATE] + "P" + rows[FLOOR - 1][GATE + 1 :]
    rows[0] = rows[0][:-1] + "X"  # a level must have an exit: this one is out of reach
    drawn = "\n".join(rows)
    saws = '[[saw]]\nat = "*"\n' if "*" in drawn else ""
    return Source(NAME, _HEADER.format(number=number, map=drawn, saws=saws), tuning)


@lru_cache(maxsize=16)
def build_district(corridor: int, number: int, tuning: str = "{}") -> District:
    """`tuning` is a `Source`'s."""
    return as_district(build_level(district_source(corridor, number, tuning)), corridor, number)


def as_district(level: Level, corridor: int, number: int) -> District:
    rules = level.tuning
    slowest = _OUTRUN * max(rules.sweep_start, rules.sweep_top) * (1 + rules.sweep_lean)
    rules = rules._replace(
        round_speed=max(rules.round_speed, slowest),
        recall_speed=max(rules.recall_speed, slowest),
    )
    level = replace(level, theme=NAME, tuning=rules)
    columns = sorted({int(wall.box[0]) for wall in level.thin_walls})
    barriers = tuple(_barrier(level, col) for col in columns if col < GATE + LENGTH)
    return District(corridor, number, level, barriers)


def _barrier(level: Level, col: int) -> Barrier:
    codes = [row[col] for row in level.tiles]
    top = codes.index(tiles.EMPTY)
    return Barrier(col + 0.5, top, top + codes.count(tiles.EMPTY), tiles.THIN_METAL in codes)


@lru_cache(maxsize=4)
def _lay_out(corridor: int, number: int) -> tuple[str, ...]:
    """A district's rows of level text, `LENGTH` long."""
    random = Random(f"{corridor} {number}")
    deck = [segment for segment in segments() if segment.district <= number] * 2
    random.shuffle(deck)
    pieces: list[list[str]] = []
    room = LENGTH - GATE - _CLEAR_AFTER_GATE
    for segment, _ in groupby(deck):  # never the same one twice running
        if (width := len(segment.rows()[0])) <= room:
            pieces.append(vary(segment, number, random))
            room -= width
    blocks = [_walled(["." * (GATE + _CLEAR_AFTER_GATE)] * AIR_ROWS, "#")]
    for index, piece in enumerate(pieces):
        spare = "." * ((room + index) // len(pieces))
        ceiling = "M" if random.random() < _METAL_CEILING_CHANCE else "#"
        blocks.append(_walled([spare + row for row in piece], ceiling))
    return tuple(map("".join, zip(*blocks, strict=True)))


def _walled(air: list[str], ceiling: str) -> list[str]:
    concrete = "#" * len(air[0])
    return [concrete, ceiling * len(concrete), *air, concrete, concrete]
