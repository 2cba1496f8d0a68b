"""Runs jobs in this process, on several cores, or on a Dask cluster, with the same results."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import TracebackType
from typing import TYPE_CHECKING, Self, TypeVar

import loky

from .errors import PlayerError, WorkerDiedError, require
from .processes import Processes
from .user_code import watched

if TYPE_CHECKING:
    from .cluster import Cluster

T = TypeVar("T")

DEFAULT_TIMEOUT = 30.0  # seconds


class Workers:
    """A job is a picklable function of no arguments, whose result depends on nothing else."""

    def __init__(
        self,
        count: int | None = None,
        scheduler: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        isolate: bool = False,
    ) -> None:
        """`timeout` is how long to wait for users' code, and for a cluster. With `isolate`, users'
        code gets a process of its own even on one worker, so that it cannot end this one."""
        count = count or loky.cpu_count()
        self._timeout, self._isolate, self._alone = timeout, isolate, count == 1 and not scheduler
        self._pool: Processes | Cluster
        if scheduler:
            require("distributed", "cluster", "--scheduler")
            from . import cluster

            self._pool = cluster.Cluster(scheduler, timeout)
        else:
            self._pool = Processes(count)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        self._pool.close(at_once=kind is not None)

    def run(self, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Results in the jobs' order. Only so many wait at a time, so memory stays flat."""
        return (job() for job in jobs) if self._alone else self._pool.run(jobs)

    def run_user_code(self, who: str, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        """As `run`, for jobs that call the code of `who`. Raises `PlayerError` if that fails."""
        run = self._pool.run if self._isolate else self.run
        try:
            yield from run(partial(watched, job, self._timeout) for job in jobs)
        except WorkerDiedError:
            raise PlayerError(f"{who} ends or crashes each process that it runs in") from None
