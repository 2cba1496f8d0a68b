"""Simulates a replay tick by tick, and seeks in it."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from rogue_env.env.replay import Replay
from rogue_env.env.rogue import Snapshot
from rogue_env.sim.buttons import COMBINATIONS
from rogue_env.sim.events import Event
from rogue_env.sim.world import World

from .errors import PlayError
from .wording import clock_time

_BOOKMARK_TICKS = 120


class _Bookmark(NamedTuple):
    tick: int
    step: int
    into_step: int  # ticks
    snapshot: Snapshot


class Playback:
    """Its ticks count from the recording's start. A retry from a checkpoint does not set them back,
    nor does a new floor of a Descent, which has a new `world`."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._env = replay.make_env(frame_skip=1)
        self._first_clock = self.world.state.clock
        self._run_ends = [0, *accumulate(steps for _, steps in replay.actions)]
        self._retries = Counter(replay.retries)
        self.length = min(replay.ticks, self._run_ends[-1] * replay.settings.frame_skip)
        self._step = self._into_step = 0
        self._bookmarks = [self._bookmark()]
        self._stopped = False

    @property
    def world(self) -> World:
        return self._env.world

    @property
    def tick(self) -> int:
        return self.world.state.clock - self._first_clock

    @property
    def ended(self) -> bool:
        is_over = self._stopped and not self.retries_next
        return is_over or self.tick >= self.length or self._step >= self._run_ends[-1]

    @property
    def retries_next(self) -> int:
        """How often the next tick begins by going back to the checkpoint."""
        is_possible = self.world.state.checkpoint is not None and not self._into_step
        return self._retries[self._step] * is_possible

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
        for _ in range(self.retries_next):
            self._env.return_to_checkpoint()
        code, _ = self.replay.actions[bisect_right(self._run_ends, self._step) - 1]
        self._stopped = any(self._env.advance(COMBINATIONS[code])[1:])
        self._into_step += 1
        is_cut_short = self._stopped or self.world.state.outcome != "playing"
        if is_cut_short or self._into_step == self.replay.settings.frame_skip:
            self._step, self._into_step = self._step + 1, 0
        if self.tick >= self._bookmarks[-1].tick + _BOOKMARK_TICKS and not self._stopped:
            self._bookmarks.append(self._bookmark())
        return self._env.events

    def seek(self, tick: int) -> None:
        place = bisect_right(self._bookmarks, max(0, tick), key=lambda bookmark: bookmark.tick)
        _, self._step, self._into_step, snapshot = self._bookmarks[place - 1]
        self._env.restore_state(snapshot)
        self._stopped = False
        while self.tick < tick and not self.ended:
            self.step()

    def _bookmark(self) -> _Bookmark:
        return _Bookmark(self.tick, self._step, self._into_step, self._env.clone_state())


def open_replay(path: Path) -> Playback:
    """Raises `ReplayError` or `PlayError`."""
    replay = Replay.load(path)
    try:
        return Playback(replay)
    except ValueError as error:
        raise PlayError(f"{path}: this version cannot play it: {error}") from None
