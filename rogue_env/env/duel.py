"""The duel's core: the operative's environment, with PULSE under orders. It needs no extra."""

from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from rogue_env.level.load import LEVELS_DIR, LevelRef, build_level
from rogue_env.level.model import Level
from rogue_env.level.track import Point
from rogue_env.sim.duel import ALL_ORDERS, ORDER_SIZES, Orders, Reins
from rogue_env.sim.enemies.pulse import PulseMemory, begin_duel, reins_of
from rogue_env.sim.objectives import BossFight
from rogue_env.sim.world import World

from . import rewards
from .duel_observation import observe_as_pulse
from .playthrough import Info
from .rogue import RogueEnv, Snapshot

Side = Literal["operative", "pulse"]
SIDES: tuple[Side, Side] = ("operative", "pulse")
ARENA = LEVELS_DIR / "duel" / "duel.toml"

_SPARSE = {"win": 1.0, "death": -1.0}
_SHAPED = dict.fromkeys(rewards.SHAPED, 0.0) | _SPARSE | {"objective": 0.1, "health": 0.1}
_ORDERS: dict[object, Orders] = {orders: orders for orders in ALL_ORDERS}


class DuelEnv(RogueEnv):
    """`step` takes the operative's action, and gives the operative's observation and reward.
    PULSE goes on doing what `order` last told it."""

    reset_options = frozenset({"state"})
    is_revised = True  # the time limit is no rule of the duel, so neither side may play for it
    reward_presets = {"shaped": _SHAPED, "sparse": _SPARSE}  # noqa: RUF012

    def __init__(self, level: LevelRef | None = None, **arguments: Any) -> None:
        super().__init__(ARENA if level is None else level, **arguments)
        built = build_level(self.source)
        if built.arena is None or not _begins_inside(built):
            raise ValueError(f"{self.source.file}: a duel needs an [arena], with the P inside it")
        self.recorded_orders: list[Orders] = []  # for each tick of a replay, in place of `order`

    @property
    def reins(self) -> Reins:
        if not hasattr(self, "world"):
            raise gymnasium.error.ResetNeeded("call reset() first")
        reins = reins_of(self.world)
        assert reins is not None
        return reins

    @property
    def fight(self) -> BossFight:
        assert self.world.objectives.fight is not None
        return self.world.objectives.fight

    @property
    def winner(self) -> Side | None:
        outcome = self.world.state.outcome
        return None if outcome == "playing" else "operative" if outcome == "won" else "pulse"

    def order(self, action: Any) -> None:
        try:
            orders = _ORDERS[tuple(action.tolist() if isinstance(action, np.ndarray) else action)]
        except (KeyError, TypeError):
            sizes = np.array(ORDER_SIZES)
            raise ValueError(f"{action!r} is not in PULSE's MultiDiscrete({sizes})") from None
        self.reins.orders = orders

    step = RogueEnv._advance_and_observe

    def advance(self, action: Any) -> tuple[float, bool, bool]:
        if (tick := self.world.state.tick) < len(self.recorded_orders):
            self.reins.orders = self.recorded_orders[tick]
        return super().advance(action)

    def observe_state(self) -> NDArray[np.float32]:
        """The operative's, whatever `obs_type` is."""
        return self._playthrough.observe()

    def observe_as_pulse(self) -> NDArray[np.float32]:
        reins = self.reins
        return observe_as_pulse(self.world, self.fight, reins)

    def rewind(self, snapshot: Snapshot) -> None:
        enemies = snapshot.state.enemies if isinstance(snapshot, Snapshot) else []
        if not any(isinstance(e.memory, PulseMemory) and e.memory.reins for e in enemies):
            raise ValueError("a state must come from clone_state() of a duel")
        super().rewind(snapshot)

    def _make_world(self, level: Level, start: Point | None) -> World:
        world = super()._make_world(level, start)
        begin_duel(world)
        return world

    def _info(self) -> Info:
        state, fight = self.world.state, self.fight
        more = {"pulse_health": fight.boss(state).health, "stage": fight.stage(state)}
        return super()._info() | more | {"winner": self.winner}


def _begins_inside(level: Level) -> bool:
    assert level.arena is not None
    (x, y), (left, top, right, bottom) = level.start, level.arena.box
    return left < x < right and top < y < bottom
