"""`solve`."""

from pathlib import Path
from typing import Annotated

import typer

from rogue_env.level.load import level_files, load_level
from rogue_env.outputs import Outputs

from ..search import solve as search
from ..search.fragments import collect_fragments
from ..search.scenario import SEARCH
from ..support.progress import progress
from .options import JsonFile, LevelName, Seed, json_line, output


def solve(
    level: LevelName,
    json: JsonFile = None,
    replay: Annotated[Path | None, output("--replay", "Write the win as a replay.")] = None,
    steps: Annotated[int, typer.Option(min=1, help="The search's budget.")] = search.DEFAULT_STEPS,
    magazine: Annotated[
        int | None, typer.Option(min=0, max=99, help="Rounds, in place of the level's own.")
    ] = None,
    seed: Seed = 0,
    collect: Annotated[
        bool, typer.Option("--collect", help="The win must take in every fragment.")
    ] = False,
) -> None:
    """Search for a win. Exit status 1 unless one is found."""
    outputs = Outputs([json, replay], level_files(level))
    source = load_level(level).source
    with progress("Searching", steps) as report:
        solution = search.solve(source, seed, steps, magazine, report=report)
        if collect and solution.verdict == "solved":
            solution = collect_fragments(solution, steps)
    solved = solution.verdict == "solved"
    with outputs:
        if json:
            fields = {
                "verdict": solution.verdict,
                "reason": solution.reason,
                "seed": seed,
                "actions": solution.actions if solved else [],
                "steps_searched": solution.steps_searched,
                "frame_skip": solution.route.frame_skip,
            }
            outputs.write(json, json_line({"format": 1, "level": level, **fields}))
        if replay and solved:
            outputs.write(replay, solution.route.record(SEARCH).to_bytes())
        print(f"{level}: {solution.verdict}: {solution.reason}")
    raise typer.Exit(0 if solved else 1)
