"""Progress on standard error: a bar in a terminal, a line now and then in a log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from rogue_env import COMPILED

Report = Callable[[int], None]

_is_muted = ContextVar("is_muted", default=False)


def say(message: str) -> None:
    if _is_muted.get():
        return
    Console(stderr=True).print(message, markup=False, highlight=False, emoji=False, soft_wrap=True)


@cache
def warn_if_uncompiled() -> None:
    """Once, as the first long piece of work begins."""
    if not COMPILED:
        say(
            "note: the engine is not compiled, so this takes several times as long; "
            "install with a C compiler at hand, or run `make compile`"
        )


@contextmanager
def muted() -> Iterator[None]:
    """For work that is a small part of something with progress of its own."""
    token = _is_muted.set(True)
    try:
        yield
    finally:
        _is_muted.reset(token)


@contextmanager
def progress(title: str, total: int) -> Iterator[Report]:
    """Yields a function to be told how much is done."""
    if _is_muted.get():
        yield lambda done: None
        return
    warn_if_uncompiled()
    console = Console(stderr=True)
    if not console.is_terminal:
        tenths = -1

        def log(done: int) -> None:
            nonlocal tenths
            if (now := 10 * done // max(1, total)) > tenths:
                tenths = now
                say(f"{title}: {done:,} of {total:,}")

        log(0)
        yield log
        return
    label = TextColumn("{task.description}", markup=False)
    columns = label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task(title, total=total)
        yield lambda done: bar.update(task, completed=done)
