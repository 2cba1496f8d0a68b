"""Simulates a replay tick by tick, and seeks in it."""

from bisect import bisect_right
from itertools import accumulate
from pathlib import Path

from rogue_env.env.replay import Replay
from rogue_env.sim.buttons import COMBINATIONS
from rogue_env.sim.events import Event
from rogue_env.sim.world import World

from .errors import PlayError
from .wording import clock_time

_BOOKMARK_TICKS = 120


class Playback:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._env = replay.make_env(frame_skip=1)
        skip = replay.settings.frame_skip
        self._run_ends = list(accumulate(steps * skip for _, steps in replay.actions))
        self.length = min(replay.ticks, max(self._run_ends, default=0))
        self._bookmarks = [self._env.clone_state()]
        self._stopped = False

    @property
    def world(self) -> World:
        return self._env.world

    @property
    def tick(self) -> int:
        return self.world.state.tick

    @property
    def ended(self) -> bool:
        return self._stopped or self.tick >= self.length

    def warning(self) -> str:
        """Empty if today's rules play it out as it was recorded."""
        tick = self.replay.first_difference()
        if tick is None:
            return ""
        return (
            f"This replay no longer matches the rules: from {clock_time(tick)} (tick {tick}) on, "
            "what you see is not what happened."
        )

    def step(self) -> list[Event]:
        code, _ = self.replay.actions[bisect_right(self._run_ends, self.tick)]
        self._stopped = any(self._env.advance(COMBINATIONS[code])[1:])
        if self.tick == len(self._bookmarks) * _BOOKMARK_TICKS and not self._stopped:
            self._bookmarks.append(self._env.clone_state())
        return self._env.events

    def seek(self, tick: int) -> None:
        tick = max(0, tick)
        bookmark = min(tick // _BOOKMARK_TICKS, len(self._bookmarks) - 1)
        self._env.restore_state(self._bookmarks[bookmark])
        self._stopped = False
        while self.tick < tick and not self.ended:
            self.step()


def open_replay(path: Path) -> Playback:
    """Raises `ReplayError` or `PlayError`."""
    replay = Replay.load(path)
    try:
        return Playback(replay)
    except ValueError as error:
        raise PlayError(f"{path}: this version cannot play it: {error}") from None
