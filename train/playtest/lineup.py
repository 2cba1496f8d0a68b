"""The players of one run. One that breaks is set aside, and the others play on."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, groupby
from typing import Any, NamedTuple

from rogue_env.level.source import Source

from ..support.errors import PlayerError
from ..support.jobs import Workers
from ..support.progress import Report
from . import custom
from .roster import PlayerSpec, enter, spelt


class Task(NamedTuple):
    job: Callable[[], Any]
    note: Callable[[Any], None]  # takes the job's result
    player: PlayerSpec | None = None  # who plays in it


class Lineup:
    def __init__(self, names: Iterable[str], workers: Workers) -> None:
        """Refuses a mistyped name, or code that does not load, before any work is done."""
        self.names, self.workers = list(dict.fromkeys(map(spelt, names))), workers
        self.broken: dict[str, str] = {}  # why, by name
        for spec in self.specs(None):
            check_code(spec, workers)

    @property
    def errors(self) -> list[str]:
        return list(dict.fromkeys(self.broken.values()))

    def specs(self, level: Source | None) -> list[PlayerSpec]:
        """Those who can play a level."""
        fit = (name for name in self.names if name not in self.broken)
        return [spec for name in fit if (spec := enter(name, level))]

    def run(self, tasks: Iterable[Task], tell: Report = lambda done: None) -> None:
        """In order. A user's player has all its results noted or none, since those that came
        before it broke are no fair sample."""
        done = count(1)
        for player, group in groupby(tasks, _custom_player):
            batch = list(group)
            jobs = (task.job for task in batch)
            if player is None:
                for task, result in zip(batch, self.workers.run(jobs), strict=True):
                    task.note(result)
                    tell(next(done))
            elif player.name not in self.broken:
                results = []
                try:
                    for result in self.workers.run_user_code(custom.title(player.function), jobs):
                        results.append(result)
                        tell(next(done))
                except PlayerError as error:
                    self.broken[player.name] = str(error)
                    continue
                for task, result in zip(batch, results, strict=True):
                    task.note(result)


def check_code(spec: PlayerSpec, workers: Workers) -> None:
    """Refuses a user's player that does not load."""
    if spec.function:
        check = partial(custom.check, spec.function, spec.folder)
        list(workers.run_user_code(custom.title(spec.function), [check]))


def _custom_player(task: Task) -> PlayerSpec | None:
    return task.player if task.player and task.player.function else None
