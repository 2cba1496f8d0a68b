"""`solve`."""

from pathlib import Path
from typing import Annotated

import typer

from rogue_env.level.load import level_files, load_level
from rogue_env.outputs import Outputs

from ..search import solve as search
from ..search.request import answer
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
    simple_actions: Annotated[
        bool,
        typer.Option("--simple-actions", help="Win with SimpleActions, and give their numbers."),
    ] = False,
) -> None:
    """Search for a win. Exit status 1 unless one is found."""
    outputs = Outputs([json, replay], level_files(level))
    found = answer(load_level(level).source, seed, steps, magazine, collect, simple_actions)
    with outputs:
        if json:
            fields = {name: value for name, value in vars(found).items() if name != "replay"}
            outputs.write(json, json_line({"format": 1, "level": level, **fields}))
        if replay and found.replay:
            outputs.write(replay, found.replay.to_bytes())
        print(f"{level}: {found.verdict}: {found.reason}")
    raise typer.Exit(0 if found.replay else 1)
