"""The one way in which users' code is run. Whatever it does wrong becomes a `PlayerError`.

`call` catches what it raises. `watched` gives up on a call that never returns, which takes a
thread apart: only a main thread can be interrupted, and Dask's workers do not use theirs.
"""

import ctypes
import importlib
import math
import reprlib
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from .errors import PlayerError

T = TypeVar("T")

_LOOK_SECONDS = 0.1
_LOADING_TIMEOUTS = 4  # an import may have a whole framework to bring in
_SHORT = reprlib.Repr()  # which also survives a `__repr__` that raises
_SHORT.maxother = 300


class _Call(NamedTuple):
    who: str
    loading: bool


class _Runner(threading.Thread):
    """It lasts from job to job, since a module may set its thread up as it loads, as torch lets
    one do. Unlike an executor's thread, it does not keep the process from ending."""

    def __init__(self) -> None:
        super().__init__(name="user code", daemon=True)
        self.jobs = SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]()
        self.call: _Call | None = None
        self.start()

    def run(self) -> None:
        for job, future in iter(self.jobs.get, None):
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)

    def abandon(self) -> None:
        """A loop is stopped, so that it does not keep a core busy. A sleeper sleeps on."""
        self.jobs.put(None)
        thread, stop = ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stop)


_runners: list[_Runner] = []  # the one that is idle, if any
_turn = threading.Lock()  # users' code shares the global random streams


def call(who: str, function: Callable[..., T], *arguments: object, loading: bool = False) -> T:
    thread = threading.current_thread()
    runner = thread if isinstance(thread, _Runner) else None
    if runner:
        runner.call = _Call(who, loading)
    try:
        return function(*arguments)
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and not runner:
            raise
        failed = "cannot be loaded" if loading else "failed"
        raise PlayerError(f"{who} {failed}: {_cause(error)}") from error
    finally:
        if runner:
            runner.call = None


def watched(job: Callable[[], T], timeout: float) -> T:
    """Runs a job that makes `call`s, each of which may take `timeout` seconds."""
    with _turn:
        if timeout == math.inf:
            return job()
        runner = _runners.pop() if _runners and _runners[-1].is_alive() else _Runner()
        runner.jobs.put((job, future := Future[T]()))
        try:
            _wait(runner, future, timeout)
        except BaseException:
            runner.abandon()
            raise
        finally:
            sys.stdout.flush()  # what it printed, before its process is killed
        _runners.append(runner)
    return future.result()


def _wait(runner: _Runner, future: Future[Any], timeout: float) -> None:
    seen, looks = None, 0  # counted, since the clock runs on while a process is suspended
    while not wait([future], _LOOK_SECONDS).done:
        now = runner.call
        seen, looks = now, looks + 1 if now is seen else 0
        limit = timeout * (_LOADING_TIMEOUTS if now and now.loading else 1)
        if now and looks * _LOOK_SECONDS >= limit:
            fault = "has not loaded" if now.loading else "has not answered"
            raise PlayerError(f"{now.who} {fault} in {limit:g} s; if it is slow, raise --timeout")


def _cause(error: BaseException) -> str:
    """In one line, with the last place in the user's own file."""
    words = " ".join(_SHORT.repr(error).split())
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if not _is_plumbing(frame.filename)]
    places = [frame for frame in own if frame.filename == own[0].filename]
    return f"{words} ({places[-1].filename}, line {places[-1].lineno})" if places else words


def _is_plumbing(file: str) -> bool:
    return file.startswith("<frozen") or file == importlib.__file__
