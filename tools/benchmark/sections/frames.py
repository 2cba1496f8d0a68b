"""A frame of the game as a person plays it, a step of one tick and a picture, against 60 Hz."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rogue_env import Replay
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source
from rogue_env.level.units import TICK_RATE
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.view.renderer import Renderer

from ..result import Result
from .wins import WINS

_BUDGET = 1000 / TICK_RATE  # ms
_MOST_STEPS = 2_500  # of the pilot's, at four ticks each

# Busier than the campaign: on one screen, two dozen enemies that outlast 99 rounds of scatter.
_BRAWL = """
magazine = 99
theme = "data_centre"
map = '''
MMMMMMMMMMMMMMMMMMMMMMMMMMMMMM
M...y....n....y....n....y....M
M..d.....d.........d......d..M
M...g..r..g........g..r..g...M
M..=========......=========..M
M............................M
M............................M
MX.r.g.e.l.c.SP..C..s.e.g.r.eM
MMMMMMMMMMMMMMMMMMMMMMMMMMMMMM
'''
exit = "clear"
[tuning]
burn_out = false
[tuning.enemies]
""" + "".join(
    f"{kind}.health = 99\n" for kind in ("thug", "robocop", "gunner", "drone", "sentry", "snare")
)


def measure(levels: list[str]) -> Iterator[Result]:
    for level in levels:
        actions = [action for action in _played(level) for _ in range(4)]
        yield _result(level, RogueEnv(level, frame_skip=1), actions)
    brawl = RogueEnv(Source("brawl.toml", _BRAWL), frame_skip=1, invulnerable=True)
    turns = ((1 + t // 40 % 2, t // 90 % 2, t // 25 % 2, t // 6 % 2, 0) for t in range(1_800))
    yield _result("a brawl with 99 rounds", brawl, turns)


def _played(level: str) -> Iterator[Any]:
    """Its stored win if it has one, since the pilot alone stops at the first trick."""
    if (path := WINS / f"{Path(level).stem}.replay").exists():
        yield from Replay.load(path).buttons()
        return
    env, pilot = RogueEnv(level), Pilot(0)
    env.reset(seed=0)
    for _ in range(_MOST_STEPS):
        yield (action := pilot(env))
        if any(env.advance(action)[1:]):
            return


def _result(name: str, env: RogueEnv, actions: Iterable[Any]) -> Result:
    renderer, frames = Renderer(), []
    env.reset(seed=0)
    renderer.draw(env.world)  # loading the level's art is not a frame
    for action in actions:
        start = time.process_time()
        env.step(action)
        renderer.hear(env.world, env.events)
        renderer.draw(env.world)
        frames.append(1000 * (time.process_time() - start))
    median, slow, worst = np.percentile(frames, (50, 99, 100))
    figures = f"{slow:.1f} of {_BUDGET:.1f} ms; median {median:.1f}, worst {worst:.0f}"
    return Result(f"99th-percentile frame, {name}", figures, slow / _BUDGET, at_most=0.5)
