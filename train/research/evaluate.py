"""Plays the tasks' test levels."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import gymnasium

from rogue_env import tasks
from rogue_env.choices import choose
from rogue_env.env.rogue import OBS_TYPES
from rogue_env.env.task import TaskEnv
from rogue_env.level.generate.seeds import PERIOD
from rogue_env.level.units import TICK_RATE
from rogue_env.sim.achievements import earned

from ..support.errors import UsageError
from ..support.jobs import Workers
from ..support.progress import progress
from .contestants import Contestant, contestants
from .scores import Evaluation, TaskResult

EPISODES = 100  # of each task, in the protocol

Wrapper = Callable[[gymnasium.Env[Any, Any]], gymnasium.Env[Any, Any]]

_EPISODES_IN_A_JOB = 10


class Protocol(NamedTuple):
    tasks: list[str]
    episodes: int
    obs_type: str
    sticky: float

    @classmethod
    def checked(
        cls, names: Iterable[str] | None, episodes: int, obs_type: str, sticky: float
    ) -> "Protocol":
        chosen = [
            choose(n, tasks(), "task", UsageError) for n in (tasks() if names is None else names)
        ]
        if not chosen:
            raise UsageError("give at least one task")
        if not 0 <= sticky <= 1:
            raise UsageError(f"sticky is a chance, from 0 to 1, not {sticky}")
        obs_type = choose(obs_type, OBS_TYPES, "obs_type", UsageError)
        return cls(list(dict.fromkeys(chosen)), episodes, obs_type, sticky)

    @property
    def level_seeds(self) -> range:
        """Each is its episode's seed as well."""
        return range(PERIOD - 1, PERIOD * self.episodes, PERIOD)

    def arguments(self, task: str) -> dict[str, Any]:
        return {"task": task, "split": "test", "obs_type": self.obs_type, "sticky": self.sticky}


def evaluate_player(name: str, protocol: Protocol, seed: int, workers: Workers) -> Evaluation:
    """`seed` is for the player's own choices: the levels are the same for all."""
    (who,) = contestants([name], None, workers)
    if who.replays:
        raise UsageError(f"{name}: replays cannot be evaluated; name a player who can play")
    seeds = protocol.level_seeds
    jobs = (
        partial(_play, who, protocol.arguments(task), seeds[first:][:_EPISODES_IN_A_JOB], seed)
        for task in protocol.tasks
        for first in range(0, len(seeds), _EPISODES_IN_A_JOB)
    )
    results: list[TaskResult] = []
    with progress("Evaluating", len(protocol.tasks) * len(seeds)) as report:
        for part in who.run(jobs, workers):
            results += part
            report(len(results))
    return Evaluation(results)


def evaluate_policy(
    policy: Any, protocol: Protocol, wrappers: Sequence[Wrapper], deterministic: bool
) -> Evaluation:
    """In this process, where the policy lives."""
    if not (hasattr(policy, "predict") or callable(policy)):
        raise UsageError(
            "policy must be a player's name, a function of the observation, or have `predict`; "
            f"not {policy!r:.60}"
        )
    results = []
    for task in protocol.tasks:
        env = gymnasium.make("RogueTask-v0", disable_env_checker=True, **protocol.arguments(task))
        game: Any = env.unwrapped
        for wrapper in wrappers:
            env = wrapper(env)
        _check_actions(policy, env)
        for level_seed in protocol.level_seeds:
            observation, _ = env.reset(seed=level_seed, options={"level_seed": level_seed})
            act, is_over = _actor(policy, deterministic), False
            while not is_over:
                observation, _, terminated, truncated, _ = env.step(act(observation))
                is_over = terminated or truncated
            results.append(_result(game, level_seed))
        env.close()
    return Evaluation(results)


def _check_actions(policy: Any, env: gymnasium.Env[Any, Any]) -> None:
    space = getattr(policy, "action_space", None)
    if isinstance(space, gymnasium.spaces.Space) and space != env.action_space:
        raise UsageError(
            f"the policy acts in {space}, but the environment in {env.action_space}; "
            "pass the wrappers that it was trained with, such as wrappers=[SimpleActions]"
        )


def _actor(policy: Any, deterministic: bool) -> Callable[[Any], Any]:
    """For one episode. A class is made afresh, and a recurrent model starts with no memory."""
    if isinstance(policy, type):
        policy = policy()
    if not hasattr(policy, "predict"):
        function: Callable[[Any], Any] = policy
        return function
    memory: dict[str, Any] = {}

    def act(observation: Any) -> Any:
        action, state = policy.predict(observation, deterministic=deterministic, **memory)
        if state is not None:
            memory["state"] = state
        return action

    return act


def _play(
    who: Contestant, arguments: dict[str, Any], level_seeds: range, seed: int
) -> list[TaskResult]:
    env, results = TaskEnv(frame_skip=who.frame_skip, **arguments), []
    for level_seed in level_seeds:
        env.reset(seed=level_seed, options={"level_seed": level_seed})
        policy, _ = who.begin(env, seed * 10**9 + level_seed)
        while not any(env.advance(policy(env))[1:]):
            pass
        results.append(_result(env, level_seed))
    return results


def _result(game: TaskEnv, level_seed: int) -> TaskResult:
    state = game.world.state
    seconds = state.clock / TICK_RATE
    return TaskResult(game.task, level_seed, state.outcome == "won", seconds, earned(state))
