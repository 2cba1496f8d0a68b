"""How long a designer waits after a save for the new preview, on 200 tiles."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, build_opener

from train.maps.export import exported

from ..result import Result
from .playtest import ROOT, TWO_HUNDRED, lander_seconds

_LANDER_STEPS = 25_000
_SAVES = 7


def measure(levels: list[str]) -> Iterator[Result]:
    allowance = lander_seconds(_LANDER_STEPS)
    for suffix in ".toml", ".tmx", ".ldtk":
        with tempfile.TemporaryDirectory() as folder:
            waits = _waits(Path(folder, "level").with_suffix(suffix))
        figures = f"{median(waits):.2f} s, at worst {max(waits):.2f}; allowed {allowance:.2f} s"
        yield Result(f"a save of {suffix} redrawn", figures, median(waits) / allowance, at_most=1)


def _waits(level: Path) -> list[float]:
    """Each save comes in the middle of the last one's full playtest, with every core busy."""

    def save(number: int) -> None:
        text = TWO_HUNDRED.read_text("utf-8").replace("..", "+.", number)
        for path, data in exported(text, level).items():
            path.write_bytes(data)

    save(1)
    command = [sys.executable, "-m", "train", "watch", str(level), "--workers", "2"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            page, waits = _Page(re.findall(r"http://\S+", process.stdout.readline())[0]), []
            for number in range(2, 2 + _SAVES):
                page.wait(lambda state: state["stage"] == "full")
                time.sleep(1)
                save(number)
                began = time.monotonic()
                page.wait(lambda state: state["preview"]["save"] >= number)  # noqa: B023
                page.get("preview")
                waits.append(time.monotonic() - began)
            return waits
        finally:
            process.terminate()


class _Page:
    """Asks as the page's script does."""

    def __init__(self, address: str) -> None:
        self._address, self._opener = address, build_opener(ProxyHandler({}))

    def get(self, path: str) -> bytes:
        with self._opener.open(self._address + path) as response:
            return bytes(response.read())

    def wait(self, is_ready: Callable[[dict[str, Any]], bool]) -> None:
        state = json.loads(self.get("state"))
        while not is_ready(state):
            if state["error"]:
                raise SystemExit(state["error"])
            state = json.loads(self.get(f"state?{state['version']}"))
