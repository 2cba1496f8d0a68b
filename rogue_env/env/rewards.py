"""Named reward terms.

Each term is a running total read off the state, and a step's reward is the change in their
weighted sum. Going round in a circle therefore earns nothing.
"""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Final

from rogue_env.choices import choose, match
from rogue_env.level.units import TICK_RATE
from rogue_env.sim.endless.overclock import Overclock
from rogue_env.sim.world import World

SHAPED: Final = {
    "win": 10.0,
    "death": -2.0,
    "progress": 0.05,
    "objective": 1.0,
    "kill": 0.4,
    "health": 0.3,
    "ammo": 0.05,
    "round_lost": -0.3,
    "time": -0.005,
}
PRESETS: Final = {"shaped": SHAPED, "sparse": {"win": 1.0}}

# The tasks'. Nothing costs anything, so that no try is worse than standing still.
_TASK_SHAPED: Final = {"win": 1.0, "progress": 0.02, "objective": 0.25, "kill": 0.25}
TASK_PRESETS: Final = {"shaped": dict.fromkeys(SHAPED, 0.0) | _TASK_SHAPED, "sparse": {"win": 1.0}}

# Overclock's. The score is split by where it came from.
_SCORE: Final = {"opening": 0.01, "shooting": 0.01, "gate": 0.01}
ENDLESS_PRESETS: Final = {
    "shaped": _SCORE | {"health": 1.0, "round_lost": -0.2, "death": -2.0},
    "sparse": _SCORE,
}


def reward_weights(reward: object, presets: dict[str, dict[str, float]]) -> dict[str, float]:
    """A weight for every term. Terms that a mapping leaves out count for nothing."""
    terms = presets["shaped"]
    if not isinstance(reward, Mapping):
        if (preset := match(reward, presets)) is None:
            raise ValueError(
                f'reward must be "shaped", "sparse" or weights by term, not {reward!r}'
            )
        reward = presets[preset]
    given = {choose(term, terms, "reward term"): weight for term, weight in reward.items()}
    for term, weight in given.items():
        if not isinstance(weight, Real) or not math.isfinite(float(weight)):
            raise ValueError(f"the weight of {term!r} must be a finite number, not {weight!r}")
    return {term: float(given.get(term, 0.0)) for term in terms}


def level_totals(world: World, progress: float, more_objectives: int = 0) -> list[float]:
    """The episode so far, in the order of `SHAPED`, before weighting."""
    state = world.state
    return [
        1.0 if state.outcome == "won" else 0.0,
        1.0 if state.outcome == "died" else 0.0,
        progress,
        float(world.objectives.rewarded_progress(state) + more_objectives),
        float(state.kills),
        float(state.player.health - world.tuning.max_health),
        float(state.ammo - world.magazine),
        float(state.rounds_lost),
        state.clock / TICK_RATE,
    ]


def endless_totals(world: Overclock) -> list[float]:
    """The same in Overclock, in the order of its own terms."""
    state, run = world.state, world.run
    return [
        float(run.opening_points),
        float(state.meter.score - run.opening_points - run.gate_points),
        float(run.gate_points),
        float(state.player.health - world.tuning.max_health),
        float(run.rounds_lost_before + state.rounds_lost),
        1.0 if state.outcome == "died" else 0.0,
    ]


def weighted(weights: list[float], totals: list[float]) -> float:
    # Not `sum`, whose rounding differs between versions of Python.
    result = 0.0
    for term in range(len(weights)):
        result += weights[term] * totals[term]
    return result
