"""Short tries at the moments before each wound.

A capable agent is hurt once in some hundreds of steps, so plain play shows it few of its mistakes.
"""

from collections import deque
from random import Random

from rogue_env.env.rogue import RogueEnv, Snapshot
from rogue_env.sim.events import Died, Hit

_KEEP_EVERY, _KEPT = 3, 7  # states to go back to: steps between them, and how many
_OVERRUN = 12  # steps for which a try goes on past the time of the wound


class WoundRetries:
    """Those of one environment."""

    def __init__(self, env: RogueEnv, random: Random, count: int) -> None:
        self._env, self._random, self._count = env, random, count
        self._recent: deque[tuple[int, Snapshot]] = deque(maxlen=_KEPT)
        self._due: list[tuple[Snapshot, int]] = []
        self._length = 0  # in steps, of the try that is being played

    def next_try(self) -> Snapshot | None:
        """Call it before each episode."""
        self._recent.clear()
        state, self._length = self._due.pop() if self._due else (None, 0)
        return state

    def watch(self, step: int) -> None:
        """Call it after each step of a first try, counted from 1."""
        if not self._count:
            return
        if self._is_wounded():
            # From the latest state it is mostly too late.
            if in_time := list(self._recent)[:-1]:
                drawn = self._random.choices(in_time, k=self._count)
                self._due += [(state, step - kept + _OVERRUN) for kept, state in drawn]
            self._recent.clear()
        elif step % _KEEP_EVERY == 1:
            self._recent.append((step, self._env.clone_state()))

    def is_over(self, step: int) -> bool:
        return self._length > 0 and (step >= self._length or self._is_wounded())

    def _is_wounded(self) -> bool:
        return any(
            isinstance(event, Died) or (isinstance(event, Hit) and event.target == "player")
            for event in self._env.events
        )
