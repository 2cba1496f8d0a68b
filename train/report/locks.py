"""Soft-locks as a list to be read: each constraint once, and the certain ones first."""

import re
from collections.abc import Hashable, Sequence

from ..playtest.report import SoftLock

_PLACE = re.compile(r"\(-?[\d.]+, -?[\d.]+\)")


def group_locks(locks: Sequence[SoftLock]) -> list[list[SoftLock]]:
    """Ammo locks that are equally certain and have one reason go together. All others stand alone.

    The first of a group, which speaks for it, is the one that most episodes ran into.
    """
    groups: dict[Hashable, list[SoftLock]] = {}
    for lock in sorted(locks, key=lambda lock: (-lock.episodes, lock.x, lock.y)):
        key = (lock.proven, _reason(lock)) if lock.kind == "ammo" else id(lock)
        groups.setdefault(key, []).append(lock)
    return sorted(groups.values(), key=_urgency)


def _reason(lock: SoftLock) -> str:
    """Without the place of the shot."""
    return lock.reason or _PLACE.sub("", lock.text, count=1)


def _urgency(group: list[SoftLock]) -> tuple[bool, bool, int, float]:
    first = group[0]
    return not first.proven, first.kind == "ammo", -sum(lock.episodes for lock in group), first.x
