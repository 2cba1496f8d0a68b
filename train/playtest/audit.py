"""Checks, without playing, what the generator promises of its rooms and levels."""

import math
from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from rogue_env import LevelError
from rogue_env.level.generate.floors import Brief, write_floor
from rogue_env.level.generate.furnish import SWITCH_SPACING
from rogue_env.level.generate.layout import MAX_STRETCH, Pick, lay_out
from rogue_env.level.generate.recipe import Recipe, write_level
from rogue_env.level.generate.rooms import Room, make_room
from rogue_env.level.load import load_level
from rogue_env.level.model import Level, foes
from rogue_env.level.schema import ExitRule
from rogue_env.level.source import Source
from rogue_env.level.track import Point
from rogue_env.navigation.graph import NavGraph
from rogue_env.planning.goals import Goal
from rogue_env.planning.planner import planner_of
from rogue_env.sim.cache import cache_of

# Long enough that no enemy of the room under test is left out for being near the start.
_LANDING = make_room(
    "landing", "end", "\n".join(["#" + "." * 15] * 3 + ["#@" + "." * 13 + ">", "#" * 16])
)
_DIAL = 0.0, 0.3, 0.5, 0.7, 1.0


def level_faults(level: Level, version: int = 0) -> Iterator[str]:
    """Each broken promise of a generator, in words. The second's routes are left to search."""
    if not version:
        yield from _route_faults(level)
    elif (enemies := len(foes(level.spawns, level.tuning))) <= level.magazine:
        yield f"its {enemies} enemies do not outnumber its {level.magazine} rounds"
    for spawn in [s for s in level.spawns if s.origin == "post" and s.kind != "hunter"]:
        sight = level.tuning.enemies[spawn.kind].sight
        beat = spawn.path or [(spawn.x, spawn.y)]
        if min(math.dist(stop, level.start) for stop in beat) <= sight + 1:
            yield f"the {spawn.kind} at {_place((spawn.x, spawn.y))} can attack the start"
    for one, other in combinations(() if version else level.switches, 2):
        if math.dist(one.centre, other.centre) < SWITCH_SPACING:
            yield f"the switches at {_place(one.centre)} and {_place(other.centre)} lie together"


def room_faults(room: Room) -> Iterator[tuple[str, Source]]:
    """Try a room between two bare landings, every way round: (a fault, the level that has it)."""
    rules: tuple[ExitRule, ...] = "open", "clear"
    ways = (False,) if room.kind == "gate" else (False, True)
    for seed, (difficulty, stretch, backward) in enumerate(product(_DIAL, (0, MAX_STRETCH), ways)):
        pick = Pick(room, backward, (stretch,) * len(room.columns))
        first, last = Pick(_LANDING), Pick(_LANDING, backward=True)
        picks = [first, pick, last]
        if room.kind == "end":
            picks = [first, pick] if backward else [pick, last]
        plots = lay_out(picks, heading=-1 if stretch else 1)
        for rule in rules if room.count("eEd") and difficulty in (0, 1) else rules[:1]:
            recipe = Recipe(plots, rule, (room.needs,) if room.needs else ())
            source = Source(room.name, write_level(recipe, difficulty, seed, 0))
            try:
                faults = list(level_faults(load_level(source)))
            except LevelError as error:
                faults = [str(error)]
            for fault in faults:
                yield f"room {room.name!r} at difficulty {difficulty}: {fault}", source


def set_piece_levels(room: Room) -> Iterator[Source]:
    """A set piece between two bare landings: as drawn at its easiest, and mirrored and stretched at
    its hardest. The player has only the skill that it needs."""
    assert room.fittings
    for difficulty, stretch in ((room.fittings.least, 0), (1.0, MAX_STRETCH)):
        is_arena = room.kind == "arena"
        picks = [Pick(_LANDING), Pick(room, is_arena, (stretch,) * len(room.columns))]
        plots = lay_out(picks + [Pick(_LANDING, True)] * (not is_arena), -1 if stretch else 1)
        brief = Brief(
            room.name, difficulty, "streets", (room.needs,) if room.needs else (), 5, is_arena
        )
        yield Source(room.name, write_floor(plots, brief, (), Random(stretch), 0)[0])


def _route_faults(level: Level) -> Iterator[str]:
    """Open the doors one at a time, as a player must, and look for traps at each stage. Only
    comfortable moves count, and none that hurts."""
    cache, doors = cache_of(level), 0
    while True:
        graph = cache.graph(doors, False)
        if (start := graph.below(*level.start)) is None:
            yield "the start has no floor"
            return
        unhurt = _reached_unhurt(graph, start)
        home = cache.routes_to(graph, start)
        if stuck := [n for n in graph.reachable([start]) if home.distance(n) == math.inf]:
            yield f"there is no way back from {_place(graph.position(min(stuck)))}"
        shut = [door for door in level.doors if not doors >> door.index & 1]
        if not shut:
            break
        if _can_touch(level, Goal("exit"), doors, unhurt):
            yield f"the door at {_place(shut[0].centre)} can be got round"
        for door in shut:
            wired = [s.index for s in level.switches if door.switches >> s.index & 1]
            opened = doors | 1 << door.index
            if all(_can_throw(level, index, doors, opened, unhurt) for index in wired):
                doors = opened
                break
        else:
            places = " or ".join(_place(door.centre) for door in shut)
            yield f"the door at {places} has no switch in reach, or no shot at it that comes back"
            return
    if not _can_touch(level, Goal("exit"), doors, unhurt):
        furthest = min(
            map(graph.position, unhurt), key=lambda p: math.dist(p, level.exits[0].centre)
        )
        yield f"the exit cannot be reached unhurt; the way ends near {_place(furthest)}"
        return
    for switch in level.switches:
        if not _can_throw(level, switch.index, doors, doors, unhurt):
            yield f"the switch at {_place(switch.centre)} is out of reach"
    for pickup in level.items:
        if not _can_touch(level, Goal("pickup", pickup.index), doors, unhurt):
            yield f"the pickup at {_place(pickup.centre)} is out of reach"
    for index, spawn in enumerate(level.spawns if level.exit_rule == "clear" else ()):
        if not _free_shots(level, Goal("enemy", index), doors, unhurt):
            yield f"no shot at the {spawn.kind} at {_place((spawn.x, spawn.y))} comes back"


def _reached_unhurt(graph: NavGraph, start: int) -> set[int]:
    seen, frontier = {start}, [start]
    while frontier:
        for node, _, _ in graph.edges_out_of(frontier.pop()):
            if node not in seen and not graph.hurts(node):
                seen.add(node)
                frontier.append(node)
    return seen


def _can_touch(level: Level, goal: Goal, doors: int, nodes: set[int]) -> bool:
    return not nodes.isdisjoint(planner_of(cache_of(level)).plan(goal, doors, None).routes.goals)


def _can_throw(level: Level, switch: int, doors: int, opened: int, nodes: set[int]) -> bool:
    if not level.switches[switch].shot_only:
        return _can_touch(level, Goal("switch", switch), doors, nodes)
    # The door opens while the round is still in flight.
    goal = Goal("target", switch)
    return bool(_free_shots(level, goal, doors, nodes) & _free_shots(level, goal, opened, nodes))


def _free_shots(level: Level, goal: Goal, doors: int, nodes: set[int]) -> set[int]:
    """Those of `nodes` from which a standing shot hits, and is caught or drops among them."""
    plan = planner_of(cache_of(level)).plan(goal, doors, None)
    graph = plan.routes.graph
    return {
        node
        for node, spot in plan.spots.items()
        if node in nodes
        and spot.comes_back
        and not spot.rise
        and (spot.caught or graph.below(*spot.end) in nodes)
    }


def _place(point: Point) -> str:
    return f"row {int(point[1]) + 1}, column {int(point[0]) + 1}"
