"""The commands, for notebooks and scripts. `docs/results.md` and `tasks.md` have the tables."""

import os
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import gymnasium
import pandas as pd

from rogue_env import Replay
from rogue_env.files import user_path
from rogue_env.level.load import LevelRef, campaign, load_level
from rogue_env.level.source import Source

from .learning.config import FitConfig
from .learning.launch import Fitted, launch, level_to_fit
from .playtest import balance as sweep
from .playtest.campaign import playtest_levels
from .playtest.effort import QUICK, THOROUGH
from .playtest.lineup import Lineup
from .playtest.roster import BALANCE_PLAYERS, DEFAULT_PLAYERS
from .report.frames import Results, table, with_interval
from .research.evaluate import EPISODES, Protocol, Wrapper, evaluate_player, evaluate_policy
from .research.scores import Evaluation
from .search.request import Answer, answer
from .search.solve import DEFAULT_STEPS
from .support.errors import UsageError, require
from .support.jobs import DEFAULT_TIMEOUT, Workers
from .support.progress import muted
from .tune.remedies import add_remedies

__all__ = [
    "Answer",
    "Evaluation",
    "Fitted",
    "IncompleteError",
    "Results",
    "UsageError",
    "balance",
    "campaign",
    "evaluate",
    "fit",
    "playtest",
    "save_agent",
    "solve",
    "variant",
]


class IncompleteError(UsageError):
    """A player broke, or the workers were lost. `results` holds all that was played."""

    def __init__(self, errors: list[str], results: Any) -> None:
        super().__init__(errors, results)
        self.errors, self.results = errors, results

    def __str__(self) -> str:
        return "; ".join(self.errors)


def playtest(
    levels: LevelRef | Iterable[LevelRef],
    players: str | Iterable[str] = DEFAULT_PLAYERS,
    episodes: int | None = None,
    *,
    against: LevelRef | None = None,
    tuning: Mapping[str, Any] | None = None,
    quick: bool = False,
    try_edits: bool | None = None,
    at: tuple[float, float] | None = None,
    solution: Replay | str | os.PathLike[str] | None = None,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Results:
    """As the `playtest` command. `tuning` overrides that of every level, `against` included."""
    _check(episodes, seed, workers, timeout)
    chosen = [levels] if isinstance(levels, str | os.PathLike | Source) else list(levels)
    if not chosen:
        raise UsageError("give at least one level")
    names, effort = _names(players), QUICK if quick else THOROUGH
    win = solution if isinstance(solution, Replay | None) else Replay.load(solution)
    with Workers(workers, scheduler, timeout) as pool:
        report = playtest_levels(
            chosen, names, episodes, seed, effort, pool, tuning, against, start=at, solution=win
        )
        if not quick if try_edits is None else try_edits:
            add_remedies(report, pool, win)
    if report.errors:
        raise IncompleteError(report.errors, Results(report))
    return Results(report)


def balance(
    level: LevelRef,
    players: str | Iterable[str] = BALANCE_PLAYERS,
    episodes: int = 20,
    *,
    magazines: Iterable[int] = (),
    recall_ranges: Iterable[float] = (),
    target: float = sweep.DEFAULT_TARGET,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> pd.DataFrame:
    """As the `balance` command: a row for each setting and player, and `attrs["advice"]`."""
    _check(episodes, seed, workers, timeout)
    sizes, ranges = list(magazines), [float(reach) for reach in recall_ranges]
    if any(size not in range(100) for size in sizes):
        raise UsageError(f"a magazine is a whole number from 0 to 99: {sizes}")
    if not 0 <= target <= 1:
        raise UsageError(f"target is a rate from 0 to 1, not {target}")
    loaded, sizes = load_level(level), [int(size) for size in sizes]
    name = level.file if isinstance(level, Source) else os.fspath(level)
    with Workers(workers, scheduler, timeout) as pool:
        lineup = Lineup(_names(players), pool)
        result = sweep.balance(name, loaded, lineup, sizes, ranges, episodes, target, seed)
    frame = table(
        [
            {"magazine": setting.magazine, "recall_range": setting.recall_range, "player": player}
            | with_interval("clear_rate", rates.clear_rate, rates.clear_rate_ci)
            | {"recovery_rate": rates.recovery_rate, "dry_rate": rates.dry_rate}
            | {"recommended": setting is result.recommended}
            for setting in result.sweep
            for player, rates in setting.players.items()
        ]
    )
    frame.attrs["advice"] = result.advice
    if result.errors:
        raise IncompleteError(result.errors, frame)
    return frame


def solve(
    level: LevelRef,
    *,
    seed: int = 0,
    steps: int = DEFAULT_STEPS,
    magazine: int | None = None,
    collect: bool = False,
    simple_actions: bool = False,
) -> Answer:
    """As the `solve` command."""
    _check_counts(seed=(seed, 0), steps=(steps, 1))
    with muted():
        return answer(load_level(level).source, seed, steps, magazine, collect, simple_actions)


def fit(
    level: LevelRef, out: str | os.PathLike[str], *, workers: int | None = None, **settings: Any
) -> Fitted:
    """As the `fit` command, whose options are the `settings`, such as `steps=20_000`."""
    _check_counts(workers=(workers, 1))
    name = level.file if isinstance(level, Source) else os.fspath(level)
    return launch(name, level_to_fit(level), user_path(out), FitConfig.checked(settings), workers)


def evaluate(
    policy: Any,
    tasks: str | Iterable[str] | None = None,
    episodes: int = EPISODES,
    obs_type: str = "state",
    wrappers: Iterable[Wrapper] = (),
    *,
    sticky: float = 0.0,
    deterministic: bool = True,
    seed: int = 0,
    workers: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Evaluation:
    """Play the first `episodes` test levels of each task.

    `policy` is a player's name, a function of the observation, or has stable-baselines3's
    `predict`, which is given `deterministic`. Each of `wrappers` takes the environment and returns
    one. `seed`, `workers` and `timeout` are for a named player.
    """
    _check(episodes, seed, workers, timeout)
    protocol = Protocol.checked(
        None if tasks is None else _names(tasks), episodes, obs_type, sticky
    )
    wrappers = [wrappers] if callable(wrappers) else list(wrappers)
    if not isinstance(policy, str | os.PathLike):
        return evaluate_policy(policy, protocol, wrappers, deterministic)
    if wrappers:
        raise UsageError("wrappers are for a policy of your own; a named player needs none")
    with Workers(workers, timeout=timeout) as pool:
        return evaluate_player(os.fspath(policy), protocol, seed, pool)


def save_agent(
    model: Any, path: str | os.PathLike[str], env: gymnasium.Env[Any, Any] | None = None
) -> Path:
    """Write a stable-baselines3 MLP or CNN policy as an `.npz`, or into a folder, for `playtest`,
    `evaluate` and `--watch`. `env` is what it was trained on, for a model that was loaded."""
    require("stable_baselines3", "train", "save_agent")
    from .learning import export  # only now, since it loads torch

    return export.save_agent(model, path, env)


def variant(level: LevelRef, name: str, edits: Mapping[str, str]) -> Source:
    """A level with pieces of its text replaced: unsaved, but good wherever a level is."""
    text = load_level(level).source.text
    for old, new in edits.items():
        if not old or old not in text:
            raise UsageError(f"{name}: the level's text has no {old!r} to replace")
        text = text.replace(old, new)
    return load_level(Source(name, text)).source


def _names(players: str | Iterable[str]) -> list[str]:
    names = players.split(",") if isinstance(players, str) else players
    return [name.strip() for name in names]


def _check(episodes: int | None, seed: int, workers: int | None, timeout: float) -> None:
    if not timeout > 0:
        raise UsageError(f"timeout is seconds above 0, or math.inf, not {timeout}")
    _check_counts(episodes=(episodes, 1), seed=(seed, 0), workers=(workers, 1))


def _check_counts(**counts: tuple[int | None, int]) -> None:
    """Each with the least that it may be."""
    for name, (value, least) in counts.items():
        if not isinstance(value, Integral | None):
            raise UsageError(f"{name} is a whole number, not {value!r}")
        if value is not None and value < least:
            raise UsageError(f"{name} is at least {least}, not {value}")
