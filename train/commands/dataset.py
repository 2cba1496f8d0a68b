"""`dataset`."""

from typing import Annotated

import typer

from rogue_env.choices import match_unless_path
from rogue_env.level.load import load_level

from ..support.errors import require
from ..support.jobs import DEFAULT_TIMEOUT, Workers
from .options import ObsType, Players, Seed, Timeout, WorkerCount, listed

TASKS = "tasks"  # in place of a level's name


def dataset(
    level: Annotated[
        str, typer.Argument(metavar="LEVEL", help=f'A level, or "{TASKS}" for all the tasks.')
    ],
    dataset_id: Annotated[
        str, typer.Option("--id", metavar="ID", help="Minari's, such as rogue/gates/expert-v0.")
    ],
    players: Players = "expert",
    episodes: Annotated[
        int, typer.Option(min=1, max=50_000, help="Of each bot, on the level or on each task.")
    ] = 50,
    obs_type: ObsType = "state",
    seed: Seed = 0,
    workers: WorkerCount = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Write a Minari data set of bots' episodes, or of replays.

    It goes where Minari keeps its sets: MINARI_DATASETS_PATH, or ~/.minari/datasets.
    """
    source = None if match_unless_path(level, [TASKS]) else load_level(level).source
    for module in ("minari", "h5py"):
        require(module, "data", "dataset")
    from ..research.dataset import Order, write_dataset  # only now, since it needs the extra

    order = Order(dataset_id, source, listed("--players", players), episodes, obs_type, seed)
    with Workers(workers, timeout=timeout, isolate=True) as pool:
        folder, count, wins, steps, frame_skip = write_dataset(order, pool)
    print(
        f"{dataset_id}: {count:,} episodes, {wins:,} of them won; "
        f"{steps:,} steps at frame_skip {frame_skip}, in {folder}"
    )
