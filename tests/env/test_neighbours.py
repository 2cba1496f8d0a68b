"""Getting along with other libraries, and other versions of Python."""

import builtins
import math
from pathlib import Path

import gymnasium
import numpy as np
import pygame
import pytest
from gymnasium.envs.registration import EnvSpec

from rogue_env.level.load import level_path
from tests.arena import level_source


def trace(env, steps=60):
    env.action_space.seed(0)
    first = env.reset(seed=1)[0].tobytes()
    return first, [env.step(env.action_space.sample())[1] for _ in range(steps)]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("RogueRandom-v0", {"level_seeds": range(200)}),
        ("RogueRandom-v0", {"level_seeds": range(9, 2**32, 10), "split": "test"}),
        ("RogueRandom-v0", {"level_seeds": np.array([3, 17]), "difficulty": (0, np.float32(0.5))}),
        ("Rogue-v0", {"level": Path(level_path("2_foundry")), "time_limit": math.inf}),
        ("Rogue-v0", {"level": level_source("P....X\n######"), "magazine": np.int64(2)}),
        ("RogueEndless-v0", {"tuning": {"max_health": np.int64(9)}}),
    ],
    ids=range(6),
)
def test_a_spec_comes_back_from_json_as_the_same_environment(name, arguments):
    env = gymnasium.make(f"rogue_env:{name}", **arguments)
    assert trace(gymnasium.make(EnvSpec.from_json(env.spec.to_json()))) == trace(env)


def test_rewards_do_not_depend_on_how_sum_rounds(monkeypatch):
    """From Python 3.12 it makes up for rounding, much as `fsum` does."""

    def rewards_with(adding):
        def sum_(values, start=0):
            values = [start, *values]
            return adding(values) if float in map(type, values) else plain_sum(values[1:], start)

        with monkeypatch.context() as patch:
            patch.setattr(builtins, "sum", sum_)
            return trace(gymnasium.make("rogue_env:Rogue-v0"), 300)

    plain_sum = sum
    assert rewards_with(math.fsum) == rewards_with(lambda values: float(np.cumsum(values)[-1]))


@pytest.mark.parametrize("reopened", [False, True])
def test_windows_survive_another_environment_closing_the_display(reopened):
    def cart():
        env = gymnasium.make("CartPole-v1", render_mode="human")
        env.reset(seed=0)
        return env

    ours = [gymnasium.make("rogue_env:Rogue-v0", render_mode="human") for _ in range(3)]
    for env in ours:
        env.reset(seed=0)
    cart().close()
    other = cart() if reopened else None
    ours.pop().close()
    for env in ours:
        env.step([2, 0, 0, 0, 0])
    windows = [env.unwrapped._monitor._window for env in ours]
    assert len({window.id for window in windows}) == 2
    for env, window in zip(ours, windows, strict=True):
        env.step([2, 0, 0, 0, 0])
        assert pygame.transform.average_color(window.get_surface())[:3] != (0, 0, 0)
        env.close()
    if other:
        other.step(0)
        other.close()
