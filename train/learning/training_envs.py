"""The curriculum as a vector environment for stable-baselines3."""

from random import Random
from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn

from .curriculum import PATIENCE, REWARD, Curriculum
from .episodes import EpisodeStarter
from .hints import Hints


class TrainingEnvs(VecEnv):
    """It makes no `info` that PPO does not read, which `DummyVecEnv` would, and then copy."""

    def __init__(
        self, curriculum: Curriculum, count: int, seed: int, hints: Hints | None = None
    ) -> None:
        self._hints = hints
        self._games = [curriculum.make_env() for _ in range(count)]
        self._starters = [
            EpisodeStarter(curriculum, game, Random(seed * 1_000 + place), PATIENCE)
            for place, game in enumerate(self._games)
        ]
        super().__init__(count, self._games[0].observation_space, self._games[0].action_space)

    def reset(self) -> Any:
        return np.array([starter.begin() for starter in self._starters])

    def step_async(self, actions: Any) -> None:
        self._actions = actions.tolist()

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, infos = zip(*map(self._step, range(self.num_envs)), strict=True)
        dones = np.array([bool(info) for info in infos])
        return np.array(observations), np.array(rewards, np.float32), dones, list(infos)

    def _step(self, place: int) -> tuple[Any, float, dict[str, Any]]:
        game, starter = self._games[place], self._starters[place]
        reward, terminated, truncated = starter.advance(self._actions[place])
        reward += starter.trail_reward()
        if not terminated and starter.has_stalled():
            # It counts as lost, so to hide from a danger must not pay.
            reward, terminated = reward + REWARD["death"], True
        if not (terminated or truncated or starter.has_got_past()):
            observation = game.observe()
            if self._hints:
                self._hints.offer(game, observation, starter.idle_ticks)
            return observation, reward, {}
        info = {"terminal_observation": game.observe(), "TimeLimit.truncated": not terminated}
        if not starter.is_a_retry:
            info["is_success"] = game.world.state.outcome == "won"
        return starter.begin(), reward, info

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        """Of the starters, whose `curriculum` changes as training goes on."""
        for starter in self._starters:
            setattr(starter, attr_name, value)

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(game, attr_name) for game in self._games]

    def env_method(self, method_name: str, *arguments: Any, **keywords: Any) -> list[Any]:
        return [method(*arguments, **keywords) for method in self.get_attr(method_name)]

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self.env_method("close")
