"""The playtest of one level, from the search for a win to the advice."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from rogue_env import Replay, ReplayError
from rogue_env.level.model import Level
from rogue_env.level.units import TICK_RATE

from ..search.recording import record
from ..search.solve import Solution, solve
from ..support.progress import progress
from . import ammo, cheese, difficulty, traps
from .advice import advise, disagreements
from .episode import Episode
from .lineup import Lineup, Task
from .reference_route import ReferenceRoute
from .report import Finding, LevelReport, SoftLock
from .rollouts import EpisodeSetup, Played, play_episodes, read_episodes, replay_episode
from .standstills import Standstills, same_place
from .statistics import player_stats, worst_spots

_CHUNK = 4  # episodes in one job
_PLENTY = 99  # rounds
_MAX_PLAYED_LOCKS = 12
_PATHS_KEPT = 8  # for each player


class Effort(NamedTuple):
    """Budgets, in steps."""

    search: int
    shortening: int
    probe: int  # for each small search, on top of what the route itself costs to fly
    episode_steps: int | None = None  # for each player, when the episodes are not given


THOROUGH = Effort(search=600_000, shortening=15_000, probe=20_000)
QUICK = Effort(search=40_000, shortening=0, probe=2_000, episode_steps=3_000)
DEFAULT_EPISODES = 100


def episode_seeds(seed: int, episodes: int) -> range:
    """The same for every player and every level, so that any two can be paired."""
    return range(seed * 100_003, seed * 100_003 + episodes)


def episode_jobs(
    setup: EpisodeSetup, reference: ReferenceRoute, seeds: range
) -> Iterator[Callable[[], Any]]:
    chunk = max(1, min(_CHUNK, len(seeds) // 4))
    for first in range(0, len(seeds), chunk):
        yield partial(play_episodes, setup, reference, seeds[first : first + chunk])


class Playtest:
    def __init__(
        self,
        name: str,
        level: Level,
        lineup: Lineup,
        seed: int,
        effort: Effort,
    ) -> None:
        self._level, self._source, self._specs = level, level.source, lineup.specs(level.source)
        self._seed, self._effort, self._lineup = seed, effort, lineup
        self._report = LevelReport(
            level=name, name=level.name, magazine=level.magazine, source=level.source
        )
        self._standstills = Standstills()
        self._wanted_replays: list[tuple[Finding, EpisodeSetup, Episode]] = []

    def run(self, episodes: int | None) -> LevelReport:
        report, effort = self._report, self._effort
        solution = self._solve()
        self._reference = ReferenceRoute(self._source, solution)
        self._probe_steps = effort.probe + 8 * len(solution.actions)
        report.route = self._reference.points
        if episodes is None:
            affordable = (effort.episode_steps or math.inf) / max(1, len(solution.actions))
            episodes = int(
                min(max(affordable, 3), 20 if effort.episode_steps else DEFAULT_EPISODES)
            )
        self._play_and_probe(solution, episode_seeds(self._seed, episodes))
        self._standstills.judge(
            self._lineup.workers, self._probe_steps, self._seed, solution.verdict == "solved"
        )
        if solution.verdict == "solved":
            self._add_played_locks()
        self._add_statistics()
        self._add_replays()
        report.advice, report.disagreements = advise(report), disagreements(report)
        return report

    def _solve(self) -> Solution:
        report, effort = self._report, self._effort
        with progress(f"{report.level}: searching", effort.search) as tell:
            solution = solve(self._source, self._seed, effort.search, None, effort.shortening, tell)
        report.verdict, report.reason = solution.verdict, solution.reason
        if solution.actions:
            report.replay = record(self._source, self._seed, solution.actions, "solver")
            if solution.verdict == "solved":
                report.win_seconds = report.replay.ticks / TICK_RATE
        return solution

    def _play_and_probe(self, solution: Solution, seeds: range) -> None:
        """All the jobs that need only the solution, each with what to do with its result."""
        report, source, steps = self._report, self._source, self._probe_steps
        tasks = [
            Task(partial(ammo.leanest_win, source, solution, steps), self._note_lean_win),
            Task(partial(ammo.backstops, source), report.backstops.extend),
        ]
        if solution.verdict == "solved":
            tasks.append(Task(partial(cheese.inspect, source, solution), report.cheese.extend))
            for suspect in traps.suspects(source, solution):
                examine = partial(traps.examine, source, solution, suspect, steps)
                tasks.append(Task(examine, self._note_trap))
            waste = partial(ammo.one_wasted_round, source, solution, steps)
            tasks.append(Task(waste, report.softlocks.extend))
        spent: list[int] = []

        def note_spent(played: list[Played]) -> None:
            spent.extend(each.episode.most_spent for each in played)

        for spec in self._specs:
            setup = EpisodeSetup(source, spec)
            report.episodes[spec.name] = []
            if spec.kind == "recorded" and spec.folder:
                self._read_episodes(spec.name, spec.folder)
                continue
            keep = partial(self._note_episodes, setup)
            tasks += (Task(job, keep, spec) for job in episode_jobs(setup, self._reference, seeds))
            if spec.name == "regular":
                few = seeds[: max(1, min(len(seeds) // 3, 20))]
                jobs = episode_jobs(setup._replace(magazine=_PLENTY), self._reference, few)
                tasks += (Task(job, note_spent, spec) for job in jobs)
        with progress(f"{report.level}: playing", len(tasks)) as tell:
            self._lineup.run(tasks, tell)
        for name in self._lineup.broken:
            report.episodes.pop(name, None)
        if spent:
            report.regular_magazine = sorted(spent)[math.ceil(0.9 * len(spent)) - 1]

    def _read_episodes(self, name: str, folder: Path) -> None:
        try:
            self._report.episodes[name] = read_episodes(folder, self._source, self._reference)
        except ReplayError as error:
            self._lineup.broken[name] = str(error)

    def _note_lean_win(self, win: ammo.LeanWin | None) -> None:
        level = self._level
        self._report.min_magazine = win.magazine if win else None
        if win and not win.magazine and level.magazine and level.spawns:
            x, y = level.exits[0].centre
            text = "It can be won without firing a shot."
            self._report.cheese.append(
                Finding(kind="no_shots", x=x, y=y, text=text, replay=win.replay)
            )

    def _note_trap(self, trap: SoftLock | None) -> None:
        if trap:
            self._report.softlocks.append(trap)

    def _note_episodes(self, setup: EpisodeSetup, played: list[Played]) -> None:
        for episode, standstill in played:
            episodes = self._report.episodes[setup.player.name]
            if len(episodes) >= _PATHS_KEPT:
                episode.path = None
            episodes.append(episode)
            if standstill:
                self._standstills.add(setup, episode, standstill)

    def _add_played_locks(self) -> None:
        locks = self._report.softlocks
        for lock, setup, episode in self._standstills.soft_locks()[:_MAX_PLAYED_LOCKS]:
            if known := same_place(lock, locks):
                known.episodes += lock.episodes
            else:
                locks.append(lock)
                self._wanted_replays.append((lock, setup, episode))
        locks.sort(key=lambda lock: (lock.kind != "trap", -lock.episodes))

    def _add_statistics(self) -> None:
        report, health = self._report, self._level.tuning.max_health
        by_name = {spec.name: spec for spec in self._specs}
        for name, episodes in report.episodes.items():
            report.players[name] = player_stats(by_name[name].kind, episodes)
        if scores := difficulty.scores(report.episodes, health, self._seed):
            report.difficulty, report.difficulty_ci = scores[0], difficulty.interval(scores[1])
        # An agent's blunders are its own, so people's harm is what counts if there is any.
        people = {
            n: e for n, e in report.episodes.items() if by_name[n].kind in ("person", "recorded")
        }
        for spot, harm in worst_spots(people or report.episodes, health):
            report.worst_spots.append(spot)
            self._wanted_replays.append(
                (spot, EpisodeSetup(self._source, by_name[harm.player]), harm.episode)
            )

    def _add_replays(self) -> None:
        self._lineup.run(
            Task(
                partial(Replay.load, episode.file)
                if episode.file
                else partial(replay_episode, setup, episode.seed, episode.seconds),
                partial(setattr, finding, "replay"),
                setup.player,
            )
            for finding, setup, episode in self._wanted_replays
        )
