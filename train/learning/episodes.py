"""Where training episodes start, and when they are cut short."""

import math
from collections import deque
from collections.abc import Sequence
from random import Random

from rogue_env.env.rogue import Observation, RogueEnv, Snapshot
from rogue_env.planning.stall import StallWatch

from .curriculum import REWARD, Curriculum
from .trail import CELL_TILES
from .wounds import WoundRetries

_LONGEST_STRIDE = 5  # cells of a trail that are paid for at once
_RETRY_STEPS = 300
_KEEP_EVERY, _KEPT = 20, 8  # states to go back to: steps between them, and how many


class EpisodeStarter:
    """Starts episodes, and after a failure goes back a few times to just before it."""

    def __init__(
        self, curriculum: Curriculum, env: RogueEnv, random: Random, patience: int
    ) -> None:
        self.curriculum, self._env, self._random, self._patience = curriculum, env, random, patience
        self._recent: deque[Snapshot] = deque(maxlen=_KEPT)
        self._to_retry: list[Snapshot] = []
        self._wounds = WoundRetries(env, random, curriculum.wound_retries)
        self.is_a_retry = False

    def begin(self) -> Observation:
        self._watch, self._steps = StallWatch(), 0
        self._furthest: int | None = None  # along the trail
        if self._recent and self._env.world.state.outcome != "won":
            self._to_retry = self._random.choices(self._recent, k=self.curriculum.retries)
        self._recent.clear()
        state = self._wounds.next_try()
        if state is None and self._to_retry:
            state = self._to_retry.pop()
        self.is_a_retry = state is not None
        if self.is_a_retry:
            return self._env.reset(options={"state": state})[0]
        return self.curriculum.begin(self._env, self._random)

    @property
    def idle_ticks(self) -> int:
        return self._watch.idle_ticks

    def advance(self, action: Sequence[int]) -> tuple[float, bool, bool]:
        """As the environment's."""
        result = self._env.advance(action)
        self._steps += 1
        if not self.is_a_retry:
            self._wounds.watch(self._steps)
        return result

    def has_stalled(self) -> bool:
        """Call it after each step that did not end the episode."""
        env, watch = self._env, self._watch
        if self._steps % _KEEP_EVERY == 1 and not self.is_a_retry:
            if not watch.has_stalled(env.world, self._patience // 3):
                self._recent.append(env.clone_state())
        watch.look(env.guide)
        return watch.has_stalled(env.world, self._patience)

    def trail_reward(self) -> float:
        """For the last step. It stands in for the "progress" term where that is silent."""
        trail, env, before = self.curriculum.trail, self._env, self._furthest
        if trail is None or (number := trail.number(env.world.state)) is None:
            return 0.0
        self._furthest = number if before is None else max(before, number)
        if before is None or env.guide.distance < math.inf:
            return 0.0
        return REWARD["progress"] * CELL_TILES * min(self._furthest - before, _LONGEST_STRIDE)

    def has_got_past(self) -> bool:
        """A retry is for that one place, not for the rest of the level."""
        if self._wounds.is_over(self._steps):
            return True
        is_due = self.is_a_retry and self._steps > _RETRY_STEPS
        return is_due and self._watch.idle_ticks < self._patience // 3
