"""Workers on a Dask cluster."""

import io
import logging
import math
import pickle
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from typing import Any, TypeVar

import cloudpickle
from distributed import Client, KilledWorker

from .errors import WorkerDiedError, WorkerError
from .progress import say

T = TypeVar("T")

_CONNECT_SECONDS = 10
_CLOSE_SECONDS = 3
_LOOK_SECONDS = 1.0
_AHEAD = 64  # jobs handed out for each thread of the cluster
# This package's name when installed, and in a checkout. The two ends of a job may differ in that.
_NAMES = "rogue_train", "train"
_LOGS = "distributed", "distributed.client", "tornado", "tornado.application"
_OWN_NAME = __name__.partition(".")[0]


class Cluster:
    def __init__(self, address: str, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._threads = 0
        # Dask logs, with tracebacks, what is then reported here in a line.
        self._logs = {log: log.level for log in map(logging.getLogger, _LOGS)}
        for log in self._logs:
            log.setLevel(logging.CRITICAL + 1)
        self._client: Any = None
        try:
            self._connect()
        except BaseException:
            self.close(at_once=True)
            raise

    def run(self, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        queue, waiting = iter(jobs), deque[Future[bytes]]()
        while True:
            while len(waiting) < _AHEAD * max(2, self._threads) and (job := next(queue, None)):
                waiting.append(self._submit(job))
            if not waiting:
                return
            result, error = _unpack(self._wait_for(waiting.popleft(), waiting))
            if error:
                _cancel(waiting)
                raise error
            yield result

    def close(self, at_once: bool) -> None:
        """The scheduler then drops whatever jobs are left."""
        try:
            if self._client:
                self._client.close(timeout=_CLOSE_SECONDS)
        except OSError:
            return  # Dask goes on trying, and would log that
        for log, level in self._logs.items():
            log.setLevel(level)

    def _connect(self) -> None:
        try:
            self._client = Client(self._address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise WorkerError(f"no Dask scheduler answers at {self._address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._count_threads()
        if not self._threads:
            say(f"Waiting for a worker to join {self._address}")
        # A first job shows that the workers are fit, and wakes a cluster that grows on demand.
        next(self.run([int]))

    def _submit(self, job: Callable[[], T]) -> Future[bytes]:
        def deliver(packed: bytes, names: tuple[str, ...] = _NAMES) -> bytes:
            """Nested, so that it is sent whole and names no module that a machine may lack."""
            from importlib import import_module
            from importlib.util import find_spec

            name = next(filter(find_spec, names), names[0])
            answer: bytes = import_module(f"{name}.support.cluster").serve(packed)
            return answer

        if self._client.status != "running":
            raise self._stopped()
        future: Future[bytes] = self._executor.submit(deliver, cloudpickle.dumps(job))
        return future

    def _wait_for(self, future: Future[bytes], others: Iterable[Future[bytes]]) -> bytes:
        staffed = time.monotonic()
        while not wait([future], _LOOK_SECONDS).done:
            self._count_threads()
            if self._threads:
                staffed = time.monotonic()
            elif time.monotonic() - staffed > self._timeout:
                raise WorkerError(
                    f"the Dask scheduler at {self._address} has had no workers for "
                    f"{self._timeout:g} s; start one with `dask worker`, or raise --timeout"
                )
        try:
            return future.result()
        except (CancelledError, OSError):
            raise self._stopped() from None
        except KilledWorker:
            _cancel(others)
            raise WorkerDiedError(f"the workers of {self._address} keep dying") from None
        except Exception as error:  # a job's own comes back packed, so it never began
            raise WorkerError(
                f"a worker of {self._address} cannot run a job ({error!r}); "
                "install the same version of rogue-env on every worker"
            ) from None

    def _count_threads(self) -> None:
        client, timeout = self._client, None if self._timeout == math.inf else self._timeout
        if client.status != "running":
            raise self._stopped()
        try:
            self._threads = sum(client.nthreads(callback_timeout=timeout).values())
        except (OSError, CancelledError):
            raise self._stopped() from None

    def _stopped(self) -> WorkerError:
        return WorkerError(f"the Dask scheduler at {self._address} has stopped answering")


def serve(packed: bytes) -> bytes:
    """On a worker: runs a job, and packs its result or its error."""
    job = _unpack(packed)
    try:
        return bytes(cloudpickle.dumps((job(), None)))
    except Exception as error:
        error.add_note(f"On the worker:\n{traceback.format_exc()}")
        return bytes(cloudpickle.dumps((None, error)))


def _cancel(futures: Iterable[Future[bytes]]) -> None:
    for future in futures:
        future.cancel()


def _unpack(packed: bytes) -> Any:
    return _Renaming(io.BytesIO(packed)).load()


class _Renaming(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        package, dot, rest = module.partition(".")
        return super().find_class(_OWN_NAME + dot + rest if package in _NAMES else module, name)
