"""`python -m tools.check_tasks [CHECK...]`: the promises of `RogueTask-v0`, on its test levels."""

from collections.abc import Callable
from itertools import cycle, product
from statistics import median
from typing import Annotated, Any

import gymnasium
import typer

from rogue_env import SimpleActions, tasks
from rogue_env.choices import choose
from train import api
from train.research.evaluate import EPISODES, Protocol

from .parallel import each_of

_LEVEL_SEEDS = Protocol(tasks(), EPISODES, "state", 0.0).level_seeds
_LOOP_LEVELS = 3  # of each task
_LOOP_HOLDS = 1, 5, 12  # steps for which each of a loop's two actions is held


def _begin(task: str, level_seed: int, is_simple: bool) -> gymnasium.Env[Any, Any]:
    env = gymnasium.make("RogueTask-v0", task=task, disable_env_checker=True)
    env = SimpleActions(env) if is_simple else env
    env.reset(seed=level_seed, options={"level_seed": level_seed})
    return env


def _win_seconds(case: tuple[str, int, bool]) -> float | None:
    """Of search's win, played in the task's own environment."""
    _, level_seed, is_simple = case
    env, info = _begin(*case), dict[str, Any]()
    level = env.get_wrapper_attr("level")
    for action in api.solve(level, seed=level_seed, simple_actions=is_simple).actions:
        _, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            break
    return info["tick"] / 60 if info.get("is_success") else None


def check_wins() -> bool:
    missed = 0
    for task, is_simple in product(tasks(), (False, True)):
        name = f"{task}, {'simple' if is_simple else 'all'} actions"
        found = each_of(name, _win_seconds, [(task, seed, is_simple) for seed in _LEVEL_SEEDS])
        lost = [seed for seed, win in zip(_LEVEL_SEEDS, found, strict=True) if win is None]
        times = f"median {median(seconds or 20 for seconds in found):.1f} s"
        print(f"{name}: {len(found) - len(lost)} of {len(found)} won, {times}", *lost)
        missed += len(lost)
    return not missed


def check_players() -> bool:
    is_sound = True
    for player, least, most in ("random", 0, 5), ("hold-right", 0, 5), ("expert", 60, 100):
        result = api.evaluate(player)
        rates = " ".join(f"{rate:.0%}" for rate in result.tasks.success_rate)
        print(f"{player}: score {result.score:.1f}; by task {rates}")
        is_sound &= least <= result.score <= most
    return is_sound


def _loops(case: tuple[str, int]) -> tuple[float, float, float]:
    """The lowest reward of any step, the most that a loop earns without winning, and what a win
    earns over that."""
    task, level_seed = case
    env, lowest, most = _begin(task, level_seed, True), 0.0, 0.0
    start, actions = env.get_wrapper_attr("clone_state")(), range(len(SimpleActions.names))

    def play(steps: Any) -> tuple[float, bool]:
        nonlocal lowest
        env.reset(options={"state": start})
        total = 0.0
        for action in steps:
            _, reward, terminated, truncated, info = env.step(action)
            total, lowest = total + float(reward), min(lowest, float(reward))
            if terminated or truncated:
                break
        return total, info["is_success"]

    for first, second, hold in product(actions, actions, _LOOP_HOLDS):
        total, is_won = play(cycle([first] * hold + [second] * hold))
        most = most if is_won else max(most, total)
    win = api.solve(env.get_wrapper_attr("level"), seed=level_seed, simple_actions=True)
    return lowest, most, play(win.actions)[0] - most


def check_rewards() -> bool:
    lowest, most, margins = zip(
        *each_of("loops", _loops, list(product(tasks(), _LEVEL_SEEDS[:_LOOP_LEVELS]))), strict=True
    )
    print(
        f"the lowest reward is {min(lowest):.2f}; a loop earns at most {max(most):.2f}, "
        f"and a win at least {min(margins):.2f} more than the best loop on its level"
    )
    return bool(min(lowest) >= 0 < min(margins))


_CHECKS: dict[str, Callable[[], bool]] = {
    "wins": check_wins,
    "players": check_players,
    "rewards": check_rewards,
}


def main(
    names: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(_CHECKS)}. Default: all.")
    ] = None,
) -> None:
    """Exit status 1 if a promise is broken."""
    chosen = [choose(name, _CHECKS, "check", typer.BadParameter) for name in names or _CHECKS]
    results = [_CHECKS[name]() for name in chosen]
    raise typer.Exit(int(not all(results)))


if __name__ == "__main__":
    typer.run(main)
