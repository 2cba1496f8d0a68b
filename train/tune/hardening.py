"""Edits along the route that may make a level harder."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from rogue_env.level.cast import CAST
from rogue_env.level.drawing import Cell, cell_of
from rogue_env.level.items import is_a_medkit
from rogue_env.level.track import Point

from .edits import Edit, joined, painted
from .site import AIR, BLOCKS, FLOORS, Site

_SAFE_START = 10.0  # tiles around the start in which nothing is added
_APART = 5.0  # tiles between two additions
_UNFAIR = 4.0  # the weight of a gap that only just can be jumped
_DEEPEST = 4  # floor that is dug right through
_POINTS_AN_ENEMY = 10  # of difficulty, at a guess, for choosing how many to try at once
_ENEMIES = "gunner", "robocop", "drone", "lurker", "thug"


def harden(site: Site, points: float, random: Random) -> list[Iterator[Edit]]:
    """Kinds of edit for a level that is so many points too easy."""
    start = site.report.start or site.level.start
    floor = [cell for cell in site.trodden if math.dist(cell, start) > _SAFE_START]
    jumps = _jumps(site)
    random.shuffle(floor)
    random.shuffle(jumps)
    most = min(4, math.ceil(points / _POINTS_AN_ENEMY))
    return [
        _wider_gaps(site, jumps),
        _enemies(site, floor, most, random),
        _guards(site, [landing for _, landing in jumps if landing in floor], random),
        _pits(site, floor),
        _spikes(site, floor, most),
        _leaner(site),
    ]


def _jumps(site: Site) -> list[tuple[Cell, Cell]]:
    """The last tile of floor before each hole that the win leaps, and where it lands."""
    jumps = []
    for (col, row), landing in pairwise(site.trodden):
        side = 1 if landing[0] > col else -1
        for x in range(col, landing[0] - side, side):
            if site.at(x, row + 1) in FLOORS and site.at(x + side, row + 1) in AIR + "^":
                jumps.append(((x, row), landing))
                break
    return jumps


def _wider_gaps(site: Site, jumps: list[tuple[Cell, Cell]]) -> Iterator[Edit]:
    longest = int(site.level.tuning.jump_length)
    for spare in 1, 0, 2:
        for (col, row), landing in jumps:
            side = 1 if landing[0] > col else -1
            hole = site.run_of((col + side, row + 1), (1, 0), AIR + "^")
            more = min(longest - spare - len(hole), 4)
            if more > 0 and (cells := _dug(site, [(col - side * n, row) for n in range(more)])):
                yield painted("a wider gap: no floor at {}", cells, AIR, _UNFAIR * (not spare))
            elif more > 0:
                yield from _bed(site, [(col - side * n, row) for n in range(more)])


def _dug(site: Site, floor: list[Cell]) -> list[Cell]:
    """All the ground under some floor; nothing if that is too deep, or something is on it."""
    ground: list[Cell] = []
    for col, row in floor:
        under = [(col, y) for y in range(row + 1, site.level.height) if site.at(col, y) != AIR]
        if not site.is_free_floor(col, row) or len(under) > _DEEPEST:
            return []
        if any(site.at(*cell) not in FLOORS for cell in under):
            return []
        ground += under
    return ground


def _pits(site: Site, floor: list[Cell]) -> Iterator[Edit]:
    longest = int(site.level.tuning.jump_length)
    for turn, (col, row) in enumerate(floor):
        width = longest - (turn + 1) % 3
        banks = site.is_free_floor(col - 2, row) and site.is_free_floor(col + width + 1, row)
        if banks and (cells := _dug(site, [(col + n, row) for n in range(width)])):
            yield painted("a pit at {}", cells, AIR, _UNFAIR * (width == longest))


def _bed(site: Site, cells: list[Cell]) -> Iterator[Edit]:
    if all(site.at(col, row) == AIR and site.at(col, row + 1) in BLOCKS for col, row in cells):
        yield painted("spikes at {}", cells, "^")


def _spikes(site: Site, floor: list[Cell], most: int) -> Iterator[Edit]:
    for turn, (col, row) in enumerate(floor):
        yield from _bed(site, [(col + n, row) for n in range(most + 1 + turn % 2)])


def _enemy(site: Site, kind: str, cell: Cell) -> Edit:
    col, row = cell
    if CAST[kind].moves == "flies" and all(site.at(col, row - n) == AIR for n in (1, 2)):
        row -= 2
    return painted(f"a {kind} at {{}}", [(col, row)], CAST[kind].char)


def _enemies(site: Site, floor: list[Cell], most: int, random: Random) -> Iterator[Edit]:
    """Several at once where much is wanted: one alone would be lost in the players' luck."""
    for turn in range(len(floor)):
        kind, posts = _ENEMIES[turn % len(_ENEMIES)], list[Cell]()
        for cell in random.sample(floor, len(floor)):
            if len(posts) < most and all(math.dist(cell, post) >= _APART for post in posts):
                posts.append(cell)
        yield joined([_enemy(site, kind, post) for post in sorted(posts)])


def _guards(site: Site, landings: list[Cell], random: Random) -> Iterator[Edit]:
    """Beyond a gap, where a hit may be a fall."""
    for kind in random.sample(_ENEMIES, len(_ENEMIES)):
        yield from (_enemy(site, kind, landing) for landing in landings[:2])


def _leaner(site: Site) -> Iterator[Edit]:
    level = site.level
    kits: list[Point] = [item.centre for item in level.items if is_a_medkit(item.kind)]
    if kits:
        yield painted("no medkit at {}", map(cell_of, kits[:6]), AIR)
    if level.magazine > 1 and site.report.min_magazine is not None:
        size = max(site.report.min_magazine + 1, level.magazine // 2)
        if size < level.magazine:
            yield Edit(f"a magazine of {size}", keys=((("magazine",), size),), weight=1.5)
    for col, row in site.trodden:
        ledge = site.run_of((col, row + 1), (1, 0), "=")
        if len(ledge) > 1:
            yield painted("a crumbling floor at {}", ledge, "%")
            yield painted("a shorter ledge: none at {}", ledge[len(ledge) // 2 :], AIR)
    yield from (painted("no medkit at {}", [cell_of(kit)], AIR) for kit in kits)
