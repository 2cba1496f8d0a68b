"""`playtest`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rogue_env import Replay
from rogue_env.choices import choose
from rogue_env.files import user_path
from rogue_env.level.load import level_files
from rogue_env.outputs import Outputs

from ..playtest import roster
from ..support.errors import UsageError
from ..support.jobs import DEFAULT_TIMEOUT, Workers
from ..support.progress import say
from .options import (
    JsonFile,
    Players,
    Scheduler,
    Seed,
    SolutionFile,
    StartAt,
    Timeout,
    WorkerCount,
    bounded,
    by_player,
    forbidden,
    json_line,
    listed,
    output,
    place,
)

if TYPE_CHECKING:
    from ..playtest.report import Report

_PLAYERS = ",".join(roster.DEFAULT_PLAYERS)


def playtest(
    levels: Annotated[
        list[str], typer.Argument(metavar="LEVEL...", help="Campaign levels' names, or paths.")
    ],
    players: Players = _PLAYERS,
    episodes: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=100_000,
            help="For each player.  [default: 100, or 3 to 20 with --quick]",
        ),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Short searches and few episodes, for a first look.")
    ] = False,
    try_edits: Annotated[
        bool | None,
        typer.Option(
            "--try-edits/--no-try-edits",
            help="Try a few edits on each problem.  [default: unless --quick]",
        ),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="OLD", help="Compare with this older version, on the same seeds."),
    ] = None,
    at: StartAt = None,
    solution: SolutionFile = None,
    json: JsonFile = None,
    html: Annotated[Path | None, output("--html", "Write the report as one web page.")] = None,
    replays: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the replays of the win and of every finding."),
    ] = None,
    min_clear: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER=RATE,...", help="Fail below this clear rate, 0 to 1."),
    ] = None,
    max_dry: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER=RATE,...", help="Fail above this dry rate, 0 to 1."),
    ] = None,
    min_difficulty: Annotated[
        float | None, bounded("--min-difficulty", 100, "Fail below this difficulty")
    ] = None,
    max_difficulty: Annotated[
        float | None, bounded("--max-difficulty", 100, "Fail above this difficulty")
    ] = None,
    forbid: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND,...", help="Fail on a finding of: trap, ammo, spent, blind, cheese."
        ),
    ] = None,
    require: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,...",
            help="Fail unless the level needs each: a skill, crates, stim or a barrel.",
        ),
    ] = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    seed: Seed = 0,
) -> None:
    """Report on levels: can they be won, how hard are they, and what is wrong with them?

    Exit status 1 if one is not solved or misses a threshold, and 2 if one cannot be loaded
    or a player breaks.
    """
    names = listed("--players", players)
    rates = by_player("--min-clear", min_clear or []), by_player("--max-dry", max_dry or [])
    kinds = forbidden(forbid or [])
    if max_difficulty is not None and (min_difficulty or 0) > max_difficulty:
        raise UsageError("--min-difficulty is above --max-difficulty")
    inputs = [file for level in [*levels, against] if level for file in level_files(level)]
    inputs += [solution] if solution else []
    inputs += (file for name in names for file in roster.files_of(name))
    outputs = Outputs([json, html], inputs, folders=[replays])
    # Only now, so that the other commands start sooner.
    from ..playtest.campaign import Thresholds, playtest_levels
    from ..playtest.effort import QUICK, THOROUGH
    from ..playtest.needs import all_names
    from ..playtest.report import to_json
    from ..report.terminal import print_report
    from ..tune.remedies import add_remedies

    words = listed("--require", *require or [])
    known = all_names(levels if words else [])
    needed = [choose(word, known, "name for --require", UsageError) for word in words]
    thresholds = Thresholds(*rates, min_difficulty, max_difficulty, kinds, [*dict.fromkeys(needed)])
    start = place(at)
    win = None if solution is None else Replay.load(solution)
    effort = QUICK if quick else THOROUGH
    with Workers(workers, scheduler, timeout, isolate=True) as pool:
        report = playtest_levels(
            levels, names, episodes, seed, effort, pool, None, against, thresholds, start, win
        )
        if not quick if try_edits is None else try_edits:
            add_remedies(report, pool, win)
    errors = [*report.errors, *(level.error for level in report.levels if level.error)]
    with outputs:
        if replays:
            _write_replays(outputs, report, user_path(replays))
        if json:
            outputs.write(json, json_line(to_json(report)))
        if html:
            from ..report.page import render_page

            outputs.write(html, render_page(report).encode())
        print_report(report)
        for error in dict.fromkeys(errors):
            say(f"error: {error}")
    failed = report.missed or any(level.verdict != "solved" for level in report.levels)
    raise typer.Exit(2 if errors else 1 if failed else 0)


def _write_replays(outputs: Outputs, report: "Report", folder: Path) -> None:
    from ..report.replay_files import named_replays

    for name, owner in named_replays(report):
        if owner.replay and outputs.write(folder / name, owner.replay.to_bytes()):
            owner.replay_file = str(folder / name)
