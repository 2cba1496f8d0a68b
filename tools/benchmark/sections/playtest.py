"""What a report costs: on 200 tiles against LunarLander, and with ten times as much to play."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from ..race import lunar_lander, race
from ..result import Result

ROOT = Path(__file__).resolve().parents[3]
TWO_HUNDRED = ROOT / "tests/levels/two_hundred.toml"
_LANDER_STEPS = {"the default report": 1_000_000, "--quick": 150_000}


def measure(levels: list[str]) -> Iterator[Result]:
    for name, steps in _LANDER_STEPS.items():
        before = lander_seconds(steps)
        wall, _ = _playtest(TWO_HUNDRED, *[name] * name.startswith("--"))
        allowance = (before + lander_seconds(steps)) / 2
        figures = f"{wall:.1f} s; {steps:,} LunarLander steps {allowance:.1f} s"
        yield Result(f"{name} on 200 tiles", figures, wall / allowance, at_most=1)

    with tempfile.TemporaryDirectory() as folder:
        short, long = (_playtest(_repeated(Path(folder), times))[0] for times in (1, 10))
    figures = f"{long:.0f} s; {short:.1f} s"
    yield Result("report on 10x the length", figures, long / short, at_most=10)

    pillars = ROOT / "tests/levels/pillars.toml"
    (few, small), (many, large) = (
        _playtest(pillars, "--episodes", str(episodes), workers=1) for episodes in (40, 400)
    )
    yield Result("time for 10x the episodes", f"{many:.1f} s; {few:.1f} s", many / few, at_most=10)
    figures = f"{large / 1024:.0f} MB; {small / 1024:.0f} MB"
    yield Result("memory for 10x the episodes", figures, large / small, at_most=1.25)


def lander_seconds(steps: int) -> float:
    return race({"lander": lunar_lander()})["lander"] * steps / 1e6


def _repeated(folder: Path, times: int) -> Path:
    """The 200 tiles end to end. With health to spare, or few would get far along the longer."""
    rows = TWO_HUNDRED.read_text().split("'''")[1].split()
    drawing = "\n".join(
        (row * times).replace("X", ".", times - 1)[::-1].replace("P", ".", times - 1)[::-1]
        for row in rows
    )
    path = folder / f"{times}.toml"
    path.write_text(
        f"time_limit = {120 * times}\nmap = '''\n{drawing}\n'''\n[tuning]\nmax_health = 99\n"
    )
    return path


def _playtest(level: Path, *options: str, workers: int = 2) -> tuple[float, int]:
    """Runs the real command, page and all: seconds on the clock, and peak memory in kB."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "train", "playtest", str(level), *options]
        command += ["--workers", str(workers), "--html", f"{folder}/report.html"]
        began = time.monotonic()
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, cwd=ROOT, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{' '.join(command)} failed")
        return time.monotonic() - began, usage.ru_maxrss
