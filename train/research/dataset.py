"""Writes episodes as a Minari data set."""

import math
import shutil
import warnings
from collections.abc import Iterator
from itertools import chain
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import gymnasium
import minari
import numpy as np
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_dataset import parse_dataset_id
from minari.storage import get_dataset_path
from msgspec.structs import replace

from rogue_env import tasks
from rogue_env.env import layout
from rogue_env.level.source import Source

from ..support.errors import UsageError
from ..support.jobs import Workers
from ..support.progress import progress
from .contestants import contestants
from .plays import Play, bot_plays, recorded_plays

FORMAT = 1

_INFOS = "x", "y", "health", "ammo", "rounds_out", "rounds_lost", "is_success", "tick"


class Order(NamedTuple):
    id: str
    level: Source | None  # None for the tasks
    players: list[str]
    episodes: int
    obs_type: str
    seed: int


class Written(NamedTuple):
    folder: Path
    episodes: int
    wins: int
    steps: int
    frame_skip: int


def write_dataset(order: Order, workers: Workers) -> Written:
    """Whole or not at all."""
    folder = _free_folder(order.id)
    players = contestants(order.players, order.level, workers)
    folders = [player.replays for player in players if player.replays]
    bots = [player for player in players if not player.replays]
    recorded = [play for each in folders for play in recorded_plays(each, order.level)]
    # The longest step at which nobody's presses are lost.
    frame_skip = math.gcd(*(p.frame_skip for p in bots), *(p.frame_skip for p in recorded))
    played = (bot_plays(bot, order.level, order.episodes, order.seed, workers) for bot in bots)
    total = len(recorded) + len(bots) * order.episodes * (1 if order.level else len(tasks()))
    env, labels = _make_env(order, frame_skip), list[dict[str, Any]]()

    def buffers() -> Iterator[EpisodeBuffer]:
        with progress("Episodes", total) as report:
            for play in chain(recorded, chain.from_iterable(played)):
                buffer, is_won = _replayed(env, play, frame_skip)
                labels.append({"player": play.player, "is_success": is_won})
                report(len(labels))
                yield buffer

    try:
        dataset = _create(order, env, buffers(), [player.name for player in players])
        dataset.storage.update_episode_metadata(labels)
        versions = {"rogue_format": FORMAT, "rogue_layout": layout.VERSION}
        dataset.storage.update_metadata(versions)
    except BaseException as error:
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, OSError):
            raise UsageError(f"cannot write {folder}: {error.strerror or error}") from None
        raise
    wins = sum(label["is_success"] for label in labels)
    return Written(folder, len(labels), wins, dataset.total_steps, frame_skip)


def _free_folder(dataset_id: str) -> Path:
    try:
        parse_dataset_id(dataset_id)
    except (ValueError, TypeError):
        raise UsageError(
            f"--id {dataset_id!r} is not a Minari id, such as rogue/gates/expert-v0"
        ) from None
    try:
        folder = Path(get_dataset_path(dataset_id))
    except OSError as error:
        raise UsageError(f"cannot use {error.filename} for data sets: {error.strerror}") from None
    if folder.exists():
        raise UsageError(
            f"the data set {dataset_id} is already in {folder}; raise its version, or run "
            f"`minari delete {dataset_id}`"
        )
    return folder


def _make_env(order: Order, frame_skip: int) -> gymnasium.Env[Any, Any]:
    """Its spec holds the level's text and not its path, so it can be recovered anywhere."""
    arguments: dict[str, Any] = {"obs_type": order.obs_type, "frame_skip": frame_skip}
    if order.level is None:
        return gymnasium.make("RogueTask-v0", **arguments)
    level = replace(order.level, file=PurePath(order.level.file).stem)
    return gymnasium.make("Rogue-v0", level=level, **arguments)


def _create(
    order: Order, env: gymnasium.Env[Any, Any], buffers: Any, names: list[str]
) -> minari.MinariDataset:
    where = PurePath(order.level.file).stem if order.level else "the tasks' training levels"
    who = ", ".join(PurePath(name).name for name in names)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "`(author|author_email|code_permalink)` is set to None")
        dataset: minari.MinariDataset = minari.create_dataset_from_buffers(
            order.id,
            buffers,
            env,
            eval_env=env,
            algorithm_name=who,
            description=f"Last Magazine: {where}, played by {who}.",
            data_format="hdf5",
            requirements=["rogue-env"],
            jpeg_encoding=False,
        )
    return dataset


def _replayed(env: gymnasium.Env[Any, Any], play: Play, frame_skip: int) -> tuple[Any, bool]:
    """Played again in the set's own environment, so that anyone can repeat it there."""
    observation, info = env.reset(seed=play.seed, options=play.options)
    observations, infos, steps = [observation], [info], []
    for action in (a for a in play.actions for _ in range(play.frame_skip // frame_skip)):
        observation, reward, terminated, truncated, info = env.step(action)
        observations.append(observation)
        infos.append(info)
        steps.append((action, reward, terminated, truncated))
        if terminated or truncated:
            break
    actions, rewards, terminations, truncations = map(np.array, zip(*steps, strict=True))
    truncations[-1] = not terminations[-1]
    columns: dict[str, Any] = {
        "observations": _columns(observations, observation)
        if isinstance(observation, dict)
        else np.array(observations),
        "actions": actions,
        "rewards": rewards,
        "terminations": terminations,
        "truncations": truncations,
        "infos": _columns(infos, _INFOS),
    }
    return EpisodeBuffer(seed=play.seed, options=play.options or None, **columns), info[
        "is_success"
    ]


def _columns(rows: list[dict[str, Any]], keys: Any) -> dict[str, Any]:
    return {key: np.array([row[key] for row in rows]) for key in keys}
