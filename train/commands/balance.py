"""`balance`."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from rogue_env.level.load import level_files, load_level
from rogue_env.outputs import Outputs

from ..playtest import roster
from ..playtest.lineup import Lineup
from ..support.errors import UsageError
from ..support.jobs import DEFAULT_TIMEOUT, Workers
from ..support.progress import say
from .options import (
    JsonFile,
    LevelName,
    Players,
    Scheduler,
    Seed,
    Timeout,
    WorkerCount,
    bounded,
    json_line,
    listed,
    output,
)

if TYPE_CHECKING:
    from ..playtest.balance import Balance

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
    timeout: Timeout = DEFAULT_TIMEOUT,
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
    inputs = [*level_files(level), *(file for name in names for file in roster.files_of(name))]
    outputs, loaded = Outputs([json, plot], inputs), load_level(level)
    # Only now, so that the other commands start sooner.
    from ..playtest import balance as sweep
    from ..playtest.report import to_json
    from ..report.terminal import print_balance

    aim = sweep.DEFAULT_TARGET if target is None else target
    with Workers(workers, scheduler, timeout, isolate=True) as pool:
        lineup = Lineup(names, pool)
        result = sweep.balance(level, loaded, lineup, sizes, ranges, episodes, aim, seed)
    with outputs:
        if json:
            outputs.write(json, json_line(to_json(result)))
        if plot:
            outputs.write(plot, _plot(result, kind))
        print_balance(result)
        for error in result.errors:
            say(f"error: {error}")
    raise typer.Exit(2 if result.errors else 0 if target is None or result.meets_target else 1)


def _plot(result: "Balance", kind: str) -> bytes:
    from matplotlib import rc_context

    from ..report.plots import balance_figure

    picture = io.BytesIO()
    with rc_context({"svg.hashsalt": "balance"}):
        balance_figure(result).savefig(picture, format=kind, dpi=120, metadata=_UNDATED[kind])
    return picture.getvalue()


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
