"""State steps along each level's stored win, since random play never leaves the first screen."""

import math
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from rogue_env import Replay
from rogue_env.level.source import Source

from ..race import Contender, game, lunar_lander, race
from ..result import Result

WINS = Path(__file__).resolve().parents[3] / "tests" / "wins"
_FLOOR = 1.5


def measure(levels: list[str]) -> Iterator[Result]:
    paths = {level: WINS / f"{Path(level).stem}.replay" for level in levels}
    wins = {level: _playback(Replay.load(path)) for level, path in paths.items() if path.exists()}
    cost = race({"lander": lunar_lander()} | wins, turns=20)
    for level in levels:
        name = f"step rate along the win, {level}"
        if level in wins:
            figures = f"{cost[level]:.1f} µs; LunarLander {cost['lander']:.1f} µs"
            yield Result(name, figures, cost["lander"] / cost[level], at_least=_FLOOR)
        else:
            yield Result(name, "no stored win", math.nan, at_least=_FLOOR)


def _playback(win: Replay) -> Contender:
    settings = msgspec.structs.asdict(win.settings) | {"obs_type": "state"}
    settings["time_limit"] = win.settings.time_limit or math.inf
    env = game(Source(win.level, win.level_text), tuning=win.tuning, **settings)
    actions = list(map(np.array, win.buttons()))

    def turn() -> int:
        _, info = env.reset(seed=win.seed, options={"at": win.start})
        for action in actions:
            info = env.step(action)[4]
        if not info["is_success"]:
            raise SystemExit(f"the stored win of {win.level} no longer wins: record it again")
        return len(actions)

    return turn
