"""Playtests of edited levels: many at once, a worker to each, or one on all the workers."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rogue_env import LevelError, Replay
from rogue_env.level.source import Source
from rogue_env.level.track import Point

from ..playtest.effort import Effort
from ..playtest.lineup import Lineup
from ..playtest.report import LevelReport
from ..playtest.run import playtest_level
from ..search.scenario import Scenario
from ..support.errors import PlayerError
from ..support.jobs import Workers
from ..support.progress import muted


class Test(NamedTuple):
    """How a level is playtested."""

    effort: Effort
    episodes: int
    seed: int
    solution: Replay | None = None  # the route, for as long as it wins


class Judge(NamedTuple):
    players: Sequence[str]
    workers: Workers
    start: Point | None = None

    def one(self, level: Source, test: Test) -> LevelReport:
        lineup = Lineup(self.players, self.workers)
        with muted():
            report = playtest_level(
                level.file,
                Scenario(level, self.start),
                lineup,
                test.seed,
                test.effort,
                test.episodes,
                test.solution,
            )
        if lineup.errors:
            raise PlayerError(lineup.errors[0])
        return report

    def each(self, levels: Sequence[Source], test: Test) -> Iterator[LevelReport | None]:
        """None for one that is no level."""
        jobs = (partial(_alone, self.players, self.start, level, test) for level in levels)
        return self.workers.run(jobs)


def _alone(
    players: Sequence[str], start: Point | None, level: Source, test: Test
) -> LevelReport | None:
    try:
        Scenario(level, start).begin(0)
    except (LevelError, ValueError):  # the second for a start that is now in a wall
        return None
    with Workers(1) as workers:
        return Judge(players, workers, start).one(level, test)
