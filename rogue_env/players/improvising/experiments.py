"""For a search: go up to something, try each skill and barrel on it, and see what comes of that."""

import math
from random import Random
from typing import Final, NamedTuple

from rogue_env.level.track import Point
from rogue_env.planning.goals import Plan
from rogue_env.planning.guide import Guide
from rogue_env.sim.buttons import DOWN, FIRE, MOVE_FOR, NONE, RELEASED, SWAP, UP, Buttons, press
from rogue_env.sim.world import World

from .errands import floor_in_reach
from .stepping import has_a_round_in_flight
from .targets import plan_for

_RANGE: Final = 25.0  # tiles
_VANTAGES: Final = 10  # of the places nearest to a thing that cannot be walked up to
_IN_SIGHT: Final = 12.0
_BESIDE: Final = 1.2


class Verb(NamedTuple):
    skill: int
    barrel: str  # if it is no skill
    aim: int = NONE
    turn: int = 1  # -1 to face away from the thing


class Experiment(NamedTuple):
    plan: Plan  # to where it is done
    x: float  # of the thing
    verbs: list[Verb]  # each is tried from there


def devise(guide: Guide, random: Random) -> Experiment | None:
    world = guide.world
    state, level, here = world.state, world.level, (world.state.player.x, world.state.player.y)
    verbs = [Verb(skill.button(), "") for skill in world.cache.skills if skill.button()]
    is_armed = state.ammo or state.player.antimatter
    shots = [Verb(NONE, barrel) for barrel in state.player.barrels[1:] if is_armed]
    crates: list[Point] = [(crate.x, crate.y) for crate in world.awake_crates]
    plates = [p.centre for p in level.plates if not state.plates_loaded >> p.index & 1]
    things = [thing for thing in plates + crates if math.dist(thing, here) < _RANGE]
    graph, floor = world.cache.graph(state.ways_open, False), floor_in_reach(guide)
    for index in world.objectives.live_switches(state) if shots else []:
        # One that no plain shot reaches is worth a long walk.
        switch = level.switches[index].centre
        if any(math.dist(graph.position(node), switch) < _IN_SIGHT for node in floor):
            things.append(switch)
    if not (things and floor):
        return None
    x, y = thing = random.choice(things)
    verbs += shots
    if thing in plates and state.ammo:  # a round is a weight too
        pistol = state.player.barrels[0]
        verbs += [Verb(NONE, pistol, aim, turn) for aim in (NONE, UP, DOWN) for turn in (1, -1)]
    if thing in crates:
        node = graph.under(x + random.choice([-_BESIDE, _BESIDE]), y)
    else:
        nearest = sorted([(math.dist(graph.position(n), thing), n) for n in floor])
        node = random.choice(nearest[: _VANTAGES * random.choice([1, 2])])[1]
    if node is None or not verbs:
        return None
    plan = plan_for(world.cache, state.ways_open, node)
    return None if plan.routes.distance(guide.node) == math.inf else Experiment(plan, x, verbs)


def script(verb: Verb, toward: float, world: World) -> list[Buttons]:
    """For a player who has got there."""
    player, actions = world.state.player, [RELEASED]
    if verb.barrel:
        swaps = player.barrels.index(verb.barrel) - player.barrels.index(player.barrel)
        actions += [press(gun=SWAP), RELEASED] * (swaps % len(player.barrels))
    actions += [press(MOVE_FOR[verb.turn if toward > player.x else -verb.turn]), RELEASED]
    return [*actions, press(aim=verb.aim, gun=FIRE if verb.barrel else NONE, skill=verb.skill)]


def is_astir(world: World) -> bool:
    """Whether something that was set going may yet have its effect."""
    moves = any(not crate.resting for crate in world.awake_crates)
    tumbles = any(r.mode == "loose" and not r.resting for r in world.state.rounds)
    return moves or tumbles or world.state.decoy is not None or has_a_round_in_flight(world)
