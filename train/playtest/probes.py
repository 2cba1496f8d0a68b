"""Small experiments from a state of a level: can it still be won, and can one get to a place?"""

import math
from typing import NamedTuple

from rogue_env.navigation.graph import NavGraph
from rogue_env.navigation.routes import Routes
from rogue_env.planning.goals import Goal, Plan
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.human.habits import Habits
from rogue_env.players.improvising.search import Aim, Budget, Search
from rogue_env.players.improvising.stepping import play
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.buttons import RELEASED, Buttons
from rogue_env.sim.state import State
from rogue_env.sim.world import World

from ..search.scenario import Route

_LONGEST_DRIVE = 1_500  # steps
_SECOND_OPINION = 3  # times the patience
_LEAST_PATIENCE = 60_000  # steps, of that second search: haste may miss a lock, but not invent one
_WALK_ONLY = Habits(fights=False, fetch=0.0)


class Stop(NamedTuple):
    """A moment of a route, from which a probe can set out."""

    step: int
    state: State


def win_from(world: World, route: Route, budget: Budget) -> list[Buttons] | None:
    """None means only that the search found no win. It has all the time in the world."""
    return Search(world, route.seed, Aim(playbook=route.playbook)).run(budget, None)


def win_at_length(world: World, route: Route, budget: Budget) -> list[Buttons] | None:
    """After `win_from` has failed. A false alarm is worse than none, so a claim that there is no
    win gets a longer search with other luck."""
    times = max(_SECOND_OPINION, _LEAST_PATIENCE // budget.patience)
    longer = Budget(budget.steps * times, budget.patience * times)
    return win_from(world, route._replace(seed=route.seed + 1), longer)


def drive_to(world: World, graph: NavGraph, nodes: set[int], seed: int) -> list[Buttons] | None:
    """Take the player to any of `nodes` and stand there. The actions, or None if that fails."""
    routes, guide = Routes(graph, dict.fromkeys(nodes, 0.0)), Guide(world)
    if (distance := routes.distance(guide.node)) == math.inf:
        return None
    plan = Plan(Goal("place"), *graph.position(routes.end(guide.node)), routes, {})
    pilot, actions, player = Pilot(seed, _WALK_ONLY), list[Buttons](), world.state.player
    for _ in range(min(_LONGEST_DRIVE, int(3 * distance / world.cache.motion.speed / STEP) + 100)):
        arrived = player.grounded and guide.node in nodes
        buttons = RELEASED if arrived else pilot.act(world, guide.toward(plan), world.scene(), None)
        actions.append(buttons)
        play(world, buttons, guide)
        if world.state.outcome != "playing":
            return None
        if arrived and player.grounded and guide.node in nodes:
            return actions
    return None
