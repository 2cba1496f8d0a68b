"""Worker processes on this machine. They never outlive the process that started them."""

import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from typing import Any, TypeVar

import loky
import psutil

from .errors import WorkerDiedError

T = TypeVar("T")

_RESTARTS = 5  # in a row, with no job finished in between
_AHEAD = 64  # jobs handed out for each worker
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

# A long level's graphs fill a worker's caches, and loky then replaces it. No job is lost.
warnings.filterwarnings("ignore", "A worker was restarted", module="loky")


class Processes:
    def __init__(self, count: int) -> None:
        self._count = count
        self._executor: Any = None  # started by the first job

    def run(self, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        queue, waiting = iter(jobs), deque[tuple[Callable[[], T], Future[T]]]()
        restarts = 0
        while True:
            while len(waiting) < _AHEAD * self._count and (job := next(queue, None)):
                waiting.append((job, self._submit(job)))
            if not waiting:
                return
            error = waiting[0][1].exception()
            if error is None:
                restarts = 0
                yield waiting.popleft()[1].result()
                continue
            self.close(at_once=True)  # the jobs that are left are of no use, and may hang
            if not isinstance(error, BrokenExecutor):
                raise error
            if (restarts := restarts + 1) > _RESTARTS:
                raise WorkerDiedError(
                    "the worker processes keep dying; if memory is short, try fewer --workers"
                )
            # One worker's death takes the pool with it; what was unfinished goes to a new one.
            waiting = deque(
                (job, self._submit(job) if future.exception() else future)
                for job, future in waiting
            )

    def close(self, at_once: bool) -> None:
        if executor := self._executor:
            self._executor = None
            executor.shutdown(kill_workers=at_once)

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        if self._executor is None:
            self._executor = loky.ProcessPoolExecutor(
                self._count, initializer=attach, initargs=(os.getpid(),), env=_ONE_THREAD
            )
        future: Future[T] = Future()
        try:
            with _ctrl_c_held_back():
                future = self._executor.submit(job)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that is started meanwhile inherits that, and so is deaf to it from the first."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    resource_tracker.ensure_running()  # now, since starting it would lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def attach(parent: int) -> None:
    """In a new worker: leave Ctrl-C to the parent, and end with it, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
