"""Things that can be used up: each is wasted on purpose, to see whether the level survives it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rogue_env.level.model import indices
from rogue_env.level.units import ticks
from rogue_env.planning.goals import Goal
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP, Manoeuvre
from rogue_env.planning.supplies import supplies_of
from rogue_env.players.human.habits import Habits
from rogue_env.players.improvising.search import Budget
from rogue_env.players.improvising.shortcuts import go_beside
from rogue_env.players.improvising.stepping import NOWHERE, footing, has_a_round_in_flight, play
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.buttons import MOVE_FOR, Buttons, press
from rogue_env.sim.world import World

from ..search.scenario import Route
from .diagnosis import diagnose, needed_enemies, spent_lock
from .probes import Stop
from .report import SoftLock

_LONGEST_WAIT = ticks(600) // STEP
_LONGEST_PUSH = 900  # steps
_LONGEST_HUNT = 400
_SETTLE_STEPS = 20
_NEAR = 10.0  # tiles from a thing, at which a probe leaves the route for it
_ELBOW_ROOM = 2.0  # tiles from a crate: from nearer, it is hard to get round
_MOVED = 0.3


class Waste(NamedTuple):
    stop: Stop
    deed: Callable[[World], list[Buttons] | None]  # None if it cannot be done


def wastes(route: Route) -> list[Waste]:
    """The things that the route uses come first."""
    pickups: dict[int, Waste] = {}
    crates: dict[int, Stop] = {}
    enemies: dict[int, Waste] = {}
    needed, homes = needed_enemies(route), route.scenario.begin(route.seed).state.crates
    for step, world in enumerate(route.along()):
        state, player = world.state, world.state.player
        if footing(world) == NOWHERE or has_a_round_in_flight(world) or state.outcome != "playing":
            continue
        for index in indices(supplies_of(world.cache).running_out(world)):
            if index not in pickups:
                pickups[index] = Waste(Stop(step, state.copy()), _wait_it_out)
        for crate in world.awake_crates:
            gap = abs(crate.x - player.x) + abs(crate.y - player.y)
            if gap < _NEAR and abs(crate.x - homes[crate.index].x) < _MOVED:
                best = crates.get(crate.index)
                if best is None or _ELBOW_ROOM < gap < _gap(best, crate.index) - 1:
                    crates[crate.index] = Stop(step, state.copy())
        for enemy in world.awake if state.ammo else ():
            is_near = abs(enemy.x - player.x) + abs(enemy.y - player.y) < _NEAR
            if is_near and needed >> enemy.index & 1 and enemy.index not in enemies:
                enemies[enemy.index] = Waste(Stop(step, state.copy()), partial(_kill, enemy.index))
    used = {crate[0] for trick in route.playbook for crate in trick.entries[0].target.crates}
    pushes = [
        Waste(crates[index], partial(_push_to_the_end, index, side))
        for index in sorted(crates, key=lambda index: index not in used)
        for side in (1, -1)
    ]
    return [*pickups.values(), *enemies.values(), *pushes]


def examine(route: Route, waste: Waste, budget: Budget) -> SoftLock | None:
    world = route.scenario.resume(waste.stop.state)
    actions = waste.deed(world)
    if actions is None:
        return None
    tick = world.state.tick
    actions += _stand(world, _SETTLE_STEPS, lambda: False)
    if world.state.outcome != "playing" or not world.state.player.grounded:
        return None
    cause = diagnose(route, world.state, budget)
    if cause is None or cause.kind != "spent":
        return None
    lock = spent_lock(cause)
    lock.tick, lock.replay = tick, route.branch(waste.stop.step, actions).record("probe")
    return lock


def _gap(stop: Stop, crate: int) -> float:
    player, there = stop.state.player, stop.state.crates[crate]
    return abs(there.x - player.x) + abs(there.y - player.y)


def _stand(world: World, steps: int, is_over: Callable[[], bool]) -> Iterator[Buttons]:
    """Where it is, but out of harm's way."""
    pilot, guide = Pilot(0, Habits(fights=False, fetch=0.0)), Guide(world)
    stay = Manoeuvre(world.state.player.x)
    for _ in range(steps):
        if world.state.outcome != "playing" or is_over():
            return
        buttons = pilot.act(world, guide, world.scene(), stay)
        buttons = press(buttons.move, jump=buttons.jump)
        play(world, buttons, guide)
        yield buttons


def _wait_it_out(world: World) -> list[Buttons]:
    supplies = supplies_of(world.cache)
    return list(_stand(world, _LONGEST_WAIT, lambda: not supplies.running_out(world)))


def _push_to_the_end(index: int, side: int, world: World) -> list[Buttons] | None:
    """From `side`, until it will go no further or has dropped away."""
    if (actions := go_beside(world, index, side)) is None:
        return None
    crate, player = world.state.crates[index], world.state.player
    start, last_move = crate.x, len(actions)
    for _ in range(_LONGEST_PUSH):
        was = crate.x
        actions.append(press(MOVE_FOR[-side]))
        play(world, actions[-1])
        last_move = len(actions) if abs(crate.x - was) > 0.01 else last_move
        if len(actions) - last_move > _SETTLE_STEPS // 2 or crate.y - player.y > _MOVED:
            break
    return actions if abs(crate.x - start) > _MOVED else None


def _kill(index: int, world: World) -> list[Buttons] | None:
    pilot, guide, actions = Pilot(0), Guide(world), list[Buttons]()
    enemy = world.state.enemies[index]
    while enemy.health and len(actions) < _LONGEST_HUNT and world.state.outcome == "playing":
        plan = guide.hunt(enemy, Goal("enemy", index, world.state.player.barrel))
        heading = guide.toward(plan) if plan else guide
        stay = None if plan else Manoeuvre(world.state.player.x)
        actions.append(pilot.act(world, heading, world.scene(), stay))
        play(world, actions[-1], guide)
    return None if enemy.health else actions
