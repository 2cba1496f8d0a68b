"""Stops an episode that provably cannot be won, that has long got nowhere, or that is given up."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.units import ticks
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.planning.stall import StallWatch
from rogue_env.planning.supplies import supplies_of
from rogue_env.players.first_timer.first_timer import FirstTimer
from rogue_env.players.improvising.berths import berths
from rogue_env.sim.state import State

from .diagnosis import Cause, proven_cause
from .episode import Outcome

_PATIENCE = ticks(30)  # without progress
_EMPTY_HANDED_PATIENCE = ticks(6)
_PROOF_PATIENCE = ticks(1)
_LOOK_EVERY = 12  # ticks


class Standstill(NamedTuple):
    """Where an episode stopped with the player alive. Equal keys are taken to be equal cases."""

    key: Hashable
    state: State
    cause: Cause | None  # if there is a proof
    needs_a_round: bool  # the next goal is to be shot, and the gun is empty


class Watch:
    def __init__(self, env: RogueEnv, mind: FirstTimer | None, fetches: bool) -> None:
        self._env, self._mind, self._fetches = env, mind, fetches
        self._stall = StallWatch()
        self._plight: Hashable = None
        # On a level that is impossible from the start, the players still show how far one gets.
        self._doomed = why_unwinnable(env.world) is not None

    def verdict(self) -> Outcome | None:
        """After each step. None to play on."""
        world, guide, mind = self._env.world, self._env.guide, self._mind
        state, stall = world.state, self._stall
        if state.tick % _LOOK_EVERY:
            return None
        stall.look(guide, mind.endeavours if mind else 0)
        if not state.player.grounded and stall.idle_ticks < 2 * _PATIENCE:
            return None
        if not self._doomed and self._is_worth_a_proof() and why_unwinnable(world):
            return "stuck"
        if mind and (mind.improviser.is_lost or mind.has_had_enough):
            return "stuck" if mind.improviser.is_lost else "gave_up"
        if self._doomed or (not mind and self._needs_a_round() and not self._has_one_to_fetch()):
            return "stuck" if stall.idle_ticks > _EMPTY_HANDED_PATIENCE else None
        return "stuck" if stall.has_stalled(world, _PATIENCE) else None

    def standstill(self) -> Standstill:
        world, goal = self._env.world, self._env.guide.plan.goal
        state, cause = world.state, proven_cause(world)
        region = state.player.x // 8, state.player.y // 4
        rounds = min(state.ammo, 1), min(len(state.rounds), 1)
        crates = [(x // 2, y // 2) for _, x, y in berths(world.cache, state, [*state.awake_crates])]
        spent = supplies_of(world.cache).spent(world)
        key: Hashable = cause or (region, state.switches_on, goal[:2], rounds, spent, *crates)
        if not (cause or state.rounds) and self._needs_a_round():
            key = state.switches_on, goal[:2]
        return Standstill(key, state.copy(), cause, self._needs_a_round())

    def _is_worth_a_proof(self) -> bool:
        """A proof costs more the longer the level, so one is tried only when something has gone
        wrong anew, or the player has stopped getting on."""
        state, guide = self._env.world.state, self._env.guide
        goal, is_dry = guide.plan.goal, not (state.ammo or state.rounds)
        if not state.player.grounded:
            return False
        was, self._plight = self._plight, (guide.distance == math.inf, is_dry, goal)
        if guide.distance < math.inf and (goal.kind == "exit" or not is_dry):
            return False
        return self._plight != was or self._stall.idle_ticks > _PROOF_PATIENCE

    def _needs_a_round(self) -> bool:
        env = self._env
        is_empty = not env.world.state.ammo and env.guide.plan.goal.kind in ("target", "enemy")
        return is_empty and env.guide.way_to_reclaimer() is None

    def _has_one_to_fetch(self) -> bool:
        env = self._env
        rounds = env.world.state.rounds
        return self._fetches and any(not r.resting or env.guide.fetch(r) for r in rounds)
