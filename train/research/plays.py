"""The episodes of a data set as bare actions: played by bots, or read from replays."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from rogue_env import Replay, tasks
from rogue_env.env.rogue import RogueEnv
from rogue_env.env.task import TaskEnv
from rogue_env.level.generate import LEVEL_SEEDS, split_of
from rogue_env.level.source import Source
from rogue_env.level.tasks import task_level
from rogue_env.sim.buttons import Buttons

from ..learning.curriculum import FIRST_SEED
from ..playtest.rollouts import attempts_in
from ..playtest.watch import Watch
from ..search.scenario import Route, Scenario
from ..support.errors import UsageError
from ..support.jobs import Workers
from ..support.progress import say
from .contestants import Contestant

_SEEDS_APART = 100_000


class Play(NamedTuple):
    player: str
    seed: int
    options: dict[str, Any]  # of its reset
    frame_skip: int
    actions: list[Buttons]


def bot_plays(
    who: Contestant, level: Source | None, episodes: int, seed: int, workers: Workers
) -> Iterator[Play]:
    """With no `level`, so many on each task's training levels."""
    first = (FIRST_SEED + seed * _SEEDS_APART) % (len(LEVEL_SEEDS) - 2 * episodes)
    seeds = [each for each in range(first, first + 2 * episodes) if split_of(each) == "train"]
    starts: list[tuple[int, dict[str, Any]]] = [(each, {}) for each in seeds[:episodes]]
    if level is None:
        starts = [(n, {"task": task, "level_seed": n}) for n, _ in starts for task in tasks()]
    jobs = (partial(_play, who, level, *start) for start in starts)
    return who.run(jobs, workers)


def recorded_plays(folder: Path, level: Source | None) -> list[Play]:
    """Those that come out under the level's own rules as they did when they were recorded."""
    if level is None:
        replays = {file: Replay.load(file) for file in sorted(folder.glob("*.replay"))}
    else:
        replays = attempts_in(folder, Scenario(level))
    plays = []
    for file, replay in replays.items():
        options = {} if level else _task_options(replay)
        if options is None or not replay.actions:
            continue
        route = Route.of_replay(Scenario(level or task_level(**options)), replay)
        outcome = route.end().state.outcome
        if (outcome == "won", outcome == "died") != (
            replay.outcome == "won",
            replay.outcome == "died",
        ):
            say(f"Leaving out {file}: under the level's own rules it ends otherwise")
            continue
        name = replay.player or file.stem
        plays.append(Play(name, replay.seed, options, route.frame_skip, route.actions))
    if not plays:
        raise UsageError(f"{folder} holds no replay of {'this level' if level else 'a task'}")
    return plays


def _task_options(replay: Replay) -> dict[str, Any] | None:
    task, _, number = replay.level.rpartition("_")
    if task not in tasks() or not number.isdecimal() or int(number) not in LEVEL_SEEDS:
        return None
    is_that_level = task_level(task, int(number)).text == replay.level_text and not replay.start
    return {"task": task, "level_seed": int(number)} if is_that_level else None


def _play(who: Contestant, level: Source | None, seed: int, options: dict[str, Any]) -> Play:
    skip = who.frame_skip
    env = RogueEnv(level, frame_skip=skip) if level else TaskEnv(frame_skip=skip)
    env.reset(seed=seed, options=options)
    policy, mind = who.begin(env, seed)
    # A task is short, but on a level a player who is stuck would fill the set with minutes of it.
    watch = Watch(env, mind, not who.spec or who.spec.fetches) if level else None
    actions = [policy(env)]
    while not (any(env.advance(actions[-1])[1:]) or (watch and watch.verdict())):
        actions.append(policy(env))
    return Play(who.name, seed, options, skip, actions)
