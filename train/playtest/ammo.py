"""Is the ammunition right? The smallest magazine, the backstops, and the cost of one bad shot."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rogue_env import Replay
from rogue_env.level.cast import EnemyRow
from rogue_env.level.load import build_level
from rogue_env.planning.forecast import forecast
from rogue_env.planning.goals import Goal
from rogue_env.planning.planner import planner_of
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.players.improvising.archive import Key, phase_key
from rogue_env.players.improvising.search import Budget
from rogue_env.players.improvising.stepping import has_a_round_in_flight, play, stock
from rogue_env.players.scripted.shot_picker import ALL_AIMS
from rogue_env.sim.buttons import AIM_FOR, FIRE, MOVE_FOR, RELEASED, Buttons, press
from rogue_env.sim.cache import cache_of
from rogue_env.sim.state import State
from rogue_env.sim.world import World

from ..search.scenario import SEARCH, Route, Scenario
from ..support.words import count, xy
from .diagnosis import Cause, diagnose, proven_cause
from .episode import Episode
from .probes import Stop, win_at_length, win_from
from .report import Backstop, SoftLock

MAX_BACKSTOPS = 200
_STOP_SPACING = 5.0  # tiles between the places where a round is wasted
_FLIGHT_STEPS = 25
_PLENTY = 99
_FATES = {
    "buried": "is buried in the concrete at {}",
    "burnt_out": "hits nothing, and burns out at {}",
    "pit": "falls into the pit at {}",
    "": "is left lying out of reach",
}


class Economy(NamedTuple):
    least: int | None  # the smallest magazine that a win was found with
    win: Replay | None  # if that is none at all
    locks: list[SoftLock]


def economy(route: Route, budget: Budget, searches: int) -> Economy:
    own = build_level(route.scenario.level).magazine
    lean = _leanest_win(route, own, budget)
    least = lean and lean.scenario.magazine
    win = lean.record(SEARCH) if lean and least == 0 else None
    # If a smaller magazine will do, then so will this one less any one round.
    locks = _one_wasted_round(route, budget, searches) if least == own else []
    return Economy(least, win, locks)


def _leanest_win(route: Route, own: int, budget: Budget) -> Route | None:
    """By bisection."""

    def win_with(magazine: int) -> Route | None:
        other = route._replace(scenario=route.scenario._replace(magazine=magazine))
        if other.end().state.outcome == "won":  # the known win may well do as it is
            return other
        world = other.scenario.begin(other.seed)
        if why_unwinnable(world):
            return None
        actions = win_from(world, other, budget)
        if not actions and magazine == own - 1:  # the report would say that none is to spare
            actions = win_at_length(world, other, budget)
        return other.branch(0, actions) if actions else None

    is_won = route.end().state.outcome == "won"
    too_few, enough = (-1, own) if is_won else (own, _PLENTY)
    best = win_with(enough)
    while best and enough - too_few > 1:
        # Most levels need few, and a failure costs the whole budget, so it starts from below.
        magazine = min(max(too_few + 1, 2 * too_few), (too_few + enough) // 2)
        if lean := win_with(magazine):
            best, enough = lean, magazine
        else:
            too_few = magazine
    return best


def is_prey(row: EnemyRow) -> bool:
    """Whether a plain shot is the way to deal with it."""
    return row.hostile and row.body != "armour"


def backstops(scenario: Scenario) -> list[Backstop]:
    loaded = build_level(scenario.level)
    cache = cache_of(loaded)
    graph, found = cache.graph(cache.all_doors, False), []
    start = graph.below(*scenario.start or loaded.start)
    reachable = graph.reachable([start] if start else [])
    for index, spawn in enumerate(loaded.spawns[:MAX_BACKSTOPS]):
        if spawn.origin == "alarm" or not is_prey(loaded.tuning.enemies[spawn.kind]):
            continue
        plan = planner_of(cache).plan(Goal("enemy", index), cache.all_doors, None)
        places = [
            (spot.comes_back, (round(spot.x, 1), round(graph.position(node)[1], 1)))
            for node, spot in sorted(plan.spots.items())
            if node in reachable and not (spot.rise and spot.aim)
        ]
        good, bad = ([at for back, at in places if back == wanted] for wanted in (True, False))
        found.append(Backstop(spawn.kind, plan.x, round(plan.y, 2), good, bad))
    return found


def played_lock(episode: Episode, cause: Cause) -> SoftLock:
    shot = episode.last_shot
    x, y = (shot.x, shot.y) if shot else episode.end
    which = f"the last of {episode.fired - episode.recovered} rounds"
    which = which if episode.fired - episode.recovered > 1 else "the round"
    lock = _lock(x, y, cause, f"Losing {which}, fired from {xy(x, y)},")
    if shot:
        fate = _FATES[shot.fate].format(xy(*shot.end))
        if shot.fate == "buried" and shot.end[1] < 0:  # nothing can be drawn there
            fate = "flies out over the top of the map"
        lock.tick, lock.remedy = shot.tick, f"The shot from {xy(x, y)} {fate}."
    return lock


def _lock(x: float, y: float, cause: Cause, deed: str) -> SoftLock:
    text = f"{deed} leaves the level unwinnable: {cause.reason}."
    return SoftLock(kind="ammo", x=round(x, 2), y=round(y, 2), proven=cause.proven, text=text)


def _one_wasted_round(route: Route, budget: Budget, searches: int) -> list[SoftLock]:
    """Waste a round at each stop along the route. One lock for each reason, at its first stop."""
    wasted: list[tuple[Stop, list[Buttons], Cause | None, Key]] = []
    doubtful: dict[Key, State] = {}  # by phase: one search speaks for all of it
    world = route.scenario.begin(route.seed)
    for stop in _tight_stops(route):
        if (actions := _waste(world, stop.state)) is not None:
            cause, phase = proven_cause(world), phase_key(world)
            wasted.append((stop, actions, cause, phase))
            if not cause and phase not in doubtful:
                doubtful[phase] = world.state.copy()
    searched = _first_and_last_lock(route, doubtful, budget, searches // 2)
    found: dict[Cause, list[tuple[Stop, list[Buttons]]]] = {}
    for stop, actions, proven, phase in wasted:
        if (cause := proven or searched.get(phase)) and cause.kind == "ammo":
            found.setdefault(cause, []).append((stop, actions))
    return [_wasted_lock(route, cause, cases) for cause, cases in found.items()]


def _first_and_last_lock(
    route: Route, states: dict[Key, State], budget: Budget, searches: int
) -> dict[Key, Cause | None]:
    """A search that fails is slow, and those in between would say nothing new."""
    searched: dict[Key, Cause | None] = {}
    for phases in (states, reversed(states)):
        for phase in phases:
            if phase in searched or len(searched) >= searches:
                break
            cause = searched[phase] = diagnose(route, states[phase], budget)
            if cause:
                break
    return searched


def _wasted_lock(route: Route, cause: Cause, cases: list[tuple[Stop, list[Buttons]]]) -> SoftLock:
    (stop, actions), last = cases[0], cases[-1][0].state.player
    state, player = stop.state, stop.state.player
    deed = f"One round wasted at {xy(player.x, player.y)}"
    if len(cases) > 1:
        deed += f", or at {count(len(cases) - 1, 'other place')} up to {xy(last.x, last.y)},"
    if gone := state.rounds_lost + len(state.rounds):
        deed = f"With {count(gone, 'round')} spent on the way, o{deed[1:]}"
    lock = _lock(player.x, player.y, cause, deed)
    lock.replay = route.branch(stop.step, actions).record("probe")
    lock.tick = next(e["tick"] for e in reversed(lock.replay.events) if e["type"] == "Fired")
    return lock


def _tight_stops(route: Route) -> Iterator[Stop]:
    """Those after which the magazine runs empty. Elsewhere the same route does with one fewer."""
    stops: list[Stop] = []
    last: tuple[tuple[float, float], tuple[int, int, int]] | None = None
    for step, world in enumerate(route.along()):
        state, player = world.state, world.state.player
        if not state.ammo:
            yield from stops
            stops = []
        elif (player.grounded or not step) and not has_a_round_in_flight(world):
            standing = state.kills, state.ammo, stock(world)
            if (
                not last
                or last[1] != standing
                or math.dist(last[0], (player.x, player.y)) >= _STOP_SPACING
            ):
                stops.append(Stop(step, state.copy()))
                last = (player.x, player.y), standing


def _waste(world: World, start: State) -> list[Buttons] | None:
    """Fire one round so that it is lost, the likeliest way first, and wait until it is."""
    facing = start.player.facing
    for aim in sorted(ALL_AIMS, key=lambda aim: (aim.facing != facing, abs(aim.aim))):
        world.adopt(start.copy())
        state = world.state
        shot = forecast(world.scene(), start.player.barrel, aim.facing, aim.aim)
        if shot.comes_back or shot.contacts:  # a round that does some good is not wasted
            continue
        turn, tilt = MOVE_FOR[aim.facing * (aim.facing != facing)], AIM_FOR[aim.aim]
        script = [press(turn, tilt), press(aim=tilt, gun=FIRE), press(aim=tilt)]
        actions: list[Buttons] = []
        for action in script + [RELEASED] * _FLIGHT_STEPS:
            actions.append(action)
            play(world, action)
            if state.outcome != "playing":
                break
            if state.rounds_lost > start.rounds_lost and state.player.grounded:
                if (state.kills, state.switches_on) == (start.kills, start.switches_on):
                    return actions
                break
    return None
