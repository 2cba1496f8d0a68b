"""`RogueTask-v0` as a vector environment, which steps a batch into one array."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array
from numpy.typing import NDArray

from .arguments import to_json
from .batch import BatchStep
from .playthrough import Info, as_buttons
from .rogue import Observation
from .task import TaskEnv

Flags = NDArray[np.bool_]

_TYPES = {float: np.float64, int: np.int64, bool: np.bool_, str: object}


class TaskVectorEnv(VectorEnv[Observation, Any, Any]):
    """It takes the arguments of `RogueTask-v0`, and gives the results that gymnasium's
    `SyncVectorEnv` would."""

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **arguments: Any,
    ) -> None:
        if not isinstance(num_envs, int | np.integer) or num_envs < 1:
            raise ValueError(f"num_envs must be a whole number from 1 up, not {num_envs!r}")
        if "max_episode_steps" in arguments:
            raise ValueError("give time_limit, in seconds, in place of max_episode_steps")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.envs = [TaskEnv(**arguments) for _ in range(num_envs)]
        first = self.envs[0]
        self.num_envs, self.render_mode = int(num_envs), first.render_mode
        self.metadata = first.metadata | {"autoreset_mode": self.autoreset_mode}
        self.single_action_space = first.action_space
        self.single_observation_space = first.observation_space
        self.action_space = batch_space(first.action_space, self.num_envs)
        self.observation_space = batch_space(first.observation_space, self.num_envs)
        self._is_over = [False] * self.num_envs
        self._everyone = np.ones(self.num_envs, np.bool_)
        self._has_begun = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """One `seed` is the first environment's, and the others count up from it."""
        options, count = dict(options or {}), self.num_envs
        mask = np.asarray(options.pop("reset_mask", self._everyone))
        if mask.shape != (count,) or mask.dtype != np.bool_ or not (self._has_begun or mask.all()):
            raise ValueError(f"reset_mask must be {count} booleans, and all true the first time")
        seeds: Sequence[int | None] = [None] * count
        if isinstance(seed, int | np.integer):
            seeds = range(seed, seed + count)
        elif seed is not None:
            seeds = to_json(seed)  # from an array
        if len(seeds) != count:
            raise ValueError(f"give one seed, or a list of {count}, not {len(seeds)}")
        infos: Info = {}
        for index in np.flatnonzero(mask).tolist():
            _, info = self.envs[index].reset(seed=seeds[index], options=options)
            infos, self._is_over[index] = self._add_info(infos, info, index), False
        self._has_begun = True
        return self._observe(), infos

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        buttons, envs, sits_out = self._checked(actions), self.envs, self._is_over
        for env in compress(envs, sits_out):
            env.reset()
        is_state, playthroughs = envs[0].obs_type == "state", [env.playthrough for env in envs]
        batch = BatchStep(playthroughs, buttons, envs[0].frame_skip, sits_out, is_state)
        if self.render_mode == "human":
            self.render()
        self._is_over = [place in batch.achievements for place in range(self.num_envs)]
        infos: Info = {}
        for key, column in batch.infos().items():
            infos[key] = np.array(column, _TYPES[type(column[0])])
            infos[f"_{key}"] = self._everyone.copy()
        if batch.achievements and self.autoreset_mode is AutoresetMode.SAME_STEP:
            infos, is_state = self._reset_at_once(infos), False
        else:
            for place, names in batch.achievements.items():
                infos = self._add_info(infos, {"achievements": names}, place)
        observations = batch.states() if is_state else self._observe()
        ends = np.array(batch.terminated), np.array(batch.truncated)
        return observations, np.array(batch.rewards), *ends, infos

    def render(self) -> tuple[Any, ...]:
        return tuple(env.render() for env in self.envs)

    def call(self, name: str, *arguments: Any, **keywords: Any) -> tuple[Any, ...]:
        """A method's result, or an attribute, of each environment."""
        found = (getattr(env, name) for env in self.envs)
        return tuple(each(*arguments, **keywords) if callable(each) else each for each in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """A list or a tuple has a value for each environment."""
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"give one value, or a list of {self.num_envs}, not {len(values)}")
        for env, value in zip(self.envs, values, strict=True):
            setattr(env, name, value)

    def close_extras(self, **_: Any) -> None:
        for env in self.envs:
            env.close()

    def _checked(self, actions: Any) -> list[Any]:
        """Before any is played, so that a bad one leaves the batch as it was."""
        if not self._has_begun:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        if self.autoreset_mode is AutoresetMode.DISABLED and any(self._is_over):
            raise gymnasium.error.ResetNeeded("an episode is over: reset it with a reset_mask")
        batch = np.asarray(actions)
        if batch.shape != self.action_space.shape:
            raise ValueError(
                f"actions must have shape {self.action_space.shape}, not {batch.shape}"
            )
        return list(map(as_buttons, batch.tolist()))

    def _reset_at_once(self, infos: Info) -> Info:
        for place in np.flatnonzero(self._is_over).tolist():
            env, self._is_over[place] = self.envs[place], False
            last = {"final_obs": env.observe(), "final_info": env.playthrough.info()}
            infos = self._add_info(infos, last | env.reset()[1], place)
        return infos

    def _observe(self) -> Observation:
        space, each = self.single_observation_space, [env.observe() for env in self.envs]
        batch: Any = create_empty_array(space, self.num_envs, np.empty)
        return concatenate(space, each, batch)
