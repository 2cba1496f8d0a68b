"""`python -m tools.check_tune [LEVEL...]`: mends planted faults. Exits with 1 if two hold out."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from train.tune.targets import TOLERANCE

_FOLDER = Path(__file__).resolve().parents[1] / "tests/levels/faults"
_MOST_SECONDS = 330
_SECOND_OPINION = "--episodes 300 --seed 1000000 --no-try-edits"

TARGETS = {
    "oubliette": "--forbid trap",
    "last_bell": "--forbid ammo",
    "leap_of_faith": "--min-clear novice=0.88",
    "stroll": "--difficulty 45",
    "cellar_door": "--forbid trap,ammo,spent,blind",
    "cistern": "--forbid trap",
    "two_bells": "--forbid ammo",
    "needle": "--min-clear regular=0.75",
    "lobby": "--difficulty 30",
    "fire_escape": "--forbid trap --min-clear novice=0.8",
}


def _train(*arguments: str | Path) -> bool:
    command = [sys.executable, "-m", "train", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def _thresholds(target: str) -> list[str]:
    """The target as `playtest` takes it."""
    flag, value, *_ = words = target.split()
    if flag != "--difficulty":
        return words
    score = float(value)
    return [f"--min-difficulty={score - TOLERANCE}", f"--max-difficulty={score + TOLERANCE}"]


def check(name: str, seed: int, folder: Path) -> bool:
    out, result, target = folder / f"{name}.toml", folder / f"{name}.json", TARGETS[name]
    options = [*target.split(), f"--seed={seed}", f"--out={out}", f"--json={result}"]
    began = time.monotonic()
    is_met = _train("tune", _FOLDER / f"{name}.toml", *options)
    seconds, found = time.monotonic() - began, json.loads(result.read_text("utf-8"))
    holds = is_met and _train("playtest", out, *_thresholds(target), *_SECOND_OPINION.split())
    verdict = "met" if holds else "met, but not on other seeds" if is_met else "MISSED"
    print(f"{name} {target}: {verdict}; {len(found['tiles'])} tiles, {seconds:.0f} s")
    print("".join(f"  {edit}\n" for edit in found["edits"]), end="", flush=True)
    return holds and bool(found["edits"]) and seconds <= _MOST_SECONDS


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Default: all ten.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=999)] = 0,
) -> None:
    """Run `tune` on each level, and then `playtest` on what it wrote, with other seeds."""
    if unknown := set(names or ()) - TARGETS.keys():
        raise typer.BadParameter(f"no level {min(unknown)!r}; choose from {', '.join(TARGETS)}")
    with tempfile.TemporaryDirectory() as folder:
        passed = [check(name, seed, Path(folder)) for name in names or TARGETS]
    print(f"{sum(passed)} of {len(passed)} mended")
    raise typer.Exit(int(passed.count(False) > len(passed) // 10))


if __name__ == "__main__":
    typer.run(main)
