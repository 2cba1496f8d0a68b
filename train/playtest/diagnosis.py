"""Whether a state is a soft-lock, and if so what made it one.

Without a proof, the cause is found by experiment: it is the thing that, once given back, lets the
same search win.
"""

import math
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from rogue_env.level.model import Level, indices
from rogue_env.level.tiles import EMPTY, ONE_WAY
from rogue_env.level.track import Point
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.planning.supplies import supplies_of
from rogue_env.players.improvising.berths import carrier, shift
from rogue_env.players.improvising.search import Budget
from rogue_env.players.improvising.targets import CRATE_SLACK
from rogue_env.sim.state import Crate, State
from rogue_env.sim.world import World

from ..search.scenario import Route
from ..support.words import xy
from .probes import win_at_length, win_from
from .report import SoftLock

_MOVED = 0.5  # tiles
_STILL = 0.005  # tiles a tick


class Cause(NamedTuple):
    """Two locks of one cause are one constraint."""

    kind: Literal["ammo", "trap", "spent"]
    reason: str
    proven: bool = False
    deed: str = ""  # what was done to a thing that is spent, as the start of a sentence
    place: Point | None = None  # of that thing


def diagnose(route: Route, state: State, budget: Budget) -> Cause | None:
    """None if it can still be won."""
    world = route.scenario.resume(state)
    if cause := proven_cause(world):
        return cause
    if win_from(world, route, budget):
        return None
    cause = Cause("trap", "search found no way on from there")
    suspects = list(_suspects(route, world))
    # Each alone, and then all at once: a player may have done two things that each end it.
    for group in [[suspect] for suspect in suspects] + [suspects] * (len(suspects) > 1):
        mended = route.scenario.resume(state)
        for _, give_back in group:
            give_back(mended.state)
        mended.wake()
        if win_from(mended, route, budget):
            cause = group[-1 if state.ammo else 0][0]
            break
    return None if win_at_length(world, route, budget) else cause


def proven_cause(world: World) -> Cause | None:
    if (proof := why_unwinnable(world)) is None:
        return None
    if proof.kind == "spent":
        return _worn_off(world)._replace(reason=proof.reason, proven=True)
    return Cause(proof.kind, proof.reason, proven=True)


def spent_lock(cause: Cause) -> SoftLock:
    assert cause.place
    x, y = cause.place
    text = f"{cause.deed} leaves the level unwinnable: {cause.reason}."
    return SoftLock(kind="spent", x=round(x, 2), y=round(y, 2), proven=cause.proven, text=text)


def _suspects(route: Route, world: World) -> Iterator[tuple[Cause, Callable[[State], None]]]:
    """Each with the way to undo it."""
    state, fresh = world.state, route.scenario.begin(route.seed).state

    def refill(mended: State) -> None:
        mended.ammo += mended.rounds_lost + len(mended.rounds)
        mended.rounds, mended.rounds_lost = [], 0

    def restock(mended: State) -> None:
        mended.taken &= ~supplies_of(world.cache).spent(world)

    if state.ammo < world.magazine:
        yield Cause("ammo", "search found no win with the rounds that are left"), refill
    if supplies_of(world.cache).spent(world):
        yield _worn_off(world), restock
    yield from _moved_crates(route, world, fresh)
    yield from _dead_enemies(route, state, fresh)


def _worn_off(world: World) -> Cause:
    here = world.state.player.x, world.state.player.y
    items = [world.level.items[index] for index in indices(supplies_of(world.cache).spent(world))]
    item = min(items, key=lambda item: math.dist(item.centre, here))
    x, y = item.centre
    deed = f"Letting the {item.kind.replace('_', ' ')} at {xy(x, y)} wear off"
    return Cause("spent", "search found no win without it", False, deed, item.centre)


def _moved_crates(
    route: Route, world: World, fresh: State
) -> Iterator[tuple[Cause, Callable[[State], None]]]:
    state, level = world.state, world.level
    for better in _better_places(route, world, fresh)[:2]:
        home, crate = fresh.crates[better.index], state.crates[better.index]

        def put_back(mended: State, to: Crate = better) -> None:
            mended.crates[to.index] = to.copy()

        is_gone = not carrier(world.cache, state, crate) and _is_falling_out(level, crate)
        deed = f"Pushing the crate from {xy(home.x, home.y)} "
        deed += "into the pit" if is_gone else f"to {xy(crate.x, crate.y)}"
        place = crate.x, min(crate.y, level.height - 0.5)
        yield Cause("spent", "search found no win with it there", False, deed, place), put_back


def _better_places(route: Route, world: World, fresh: State) -> list[Crate]:
    """For the crates that are out of place, the likeliest culprit first. One that is where the
    winning route never has it goes back to its start. One that has stopped short, on the route's
    own way, goes to the nearest place where the route leaves it."""
    state, cache = world.state, world.cache
    moved = [c.index for c in state.crates if shift(cache, state, fresh, c.index) > CRATE_SLACK]
    strays, rests = set(moved), {index: (math.inf, fresh.crates[index]) for index in moved}
    for then in route.along() if moved else ():
        for index in moved:
            off, crate = shift(cache, state, then.state, index), then.state.crates[index]
            if off < _MOVED:
                strays.discard(index)
            if off < rests[index][0] and abs(crate.vx) + abs(crate.vy) < _STILL:
                if carrier(cache, then.state, crate) is None:
                    rests[index] = off, crate.copy()
    suspects = [index for index in moved if index in strays or rests[index][0] > CRATE_SLACK]
    suspects.sort(key=lambda at: (at not in strays, abs(state.crates[at].x - state.player.x)))
    return [fresh.crates[index] if index in strays else rests[index][1] for index in suspects]


def _is_falling_out(level: Level, crate: Crate) -> bool:
    below = (row[int(crate.x)] for row in level.tiles[max(0, int(crate.y)) :])
    return crate.y > level.height or (crate.vy > _STILL and max(below, default=EMPTY) < ONE_WAY)


def _dead_enemies(
    route: Route, state: State, fresh: State
) -> Iterator[tuple[Cause, Callable[[State], None]]]:
    """Those that the playbook has a use for."""
    for index in indices(needed_enemies(route)):
        enemy = fresh.enemies[index]

        def revive(mended: State, index: int = index) -> None:
            mended.enemies[index] = fresh.enemies[index].copy()
            mended.enemies_left, mended.kills = mended.enemies_left + 1, mended.kills - 1

        if not state.enemies[index].health:
            deed = f"Killing the {enemy.kind} at {xy(enemy.x, enemy.y)}"
            place = enemy.x, enemy.y
            yield Cause("spent", "search found no win without it", False, deed, place), revive


def needed_enemies(route: Route) -> int:
    mask = 0
    for trick in route.playbook:
        mask |= trick.entries[0].target.alive
    return mask
