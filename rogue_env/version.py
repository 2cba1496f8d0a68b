"""The `--version` option of both commands."""

from importlib.metadata import version
from typing import Annotated

import typer

from . import COMPILED


def _show(asked: bool) -> None:
    if asked:
        print(f"rogue-env {version('rogue-env')} (compiled: {'yes' if COMPILED else 'no'})")
        raise typer.Exit


VersionOption = Annotated[
    bool,
    typer.Option(
        "--version",
        callback=_show,
        is_eager=True,
        help="Show the version, and whether the engine is compiled.",
    ),
]
