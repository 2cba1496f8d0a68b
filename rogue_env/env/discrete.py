"""One `Discrete` action for each combination of buttons, for DQN and its kin."""

from operator import index
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from rogue_env.sim.buttons import COMBINATIONS

_ACTIONS = dict(enumerate(map(np.array, COMBINATIONS)))


class DiscreteActions(
    gymnasium.ActionWrapper[Any, np.int64, NDArray[np.int64]], gymnasium.utils.RecordConstructorArgs
):
    """`Discrete(288)`: action `n` is `numpy.unravel_index(n, (3, 3, 2, 4, 4))`."""

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        gymnasium.ActionWrapper.__init__(self, env)
        self.action_space = gymnasium.spaces.Discrete(len(COMBINATIONS))

    def action(self, action: np.int64) -> NDArray[np.int64]:
        try:
            buttons = _ACTIONS[index(action)]
        except (KeyError, TypeError):
            raise ValueError(f"{action!r} is not in {self.action_space}") from None
        return buttons.copy()
