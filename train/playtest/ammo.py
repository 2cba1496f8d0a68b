"""Is the ammunition right? The smallest magazine, the backstops, and the cost of one bad shot."""

import math
from typing import NamedTuple

from rogue_env import Replay
from rogue_env.env.rogue import RogueEnv, Snapshot
from rogue_env.level.load import build_level
from rogue_env.level.source import Source
from rogue_env.planning.forecast import forecast
from rogue_env.planning.goals import Goal
from rogue_env.planning.planner import planner_of
from rogue_env.planning.proofs import Proof, why_unwinnable
from rogue_env.players.scripted.shot_picker import ALL_AIMS
from rogue_env.sim.buttons import AIM_FOR, FIRE, MOVE_FOR, RELEASED, Buttons, press
from rogue_env.sim.cache import cache_of
from rogue_env.sim.state import Player

from ..search.archive import phase_key
from ..search.recording import record
from ..search.solve import Solution, solve
from .probes import can_win_from
from .reference_route import along
from .report import Backstop, SoftLock

MAX_BACKSTOPS = 200
LOCK_SPACING = 5.0  # tiles between the ammo locks that are listed
_MAX_SEARCHES = 6
_FLIGHT_STEPS = 25


class LeanWin(NamedTuple):
    magazine: int
    replay: Replay


def leanest_win(level: Source, solution: Solution, steps: int) -> LeanWin | None:
    """A win with the smallest magazine that search can manage, by bisection."""
    own = build_level(level).magazine

    def win_with(magazine: int) -> LeanWin | None:
        # The known win may well do as it is.
        replay = record(level, solution.seed, solution.actions, "solver", magazine=magazine)
        if replay.outcome != "won":
            found = solve(level, solution.seed, steps, magazine, shortening=0)
            if found.verdict != "solved":
                return None
            replay = record(level, found.seed, found.actions, "solver", magazine=magazine)
        return LeanWin(magazine, replay)

    best = win_with(own if solution.verdict == "solved" else 99)
    too_few = -1 if solution.verdict == "solved" else own
    while best and best.magazine - too_few > 1:
        # Most levels need few, and a failure costs the whole budget, so it starts from below.
        magazine = min(max(too_few + 1, 2 * too_few), (too_few + best.magazine) // 2)
        if lean := win_with(magazine):
            best = lean
        else:
            too_few = magazine
    return best


def backstops(level: Source) -> list[Backstop]:
    loaded = build_level(level)
    cache = cache_of(loaded)
    graph, found = cache.graph(cache.all_doors, False), []
    start = graph.below(*loaded.start)
    reachable = graph.reachable([start] if start else [])
    for index, spawn in enumerate(loaded.spawns[:MAX_BACKSTOPS]):
        if loaded.tuning.enemies[spawn.kind].body == "armour":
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


def one_wasted_round(level: Source, solution: Solution, steps: int) -> list[SoftLock]:
    """Waste a round at each point of the winning route where there is none to spare."""
    stops: list[tuple[int, Snapshot]] = []
    stock: list[int] = []  # in the magazine, step by step
    for step, env in enumerate(along(level, solution)):
        state = env.world.state
        stock.append(state.ammo)
        if state.ammo and (state.player.grounded or not step) and state.outcome == "playing":
            last = stops[-1][1].state if stops else None
            moved = not last or math.dist(_where(last.player), _where(state.player)) >= LOCK_SPACING
            if moved or (last and (last.kills, last.ammo) != (state.kills, state.ammo)):
                stops.append((step, env.clone_state()))
    locks: list[SoftLock] = []
    winnable: dict[tuple[int, ...], bool] = {}  # by phase: one search speaks for all of it
    for step, snapshot in stops:
        # If the magazine never runs empty from here on, the same route does with one fewer.
        if min(stock[step:]) > 0 or (actions := _waste(env, snapshot)) is None:
            continue
        proof, phase = why_unwinnable(env.world), phase_key(env)
        if not proof and phase not in winnable:
            tired = len(winnable) >= _MAX_SEARCHES
            winnable[phase] = tired or can_win_from(env.clone_state(), steps, solution.seed)
        if proof.kind == "ammo" if proof else not winnable[phase]:
            lock = ammo_lock(*_where(snapshot.state.player), proof, "One round wasted at")
            lock.replay = record(level, solution.seed, solution.actions[:step] + actions, "probe")
            locks.append(lock)
    return locks


def ammo_lock(x: float, y: float, proof: Proof | None, opening: str) -> SoftLock:
    why = proof.reason if proof else "search found no win with the rounds that are left"
    text = f"{opening} ({x:.0f}, {y:.0f}) leaves the level unwinnable: {why}."
    return SoftLock(kind="ammo", x=round(x, 2), y=round(y, 2), proven=bool(proof), text=text)


def _where(player: Player) -> tuple[float, float]:
    return player.x, player.y


def _waste(env: RogueEnv, snapshot: Snapshot) -> list[Buttons] | None:
    """Fire one round so that it is lost, the likeliest way first, and wait until it is."""
    facing = snapshot.state.player.facing
    for aim in sorted(ALL_AIMS, key=lambda aim: (aim.facing != facing, abs(aim.aim))):
        env.rewind(snapshot)
        shot = forecast(env.world.scene(), snapshot.state.player.barrel, aim.facing, aim.aim)
        if shot.comes_back or shot.contacts:  # a round that does some good is not wasted
            continue
        turn, tilt = MOVE_FOR[aim.facing * (aim.facing != facing)], AIM_FOR[aim.aim]
        script = [press(turn, tilt), press(aim=tilt, gun=FIRE), press(aim=tilt)]
        actions: list[Buttons] = []
        for action in script + [RELEASED] * _FLIGHT_STEPS:
            actions.append(action)
            state = env.world.state
            if any(env.advance(action)[1:]):
                break
            if state.rounds_lost > snapshot.state.rounds_lost and state.player.grounded:
                return actions
    return None
