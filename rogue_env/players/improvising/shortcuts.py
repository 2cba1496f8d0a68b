"""Other ways of attaining a target than the one that a route took."""

import math
from typing import Final

from rogue_env.level.model import Level
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP
from rogue_env.planning.stall import StallWatch
from rogue_env.sim.buttons import MOVE_FOR, RELEASED, Buttons, press
from rogue_env.sim.enemies.factory import post_enemy
from rogue_env.sim.state import Player, State
from rogue_env.sim.world import World

from ..human.habits import Habits
from ..scripted.pilot import Pilot
from .berths import berth, carrier
from .follower import restraint
from .stepping import footing, longest_round_trip, play
from .targets import Target, is_attained, plan_for

_PILOT_PATIENCE: Final = 1_200  # ticks
_PILOT_TRIES: Final = 2
_LONGEST_WALK: Final = 400  # steps
_LONGEST_HOLD: Final = 300
_LONGEST_STALL: Final = 30  # with the crate going nowhere
_MOMENT: Final = 15
_STIR: Final = 0.01  # tiles
_OFF_ITS_POST: Final = 0.5  # tiles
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


def one_push(
    sandbox: World, start: State, crate: int, targets: list[Target]
) -> tuple[int, list[Buttons]] | None:
    """The last of some targets that is attained by going behind a crate and leaning on it, with the
    actions."""
    reached, best = -1, list[Buttons]()
    for side in [-1, 1]:
        sandbox.adopt(start.copy())
        approach = go_beside(sandbox, crate, side)
        if approach is None:
            continue
        for wait, ready in _moments(sandbox):
            sandbox.adopt(ready)
            push = press(MOVE_FOR[-side])
            further, steps = _lean(sandbox, crate, push, targets[reached + 1 :])
            if further:
                reached, best = reached + further, approach + [RELEASED] * wait + [push] * steps
            if reached == len(targets) - 1:
                return reached, best
    return None if reached < 0 else (reached, best)


def _lean(world: World, crate: int, push: Buttons, targets: list[Target]) -> tuple[int, int]:
    """How far down some targets holding a button gets, and the steps that this takes."""
    count = steps = stalled = 0
    for step in range(1, _LONGEST_HOLD + 1):
        was = berth(world.cache, world.state, crate)
        play(world, push)
        for number in range(len(targets), count, -1):
            if is_attained(targets[number - 1], world):
                count, steps = number, step
                break
        has_moved = math.dist(was, berth(world.cache, world.state, crate)) > _STIR
        stalled = 0 if has_moved else stalled + 1
        if count == len(targets) or stalled > _LONGEST_STALL:
            break
    return count, steps


def _moments(world: World) -> list[tuple[int, State]]:
    """Now, and all through the round trip of a platform in view: steps waited, and the state."""
    moments = [(0, world.state.copy())]
    for wait in range(1, min(longest_round_trip(world) // STEP, _LONGEST_HOLD) + 1):
        play(world, RELEASED)
        if wait % _MOMENT == 0:
            moments.append((wait, world.state.copy()))
    return moments


def go_beside(world: World, crate: int, side: int) -> list[Buttons] | None:
    """Take the player to one side of a crate. The actions, or None if there is no way."""
    state, guide = world.state, Guide(world)
    graph, pilot = world.cache.graph(state.ways_open, False), Pilot(0, Habits(fights=False))
    actions: list[Buttons] = []
    while len(actions) < _LONGEST_WALK:
        box = state.crates[crate]  # it may be nudged on the way
        node = graph.under(box.x + _BEHIND * side, box.y)
        is_riding = carrier(world.cache, state, box) is not None
        if is_riding and node is not None and graph.is_ride(node):
            node = graph.below(box.x + _BEHIND * side, box.y)  # where it may come by
        elif node is not None and abs(graph.position(node)[1] - box.y) > 1:
            return None
        if node is None:
            return None
        plan = plan_for(world.cache, state.ways_open, node)
        if plan.routes.distance(guide.node) == math.inf:
            return None
        if footing(world) == node and abs(state.player.y - box.y) < 1:
            return actions
        actions.append(pilot.act(world, guide.toward(plan), world.scene(), None))
        play(world, actions[-1], guide)
    return None


def without_powers(level: Level, state: State) -> State:
    """With the player as it is before it has picked anything up."""
    plain, was = state.copy(), state.player
    body = plain.player = Player(was.x, was.y, was.health)
    body.grounded, body.facing, body.held = was.grounded, was.facing, was.held
    body.antimatter = was.antimatter
    body.barrels = was.barrels[: len(level.barrels) + bool(was.antimatter)]
    return plain


def with_posts_manned(world: World) -> State | None:
    """As it would be had nobody who keeps to a post been drawn away. None if nobody near has."""
    spawns = world.level.spawns
    away = [
        enemy.index
        for enemy in world.awake
        if spawns[enemy.index].still and abs(enemy.x - spawns[enemy.index].x) > _OFF_ITS_POST
    ]
    if not away:
        return None
    plain = world.state.copy()
    for index in away:
        plain.enemies[index] = post_enemy(world, index)
    return plain


def with_rounds_fetched(state: State) -> State:
    """As it would be for a player who had not left any lying about."""
    tidy = state.copy()
    tidy.ammo, tidy.rounds = tidy.ammo + len(tidy.rounds), []
    return tidy
