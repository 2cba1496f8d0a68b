"""The playtester for notebooks and scripts. `docs/playtesting.md` describes the tables."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from rogue_env import Replay
from rogue_env.level.load import LevelRef, campaign, load_level
from rogue_env.level.source import Source

from .playtest import balance as sweep
from .playtest.campaign import playtest_levels
from .playtest.effort import QUICK, THOROUGH
from .playtest.lineup import Lineup
from .playtest.roster import BALANCE_PLAYERS, DEFAULT_PLAYERS
from .report.frames import Results, table, with_interval
from .support.errors import UsageError
from .support.jobs import DEFAULT_TIMEOUT, Workers
from .tune.remedies import add_remedies

__all__ = ["IncompleteError", "Results", "UsageError", "balance", "campaign", "playtest", "variant"]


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
    for name, value, least in (
        ("episodes", episodes, 1),
        ("seed", seed, 0),
        ("workers", workers, 1),
    ):
        if value is not None and value < least:
            raise UsageError(f"{name} is at least {least}, not {value}")
