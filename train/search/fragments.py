"""Bends a win so that it takes in every fragment: those that lie about, and bystanders' gifts."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rogue_env.level.model import Level
from rogue_env.level.track import Point
from rogue_env.players.improvising.search import Aim, Budget, Search
from rogue_env.players.improvising.stepping import NOWHERE, footing
from rogue_env.sim.enemies.bystander import memory_of
from rogue_env.sim.world import World

from .scenario import Route
from .solve import Solution, checked

# Tiles. A detour begins where the win first comes this near. A rescue needs the long run-up.
_APPROACHES = 10.0, 25.0, 70.0, 3.0, 10.0, 25.0
_ELBOW_ROOM = 12.0  # further than that, it may stray
_DETOUR_SHARE = 0.1  # of the budget, for one try at one fragment


class Fragment(NamedTuple):
    at: Point
    which: int  # the index of its item, or of the bystander who has it
    is_a_gift: bool

    def is_had(self, world: World) -> bool:
        if self.is_a_gift:
            return memory_of(world.state.enemies[self.which]).has_helped
        return bool(world.state.taken >> self.which & 1)


def fragments_of(level: Level) -> list[Fragment]:
    lying = [Fragment(i.centre, i.index, False) for i in level.items if i.kind == "fragment"]
    givers = [(index, each) for index, each in enumerate(level.spawns) if each.gives_fragment]
    return lying + [Fragment((each.x, each.y), index, True) for index, each in givers]


def collect_fragments(win: Solution, steps: int) -> Solution:
    """`steps` is the budget of each search for the way on, after a detour."""
    route, spent = win.route, win.steps_searched
    fragments = fragments_of(route.scenario.begin(route.seed).level)
    kept = 0  # the steps of the route that hold the detours so far
    for fragment in sorted(fragments, key=lambda each: _nearest_step(win.route, each)):
        if fragment.is_had(route.end()):
            kept = max(kept, [fragment.is_had(world) for world in route.along()].index(True))
            continue
        for number, (step, world, radius) in enumerate(_approaches(route, fragment, kept)):
            aim = Aim(_settled_with(fragment), lure=fragment.at, leash=radius + _ELBOW_ROOM)
            search = Search(world, route.seed + number, aim)
            detour = search.run(Budget(int(_DETOUR_SHARE * steps)), None)
            spent += search.spent
            if detour is None:
                continue
            bent = route.branch(step, detour)
            search = Search(bent.end(), route.seed, Aim(playbook=route.playbook))
            rest = search.run(Budget(steps), None)
            spent += search.spent
            if rest is not None:
                route, kept = bent.branch(bent.steps, rest), bent.steps
                break
        else:
            x, y = fragment.at
            reason = f"it can be won, but no win was found with the fragment at ({x:.1f}, {y:.1f})"
            return Solution("unknown", reason, route, spent)
    solution = checked(route, spent)
    return solution._replace(reason=f"{solution.reason}; fragments taken: {len(fragments)}")


def _settled_with(fragment: Fragment) -> Callable[[World], bool]:
    """A leap that takes it and ends in a pit is no use."""
    return lambda world: fragment.is_had(world) and footing(world) != NOWHERE


def _gap(world: World, fragment: Fragment) -> float:
    return math.dist((world.state.player.x, world.state.player.y), fragment.at)


def _nearest_step(route: Route, fragment: Fragment) -> int:
    gaps = [_gap(world, fragment) for world in route.along()]
    return gaps.index(min(gaps))


def _approaches(route: Route, fragment: Fragment, first: int) -> Iterator[tuple[int, World, float]]:
    """Steps from `first` on at which to turn aside, each with its world and how far off that is."""
    nearest = min(_gap(world, fragment) for world in route.along())
    for radius in _APPROACHES:
        for step, world in enumerate(route.along()):
            is_near = _gap(world, fragment) <= nearest + radius
            if step >= first and is_near and footing(world) != NOWHERE:
                yield step, world, nearest + radius
                break
