"""A batch of 64 tasks under random actions, against LunarLander-v3's sync vector environment."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

import gymnasium
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import VectorEnv

from ..race import Contender, race
from ..result import Result

_ENVS = 64
_ACTIONS = 1_009  # a prime, so that episodes do not fall into step with the list
_TURN_STEPS = 25
_COMPARED_STEPS = 400

Batch = VectorEnv[Any, Any, Any]


def measure(levels: list[str]) -> Iterator[Result]:
    """`levels` play no part: it makes its own."""
    for name, mode, least in ("native", None, 2), ("sync", "sync", None):
        lander = gymnasium.make_vec("LunarLander-v3", _ENVS, "sync")
        cost = race({"lander": _random_play(lander), name: _random_play(_tasks(mode))})
        figures = f"{cost[name]:.1f} µs; LunarLander {cost['lander']:.1f} µs"
        rate = cost["lander"] / cost[name]
        yield Result(f"step rate of {_ENVS} tasks, {name}", figures, rate, at_least=least)
    equal = _equal_steps(_tasks(None), _tasks("sync"))
    figures = f"{equal} of {_COMPARED_STEPS} steps"
    yield Result("native results equal to sync", figures, equal / _COMPARED_STEPS, at_least=1)


def _tasks(mode: str | None) -> Batch:
    return gymnasium.make_vec("rogue_env:RogueTask-v0", _ENVS, mode)


def _actions(batch: Batch) -> Iterator[Any]:
    batch.action_space.seed(0)
    return cycle([batch.action_space.sample() for _ in range(_ACTIONS)])


def _random_play(batch: Batch) -> Contender:
    batch.reset(seed=0)
    actions = _actions(batch)

    def turn() -> int:
        for action in islice(actions, _TURN_STEPS):
            batch.step(action)
        return _TURN_STEPS * _ENVS

    return turn


def _equal_steps(native: Batch, separate: Batch) -> int:
    native.reset(seed=0)
    separate.reset(seed=0)
    actions = islice(_actions(native), _COMPARED_STEPS)
    return sum(data_equivalence(native.step(a), separate.step(a), exact=True) for a in actions)
