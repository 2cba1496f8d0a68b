"""Can a level be won? A verdict, with the actions or the argument behind it."""

from collections.abc import Callable
from random import Random
from typing import Literal

from msgspec import Struct

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source
from rogue_env.level.units import TICK_RATE
from rogue_env.planning.manoeuvre import STEP
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.sim.buttons import Buttons

from .archive import Archive, actions_of
from .explore import Budget, explore
from .shorten import shorten

DEFAULT_STEPS = 1_500_000
_SHORTENING_STEPS = 40_000

Verdict = Literal["solved", "impossible", "unknown"]

_GOALS = {
    "exit": "reach the exit",
    "switch": "reach the switch",
    "target": "shoot the switch",
    "enemy": "kill the enemy",
    "pickup": "fetch the barrel",
    "boss": "beat PULSE",
}


class Solution(Struct, frozen=True):
    verdict: Verdict
    reason: str
    seed: int
    actions: list[Buttons]  # a win; or, for "unknown", the way to the furthest point
    steps_searched: int
    frame_skip: int = STEP


def solve(
    level: Source,
    seed: int = 0,
    steps: int = DEFAULT_STEPS,
    magazine: int | None = None,
    shortening: int = _SHORTENING_STEPS,
    report: Callable[[int], None] = lambda spent: None,
) -> Solution:
    env = RogueEnv(level, frame_skip=STEP, magazine=magazine)
    env.reset(seed=seed)
    if proof := why_unwinnable(env.world):
        return Solution("impossible", proof.reason, seed, [], 0)
    start, random, budget = env.clone_state(), Random(seed), Budget(steps, report)
    archive = Archive(random)
    if (actions := explore(env, archive, random, budget)) is None:
        return _how_far(env, archive, seed, budget)
    budget.steps = min(steps, budget.spent + shortening)
    if shortening:
        actions = shorten(env, start, actions, random, budget)
    fresh = RogueEnv(level, frame_skip=STEP, magazine=magazine)
    fresh.reset(seed=seed)
    for action in actions:
        fresh.advance(action)
    if fresh.world.state.outcome != "won":
        raise RuntimeError("the search's win did not repeat in a fresh environment: a bug")
    seconds = fresh.world.state.tick / TICK_RATE
    reason = f"won in {seconds:.1f} s of game time, checked in a fresh environment"
    return Solution("solved", reason, seed, actions, budget.spent)


def _how_far(env: RogueEnv, archive: Archive, seed: int, budget: Budget) -> Solution:
    reason, cell = f"no win in {budget.spent:,} steps", archive.furthest()
    if cell:
        env.rewind(cell.snapshot)
        state, plan = env.world.state, env.guide.plan
        reason += (
            f"; the furthest try stood at ({state.player.x:.1f}, {state.player.y:.1f}) with "
            f"{state.ammo} in the magazine, and did not manage to {_GOALS[plan.goal.kind]} "
            f"at ({plan.x:.1f}, {plan.y:.1f})"
        )
    return Solution("unknown", reason, seed, actions_of(cell.trail if cell else None), budget.spent)
