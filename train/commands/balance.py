"""`balance`."""

import io
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from rogue_env.level.load import load_level

from ..playtest import roster
from ..support.errors import UsageError
from ..support.jobs import Workers
from .options import (
    JsonFile,
    LevelName,
    Players,
    Scheduler,
    Seed,
    WorkerCount,
    bounded,
    check_distinct,
    listed,
    output,
    write,
    write_json,
)

Number = TypeVar("Number", int, float)

_PLAYERS = ",".join(roster.BALANCE_PLAYERS)
# Each format's way of leaving the date out, so that the same seed gives the same bytes.
_UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def balance(
    level: LevelName,
    players: Players = _PLAYERS,
    magazines: Annotated[
        str | None,
        typer.Option(metavar="N,...", help="Sizes to try.  [default: around the level's own]"),
    ] = None,
    recall_ranges: Annotated[
        str | None,
        typer.Option(metavar="TILES,...", help="Ranges to try.  [default: around the level's own]"),
    ] = None,
    episodes: Annotated[
        int, typer.Option(metavar="N", min=1, max=100_000, help="For each player and setting.")
    ] = 20,
    target: Annotated[
        float | None, bounded("--target", 1, "The clear rate to aim for, in place of 0.7")
    ] = None,
    json: JsonFile = None,
    plot: Annotated[Path | None, output("--plot", "Draw the sweep, as .png, .svg or .pdf.")] = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    seed: Seed = 0,
) -> None:
    """Sweep magazine size and recall range, and recommend values.

    Exit status 1 if --target is given and no setting meets it.
    """
    names = listed("--players", players)
    sizes = _numbers("--magazines", magazines, int, 99)
    ranges = _numbers("--recall-ranges", recall_ranges, float, 100)
    kind = (plot and plot.suffix.lower()[1:]) or "png"
    if kind not in _UNDATED:
        raise UsageError(f"cannot write a plot as .{kind}; use .png, .svg or .pdf")
    check_distinct([level], [json, plot])
    loaded = load_level(level)
    specs = [e for name in dict.fromkeys(names) if (e := roster.enter(name, loaded.source))]
    # Only now, since scipy is slow to load.
    from ..playtest import balance as sweep
    from ..report.terminal import print_balance

    aim = sweep.DEFAULT_TARGET if target is None else target
    with Workers(workers, scheduler) as pool:
        result = sweep.balance(level, loaded, specs, pool, sizes, ranges, episodes, aim, seed)
    if json:
        write_json(json, result)
    if plot:
        from matplotlib import rc_context

        from ..report.plots import balance_figure

        picture = io.BytesIO()
        with rc_context({"svg.hashsalt": "balance"}):
            balance_figure(result).savefig(picture, format=kind, dpi=120, metadata=_UNDATED[kind])
        write(plot, picture.getvalue())
    print_balance(result)
    raise typer.Exit(0 if target is None or result.meets_target else 1)


def _numbers(flag: str, text: str | None, kind: type[Number], most: int) -> list[Number]:
    if text is None:
        return []
    entries = listed(flag, text)
    try:
        numbers = [kind(entry) for entry in entries]
    except ValueError:
        numbers = []
    if not numbers or not all(0 <= number <= most for number in numbers):
        whole = "whole " if kind is int else ""
        raise UsageError(f"{flag} takes {whole}numbers from 0 to {most}, as in 2,4,6, not {text!r}")
    return numbers
