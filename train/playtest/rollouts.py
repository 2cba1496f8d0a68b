"""Plays episodes. Everything here is a job: its result depends only on its arguments."""

import math
from collections.abc import Hashable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from rogue_env import Replay
from rogue_env.env.replay import PATH_TICKS
from rogue_env.env.rogue import RogueEnv, Snapshot
from rogue_env.level.source import Source
from rogue_env.level.units import ticks
from rogue_env.planning.proofs import Proof, why_unwinnable
from rogue_env.planning.stall import StallWatch
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.world import World

from ..search.recording import record
from .episode import KEPT_EVENTS, Episode, Outcome, summarise
from .reference_route import ReferenceRoute
from .roster import PlayerSpec

_PATIENCE = ticks(30)  # without progress, before an episode is stopped
_EMPTY_HANDED_PATIENCE = ticks(6)
_LOOK_EVERY = 12  # ticks


class EpisodeSetup(NamedTuple):
    level: Source
    player: PlayerSpec
    magazine: int | None = None


class Standstill(NamedTuple):
    """Where an episode stopped with the player alive. Equal keys are taken to be equal cases."""

    key: Hashable
    snapshot: Snapshot
    proof: Proof | None
    needs_a_round: bool  # the next goal is to be shot, and the gun is empty


class Played(NamedTuple):
    episode: Episode
    standstill: Standstill | None


def play_episodes(setup: EpisodeSetup, reference: ReferenceRoute, seeds: range) -> list[Played]:
    env = RogueEnv(setup.level, frame_skip=setup.player.frame_skip, magazine=setup.magazine)
    return [_play(env, setup.player, reference, seed) for seed in seeds]


def replay_episode(setup: EpisodeSetup, seed: int, seconds: float) -> Replay:
    """Play an episode again, this time keeping all of it."""
    env = RogueEnv(setup.level, frame_skip=setup.player.frame_skip, magazine=setup.magazine)
    env.reset(seed=seed)
    player, over = setup.player.make_policy(seed), False
    actions: list[Buttons] = []
    while not over and env.world.state.tick < ticks(seconds):
        actions.append(player(env))
        over = any(env.advance(actions[-1])[1:])
    arguments = {"frame_skip": env.frame_skip, "magazine": setup.magazine}
    return record(setup.level, seed, actions, setup.player.name, **arguments)


def read_episodes(folder: Path, level: Source, reference: ReferenceRoute) -> list[Episode]:
    """The replays in a folder that are whole, unassisted attempts at this very level."""
    episodes = []
    outcomes: dict[str, Outcome] = {"won": "won", "died": "died", "timed_out": "timed_out"}
    for file in sorted(folder.glob("*.replay")):
        replay = Replay.load(file)
        same = replay.level_text.splitlines() == level.text.splitlines()
        if same and replay.start is None and not replay.settings.invulnerable:
            outcome, magazine = outcomes.get(replay.outcome, "gave_up"), replay.settings.magazine
            episode = summarise(
                replay.seed, outcome, replay.ticks, magazine, replay.path, replay.events, reference
            )
            episode.file = str(file)
            episodes.append(episode)
    return episodes


def _play(env: RogueEnv, spec: PlayerSpec, reference: ReferenceRoute, seed: int) -> Played:
    env.after_tick = None
    env.reset(seed=seed)
    world, player = env.world, spec.make_policy(seed)
    state, body = world.state, world.state.player
    path = [(body.x, body.y)]
    events: list[dict[str, Any]] = []

    def trace(world: World) -> None:
        if state.tick % PATH_TICKS == 0:
            path.append((body.x, body.y))

    env.after_tick = trace
    watch = _Watch(env, spec.fetches)
    outcome: Outcome | None = None
    while outcome is None:
        _, terminated, truncated = env.advance(player(env))
        if world.events:
            events += (
                msgspec.to_builtins(e) for e in world.events if type(e).__name__ in KEPT_EVENTS
            )
        if terminated:
            outcome = "won" if state.outcome == "won" else "died"
        elif truncated:
            outcome = "timed_out"
        elif state.tick % _LOOK_EVERY == 0 and watch.has_stopped():
            outcome = "stuck"
    path.append((body.x, body.y))
    episode = summarise(seed, outcome, state.tick, world.magazine, path, events, reference)
    return Played(episode, watch.standstill() if outcome == "stuck" else None)


class _Watch:
    """Stops an episode that provably cannot be won, or that has long got nowhere."""

    def __init__(self, env: RogueEnv, fetches: bool) -> None:
        self._env, self._fetches = env, fetches
        self._stall = StallWatch()
        # On a level that is impossible from the start, the players still show how far one gets.
        self._doomed = why_unwinnable(env.world) is not None
        self._proof: Proof | None = None

    def has_stopped(self) -> bool:
        world, guide = self._env.world, self._env.guide
        state, stall = world.state, self._stall
        stall.look(guide)
        if not state.player.grounded and stall.idle_ticks < 2 * _PATIENCE:
            return False
        if not self._doomed and (guide.distance == math.inf or not (state.ammo or state.rounds)):
            if proof := why_unwinnable(world):
                self._proof = proof
                return True
        if self._doomed or (self._needs_a_round() and not self._has_a_round_to_fetch()):
            return stall.idle_ticks > _EMPTY_HANDED_PATIENCE
        return stall.has_stalled(world, _PATIENCE)

    def standstill(self) -> Standstill:
        env = self._env
        state = env.world.state
        region = state.player.x // 8, state.player.y // 4
        rounds = min(state.ammo, 1), min(len(state.rounds), 1)
        key = region, state.switches_on, env.guide.plan.goal[:2], rounds, self._proof
        proof = self._proof or why_unwinnable(env.world)
        return Standstill(key, env.clone_state(), proof, self._needs_a_round())

    def _needs_a_round(self) -> bool:
        env = self._env
        return not env.world.state.ammo and env.guide.plan.goal.kind in ("target", "enemy")

    def _has_a_round_to_fetch(self) -> bool:
        env = self._env
        rounds = env.world.state.rounds
        return self._fetches and any(not r.resting or env.guide.fetch(r) for r in rounds)
