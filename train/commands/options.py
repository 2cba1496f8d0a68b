"""Arguments that several commands share, and the writing of their output files."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from rogue_env.files import write_whole
from rogue_env.level.load import level_path

from ..support.errors import UsageError


def check_writable(path: Path | None) -> Path | None:
    """Refuse a hopeless output path before the work, not after it."""
    if path is not None:
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if path.is_dir():
            raise UsageError(f"cannot write {path}: it is a folder")
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise UsageError(f"cannot write {path}: {folder} is not a writable folder")
    return path


def output(flag: str, help_: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        flag, metavar="FILE", help=help_, callback=check_writable
    )
    return option


def check_distinct(levels: Sequence[str | None], outputs: Sequence[Path | None]) -> None:
    """Refuse an output that would overwrite a level, or another output."""
    taken = {os.path.realpath(level_path(level)) for level in levels if level}
    for path in filter(None, outputs):
        if (place := os.path.realpath(path)) in taken:
            raise UsageError(f"cannot write {path}: it is also given as a level or another output")
        taken.add(place)


def bounded(flag: str, most: int, help_: str) -> typer.models.OptionInfo:
    """A number from 0 to `most`. Typer's own range would let "nan" through."""

    def check(value: float | None) -> float | None:
        if value is not None and not 0 <= value <= most:
            raise UsageError(f"{flag} takes a number from 0 to {most}, not {value:g}")
        return value

    option: typer.models.OptionInfo = typer.Option(
        flag, metavar=f"0..{most}", help=f"{help_}.", callback=check
    )
    return option


def listed(flag: str, *values: str) -> list[str]:
    """The entries of an option that takes a list with commas between."""
    entries = [entry.strip() for value in values for entry in value.split(",") if entry.strip()]
    if values and not entries:
        raise UsageError(f"{flag} is empty")
    return entries


LevelName = Annotated[
    str, typer.Argument(metavar="LEVEL", help="A campaign level's name, or a path.")
]
Seed = Annotated[
    int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")
]
JsonFile = Annotated[Path | None, output("--json", "Write the result as JSON.")]
WorkerCount = Annotated[
    int | None, typer.Option("--workers", min=1, help="Processes to use.  [default: all cores]")
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, not on this machine."),
]
Players = Annotated[
    str,
    typer.Option(
        metavar="NAME,...",
        help="Built-in players, folders of a fit or of replays, or module:callable.",
    ),
]


def write(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file():  # /dev/stdout, or a pipe
            path.write_bytes(data)
        else:
            write_whole(path, data)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def write_json(path: Path, content: object) -> None:
    write(path, msgspec.json.encode(content) + b"\n")
