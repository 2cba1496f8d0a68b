"""Human limits in a duel, where no copy of the game can foresee what PULSE will do."""

from rogue_env.env.rogue import RogueEnv
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.state import State

from ..policy import SightedPolicy
from .fingers import Limits
from .limits import Limited


class Watchful(Limited):
    """Its mind is put right as soon as the enemies part from it. Its eyes still see that late."""

    def __init__(self, player: SightedPolicy, limits: Limits, seed: int) -> None:
        super().__init__(player, limits, seed)
        self._expected: dict[int, list[float]] = {}  # by tick

    def _think(self, env: RogueEnv) -> None:
        state = env.world.state
        if self._expected.pop(state.tick, []) != _threats(state):
            self._parted_at = state.tick - self._reaction
        super()._think(env)

    def _imagine(self, mind: RogueEnv, buttons: Buttons, duration: int) -> None:
        super()._imagine(mind, buttons, duration)
        self._expected[mind.world.state.tick] = _threats(mind.world.state)


def _threats(state: State) -> list[float]:
    seen = [shot.y for shot in state.shots]
    for enemy in state.enemies:
        seen += [enemy.x, enemy.y, float(enemy.timer)]
    return seen
