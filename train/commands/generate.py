"""`generate`."""

import io
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from rogue_env.choices import choose
from rogue_env.env.generated import DEFAULT_DIFFICULTY
from rogue_env.level.generate import LEVEL_SEEDS, generate_level, split_of
from rogue_env.level.load import load_level
from rogue_env.level.mods import shipped_mods
from rogue_env.level.tasks import task_level, tasks
from rogue_env.outputs import Outputs

from ..playtest.audit import level_faults
from ..preview.sheet import draw_sheet
from ..search import solve as search
from ..support.errors import UsageError
from ..support.progress import progress, say
from .options import JsonFile, bounded, json_line, listed, output


class _Order(NamedTuple):
    seed: int
    difficulty: float
    version: int
    mods: tuple[str, ...]
    task: str | None


def generate(
    out: Annotated[Path | None, output("--out", "The level file to write.")] = None,
    seed: Annotated[
        int, typer.Option(min=0, max=LEVEL_SEEDS[-1], help="The level seed; a sheet's first.")
    ] = 0,
    difficulty: Annotated[
        float | None,
        bounded("--difficulty", 1, f"Default: {DEFAULT_DIFFICULTY}, or rising across a sheet"),
    ] = None,
    sheet: Annotated[Path | None, output("--sheet", "Draw many levels as one PNG.")] = None,
    count: Annotated[int, typer.Option(min=1, max=200, help="Levels on the sheet.")] = 24,
    steps: Annotated[int, typer.Option(min=1, help="The search's budget.")] = search.DEFAULT_STEPS,
    json: JsonFile = None,
    version: Annotated[
        int, typer.Option(min=0, max=1, help="The generator of RogueRandom-v0, or of -v1.")
    ] = 0,
    mods: Annotated[
        list[str] | None, typer.Option(metavar="NAME,...", help="With --version 1: those in force.")
    ] = None,
    task: Annotated[
        str | None, typer.Option(metavar="NAME", help="A task of RogueTask-v0, as the generator.")
    ] = None,
) -> None:
    """Write the level that RogueRandom plays for a seed, once search has won it."""
    if task is not None:
        if not out or sheet or mods or version or difficulty is not None:
            raise UsageError(
                "--task takes --out, and no --sheet, --difficulty, --version or --mods"
            )
        task = choose(task, tasks(), "task", UsageError)
    names = [choose(m, shipped_mods(), "mod", UsageError) for m in listed("--mods", *mods or [])]
    if names and not version:
        raise UsageError("--mods needs --version 1")
    if not (out or sheet):
        raise UsageError("give --out FILE for a level, or --sheet FILE for a picture of many")
    if json and not out:
        raise UsageError("--json describes one level: give --out as well")
    with Outputs([out, sheet, json]) as outputs:
        if sheet:
            seeds = LEVEL_SEEDS[seed : seed + count]
            outputs.write(sheet, _sheet(sheet, seeds, difficulty, version))
        difficulty = DEFAULT_DIFFICULTY if difficulty is None else difficulty
        order = _Order(seed, difficulty, version, tuple(names), task)
        solved = not out or _write_level(outputs, out, order, steps, json)
    raise typer.Exit(0 if solved else 1)


def _sheet(path: Path, seeds: range, difficulty: float | None, version: int) -> bytes:
    if path.suffix.lower() not in ("", ".png"):
        raise UsageError(f"cannot write a sheet as {path.suffix}; use .png")
    rising = [round(place / max(1, len(seeds) - 1), 2) for place in range(len(seeds))]
    say(f"Drawing {len(seeds)} levels")
    picture = io.BytesIO()
    difficulties = rising if difficulty is None else [difficulty] * len(seeds)
    draw_sheet(seeds, difficulties, version).save(picture, "PNG")
    return picture.getvalue()


def _write_level(
    outputs: Outputs, path: Path, order: _Order, steps: int, json: Path | None
) -> bool:
    """Returns whether search won it."""
    seed, difficulty, version, mods, task = order
    source = task_level(task, seed) if task else generate_level(seed, difficulty, version, mods)
    verdict, reason = "faulty", "" if task else "; ".join(level_faults(load_level(source), version))
    if not reason:
        with progress("Proving", steps) as report:
            solution = search.solve(source, steps=steps, shortening=0, report=report)
        verdict, reason = solution.verdict, solution.reason
    solved = verdict == "solved"
    written = solved and outputs.write(path, source.text.encode())
    if json:
        facts = {"level_seed": seed, "split": split_of(seed), "verdict": verdict, "reason": reason}
        more = (
            {"task": task} if task else {"difficulty": difficulty, "version": version, "mods": mods}
        )
        outputs.write(json, json_line({"format": 1, **facts, **more}))
    kind = f"of the task {task}" if task else f"at difficulty {difficulty:g}"
    level = f"seed {seed} ({split_of(seed)} split) {kind}"
    print(f"{path}: {'' if written else 'not written: '}{level}: {verdict}: {reason}")
    return solved
