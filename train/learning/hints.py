"""The pilot's advice, asked for only where the agent is getting nowhere.

PPO learns little there, since all that the agent tries comes to the same. Everywhere else it is
left to find its own way.
"""

import math
from random import Random

import numpy as np

from rogue_env.env.rogue import Observation, RogueEnv
from rogue_env.level.units import ticks
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.buttons import RELEASED

from .lessons import Examples, compact

# Without progress. Sooner it may be waiting for a laser, and later it only repeats itself.
_FROM, _UNTIL = ticks(2.5), ticks(9)
_KEPT_BYTES = 200_000_000


class Hints:
    """The latest, from any number of environments."""

    def __init__(self, env: RogueEnv, seed: int) -> None:
        """`env` is like those that it will serve."""
        like = compact(np.asarray(env.observation_space.sample()))
        size = _KEPT_BYTES // like.nbytes
        self._observations = np.empty((size, *like.shape), like.dtype)
        self._actions = np.empty((size, len(RELEASED)), np.uint8)
        self._pilots: dict[RogueEnv, Pilot] = {}
        self._random = Random(seed)
        self._given = self._counted = 0

    def offer(self, env: RogueEnv, observation: Observation, idle_ticks: int) -> None:
        """Call it after each step."""
        # Without a route in view, the agent could not tell why the pilot does what it does.
        if not (_FROM < idle_ticks <= _UNTIL and env.guidance and env.guide.distance < math.inf):
            self._pilots.pop(env, None)
            return
        if env not in self._pilots:
            self._pilots[env] = Pilot(self._random.getrandbits(32))
        row = self._given % len(self._actions)
        self._observations[row], self._actions[row] = observation, self._pilots[env](env)
        self._given += 1

    def count_new(self) -> int:
        """Since it was last asked."""
        new, self._counted = self._given - self._counted, self._given
        return new

    def examples(self) -> Examples:
        observations, actions = self._observations[: self._given], self._actions[: self._given]
        return Examples(observations, actions, returns=np.zeros(len(actions), np.float32))
