"""Other ways of attaining a target than the one that a route took."""

import math
from typing import Final

from rogue_env.planning.guide import Guide
from rogue_env.planning.stall import StallWatch
from rogue_env.sim.buttons import MOVE_FOR, Buttons, press
from rogue_env.sim.state import Player, State
from rogue_env.sim.world import World

from ..human.habits import Habits
from ..scripted.pilot import Pilot
from .follower import restraint
from .stepping import footing, play
from .targets import Target, is_attained, plan_for

_PILOT_PATIENCE: Final = 1_200  # ticks
_PILOT_TRIES: Final = 2
_LONGEST_WALK: Final = 400  # steps
_LONGEST_HOLD: Final = 300
_BEHIND: Final = 1.3  # tiles from the middle of a crate


def is_routine(sandbox: World, start: State, target: Target) -> bool:
    """Whether the pilot attains a target by going about its own business."""
    for seed in range(_PILOT_TRIES):
        sandbox.adopt(start.copy())
        state = sandbox.state
        state.player.health = sandbox.tuning.max_health
        guide, watch = Guide(sandbox), StallWatch()
        pilot = Pilot(seed, Habits(fights=not seed))
        pilot.restraint = restraint(target, sandbox)
        while state.outcome == "playing" and (guide.distance < math.inf or state.rounds):
            play(sandbox, pilot.act(sandbox, guide, sandbox.scene(), None), guide)
            watch.look(guide)
            if is_attained(target, sandbox):
                return True
            if watch.has_stalled(sandbox, _PILOT_PATIENCE):
                break
    return False


def one_push(sandbox: World, start: State, crate: int, target: Target) -> list[Buttons] | None:
    """Actions that attain a target by going behind a crate and leaning on it, if any do."""
    for side in [-1, 1]:
        sandbox.adopt(start.copy())
        actions = go_beside(sandbox, crate, side)
        if actions is None:
            continue
        for _ in range(_LONGEST_HOLD):
            actions.append(press(MOVE_FOR[-side]))
            play(sandbox, actions[-1])
            if is_attained(target, sandbox):
                return actions
    return None


def go_beside(world: World, crate: int, side: int) -> list[Buttons] | None:
    """Take the player to one side of a crate. The actions, or None if there is no way."""
    state, guide = world.state, Guide(world)
    graph, pilot = world.cache.graph(state.doors_open, False), Pilot(0, Habits(fights=False))
    actions: list[Buttons] = []
    while len(actions) < _LONGEST_WALK:
        box = state.crates[crate]  # it may be nudged on the way
        node = graph.under(box.x + _BEHIND * side, box.y)
        if node is None or abs(graph.position(node)[1] - box.y) > 1:
            return None
        plan = plan_for(world.cache, state.doors_open, node)
        if plan.routes.distance(guide.node) == math.inf:
            return None
        if footing(world) == node:
            return actions
        actions.append(pilot.act(world, guide.toward(plan), world.scene(), None))
        play(world, actions[-1], guide)
    return None


def without_powers(state: State) -> State:
    """With the player as it is before it has picked anything up."""
    plain, was = state.copy(), state.player
    body = plain.player = Player(was.x, was.y, was.health)
    body.grounded, body.facing, body.held = was.grounded, was.facing, was.held
    return plain
