"""Places that a search may send the pilot to, where its own goal has not been enough."""

import math
from collections.abc import Callable
from random import Random
from typing import Final

from rogue_env.level.track import Point
from rogue_env.navigation.nearness import flight_distances
from rogue_env.navigation.routes import Routes
from rogue_env.planning.goals import Goal, Plan
from rogue_env.planning.guide import Guide
from rogue_env.planning.supplies import supplies_of
from rogue_env.sim.pieces.behaviour import ItemBehaviour
from rogue_env.sim.traits import Traits
from rogue_env.sim.world import World

from .targets import plan_for

_RANGE: Final = 45.0  # tiles within which a thing is of interest
_TOUR_NODES: Final = 250  # that are looked at for somewhere to go
_DRAWS: Final = 3


def floor_in_reach(guide: Guide) -> list[int]:
    """The nearest nodes that can be got to unhurt."""
    graph = guide.world.cache.graph(guide.world.state.ways_open, False)
    nodes, seen = [guide.node], {guide.node}
    for node in nodes:
        if len(nodes) < _TOUR_NODES:
            for other, _, _ in graph.edges_out_of(node):
                if other not in seen and not graph.hurts(other):
                    seen.add(other)
                    nodes.append(other)
    return [node for node in nodes if graph.is_floor(node)]


def to_new_floor(guide: Guide, visits: Callable[[float, float], float]) -> Plan | None:
    """To the floor nearest to an exit, of those in reach that have had no visit."""
    world, best, nearest = guide.world, -1, math.inf
    graph, distances = (
        world.cache.graph(world.state.ways_open, False),
        flight_distances(world.level),
    )
    for node in floor_in_reach(guide):
        x, y = graph.position(node)
        if distances.at(x, y) < nearest and not visits(x, y):
            best, nearest = node, float(distances.at(x, y))
    return None if best < 0 else plan_for(world.cache, world.state.ways_open, best)


def beside_a_thing(guide: Guide, random: Random) -> tuple[Plan, int] | None:
    """To one side of something that might be of use, with the heading from there toward it."""
    world = guide.world
    things = _things(world)
    graph = world.cache.graph(world.state.ways_open, False)
    for _ in range(_DRAWS if things else 0):
        (x, y), side = random.choice(things), random.choice([-1, 1])
        node = graph.under(x + 1.2 * side, y)
        if node is not None and graph.is_safe_floor(node):
            plan = plan_for(world.cache, world.state.ways_open, node)
            if plan.routes.distance(guide.node) < math.inf:
                return plan, -side
    return None


def to_a_shot(guide: Guide, random: Random) -> Plan | None:
    """To any one place from which something that has to be shot can be, not only the best."""
    world, state = guide.world, guide.world.state
    goals = [Goal("target", index) for index in world.objectives.live_switches(state)]
    goals += [Goal("enemy", enemy.index) for enemy in world.objectives.enemies_to_kill(state)]
    goals = [goal for goal in goals if _is_near(world, guide.planner.home(goal.kind, goal.which))]
    for _ in range(_DRAWS if goals and state.ammo else 0):
        goal = random.choice(goals)._replace(barrel=random.choice(state.player.barrels))
        plan = guide.planner.plan(goal, state.ways_open, None)
        if goal.kind == "enemy":
            plan = guide.hunt(state.enemies[goal.which], goal) or plan
        if plan.spots:
            node = random.choice(sorted(plan.spots))
            routes: Routes = plan_for(world.cache, state.ways_open, node).routes
            if routes.distance(guide.node) < math.inf:
                return Plan(goal, plan.x, plan.y, routes, plan.spots)
    return None


def _things(world: World) -> list[Point]:
    state, untaken = world.state, supplies_of(world.cache).untaken(world)
    things = [(crate.x, crate.y) for crate in state.crates] * 3
    things += [(enemy.x, enemy.y) for enemy in world.awake]
    things += [plate.centre for plate in world.level.plates] * 2
    for piece in world.cache.pieces:
        if isinstance(piece, ItemBehaviour):
            if untaken >> piece.item.index & 1 or _is_a_contraption(world, piece):
                things += [piece.item.centre] * 2
    return [thing for thing in things if _is_near(world, thing)]


def _is_a_contraption(world: World, piece: ItemBehaviour) -> bool:
    """Not one that plainly leaves the player where it is."""
    traits = piece.traits(world.tuning)
    return not piece.item.pickup and (traits is None or traits._replace(rearms=False) != Traits())


def _is_near(world: World, place: Point) -> bool:
    player = world.state.player
    return abs(place[0] - player.x) + abs(place[1] - player.y) < _RANGE
