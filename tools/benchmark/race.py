"""Times contenders in short alternating turns, so that a busy machine slows them all alike."""

import gc
import time
from collections.abc import Callable, Mapping
from itertools import cycle, islice
from typing import Any

import gymnasium

# Does a little work, carrying on from its last turn, and returns how many units that was.
Contender = Callable[[], int]

_TURN_STEPS = 250
_ACTIONS = 20_011  # a prime, so that episodes do not fall into step with the list


def race(contenders: Mapping[str, Contender], turns: int = 60) -> dict[str, float]:
    """Mean CPU microseconds for each unit of work, after a quarter as many turns to warm up."""
    seconds, units = dict.fromkeys(contenders, 0.0), dict.fromkeys(contenders, 0)
    for turn in range(-turns // 4, turns):
        if turn == 0:
            gc.collect()  # or one contender would pay for the garbage of all that came before
        for name, contender in contenders.items():
            began = time.process_time()
            done = contender()
            if turn >= 0:
                seconds[name] += time.process_time() - began
                units[name] += done
    return {name: seconds[name] / units[name] * 1e6 for name in contenders}


def random_play(env: gymnasium.Env[Any, Any], steps: int = _TURN_STEPS) -> Contender:
    """Random actions and the resets that they lead to. The actions are drawn beforehand."""
    env.reset(seed=0)
    env.action_space.seed(0)
    actions = cycle([env.action_space.sample() for _ in range(_ACTIONS)])

    def turn() -> int:
        for action in islice(actions, steps):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return steps

    return turn


def game(level: Any, **arguments: Any) -> gymnasium.Env[Any, Any]:
    return gymnasium.make("rogue_env:Rogue-v0", level=level, **arguments)


def lunar_lander() -> Contender:
    return random_play(gymnasium.make("LunarLander-v3"))
