"""Can a level be won? A verdict, with the actions or the argument behind it."""

import math
from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from rogue_env.level.source import Source
from rogue_env.level.units import TICK_RATE, ticks
from rogue_env.planning.goals import Plan
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.players.improvising.analysis import HASTY, THOROUGH, Thoroughness, learn
from rogue_env.players.improvising.archive import Cell, actions_of
from rogue_env.players.improvising.search import PILOT_COST, Aim, Budget, Search
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.world import World

from .scenario import Route, Scenario
from .shorten import shorten, tidy

DEFAULT_STEPS = 1_500_000
_SHORTENING_STEPS = 40_000
_RUT = 600_000  # steps without coming anywhere new
_NO_ROUTE = 1e6  # tiles

Verdict = Literal["solved", "impossible", "unknown"]

_GOALS = {
    "exit": "reach the exit",
    "switch": "reach the switch",
    "target": "shoot the switch",
    "enemy": "kill the enemy",
    "pickup": "fetch the barrel",
    "boss": "beat PULSE",
    "round": "get a round back",
    "place": "reach the place",
}


class Solution(NamedTuple):
    verdict: Verdict
    reason: str
    route: Route  # a win; or, for "unknown", the way to the furthest point
    steps_searched: int = 0
    is_too_slow: bool = False  # the route wins, but only after the time limit

    @property
    def seed(self) -> int:
        return self.route.seed

    @property
    def actions(self) -> list[Buttons]:
        return self.route.actions


def solve(
    level: Source,
    seed: int = 0,
    steps: int = DEFAULT_STEPS,
    magazine: int | None = None,
    shortening: int = _SHORTENING_STEPS,
    report: Callable[[int], None] | None = None,
) -> Solution:
    scenario, thoroughness = Scenario(level, None, magazine), THOROUGH if shortening else HASTY
    return find_win(scenario, seed, Budget(steps), thoroughness, shortening, report)


def solve_simply(
    level: Source,
    seed: int = 0,
    steps: int = DEFAULT_STEPS,
    magazine: int | None = None,
    report: Callable[[int], None] | None = None,
) -> Solution:
    """With only the buttons of `SimpleActions`. The win is as search found it, not tidied."""
    scenario = Scenario(level, None, magazine)
    world, route = scenario.begin(seed), Route(scenario, seed, [])
    if proof := why_unwinnable(world):
        return Solution("impossible", proof.reason, route)
    aim = Aim(last_tick=ticks(world.level.time_limit), is_simple=True)
    search, actions, spent = _search(world, seed, aim, Budget(steps), report)
    if actions is None:
        return _how_far(world, search, route, spent)
    return checked(route._replace(actions=actions), spent)


def find_win(
    scenario: Scenario,
    seed: int,
    budget: Budget,
    thoroughness: Thoroughness,
    shortening: int,
    report: Callable[[int], None] | None = None,
) -> Solution:
    """Its route has a playbook, and none of the search's fumbling."""
    world = scenario.begin(seed)
    if proof := why_unwinnable(world):
        return Solution("impossible", proof.reason, Route(scenario, seed, []))
    # At first with no time limit, so as to tell a level that is too long from one that is too hard.
    search, actions, spent = _search(world, seed, Aim(), budget, report)
    if actions is None:
        return _how_far(world, search, Route(scenario, seed, []), spent)
    route = Route(scenario, seed, actions)
    if search.has_gone_back:
        route = tidy(route._replace(playbook=learn(world, actions, thoroughness=thoroughness)))
    last_tick = ticks(world.level.time_limit)
    if shortening or route.steps * STEP > last_tick:
        route = shorten(route, Random(seed), max(shortening, 3 * PILOT_COST * route.steps))
    if route.end().state.tick > last_tick and spent < budget.steps:
        search = Search(world, seed, Aim(playbook=route.playbook, last_tick=last_tick))
        actions = search.run(budget._replace(steps=budget.steps - spent), report)
        route, spent = route._replace(actions=actions or route.actions), spent + search.spent
    return checked(route, spent)


def _search(
    world: World, seed: int, aim: Aim, budget: Budget, report: Callable[[int], None] | None
) -> tuple[Search, list[Buttons] | None, int]:
    """One that is long in a rut begins afresh, since its early choices may be the cause."""
    spent = 0

    def tell(steps: int) -> None:
        if report is not None:
            report(spent + steps)

    while True:
        search = Search(world, seed + spent, aim)
        actions = search.run(Budget(budget.steps - spent, min(budget.patience, _RUT)), tell)
        spent += search.spent
        is_over = budget.patience <= _RUT or search.archive.is_empty or spent >= budget.steps
        if actions is not None or is_over:
            return search, actions, spent


def checked(route: Route, spent: int) -> Solution:
    world = route.end()
    if world.state.outcome != "won":
        raise RuntimeError("the search's win did not repeat in a fresh environment: a bug")
    seconds, limit = world.state.tick / TICK_RATE, world.level.time_limit
    if world.state.tick > ticks(limit):
        reason = (
            f"the time limit of {limit:g} s is what stops a win: the shortest way found to reach "
            f"the exit takes {seconds:.1f} s, so raise time_limit"
        )
        return Solution("unknown", reason, route, spent, is_too_slow=True)
    reason = f"won in {seconds:.1f} s of game time, checked in a fresh environment"
    return Solution("solved", reason, route, spent)


def _how_far(world: World, search: Search, route: Route, spent: int) -> Solution:
    reason, cells = f"no win in {spent:,} steps", search.archive.cells()
    if cells:
        world.adopt(cells[0].state.copy())
        plan = Guide(world).plan
        cell = min(cells, key=lambda cell: _distance(cell, plan))
        world.adopt(cell.state.copy())
        state, plan = world.state, Guide(world).plan
        reason += (
            f"; the furthest try stood at ({state.player.x:.1f}, {state.player.y:.1f}) with "
            f"{state.ammo} in the magazine, and did not manage to {_GOALS[plan.goal.kind]} "
            f"at ({plan.x:.1f}, {plan.y:.1f})"
        )
        route = route._replace(actions=actions_of(cell.trail))
    return Solution("unknown", reason, route, spent)


def _distance(cell: Cell, plan: Plan) -> tuple[bool, float]:
    player = cell.state.player
    node = plan.routes.graph.locate(player.x, player.y)
    distance = math.inf if node is None else plan.routes.distance(node)
    if distance == math.inf:
        distance = _NO_ROUTE + math.hypot(plan.x - player.x, plan.y - player.y)
    return not player.grounded, distance
