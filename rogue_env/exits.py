"""How both commands end. Status 1 is left to mean that a level missed."""

import io
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from .level.errors import LevelWarning

BAD_INPUT = 2
BUG = 3
_KILLED_BY = 128  # plus the signal's number, as a shell reports it
_SIGPIPE = 13  # which Windows does not name
_STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def as_a_command(*refusals: type[Exception]) -> Iterator[None]:
    """`refusals` are the errors whose message is all that the user needs."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a level's name may be beyond a log's encoding
        sys.stdout.reconfigure(errors="replace")
    try:
        with _stopped_as_by_ctrl_c(), _plain_warnings():
            try:
                yield
            finally:
                sys.stdout.flush()  # now, while a failure can still be reported
    except refusals as error:
        _fail(str(error))
    except BrokenPipeError:
        _end_unread()
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # typer and rich make that a 1
            _end_unread()
        raise
    except KeyboardInterrupt:
        sys.exit(_KILLED_BY + signal.SIGINT)
    except Exception:
        traceback.print_exc()
        sys.exit(BUG)


def _fail(message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    sys.exit(BAD_INPUT)


def _end_unread() -> NoReturn:
    """Whoever read the output has gone, as `head` does."""
    _drop_output()
    sys.exit(_KILLED_BY + _SIGPIPE)


def _drop_output() -> None:
    """Or Python would try it again on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _stopped_as_by_ctrl_c() -> Iterator[None]:
    """So that workers are stopped and checkpoints written, whichever signal came."""
    came: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        came.append(number)
        raise KeyboardInterrupt

    heeded = [stop for stop in _STOPS if signal.getsignal(stop) == signal.SIG_DFL]  # not nohup's
    for stop in heeded:
        signal.signal(stop, interrupt)
    try:
        yield
    finally:
        for stop in heeded:
            signal.signal(stop, signal.SIG_DFL)
        if came:
            sys.exit(_KILLED_BY + came[0])


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """A level's, each once and without Python's file and line."""
    usual, shown = warnings.showwarning, set[str]()

    def show(message: Warning | str, category: type[Warning], *rest: Any, **more: Any) -> None:
        if category is not LevelWarning:
            usual(message, category, *rest, **more)
        elif str(message) not in shown:
            shown.add(str(message))
            print(f"warning: {message}", file=sys.stderr)

    with warnings.catch_warnings(action="always", category=LevelWarning):
        warnings.showwarning = show
        yield
