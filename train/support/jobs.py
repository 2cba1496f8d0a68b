"""Runs jobs in this process, on several cores, or on a Dask cluster, with the same results."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from types import TracebackType
from typing import Any, Self, TypeVar

import loky

from .errors import UsageError, require

T = TypeVar("T")

_RESTARTS = 5  # in a row, with no job finished in between
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers:
    """A job is a picklable function of no arguments, whose result depends on nothing else."""

    def __init__(self, count: int | None = None, scheduler: str | None = None) -> None:
        self._count: int = count or loky.cpu_count()
        self._client: Any = None
        self._executor: Executor | None = None
        if scheduler:
            self._connect(scheduler)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        if self._client:
            self._client.close()
        elif self._executor:
            self._executor.shutdown(kill_workers=kind is not None)  # type: ignore[call-arg]

    def run(self, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Results in the jobs' order. Only so many wait at a time, so memory stays flat."""
        if self._count == 1 and not self._client:
            yield from (job() for job in jobs)
            return
        queue, waiting = iter(jobs), deque[tuple[Callable[[], T], Future[T]]]()
        restarts = 0
        while True:
            while len(waiting) < 64 * self._count and (job := next(queue, None)):
                waiting.append((job, self._submit(job)))
            if not waiting:
                return
            try:
                result = waiting[0][1].result()
            except BrokenExecutor:
                # One worker's death takes the pool with it; what was unfinished goes to a new one.
                if (restarts := restarts + 1) > _RESTARTS:
                    raise
                self._executor = None
                waiting = deque(
                    (job, self._submit(job) if future.exception() else future)
                    for job, future in waiting
                )
                continue
            restarts = 0
            waiting.popleft()
            yield result

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        if self._executor is None:
            self._executor = loky.ProcessPoolExecutor(self._count, env=_ONE_THREAD)
        try:
            return self._executor.submit(job)
        except BrokenExecutor as error:
            failed: Future[T] = Future()
            failed.set_exception(error)
            return failed

    def _connect(self, scheduler: str) -> None:
        require("distributed", "cluster", "--scheduler")
        from distributed import Client

        try:
            self._client = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise UsageError(f"no Dask scheduler answers at {scheduler}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._count = max(2, sum(self._client.nthreads().values()))
