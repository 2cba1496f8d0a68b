"""For a search: go up to something, try one skill or barrel on it, and see what comes of that."""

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
_BESIDE: Final = 1.2


class Experiment(NamedTuple):
    plan: Plan  # to where it is done
    x: float  # of the thing
    skill: int
    barrel: str  # if it is no skill
    aim: int


def devise(guide: Guide, random: Random) -> Experiment | None:
    world = guide.world
    state, level, here = world.state, world.level, (world.state.player.x, world.state.player.y)
    skills = [skill.button() for skill in world.cache.skills if skill.button()]
    barrels = list(state.player.barrels[1:]) if state.ammo or state.player.antimatter else []
    crates: list[Point] = [(crate.x, crate.y) for crate in world.awake_crates]
    plates = [p.centre for p in level.plates if not state.plates_loaded >> p.index & 1]
    things = [thing for thing in plates + crates if math.dist(thing, here) < _RANGE]
    # A switch that no plain shot reaches is worth a long walk.
    things += [level.switches[i].centre for i in world.objectives.live_switches(state) if barrels]
    if not things:
        return None
    x, y = thing = random.choice(things)
    if thing in plates and state.ammo:
        barrels.append(state.player.barrels[0])  # a round is a weight too
    if not (skills or barrels):
        return None
    verb = random.randrange(len(skills) + len(barrels))
    is_a_lob = thing in plates and verb >= len(skills)
    graph = world.cache.graph(state.ways_open, False)
    if thing in crates:
        node = graph.under(x + random.choice([-_BESIDE, _BESIDE]), y)
    else:
        nearest = sorted([(math.dist(graph.position(n), thing), n) for n in floor_in_reach(guide)])
        node = random.choice(nearest[: _VANTAGES * (1 + is_a_lob)])[1] if nearest else None
    if node is None:
        return None
    plan = plan_for(world.cache, state.ways_open, node)
    if plan.routes.distance(guide.node) == math.inf:
        return None
    if verb < len(skills):
        return Experiment(plan, x, skills[verb], "", NONE)
    aim = random.choice([NONE, UP, UP, DOWN]) if is_a_lob else NONE
    return Experiment(plan, x, NONE, barrels[verb - len(skills)], aim)


def script(experiment: Experiment, world: World) -> list[Buttons]:
    """For a player who has got there."""
    player, actions = world.state.player, [RELEASED]
    if experiment.barrel:
        swaps = player.barrels.index(experiment.barrel) - player.barrels.index(player.barrel)
        actions += [press(gun=SWAP), RELEASED] * (swaps % len(player.barrels))
    actions += [press(MOVE_FOR[1 if experiment.x > player.x else -1]), RELEASED]
    gun = FIRE if experiment.barrel else NONE
    return [*actions, press(aim=experiment.aim, gun=gun, skill=experiment.skill)]


def is_astir(world: World) -> bool:
    """Whether something that was set going may yet have its effect."""
    moves = any(not crate.resting for crate in world.awake_crates)
    tumbles = any(r.mode == "loose" and not r.resting for r in world.state.rounds)
    return moves or tumbles or world.state.decoy is not None or has_a_round_in_flight(world)
