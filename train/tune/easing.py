"""Edits that may spare players harm at one spot."""

import math
from collections.abc import Iterator

from rogue_env.level.cast import CAST
from rogue_env.level.drawing import Cell, cell_of
from rogue_env.level.track import Point
from rogue_env.players.first_timer.blind_falls import DEEP

from ..playtest.report import Finding
from .edits import Edit, painted
from .site import AIR, BLOCKS, FLOORS, Site
from .stairs import ways

_REACH = 7  # tiles from a spot, in which its cause is looked for
_WIDEST_GAP = 12
_REMOVAL = 1.5  # the weight of taking an enemy out, so that moving it is preferred
_GENTLER = 0.6  # times a machine's speed, or its time alight


def ease(site: Site, spot: Finding) -> Iterator[Edit]:
    place = spot.x, spot.y
    if spot.kind == "spikes":
        yield from _fewer_spikes(site, place)
    if spot.kind in CAST:
        yield from _enemies(site, place, spot.kind)
    if spot.kind in ("saw", "laser", "pit", "crush"):
        yield from _machines(site, place)
    if spot.kind == "pit":
        yield from _gaps(site, place)
        if crumbling := site.near(place, _REACH // 2, "%"):
            yield painted("a firm ledge at {}", site.run_of(crumbling[0], (1, 0), "%"), "=")
        yield from _enemies(site, place, None)  # it may have been a push
    else:
        yield from _medkits(site, place)
        yield from _gaps(site, place)
        col, row = cell_of(place)
        overhead = [(x, row - 1) for x in range(col - 1, col + 2) if site.at(x, row - 1) == AIR]
        if overhead:
            yield painted("a ledge at {}", overhead, "=")


def light_a_fall(site: Site, fall: Finding) -> Iterator[Edit]:
    """Makes the landing safe, or breaks the fall into drops that can be seen."""
    events = fall.replay.events if fall.replay else []
    hits = (e for e in events if e["type"] == "Hit" and e["target"] == "player")
    hit = next((e for e in hits if e["tick"] >= (fall.tick or 0)), None)
    below = [cell for cell in site.footsteps(site.path) if cell[1] > fall.y + DEEP]
    ends = [cell_of(point) for point in site.path[-1:]]  # a win may end in mid-air
    landing = min(below or ends, key=lambda cell: math.dist(cell, (fall.x, fall.y)))
    if hit:
        place = hit["x"], hit["y"]
        yield from sorted(_fewer_spikes(site, place), key=lambda edit: -edit.size)
        if hit["attacker"] in CAST:
            yield from _enemies(site, place, hit["attacker"])
        yield from _wider_landings(site, landing) if hit["kind"] == "pit" else ()
        yield from _machines(site, place)
    world = site.end_of(None)
    graph = world.cache.graph(world.cache.all_doors, False)
    edge, floor = graph.under(fall.x, fall.y), graph.below(landing[0] + 0.5, landing[1] + 0.5)
    if edge and floor:
        goals = {
            cell for cell in map(graph.cell, graph.reachable([floor])) if cell[1] > fall.y + DEEP
        }
        yield from ways(site, graph, [graph.cell(edge)], goals.__contains__, by_graph=False)
    for rows in 2, 4:
        if shaft := site.run_of((landing[0], landing[1] - rows), (1, 0), AIR):
            yield painted("a ledge across {}, to see the landing from", shaft, "=")


def _wider_landings(site: Site, landing: Cell) -> Iterator[Edit]:
    """Over the pit on one side of it, and then on both."""
    for col, row in site.near(landing, 3, FLOORS)[:1]:
        floor = site.run_of((col, row), (1, 0), FLOORS)
        left = site.run_of((floor[0][0] - 1, row), (1, 0), AIR)[::-1]
        right = site.run_of((floor[-1][0] + 1, row), (1, 0), AIR)
        for length in 3, 5, 7, _WIDEST_GAP:
            for cells in left[:length], right[:length], left[:length] + right[:length]:
                if cells:
                    yield painted("a wider landing: floor at {}", cells, site.at(col, row))


def _fewer_spikes(site: Site, place: Point) -> Iterator[Edit]:
    beds = dict.fromkeys(tuple(site.run_of(c, (1, 0), "^")) for c in site.near(place, _REACH, "^"))
    for bed in list(beds)[:2]:
        for cells in dict.fromkeys(
            [bed[-1:], bed[:1], bed[-2:], bed[:2], bed[len(bed) // 2 :], bed]
        ):
            yield painted("no spikes at {}", cells, AIR)
    if len(beds) > 1:
        yield painted("no spikes at {}", sum(list(beds)[:3], ()), AIR)


def _gaps(site: Site, place: Point) -> Iterator[Edit]:
    """For the floors that end on either side of a place."""
    edges = [(cell, side) for side in (1, -1) for cell in _edges(site, place, side)[:2]]
    for length in 1, 2, 3:
        for (col, row), side in edges:
            cells = [(col + side * step, row) for step in range(1, length + 1)]
            if all(site.at(*cell) in AIR + "^" for cell in cells):
                yield painted("a narrower gap: floor at {}", cells, site.at(col, row))
    left, right = ([cell for cell, side in edges if side == wanted][:1] for wanted in (1, -1))
    if not (left and right):
        return
    (first, left_row), (last, right_row) = left[0], right[0]
    low, middle, across = max(left_row, right_row), (first + last) // 2, range(first + 1, last)
    if left_row != right_row:
        col, row = min(left[0], right[0], key=lambda cell: cell[1])
        if site.at(col, row + 1) in BLOCKS:
            yield painted("a lower step at {}", [(col, row)], AIR)
    for cells, text, char in (
        ([(x, low) for x in (middle, middle + 1) if x in across], "a ledge at {}", "="),
        ([(x, low + 1) for x in across], "a net across {}", "="),
        ([(x, low) for x in across], "a bridge across {}", "="),
    ):
        if 0 < len(cells) <= _WIDEST_GAP and all(site.at(*cell) in AIR + "^" for cell in cells):
            yield painted(text, cells, char, weight=len(cells) == len(across))
    top = min(left_row, right_row)
    roof = [(x, y) for x in range(first, last + 1) for y in range(top - 4, top - 1)]
    if roof := [cell for cell in roof if site.at(*cell) in BLOCKS and cell[1] > 0]:
        lowest = max(row for _, row in roof)
        yield painted("more headroom at {}", [cell for cell in roof if cell[1] == lowest], AIR)


def _edges(site: Site, place: Point, side: int) -> list[Cell]:
    """The last tiles of floors that break off toward `side`, with the place beyond them."""
    return [
        (col, row)
        for col, row in site.near(place, _REACH, FLOORS)
        if site.at(col + side, row) in AIR + "^"
        and site.at(col + side, row + 1) not in FLOORS
        and site.at(col, row - 1) not in BLOCKS
        and (place[0] - col - 0.5) * side > -1
    ]


def _enemies(site: Site, place: Point, kind: str | None) -> Iterator[Edit]:
    posted = [s for s in site.level.spawns if s.origin == "post" and CAST[s.kind].char]
    suspects = [s for s in posted if s.kind == kind or (not kind and CAST[s.kind].hostile)]
    suspects.sort(key=lambda spawn: math.dist((spawn.x, spawn.y), place))
    for spawn in suspects[:3]:
        if math.dist((spawn.x, spawn.y), place) > _REACH * (3 if kind else 1.5):
            break
        col, row = cell = cell_of((spawn.x, spawn.y))
        char, name = site.written(*cell), f"the {spawn.kind} at {cell}"
        away = 1 if spawn.x >= place[0] else -1
        for tiles in 4 * away, 8 * away, -6 * away:
            to = site.floor_near((col + tiles + 0.5, row + 0.5), 2)
            to = to if CAST[spawn.kind].moves == "walks" else (col + tiles, row)
            if to and site.at(*to) == AIR:
                yield Edit(f"{name} moved to {to}", ((cell, AIR), (to, char)))
                break
        yield Edit(f"{name} taken out", ((cell, AIR),), weight=_REMOVAL)
        if spawn.kind != "thug" and CAST[spawn.kind].moves == "walks":
            yield Edit(f"a thug in place of {name}", ((cell, "e"),), weight=_REMOVAL / 2)


def _machines(site: Site, place: Point) -> Iterator[Edit]:
    """Slower saws and platforms, and lasers that stay dark for longer."""
    file, (col, row) = site.file, cell_of(place)
    span = range(-2 * _REACH, 2 * _REACH + 1)
    cells = [(col + x, row + y) for x in span for y in span if site.holds((col + x, row + y))]
    cells.sort(key=lambda cell: math.dist(cell, place), reverse=True)
    nearest = {site.written(*cell): cell for cell in cells}
    changes = [("laser", i, t.at, "off", t.off / _GENTLER + 0.5) for i, t in enumerate(file.laser)]
    for name, tracks in ("saw", file.saw), ("platform", file.platform):
        changes += [(name, i, t.at, "speed", t.speed * _GENTLER) for i, t in enumerate(tracks)]
    changes = [change for change in changes if change[2] in nearest]
    changes.sort(key=lambda change: math.dist(nearest[change[2]], place))
    for name, index, marker, key, value in changes[:2]:
        text = f"{key} = {round(value, 1)} for the {name} at {nearest[marker]}"
        yield Edit(text, keys=(((name, index, key), round(value, 1)),), weight=1.5)


def _medkits(site: Site, place: Point) -> Iterator[Edit]:
    """On the route: at the spot, and a little before it."""
    if not (floor := site.trodden):
        return
    here = min(range(len(floor)), key=lambda index: math.dist(floor[index], place))
    for index in dict.fromkeys([here, max(0, here - 6)]):
        yield painted("a large medkit at {}", [floor[index]], "H", weight=0.5)
    yield painted("a small medkit at {}", [floor[here]], "+")
