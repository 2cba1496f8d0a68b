"""Where a crate has been left. One that rides a platform stays where it was left, on that."""

from typing import Final

from rogue_env.level.model import Platform
from rogue_env.level.track import Point
from rogue_env.sim.cache import LevelCache
from rogue_env.sim.state import CRATE_HALF, Crate, State

_ABOARD: Final = 0.15  # tiles between a crate and a deck, which it leaves for a moment at each stop


def carrier(cache: LevelCache, state: State, crate: Crate) -> Platform | None:
    """The platform that it is on, or at one of whose stops it waits to be picked up."""
    for platform in cache.close.at(crate.x, crate.y).platforms:
        if _along(platform, state.tick, crate) >= 0:
            return platform
    return None


def berth(cache: LevelCache, state: State, index: int) -> Point:
    """On a platform, the place that it has when that is at the start of its track."""
    crate = state.crates[index]
    platform = carrier(cache, state, crate)
    if platform is None:
        return crate.x, crate.y
    home_x, home_y = platform.track.points[0]
    return home_x + _along(platform, state.tick, crate), home_y - CRATE_HALF


def berths(
    cache: LevelCache, state: State, among: list[int]
) -> tuple[tuple[int, float, float], ...]:
    found: list[tuple[int, float, float]] = []
    for index in among:
        x, y = berth(cache, state, index)
        found.append((index, x, y))
    return tuple(found)


def shift(cache: LevelCache, before: State, after: State, index: int) -> float:
    """How far it has been moved from one state to another."""
    (x, y), (to_x, to_y) = berth(cache, before, index), berth(cache, after, index)
    return abs(to_x - x) + abs(to_y - y)


def _along(platform: Platform, tick: int, crate: Crate) -> float:
    """From the left end of the deck; below 0 if it is not on it."""
    x, y, _, _ = platform.track.at(tick)
    for left, top in [(x, y), *platform.track.points]:
        if left < crate.x < left + platform.width and abs(top - crate.y - CRATE_HALF) < _ABOARD:
            return crate.x - left
    return -1.0
