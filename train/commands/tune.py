"""`tune`."""

from pathlib import Path
from typing import Annotated

import typer

from rogue_env import Replay
from rogue_env.files import user_path
from rogue_env.level.load import level_files, level_path
from rogue_env.outputs import Outputs

from ..playtest import roster
from ..support.errors import UsageError
from ..support.jobs import DEFAULT_TIMEOUT, Workers
from ..support.progress import say, warn_if_uncompiled
from .options import (
    JsonFile,
    LevelName,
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
    output,
    place,
)


def tune(
    level: LevelName,
    out: Annotated[Path, output("--out", "The mended level: .toml, .tmx, .tmj or .ldtk.")],
    difficulty: Annotated[
        float | None, bounded("--difficulty", 100, "The score to come within 5 points of")
    ] = None,
    min_clear: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER=RATE,...", help="The least clear rate, 0 to 1."),
    ] = None,
    forbid: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND,...",
            help="Findings to be rid of: trap, ammo, spent, blind, cheese.  "
            "[default: the first four, if there is no other target]",
        ),
    ] = None,
    json: JsonFile = None,
    html: Annotated[Path | None, output("--html", "Write before and after as a web page.")] = None,
    max_tiles: Annotated[int, typer.Option(min=0, help="The most tiles to change.")] = 15,
    minutes: Annotated[
        float | None, bounded("--minutes", 10_000, "About the longest to take")
    ] = 5.0,
    episodes: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=2,
            max=10_000,
            help="For each player and playtest.  [default: 100, or fewer on a long level]",
        ),
    ] = None,
    at: StartAt = None,
    solution: SolutionFile = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    seed: Seed = 0,
) -> None:
    """Search for the fewest edits that meet the targets. Exit status 1 if none are found."""
    from ..maps.export import check_suffix, exported
    from ..playtest.campaign import scenario_of
    from ..playtest.lineup import Lineup
    from ..playtest.report import FAULTS
    from ..playtest.wins import check_solution
    from ..report.tuned import Tuned
    from ..tune import search
    from ..tune.judge import Judge
    from ..tune.targets import Targets

    rates, kinds = by_player("--min-clear", min_clear or []), forbidden(forbid or [])
    targets = Targets(
        difficulty, rates, kinds if kinds or rates or difficulty is not None else FAULTS
    )
    check_suffix(out)
    inputs = [*level_files(level), *([solution] if solution else [])]
    inputs += (file for name in rates for file in roster.files_of(name))
    outputs = Outputs([out, json, html], inputs)
    scenario = scenario_of(level, None, place(at))
    if win := solution and Replay.load(solution):
        check_solution(scenario, win, level)
    warn_if_uncompiled()
    with Workers(workers, scheduler, timeout) as pool:
        able = {spec.name for spec in Lineup(rates, pool).specs(None) if spec.kind != "recorded"}
        if unable := [name for name in rates if name not in able]:
            raise UsageError(f"--min-clear names {unable[0]!r}, who cannot play an edited level")
        judge = Judge(targets.players, pool, scenario.start)
        limits = search.Limits(max_tiles, minutes or 0.0, episodes)
        outcome = search.tune(scenario.level, targets, judge, limits, seed, win or None, say)
    assert outcome.after.source
    outcome.before.level, outcome.after.level = level, str(out) if outcome.edits else level
    tuned, written = Tuned(outcome, targets), None
    with outputs:
        if not outcome.missed:
            files = exported(outcome.after.source.text, user_path(out), level_path(level))
            if all([outputs.write(path, data) for path, data in files.items()]):  # noqa: C419
                written = str(out)
        if json:
            outputs.write(json, json_line(tuned.json(written)))
        if html:
            outputs.write(html, tuned.page().encode())
        tuned.print()
        if written:
            print(f"Wrote {written}")
    raise typer.Exit(int(bool(outcome.missed)))
