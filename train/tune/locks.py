"""Edits that may open a way: out of a trap, to an exit that nobody gets to, or back to a thing
that has been used up."""

import math
from collections.abc import Iterator

from rogue_env.level.assemble import CRATES
from rogue_env.level.drawing import Cell, cell_of, spare_markers
from rogue_env.level.model import indices
from rogue_env.level.track import Point
from rogue_env.navigation.routes import Routes
from rogue_env.planning.guide import Guide
from rogue_env.planning.supplies import supplies_of
from rogue_env.sim.world import World

from ..playtest.report import Finding
from .edits import Edit, joined, painted
from .site import AIR, BLOCKS, Site
from .stairs import ways

_LONGEST_LID = 8
_MOVED = 0.5  # tiles
_SUPPLY = 2.0  # the weight of a thing that comes back


def out_of_a_trap(site: Site, trap: Finding) -> Iterator[Edit]:
    world = site.end_of(trap.replay)
    graph = world.cache.graph(world.state.ways_open, False)
    if (node := graph.under(trap.x, trap.y)) is None or trap.replay is None:
        return
    pocket = set(map(graph.cell, graph.reachable([node])))
    way_there = [cell for cell in site.footsteps(trap.replay.path) if cell not in pocket]
    outside = {*way_there, *site.trodden} - pocket
    yield from ways(site, graph, pocket, outside.__contains__)
    yield from ways(site, graph, pocket, set(way_there[-3:]).__contains__)
    if way_there:
        yield from _lids(site, way_there[-1], trap.replay.path)
    floor = site.run_of(graph.cell(node), (1, 0), AIR)
    if floor and all(site.is_free_floor(*cell) for cell in floor):
        ground = [(col, y) for col, row in floor for y in range(row + 1, site.level.height)]
        if all(site.at(*cell) in BLOCKS for cell in ground):
            yield painted("a pit in place of the floor at {}", ground, AIR, weight=3)
        yield painted("spikes at {}, which make it fatal", floor, "^", weight=3)


def _lids(site: Site, edge: Cell, path: list[Point]) -> Iterator[Edit]:
    """Across the hole that a path fell down, level with the floor or just under it."""
    last = max(index for index, point in enumerate(path) if cell_of(point) == edge)
    for row in edge[1] + 1, edge[1] + 2:
        col = next((math.floor(x) for x, y in path[last:] if y > row + 0.5), None)
        hole = site.run_of((col, row), (1, 0), AIR + "=") if col is not None else []
        if 0 < len(hole) <= _LONGEST_LID:
            yield painted("a floor across {}", hole, "#", weight=2)


def to_the_goal(site: Site) -> Iterator[Edit]:
    """For a level that was not won."""
    report, level = site.report, site.level
    if (rounds := report.min_magazine) and rounds > level.magazine:
        yield Edit(f"a magazine of {rounds}", keys=((("magazine",), rounds),), weight=1)
    if report.replay and report.replay.outcome == "won":
        seconds = 2 * math.ceil(level.time_limit)
        yield Edit(f"a time limit of {seconds} s", keys=((("time_limit",), seconds),), weight=1)
    world = site.end_of(report.replay)
    guide = Guide(world)
    places = [(guide.plan.x, guide.plan.y), *(piece.centre for piece in level.exits[:2])]
    for doors in dict.fromkeys([world.state.ways_open, world.cache.all_doors]):
        for place in dict.fromkeys(places):
            yield from towards(site, world, doors, place)


def towards(site: Site, world: World, doors: int, place: Point) -> Iterator[Edit]:
    """From where the player of `world` can get to."""
    graph, player = world.cache.graph(doors, False), world.state.player
    start, goal = graph.under(player.x, player.y), graph.below(*place)
    if start is not None and goal is not None:
        routes, reached = Routes(graph, {goal: 0.0}), graph.reachable([start])
        if goal not in reached:
            starts = set(map(graph.cell, reached))
            yield from ways(
                site, graph, starts, lambda c: routes.distance(graph.node(*c)) < math.inf
            )


def spares(site: Site, lock: Finding) -> Iterator[Edit]:
    """Makes the thing that was used up one that comes back."""
    level, state = site.level, (world := site.end_of(lock.replay)).state
    free = spare_markers(site.file.map)
    marker, call = next(free), next(free)

    def comeback(text: str, cell: Cell, table: str, **fields: str | bool) -> Edit:
        edit = painted(text, [cell], marker, _SUPPLY)
        return edit._replace(tables=((table, (("at", marker), *fields.items())),))

    for item in (level.items[index] for index in indices(supplies_of(world.cache).spent(world))):
        if site.at(*(cell := cell_of(item.centre))) == "!":
            yield comeback("a stim that comes back at {}", cell, "supply", kind="stim")
    for home, crate in zip(level.crates, state.crates, strict=True):
        cell = cell_of((home.x, home.y))
        kind = CRATES.get(site.at(*cell))
        if kind and math.dist((home.x, home.y), (crate.x, crate.y)) > _MOVED:
            text = f"a {kind.replace('_', ' ')} that comes back at {{}}"
            yield comeback(text, cell, "supply", kind=kind)
            for side in -2, 2:
                if (point := site.floor_near((home.x + side, home.y))) is not None:
                    supply = comeback(text, cell, "supply", kind=kind, call=call)
                    yield joined([supply, painted("its call point at {}", [point], call)])
    for spawn in level.spawns:
        cell = cell_of((spawn.x, spawn.y))
        if math.dist((spawn.x, spawn.y), (lock.x, lock.y)) < 1 and site.at(*cell) != "?":
            text = f"a {spawn.kind} that comes back at {{}}"
            yield comeback(text, cell, "enemy", kind=spawn.kind, returns=True)
    for index, table in enumerate(site.file.enemy):
        if site.holds(cell := cell_of((lock.x, lock.y))) and site.written(*cell) == table.at:
            text = f"the {table.kind} at {cell} comes back"
            yield Edit(text, keys=((("enemy", index, "returns"), True),), weight=_SUPPLY)
