"""Sweeps magazine size and recall range, and recommends the tightest pair that meets a target."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import product
from statistics import fmean

from msgspec import Struct

from rogue_env.level.load import load_level
from rogue_env.level.model import Level

from ..search.scenario import Scenario
from ..search.solve import find_win
from ..support.errors import PlayerError, UsageError
from ..support.progress import progress
from ..support.words import count
from .effort import QUICK
from .episode import Episode
from .lineup import Lineup, Task
from .reference_route import ReferenceRoute
from .report import Interval
from .rollouts import EpisodeSetup, Played
from .roster import PlayerSpec
from .run import episode_jobs, episode_seeds
from .statistics import player_stats

FORMAT = 1
DEFAULT_TARGET = 0.7


class Rates(Struct):
    episodes: int
    clear_rate: float | None
    clear_rate_ci: Interval | None
    recovery_rate: float | None
    dry_rate: float | None


class Setting(Struct):
    magazine: int
    recall_range: float
    clear_rate: float  # the mean over the players who are judged
    players: dict[str, Rates]


class Balance(Struct, kw_only=True):
    format: int = FORMAT
    level: str
    target: float
    judged_by: list[str]
    magazine: int  # the level's own
    recall_range: float
    recommended: Setting
    meets_target: bool
    advice: str
    sweep: list[Setting]
    errors: list[str]  # of players that broke, and are left out


def balance(
    name: str,
    level: Level,
    lineup: Lineup,
    magazines: Sequence[int] = (),
    recall_ranges: Sequence[float] = (),
    episodes: int = 20,
    target: float = DEFAULT_TARGET,
    seed: int = 0,
) -> Balance:
    specs = lineup.specs(level.source)
    if not specs or any(spec.kind == "recorded" for spec in specs):
        raise UsageError("balance needs players who can play this level: people or agents")
    own, recall = level.magazine, level.tuning.recall_range
    magazines = sorted(
        set(magazines) or {1, 2, (own + 1) // 2, own, min(own + 2, 99), min(2 * own + 2, 99)}
    )
    recall_ranges = sorted(set(recall_ranges) or {0.0, recall, min(max(2 * recall, 5.0), 100.0)})
    sources = {r: load_level(level.source, _overrides(level, r)).source for r in recall_ranges}
    solution = find_win(Scenario(level.source), seed, QUICK.search, QUICK.thoroughness, 0)
    reference, playbook = ReferenceRoute(solution.route), solution.route.playbook
    setups = {
        (magazine, reach, spec.name): EpisodeSetup(
            Scenario(sources[reach], None, magazine), spec, playbook
        )
        for spec, magazine, reach in product(specs, magazines, recall_ranges)
    }
    seeds = episode_seeds(seed, episodes)
    played: dict[tuple[int, float, str], list[Episode]] = {key: [] for key in setups}
    tasks = [
        Task(job, partial(_keep, played[key]), setup.player)
        for key, setup in setups.items()
        for job in episode_jobs(setup, reference, seeds)
    ]
    with progress(f"{name}: sweeping", len(tasks)) as tell:
        lineup.run(tasks, tell)
    if not (specs := [spec for spec in specs if spec.name not in lineup.broken]):
        raise PlayerError("; ".join(lineup.errors))

    # Agents give a second opinion; the recommendation is for people, if any played.
    judges = [e.name for e in specs if e.kind == "person"] or [e.name for e in specs]
    sweep = []
    for magazine, reach in product(magazines, recall_ranges):
        rates = {e.name: _rates(e, played[magazine, reach, e.name]) for e in specs}
        mean = fmean(rates[judge].clear_rate or 0.0 for judge in judges)
        sweep.append(Setting(magazine, reach, mean, rates))
    good = [setting for setting in sweep if setting.clear_rate >= target]
    best = max(setting.clear_rate for setting in sweep)
    choice = min(
        good or [setting for setting in sweep if setting.clear_rate == best],
        key=lambda setting: (setting.magazine, abs(setting.recall_range - recall)),
    )
    return Balance(
        level=name,
        target=target,
        judged_by=judges,
        magazine=own,
        recall_range=recall,
        recommended=choice,
        meets_target=bool(good),
        advice=_advice(choice, target),
        sweep=sweep,
        errors=lineup.errors,
    )


def _keep(episodes: list[Episode], played: list[Played]) -> None:
    episodes += (each.episode for each in played)


def _overrides(level: Level, recall_range: float) -> dict[str, object]:
    return {**json.loads(level.source.tuning), "recall_range": recall_range}


def _rates(spec: PlayerSpec, episodes: list[Episode]) -> Rates:
    stats = player_stats(spec.kind, episodes)
    return Rates(*(getattr(stats, name) for name in Rates.__struct_fields__))


def _advice(choice: Setting, target: float) -> str:
    values = f"magazine = {choice.magazine} and recall_range = {choice.recall_range:g}"
    if choice.clear_rate >= target:
        return (
            f"Use {values}: {count(choice.magazine, 'round')} is the fewest tried that meets the "
            f"target of {target:.0%}, with {choice.clear_rate:.0%} cleared."
        )
    return (
        f"Nothing tried meets the target of {target:.0%}, so ammunition is not the main obstacle. "
        f"The best was {choice.clear_rate:.0%}, with {values}."
    )
