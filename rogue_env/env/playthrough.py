"""One episode as an environment sees it: its steps, rewards, observations and infos.

This is the part of an environment that runs on every step. It stands apart from the gymnasium
classes so that it can be compiled.
"""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
from librt.strings import BytesWriter
from numpy.typing import NDArray

from rogue_env.level.units import TICK_RATE
from rogue_env.planning.guidance import opening_guidance, route_guidance
from rogue_env.planning.guide import Guide, GuideState
from rogue_env.sim.achievements import earned
from rogue_env.sim.buttons import COMBINATIONS, SIZES, Buttons
from rogue_env.sim.endless.overclock import Overclock
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import State
from rogue_env.sim.world import World

from . import rewards
from .observation import write_state
from .packing import as_array

Info = dict[str, Any]

_ARRAY: Final = np.ndarray
_NEVER: Final = 10**9  # the last tick without a time limit
_64_BITS: Final = (1 << 64) - 1
_BUTTONS: Final[dict[object, Buttons]] = {buttons: buttons for buttons in COMBINATIONS}


class Playthrough:
    def __init__(
        self,
        world: World,
        time_limit: float,
        weights: dict[str, float],
        shows_guidance: bool,
        guide_state: GuideState | None,
    ) -> None:
        self.world = world
        self._last_tick = max(1, round(min(time_limit * TICK_RATE, _NEVER)))
        self._weights = list(weights.values())
        self._shows_guidance = shows_guidance
        self.is_revised = False  # its state observation
        self.sticky = 0.0
        self.sticky_from = 0  # the tick
        self._guide: Guide | None = None
        if guide_state or self._needs_a_guide(weights):
            self._guide = Guide(world, guide_state)
        self._earned = rewards.weighted(self._weights, self.totals())

    @property
    def guide(self) -> Guide:
        """If neither the observation nor the reward uses one, it starts when first asked for."""
        if self._guide is None:
            self._guide = Guide(self.world)
        return self._guide

    @property
    def is_out_of_time(self) -> bool:
        return self.world.state.clock >= self._last_tick

    def guide_state(self) -> GuideState | None:
        """A copy, if there is a guide."""
        return None if self._guide is None else self._guide.state.copy()

    def advance(
        self, action: Any, ticks: int, after_tick: Callable[[World], None] | None
    ) -> tuple[float, bool, bool]:
        """The reward, and whether the episode is terminated or truncated."""
        buttons, world, guide = as_buttons(action), self.world, self._guide
        state = world.state
        world.events = []
        for _ in range(ticks):
            if state.outcome != "playing" or state.clock >= self._last_tick:
                break
            heard = len(world.events)
            may_stick = self.sticky > 0 and state.tick >= self.sticky_from
            world.tick(state.player.held if may_stick and _sticks(state, self.sticky) else buttons)
            if guide is not None:
                guide.follow(heard)
            if after_tick is not None:
                after_tick(world)
        self._end_step()
        before, self._earned = self._earned, rewards.weighted(self._weights, self.totals())
        terminated = self.is_decided()
        return self._earned - before, terminated, not terminated and state.clock >= self._last_tick

    def is_decided(self) -> bool:
        return self.world.state.outcome != "playing"

    def observe(self, scene: Scene | None = None) -> NDArray[np.float32]:
        return self.observe_as(scene, self._shows_guidance, self.is_revised)

    def write_observation(self, out: BytesWriter) -> None:
        self._write(out, self.world.scene(), self._shows_guidance, self.is_revised)

    def observe_as(self, scene: Scene | None, guided: bool, revised: bool) -> NDArray[np.float32]:
        out = BytesWriter()
        self._write(out, scene or self.world.scene(), guided, revised)
        return as_array(out)

    def totals(self) -> list[float]:
        """The reward's terms so far, before weighting."""
        return rewards.level_totals(
            self.world, 0.0 if self._guide is None else self._guide.progress
        )

    def info(self) -> Info:
        world = self.world
        state, player = world.state, world.state.player
        info: Info = {
            "x": player.x,
            "y": player.y,
            "health": player.health,
            "ammo": state.ammo,
            "rounds_out": len(state.rounds),
            "rounds_lost": state.rounds_lost,
            "enemies_left": state.enemies_left,
            "is_success": state.outcome == "won",
            "player_state": world.player_state,
            "tick": state.clock,
            "score": state.meter.score,
        }
        if self.is_out_of_time or self.is_decided():
            info["achievements"] = earned(state)
        return info

    def _end_step(self) -> None:
        """After its last tick, and before its reward."""

    def _write(self, out: BytesWriter, scene: Scene, guided: bool, revised: bool) -> None:
        # The time limit truncates, so only the released observation shows it.
        is_timed = not revised and self._last_tick < _NEVER
        time_used = self.world.state.clock / self._last_tick if is_timed else 0.0
        guide = self.guide if guided else None
        shown = None if guide is None else route_guidance(guide)
        goal = None if guide is None else guide.plan.goal
        write_state(out, self.world, scene, shown, goal, time_used, revised)

    def _needs_a_guide(self, weights: dict[str, float]) -> bool:
        return self._shows_guidance or weights["progress"] != 0


class EndlessPlaythrough(Playthrough):
    """In Overclock the goal is always the next opening, so a guide has nothing to follow."""

    def totals(self) -> list[float]:
        return rewards.endless_totals(self._overclock())

    def info(self) -> Info:
        info, world = super().info(), self._overclock()
        run = world.run
        info["x"] = world.state.player.x + world.district.origin
        info["level_seed"], info["district"] = run.corridor, run.district
        info["openings"], info["crashes"], info["streak"] = run.openings, run.crashes, run.streak
        return info

    def _write(self, out: BytesWriter, scene: Scene, guided: bool, revised: bool) -> None:
        world = self._overclock()
        write_state(
            out, world, scene, opening_guidance(world) if guided else None, None, 0.0, False
        )

    def _needs_a_guide(self, weights: dict[str, float]) -> bool:
        return False

    def _overclock(self) -> Overclock:
        assert isinstance(self.world, Overclock)
        return self.world


def _sticks(state: State, chance: float) -> bool:
    """Whether the coming tick repeats the last. The state decides it (by SplitMix64's hash), so a
    snapshot needs nothing more, and the enemies' random stream is left alone."""
    bits = (state.random + state.clock * 0x9E3779B97F4A7C15) & _64_BITS
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _64_BITS
    return (bits >> 11) / (1 << 53) < chance


def as_buttons(action: Any) -> Buttons:
    try:
        return _BUTTONS[tuple(action.tolist() if type(action) is _ARRAY else action)]
    except (KeyError, TypeError):
        raise ValueError(f"{action!r} is not in MultiDiscrete({np.array(SIZES)})") from None
