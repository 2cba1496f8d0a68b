"""Recorded wins as examples to imitate."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rogue_env import Replay
from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import Buttons, press

from ..support.errors import UsageError
from ..support.progress import say
from .curriculum import REWARD
from .lessons import Demonstrations, Examples


def examples_from(folder: Path, obs_type: str, gamma: float) -> Examples:
    """Every win in the folder that still replays, on whichever level it was played."""
    demonstrations = Demonstrations(gamma)
    for file in sorted(folder.glob("*.replay")):
        replay = Replay.load(file)
        if replay.outcome != "won" or replay.settings.invulnerable:
            continue
        if (tick := replay.first_difference()) is not None:
            say(f"Leaving out {file}: under today's rules it differs from tick {tick}")
            continue
        shown = "pixels" if obs_type == "pixels" else "state"
        env = replay.make_env(frame_skip=1, obs_type=shown, reward=REWARD, guidance=True)
        env.playthrough.is_revised = obs_type == "revised"
        ticks = _ticks(replay)
        while step := list(islice(ticks, STEP)):
            observation = env.observe()
            demonstrations.note(
                observation, _as_one(step), sum(env.advance(held)[0] for held in step)
            )
        demonstrations.end_episode()
    if not len(demonstrations):
        raise UsageError(f"{folder} holds no .replay file of a win to learn from")
    return demonstrations.examples()


def _ticks(replay: Replay) -> Iterator[Buttons]:
    if replay.retries:
        yield from replay.without_retries()
        return
    for buttons in replay.buttons():
        yield from [buttons] * replay.settings.frame_skip


def _as_one(step: list[Buttons]) -> Buttons:
    """A person's keys change in mid-step. Each channel keeps its last press, so no tap is lost."""
    channels = zip(*step, strict=True)
    return press(*(next(filter(None, reversed(held)), 0) for held in channels))
