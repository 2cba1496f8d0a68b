"""The playtest of one level, from the search for a win to the advice."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from rogue_env import Replay, ReplayError
from rogue_env.level.load import build_level
from rogue_env.level.units import TICK_RATE

from ..search.scenario import SEARCH, Route, Scenario
from ..search.solve import Solution, find_win
from ..support.progress import progress
from . import blind, difficulty, retries, second_opinions
from .advice import advise
from .effort import Effort
from .episode import Episode, unpack
from .inspection import Inspection
from .lineup import Lineup, Task
from .reference_route import ReferenceRoute
from .report import Finding, LevelReport
from .rollouts import (
    EpisodeSetup,
    Played,
    attempts_in,
    play_episodes,
    recorded_episode,
    replay_episode,
)
from .roster import PEOPLES_KINDS
from .standstills import Member, Standstills, is_the_same
from .statistics import player_stats, worst_spots
from .wins import played_win

_CHUNK = 4  # episodes in one job
_PLENTY = 99  # rounds
_MAX_PLAYED_LOCKS = 12
_SAME_WAY = 4.0  # tiles between two findings
_PATHS_KEPT = 8  # for each player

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


def playtest_level(
    name: str,
    scenario: Scenario,
    lineup: Lineup,
    seed: int,
    effort: Effort,
    episodes: int | None,
    solution: Replay | None = None,
) -> LevelReport:
    playtest = _Playtest(name, scenario, lineup, seed, effort)
    report = playtest.run(episodes, solution)
    if win := playtest.win_that_search_missed():
        return _Playtest(name, scenario, lineup, seed, effort).run(episodes, win)
    return report


class _Playtest:
    def __init__(
        self, name: str, scenario: Scenario, lineup: Lineup, seed: int, effort: Effort
    ) -> None:
        self._scenario, self._seed, self._effort, self._lineup = scenario, seed, effort, lineup
        level = self._level = build_level(scenario.level)
        self._specs = {spec.name: spec for spec in lineup.specs(level.source)}
        self._report = LevelReport(
            level=name,
            name=level.name,
            start=scenario.start,
            magazine=level.magazine,
            source=level.source,
        )
        self._recorded = self._read_recordings()
        is_simulated = any(spec.kind == "person" for spec in self._specs.values())
        self._standstills = Standstills(has_people=is_simulated or any(self._recorded.values()))
        self._wanted_replays: list[tuple[Finding, str, Episode]] = []

    def run(self, episodes: int | None, given: Replay | None) -> LevelReport:
        report, effort = self._report, self._effort
        solution = self._solution = self._solve(given)
        route, is_solved = solution.route, solution.verdict == "solved"
        self._reference = ReferenceRoute(route)
        report.route = self._reference.points
        if episodes is None:
            affordable = (effort.episode_steps or math.inf) / max(1, route.steps)
            episodes = int(
                min(max(affordable, 3), 20 if effort.episode_steps else DEFAULT_EPISODES)
            )
        tasks = Inspection(report, solution, effort).tasks()
        self._play(tasks, episode_seeds(self._seed, episodes))
        searches = effort.most_probes * (is_solved or solution.is_too_slow)
        self._standstills.judge(self._lineup.workers, route, effort.probe(route), searches)
        if is_solved:
            self._add_played_locks()
        self._add_statistics()
        if is_solved:
            self._add_second_opinions()
        self._add_replays()
        report.advice = advise(report)
        report.disagreements = [finding.text for finding in report.second_opinions]
        return report

    def win_that_search_missed(self) -> Replay | None:
        wins = [
            (episode.seconds, name, episode)
            for name, played in self._report.episodes.items()
            for first in played
            for episode in [first, *(first.retries or [])]
            if episode.outcome == "won" and episode.actions
        ]
        if self._solution.verdict == "solved" or self._solution.is_too_slow or not wins:
            return None
        _, name, episode = min(wins, key=lambda win: win[0])
        return replay_episode(self._setup(name), episode)

    def _read_recordings(self) -> dict[str, dict[Path, Replay]]:
        recorded = {}
        for name, spec in self._specs.items():
            if spec.kind == "recorded" and spec.folder:
                try:
                    recorded[name] = attempts_in(spec.folder, self._scenario)
                except ReplayError as error:
                    self._lineup.broken[name] = str(error)
        return recorded

    def _solve(self, given: Replay | None) -> Solution:
        report, effort, scenario = self._report, self._effort, self._scenario
        solution = played_win(scenario, given, effort.thoroughness) if given else None
        player = given.player or "recorded" if given and solution else SEARCH
        if solution is None:
            with progress(f"{report.level}: searching", effort.search.steps) as tell:
                solution = find_win(
                    scenario,
                    self._seed,
                    effort.search,
                    effort.thoroughness,
                    effort.shortening,
                    tell,
                )
        recorded = (replay for own in self._recorded.values() for replay in own.values())
        for replay in sorted(recorded, key=lambda replay: replay.ticks):
            if solution.verdict != "solved" and replay.outcome == "won":
                if win := played_win(scenario, replay, effort.thoroughness):
                    solution, player = win, replay.player or "recorded"
        report.verdict, report.reason = solution.verdict, solution.reason
        if solution.actions:
            report.replay = solution.route.record(player)
            if solution.verdict == "solved":
                report.win_seconds = report.replay.ticks / TICK_RATE
        return solution

    def _setup(self, name: str) -> EpisodeSetup:
        solution = self._solution
        is_winnable = solution.verdict == "solved" or solution.is_too_slow
        return EpisodeSetup(self._scenario, self._specs[name], solution.route.playbook, is_winnable)

    def _play(self, tasks: list[Task], seeds: range) -> None:
        """The episodes, along with `tasks`."""
        report, reference, spent = self._report, self._reference, list[int]()

        def note_spent(played: list[Played]) -> None:
            spent.extend(
                each.episode.most_spent for each in played if each.episode.outcome == "won"
            )

        for name, spec in self._specs.items():
            recorded = self._recorded.get(name, {})
            report.episodes[name] = [
                recorded_episode(*each, reference) for each in recorded.items()
            ]
            if spec.kind == "recorded":
                continue
            setup = self._setup(name)._replace(retriers=seeds[: self._effort.retriers])
            keep = partial(self._note_episodes, setup)
            tasks += (Task(job, keep, spec) for job in episode_jobs(setup, reference, seeds))
            if name == "regular":
                rich = self._setup(name)._replace(
                    scenario=self._scenario._replace(magazine=_PLENTY)
                )
                jobs = episode_jobs(rich, reference, seeds[: max(1, min(len(seeds) // 3, 20))])
                tasks += (Task(job, note_spent, spec) for job in jobs)
        with progress(f"{report.level}: playing", len(tasks)) as tell:
            self._lineup.run(tasks, tell)
        for name in self._lineup.broken:
            report.episodes.pop(name, None)
        if spent:
            usual = sorted(spent)[math.ceil(0.9 * len(spent)) - 1]
            has_won = any(each.outcome == "won" for each in report.episodes["regular"])
            report.regular_magazine = usual if has_won or usual > self._level.magazine else None

    def _note_episodes(self, setup: EpisodeSetup, played: list[Played]) -> None:
        episodes = self._report.episodes[setup.player.name]
        for first, standstills in played:
            if len(episodes) >= _PATHS_KEPT:
                first.path = None
            episodes.append(first)
            for episode, standstill in standstills:
                self._standstills.add(Member(setup, episode, episode is first), standstill)

    def _add_played_locks(self) -> None:
        locks = self._report.softlocks
        played = self._standstills.soft_locks()
        for (lock, member), _ in zip(played, range(_MAX_PLAYED_LOCKS), strict=False):
            if known := next((other for other in locks if is_the_same(lock, other)), None):
                known.episodes += lock.episodes
                known.remedy = lock.remedy or known.remedy
            else:
                locks.append(lock)
                self._wanted_replays.append((lock, member.setup.player.name, member.episode))
        locks.sort(key=lambda lock: (not lock.proven, lock.kind == "ammo", -lock.episodes))

    def _add_statistics(self) -> None:
        report, health = self._report, self._level.tuning.max_health
        kinds = {name: self._specs[name].kind for name in report.episodes}
        for name, episodes in report.episodes.items():
            report.players[name] = player_stats(kinds[name], episodes)
        if scores := difficulty.scores(report.episodes, health, self._seed):
            report.difficulty, report.difficulty_ci = scores[0], difficulty.interval(scores[1])
        report.difficulty_reliable = difficulty.is_reliable(report.players)
        people = {name: own for name, own in report.episodes.items() if kinds[name] == "person"}
        spots = worst_spots({name: report.episodes[name] for name in report.counted}, health)
        self._add_findings(report.worst_spots, ((s, h.player, h.episode) for s, h in spots))
        # One that never fetches a round quits by its own style.
        triers = {name: own for name, own in people.items() if self._specs[name].fetches}
        self._add_findings(report.quit_spots, retries.quit_spots(triers))
        self._add_findings(report.unfair, blind.suffered(people, report.unfair))

    def _add_second_opinions(self) -> None:
        report, route, tasks = self._report, self._solution.route, list[Task]()
        for name, episodes in report.episodes.items():
            spec = self._specs[name]
            if spec.kind in PEOPLES_KINDS:
                continue
            if name not in report.counted:
                self._add_findings(report.second_opinions, second_opinions.contrasts(report, name))
            wins = sorted((e for e in episodes if e.outcome == "won"), key=lambda e: e.seconds)
            for won in wins[: second_opinions.WINS_EXAMINED]:
                win = Route(self._scenario, won.seed, unpack(won.actions), spec.frame_skip)
                job = partial(second_opinions.examine_win, route, win, name)
                tasks.append(Task(job, self._note_way_round))
        self._lineup.run(tasks)

    def _note_way_round(self, found: Finding | None) -> None:
        """Unless it is one that the report has already."""
        known = [*self._report.cheese, *self._report.second_opinions]
        if found and all(math.dist((found.x, found.y), (k.x, k.y)) > _SAME_WAY for k in known):
            self._report.second_opinions.append(found)

    def _add_findings(
        self, group: list[Any], found: Iterator[tuple[Finding, str, Episode]]
    ) -> None:
        for finding, player, episode in found:
            group.append(finding)
            self._wanted_replays.append((finding, player, episode))

    def _add_replays(self) -> None:
        self._lineup.run(
            Task(
                partial(replay_episode, self._setup(player), episode),
                partial(setattr, finding, "replay"),
            )
            for finding, player, episode in self._wanted_replays
        )
