"""Turns a list of actions into a replay."""

from collections.abc import Iterable
from typing import Any

from rogue_env import Recorder, Replay
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source
from rogue_env.sim.buttons import Buttons


def record(
    level: Source, seed: int, actions: Iterable[Buttons], player: str, **arguments: Any
) -> Replay:
    env = Recorder(RogueEnv(level, **arguments), player)
    env.reset(seed=seed)
    for action in actions:
        if any(env.step(action)[2:4]):
            break
    return env.replay()
