"""`convert` and `kit`."""

from pathlib import Path
from typing import Annotated

import typer

from rogue_env import LevelError
from rogue_env.files import user_path
from rogue_env.level.load import level_files
from rogue_env.level.proofread import printable
from rogue_env.outputs import Outputs

from ..support.errors import UsageError
from ..support.progress import say
from .options import Seed


def convert(
    source: Annotated[
        str, typer.Argument(metavar="IN", help="A level, a Tiled map, or world.ldtk:LevelName.")
    ],
    out: Annotated[
        Path,
        typer.Argument(metavar="OUT", help="A .toml, .tmx, .tmj or .ldtk file.", readable=False),
    ],
    legend: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=CHAR,...",
            help="For another game's map: our character for each layer, class, value or entity.",
        ),
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Put the start on this tile, from 0,0.")
    ] = None,
    exit_: Annotated[
        str | None, typer.Option("--exit", metavar="X,Y", help="Put the exit on this tile.")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Write a level in another format, going by the files' extensions."""
    from ..maps.conversion import converted
    from ..maps.export import check_suffix, exported
    from ..maps.foreign import parse_legend

    check_suffix(out)
    outputs = Outputs([out], level_files(source))
    names = parse_legend(",".join(legend)) if legend else None
    places = {
        char: _tile(flag, text)
        for char, flag, text in (("P", "--start", start), ("X", "--exit", exit_))
        if text is not None
    }
    result = converted(source, names, places)
    try:
        files = exported(result.text, user_path(out))
    except LevelError as error:
        raise LevelError(f"{source}: {error}") from None
    for remark in result.remarks:
        say(f"warning: {source}: {remark}")
    with outputs:
        written = [str(path) for path, data in files.items() if outputs.write(path, data)]
        if result.left_out:
            print("Not named, and so left empty:", *map(printable, result.left_out), sep="\n  ")
        if written:
            print(f"Wrote {' and '.join(written)}")


def kit(
    folder: Annotated[Path, typer.Argument(metavar="DIR", readable=False)],
    seed: Seed = 0,
) -> None:
    """Write the tileset, and a first level for Tiled and for LDtk.

    A first level that is already there is left as it is.
    """
    from ..maps import export

    files = {user_path(folder) / name: data for name, data in export.kit().items()}
    files = {p: data for p, data in files.items() if not (p.stem == "starter" and p.exists())}
    with Outputs(files) as outputs:
        for path, data in files.items():
            if outputs.write(path, data):
                print(f"Wrote {path}")


def _tile(flag: str, text: str) -> tuple[int, int]:
    try:
        col, row = map(int, text.strip("() ").split(","))
    except ValueError:
        raise UsageError(f"{flag} takes a column and a row, as in 12,5, not {text!r}") from None
    return col, row
