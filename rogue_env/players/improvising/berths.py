"""Where a crate has been left. One that rides a platform stays where it was left, on that."""

from math import floor
from typing import Final

from rogue_env.level.model import Level, Platform
from rogue_env.level.tiles import EMPTY, SPIKES
from rogue_env.level.track import Point
from rogue_env.sim.cache import LevelCache
from rogue_env.sim.state import CRATE_HALF, Crate, State
from rogue_env.sim.world import World

_ABOARD: Final = 0.25  # tiles between a crate and a deck, which it leaves for a moment at each stop
_FALLING: Final = 0.005  # tiles a tick
_CLEAR: Final = CRATE_HALF - 0.005  # from its middle to an edge that it does not overhang


def is_half_aboard(world: World, crate: Crate) -> bool:
    """Whether it overhangs the gap where a platform stops, so that a touch may lose it."""
    platforms = world.cache.close.at(crate.x, crate.y).platforms
    home = world.level.crates[crate.index]
    if not platforms or abs(crate.x - home.x) < _ABOARD:
        return False
    if carrier(world.cache, world.state, crate) is not None:
        return False
    under = floor(crate.y + CRATE_HALF + _ABOARD)
    sides = [floor(crate.x - _CLEAR), floor(crate.x + _CLEAR)]
    return sum([world.terrain.rows[under][col] == EMPTY for col in sides]) == 1


def is_near_a_wall(world: World, crate: Crate, gap: float) -> bool:
    reach, is_solid = CRATE_HALF + gap, world.terrain.is_solid
    return is_solid(crate.x - reach, crate.y) or is_solid(crate.x + reach, crate.y)


def carrier(cache: LevelCache, state: State, crate: Crate) -> Platform | None:
    """The platform that it is on, or on the floor of one of whose stops it waits for it."""
    for platform in cache.close.at(crate.x, crate.y).platforms:
        if _along(cache.level, platform, state.tick, crate) >= 0:
            return platform
    return None


def berth(cache: LevelCache, state: State, index: int) -> Point:
    """On a platform, the place that it has when that is at the start of its track."""
    crate = state.crates[index]
    platform = carrier(cache, state, crate)
    if platform is None:
        # One that has just tipped into a platform's empty place must not pass for one on it.
        has_missed = crate.vy > _FALLING and bool(cache.close.at(crate.x, crate.y).platforms)
        return crate.x, crate.y + (1.0 if has_missed else 0.0)
    home_x, home_y = platform.track.points[0]
    return home_x + _along(cache.level, platform, state.tick, crate), home_y - CRATE_HALF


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


def _along(level: Level, platform: Platform, tick: int, crate: Crate) -> float:
    """From the left end of the deck; below 0 unless it is wholly on it."""
    x, y, _, _ = platform.track.at(tick)
    for stop, (left, top) in enumerate([(x, y), *platform.track.points]):
        if abs(top - crate.y - CRATE_HALF) < _ABOARD:
            if _CLEAR < crate.x - left < platform.width - _CLEAR:
                if not stop or level.tiles[round(top)][int(crate.x)] > SPIKES:
                    return crate.x - left
    return -1.0
