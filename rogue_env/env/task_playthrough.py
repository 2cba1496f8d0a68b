"""An episode of a task: its reward, which asks no planner, and when it has been lost."""

import math
from typing import NamedTuple

from rogue_env.planning.guide import GuideState
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.sim import pits
from rogue_env.sim.world import World

from . import rewards
from .playthrough import Info, Playthrough


class Gains(NamedTuple):
    """What the reward has paid for, beyond what the state holds. None of it ever falls."""

    closest: float = math.inf  # to an exit, since the way there opened
    progress: float = 0.0  # tiles by which that has improved
    plates: int = 0  # a bit mask of those that have been weighed down


class TaskPlaythrough(Playthrough):
    def __init__(
        self,
        world: World,
        time_limit: float,
        weights: dict[str, float],
        guide_state: GuideState | None,
        gains: Gains,
        is_a_task: bool,
    ) -> None:
        """`is_a_task` is false for a level, or a tuning, of the user's own."""
        self._closest, self._progress, self._plates = gains
        self.task, self.level_seed = "", 0
        self._is_a_task, self._is_lost = is_a_task, False
        self._exits = [exit_.centre for exit_ in world.level.exits]
        super().__init__(world, time_limit, weights, False, guide_state)
        if not world.state.tick:
            self._approach()

    def gains(self) -> Gains:
        return Gains(self._closest, self._progress, self._plates)

    def is_decided(self) -> bool:
        return self._is_lost or self.world.state.outcome != "playing"

    def totals(self) -> list[float]:
        return rewards.level_totals(self.world, self._progress, self._plates.bit_count())

    def info(self) -> Info:
        info = super().info()
        info["task"], info["level_seed"] = self.task, self.level_seed
        return info

    def _end_step(self) -> None:
        world = self.world
        self._plates |= world.state.plates_loaded
        self._approach()
        if self._is_a_task:
            self._is_lost = _lacks_what_it_needs(world)
        else:
            self._is_lost = self._is_lost or why_unwinnable(world) is not None

    def _approach(self) -> None:
        """In a straight line, and only while nothing is locked or shut."""
        world = self.world
        state, player = world.state, world.state.player
        if not state.unlocked or state.ways_open != world.cache.all_doors:
            return
        square = math.inf
        for x, y in self._exits:
            square = min(square, (x - player.x) * (x - player.x) + (y - player.y) * (y - player.y))
        distance = math.sqrt(square)
        if distance < self._closest:
            self._progress += 0.0 if self._closest == math.inf else self._closest - distance
            self._closest = distance

    def _needs_a_guide(self, weights: dict[str, float]) -> bool:
        return False


def _lacks_what_it_needs(world: World) -> bool:
    """A task has no crate to spare, no way to get a round back, and nothing else that kills. So
    this is as sure as the planner's proofs, and cheap enough for every step."""
    state, level = world.state, world.level
    if state.outcome != "playing":
        return False
    for crate in state.crates:
        if pits.has_fallen_out(level, crate.y, pits.CRATE):
            return True
    if state.ammo or state.rounds:
        return False
    for switch in level.switches:
        if switch.shot_only and world.is_live(switch):
            return True
    return not state.unlocked
