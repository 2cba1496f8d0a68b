"""Shares a long check out among the cores."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from train.support.jobs import Workers
from train.support.progress import progress

T = TypeVar("T")
R = TypeVar("R")


def each_of(label: str, work: Callable[[T], R], cases: Sequence[T]) -> list[R]:
    """The results, in order."""
    found: list[R] = []
    with Workers() as pool, progress(label, len(cases)) as report:
        for result in pool.run(partial(work, case) for case in cases):
            found.append(result)
            report(len(found))
    return found
