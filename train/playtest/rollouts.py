"""Plays episodes. Everything here is a job: its result depends only on its arguments."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from rogue_env import Replay
from rogue_env.env.replay import PATH_TICKS
from rogue_env.env.rogue import RogueEnv, Snapshot
from rogue_env.level.load import build_level
from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE
from rogue_env.players.first_timer.first_timer import FirstTimer
from rogue_env.players.first_timer.knowledge import Knowledge
from rogue_env.players.human.people import PEOPLE
from rogue_env.players.improvising.tricks import Playbook
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.world import World

from ..search.scenario import Scenario
from .episode import KEPT_EVENTS, Episode, Outcome, blind_harm, pack, summarise, unpack
from .reference_route import ReferenceRoute
from .roster import PlayerSpec
from .watch import Standstill, Watch

# The time limit is for agents. The game has none, and a newcomer is slow.
_PEOPLES_TIME = 4  # times the limit
_LEAST_TIME = 120.0  # seconds
_RETRY_SEED = 10**12  # added for each retry
_MOST_ATTEMPTS = 20
_MOST_DOUBTS = 2  # attempts that end in a standstill with no proof, which are slow to play
_MOST_RETURNS = 3  # in a row to one checkpoint, after which a person starts afresh
_FURTHER = 0.05  # of the route


class EpisodeSetup(NamedTuple):
    scenario: Scenario
    player: PlayerSpec
    playbook: Playbook = []  # noqa: RUF012
    is_winnable: bool = True  # if not, nobody searches for a way on
    retriers: range = range(0)  # the seeds of the people who try again

    @property
    def time_limit(self) -> float | None:
        if self.player.kind != "person":
            return None
        return max(_PEOPLES_TIME * build_level(self.scenario.level).time_limit, _LEAST_TIME)


class Played(NamedTuple):
    episode: Episode  # the first attempt
    standstills: list[tuple[Episode, Standstill]]  # of that and of its retries


def play_episodes(setup: EpisodeSetup, reference: ReferenceRoute, seeds: range) -> list[Played]:
    env = setup.scenario.make_env(setup.player.frame_skip, setup.time_limit)
    return [_play(env, setup, reference, seed) for seed in seeds]


def replay_episode(setup: EpisodeSetup, episode: Episode) -> Replay:
    if episode.file:
        return Replay.load(episode.file)
    spec, actions = setup.player, unpack(episode.actions)
    return setup.scenario.record(
        episode.seed, actions, spec.name, spec.frame_skip, setup.time_limit
    )


def attempts_in(folder: Path, scenario: Scenario) -> dict[Path, Replay]:
    """The replays in a folder that are whole, unassisted attempts at this very level."""
    start = scenario.start and tuple(map(int, scenario.start))
    return {
        file: replay
        for file in sorted(folder.glob("*.replay"))
        if (replay := Replay.load(file)).level_text.splitlines() == scenario.level.text.splitlines()
        and (replay.start and tuple(map(int, replay.start))) == start
        and not replay.settings.invulnerable
    }


def recorded_episode(file: Path, replay: Replay, reference: ReferenceRoute) -> Episode:
    outcomes: dict[str, Outcome] = {"won": "won", "died": "died", "timed_out": "timed_out"}
    outcome, magazine = outcomes.get(replay.outcome, "gave_up"), replay.settings.magazine
    ticks, path, events = replay.ticks, replay.path, replay.events
    if replay.retries:  # rates are of first attempts
        deaths = (event["tick"] for event in events if event["type"] == "Died")
        ticks = min(replay.retries[0] * replay.settings.frame_skip, next(deaths, ticks))
        path, events = path[: ticks // PATH_TICKS + 1], [e for e in events if e["tick"] <= ticks]
        outcome = "died" if any(event["type"] == "Died" for event in events) else "gave_up"
    episode = summarise(replay.seed, outcome, ticks, magazine, path, events, reference)
    episode.file = str(file)
    return episode


class _Resumption(NamedTuple):
    """An attempt as far as its last checkpoint."""

    seed: int
    snapshot: Snapshot
    actions: list[Buttons]
    path: list[Point]
    events: list[dict[str, Any]]


class _Attempt(NamedTuple):
    episode: Episode
    standstill: Standstill | None
    checkpoint: _Resumption | None


def _play(env: RogueEnv, setup: EpisodeSetup, reference: ReferenceRoute, seed: int) -> Played:
    knowledge = Knowledge(build_level(setup.scenario.level))
    first, standstill, checkpoint = _attempt(env, setup, reference, seed, knowledge, None)
    played, last = Played(first, [(first, standstill)] if standstill else []), first
    if setup.player.kind != "person" or seed not in setup.retriers:
        return played
    first.retries, best, in_vain, returns = [], first.progress, 1, 0
    while last.outcome != "won" and in_vain < PEOPLE[setup.player.person].wits.attempts:
        doubts = sum(standstill.cause is None for _, standstill in played.standstills)
        if doubts >= _MOST_DOUBTS or len(first.retries) + 1 >= _MOST_ATTEMPTS:
            break
        seed += _RETRY_SEED
        start = checkpoint if last.outcome == "died" and returns < _MOST_RETURNS else None
        last, standstill, checkpoint = _attempt(env, setup, reference, seed, knowledge, start)
        returns = returns + 1 if start is not None and checkpoint is start else 0
        last.path = None
        first.retries.append(last)
        if standstill:
            played.standstills.append((last, standstill))
        in_vain = 1 if last.progress > best + _FURTHER else in_vain + 1
        best = max(best, last.progress)
    return played


def _attempt(
    env: RogueEnv,
    setup: EpisodeSetup,
    reference: ReferenceRoute,
    seed: int,
    knowledge: Knowledge,
    checkpoint: _Resumption | None,
) -> _Attempt:
    env.after_tick = None
    if checkpoint is None:
        env.reset(seed=seed, options=setup.scenario.reset_options)
    else:
        env.rewind(checkpoint.snapshot)
    world, spec = env.world, setup.player
    mind = None
    if spec.kind == "person":
        mind = FirstTimer(spec.character, seed, setup.playbook, knowledge)
        mind.improviser.may_search = setup.is_winnable
    player = mind.with_hands() if mind else spec.make_policy(seed)
    state, body = world.state, world.state.player
    path, actions = [(body.x, body.y)], list[Buttons]()
    events: list[dict[str, Any]] = []
    if checkpoint is not None:
        seed, actions = checkpoint.seed, checkpoint.actions.copy()
        path, events = checkpoint.path.copy(), checkpoint.events.copy()
    resumed_at, remembered = state.tick / TICK_RATE, state.checkpoint

    def trace(world: World) -> None:
        if state.tick % PATH_TICKS == 0:
            path.append((body.x, body.y))

    env.after_tick = trace
    watch = Watch(env, mind, spec.fetches)
    outcome: Outcome | None = None
    while outcome is None:
        actions.append(player(env))
        _, terminated, truncated = env.advance(actions[-1])
        if world.events:
            events += (
                msgspec.to_builtins(e) for e in world.events if type(e).__name__ in KEPT_EVENTS
            )
        if terminated:
            outcome = "won" if state.outcome == "won" else "died"
        else:
            outcome = "timed_out" if truncated else watch.verdict()
            if state.checkpoint is not remembered:
                remembered, snapshot = state.checkpoint, env.clone_state()
                checkpoint = _Resumption(seed, snapshot, actions.copy(), path.copy(), events.copy())
    path.append((body.x, body.y))
    episode = summarise(seed, outcome, state.tick, world.magazine, path, events, reference)
    episode.actions, episode.resumed_at = pack(actions), resumed_at
    if mind:
        episode.blind_harm = blind_harm(mind.falls.taken, events)
        mind.remember(world, [(wound.x, wound.y) for wound in episode.wounds])
    return _Attempt(episode, watch.standstill() if outcome == "stuck" else None, checkpoint)
