"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
import typer

from rogue_env.choices import choose

from ..playtest import roster
from ..playtest.report import FORBIDDABLE
from ..support.errors import UsageError


def output(flag: str, help_: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(flag, metavar="FILE", help=help_, readable=False)
    return option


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


def place(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        x, y = map(float, text.strip("() ").split(","))
    except ValueError:
        raise UsageError(f"--at takes two numbers, as in 12,5, not {text!r}") from None
    return x, y


def by_player(flag: str, values: list[str]) -> dict[str, float]:
    rates = {}
    for entry in listed(flag, *values):
        name, _, rate = entry.rpartition("=")
        try:
            valid = name and 0 <= float(rate) <= 1
        except ValueError:
            valid = False
        if not valid:
            raise UsageError(
                f"{flag} takes a player and a rate from 0 to 1, as in regular=0.5, not {entry!r}"
            )
        rates[roster.spelt(name.strip())] = float(rate)
    return rates


def forbidden(values: list[str]) -> list[str]:
    words = listed("--forbid", *values)
    return [*dict.fromkeys(choose(w, FORBIDDABLE, "kind for --forbid", UsageError) for w in words)]


def _check_timeout(seconds: float) -> float:
    if not seconds > 0:
        raise UsageError(f"--timeout takes seconds above 0, not {seconds:g}")
    return seconds


LevelName = Annotated[
    str, typer.Argument(metavar="LEVEL", help="A campaign level's name, or a path.")
]
Seed = Annotated[
    int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")
]
JsonFile = Annotated[Path | None, output("--json", "Write the result as JSON.")]
ObsType = Annotated[
    Literal["state", "pixels", "entities"],
    typer.Option(help="The observation.", case_sensitive=False),
]
StartAt = Annotated[
    str | None, typer.Option(metavar="X,Y", help="Start there, to playtest one section.")
]
SolutionFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A winning replay, to use as the route.")
]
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
Timeout = Annotated[
    float,
    typer.Option(
        metavar="SECONDS",
        help="How long to wait for your own player's answer, or for a cluster; inf for ever.",
        callback=_check_timeout,
    ),
]


def json_line(content: object) -> bytes:
    return msgspec.json.encode(content) + b"\n"
