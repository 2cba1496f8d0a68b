"""All that is needed to carry on a `fit` that was stopped. No part of it is pickled."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from rogue_env.arrays import ArraysError, read_arrays
from rogue_env.env import layout
from rogue_env.files import write_whole
from rogue_env.players.neural import agent

from ..support.errors import UsageError
from .config import FitConfig, Shape
from .lessons import SearchResult

FORMAT = 2
FILE_NAME = "checkpoint.npz"


class Evaluation(Struct, frozen=True):
    steps: int  # all those spent so far: search, lessons and PPO
    clear_rate: float
    mean_return: float


class FitStatus(Struct):
    """How far a fit has come."""

    recipe: dict[str, Any]  # what may not change when it is resumed
    format: int = FORMAT
    layout: int = layout.VERSION
    shape: Shape | None = None  # since format 2; before, it was as the recipe says
    routes: list[SearchResult] | None = None
    rounds: int = 0  # of imitation
    lesson_steps: int = 0
    ppo_steps: int = 0
    seconds: float = 0.0
    exams: list[Evaluation] = field(default_factory=list)

    @property
    def steps(self) -> int:
        searched = sum(route.steps_searched for route in self.routes or ())
        return searched + self.lesson_steps + self.ppo_steps


def save_arrays(path: Path, arrays: dict[str, Any]) -> None:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
                np.save(entry, array, allow_pickle=False)
    write_whole(path, data.getvalue())


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    try:
        return read_arrays(path, "a checkpoint")
    except ArraysError as error:
        raise UsageError(f"{path}: {error}; choose another --out") from None


@contextmanager
def expected_of(path: Path) -> Iterator[None]:
    """Around the use of a file's arrays, which may be whole and yet not the right ones."""
    try:
        yield
    except (LookupError, RuntimeError, TypeError, ValueError):
        raise UsageError(f"{path}: not a file of this fit; choose another --out") from None


def check_folder(folder: Path) -> None:
    """An agent that no checkpoint accounts for is someone's work."""
    if (folder / agent.FILE_NAME).exists() and not (folder / FILE_NAME).exists():
        raise UsageError(
            f"{folder} holds an {agent.FILE_NAME} and no checkpoint, and a new fit would replace "
            f"it; choose another --out, with --start-from {folder} to train that agent further"
        )


def save(folder: Path, status: FitStatus, arrays: dict[str, NDArray[Any]]) -> None:
    text = np.frombuffer(msgspec.json.encode(status), np.uint8)
    save_arrays(folder / FILE_NAME, arrays | {"ledger": text})


def resume(
    folder: Path, recipe: dict[str, Any]
) -> tuple[FitStatus, dict[str, NDArray[Any]] | None]:
    """The fit in `folder`, or a new one if there is none."""
    path = folder / FILE_NAME
    if not path.exists():
        return FitStatus(recipe), None
    arrays = load_arrays(path)
    try:
        status = msgspec.json.decode(arrays.pop("ledger").tobytes(), type=FitStatus)
    except (KeyError, UnicodeError, RecursionError, msgspec.DecodeError):
        raise UsageError(
            f"{path} is not a checkpoint of this version; choose another --out"
        ) from None
    if status.format > FORMAT or status.layout != layout.VERSION:
        raise UsageError(f"{path} is from another version of rogue-env; choose another --out")
    # An option that is newer than the checkpoint was at its default.
    stored = {key: status.recipe.get(key, getattr(FitConfig, key, None)) for key in recipe}
    if changed := [key for key, value in stored.items() if recipe[key] != value]:
        raise UsageError(
            f"{folder} holds a fit with another {changed[0].replace('_', '-')}; "
            "repeat its command to resume it, or choose another --out"
        )
    status.format = FORMAT
    return status, arrays
