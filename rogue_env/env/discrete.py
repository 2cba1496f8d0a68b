"""`Discrete` actions, for DQN and its kin: every combination of buttons, or a useful few."""

from collections.abc import Iterable
from operator import index
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import VectorActionWrapper, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from rogue_env.sim.buttons import COMBINATIONS, Buttons
from rogue_env.sim.simple_buttons import SIMPLE_BUTTONS


def _table(buttons: Iterable[Buttons]) -> NDArray[np.int64]:
    return np.array(list(buttons), np.int64)


class _NumberedActions(
    gymnasium.ActionWrapper[Any, np.int64, NDArray[np.int64]], gymnasium.utils.RecordConstructorArgs
):
    """It wraps a vector environment too."""

    table: NDArray[np.int64]  # the buttons of each action

    def __new__(cls, env: Any = None) -> Any:
        return (
            _NumberedBatch(env, cls.table) if isinstance(env, VectorEnv) else super().__new__(cls)
        )

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        gymnasium.ActionWrapper.__init__(self, env)
        self.action_space = gymnasium.spaces.Discrete(len(self.table))

    def action(self, action: np.int64) -> NDArray[np.int64]:
        try:
            number = index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.table):
            raise ValueError(f"{action!r} is not in {self.action_space}")
        buttons: NDArray[np.int64] = self.table[number].copy()
        return buttons


class DiscreteActions(_NumberedActions):
    """`Discrete(288)`: action `n` is `numpy.unravel_index(n, (3, 3, 2, 4, 4))`."""

    table = _table(COMBINATIONS)


class SimpleActions(_NumberedActions):
    """`Discrete(22)`, which is enough to win every task. `names` says what each action is."""

    table = _table(SIMPLE_BUTTONS.values())
    names = tuple(SIMPLE_BUTTONS)


class _NumberedBatch(VectorActionWrapper[Any, Any, Any, Any]):
    def __init__(self, env: VectorEnv[Any, Any, Any], table: NDArray[np.int64]) -> None:
        super().__init__(env)
        self._table = table
        self.single_action_space = gymnasium.spaces.Discrete(len(table))
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def actions(self, actions: Any) -> NDArray[np.int64]:
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or not self.action_space.contains(
            numbers.astype(np.int64)
        ):
            raise ValueError(f"actions must be {self.num_envs} of {self.single_action_space}")
        buttons: NDArray[np.int64] = self._table[numbers]
        return buttons
