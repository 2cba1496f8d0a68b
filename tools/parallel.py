"""Shares a long check out among the cores."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from loky import get_reusable_executor

from train.support.progress import progress

T = TypeVar("T")
R = TypeVar("R")


def each_of(label: str, work: Callable[[T], R], cases: Sequence[T]) -> list[R]:
    """The results, in order."""
    found: list[R] = []
    with progress(label, len(cases)) as report:
        for result in get_reusable_executor().map(work, cases):
            found.append(result)
            report(len(found))
    return found
