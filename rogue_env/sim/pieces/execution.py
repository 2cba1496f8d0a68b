"""The countdown to a bystander's execution."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Execution
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE

from ..damage import kill_bystander
from ..enemies.bystander import memory_of
from ..events import CountdownBegan
from ..traits import Traits
from .behaviour import Appearance, PieceBehaviour

if TYPE_CHECKING:
    from ..world import World

_REPRIEVE: Final = 0.5  # seconds, while the captor is stunned


class ExecutionBehaviour(PieceBehaviour):
    def __init__(self, execution: Execution) -> None:
        super().__init__(execution)
        self.execution = execution

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def countdown(self, world: World) -> int:
        """The ticks left; 0 before it has begun, and once either of the two is dead."""
        return self.ticks_left(world) if self._both_live(world) else 0

    def touch(self, world: World) -> None:
        bystander = world.state.enemies[self.execution.bystander]
        memory = memory_of(bystander)
        if not memory.is_condemned and self._both_live(world):
            memory.is_condemned, seconds = True, self.execution.ticks / TICK_RATE
            self.set_timer(world, seconds)
            world.emit(CountdownBegan, bystander, bystander.index, seconds)

    def ring(self, world: World) -> None:
        enemies = world.state.enemies
        if not self._both_live(world):
            return
        if enemies[self.execution.captor].is_helpless:
            self.set_timer(world, _REPRIEVE)
        else:
            kill_bystander(world, enemies[self.execution.bystander], executed=True)

    def appearance(self, world: World) -> Appearance | None:
        if not (left := self.countdown(world)):
            return None
        bystander = world.state.enemies[self.execution.bystander]
        shown = Appearance(bystander.x, bystander.y, 0.5, 0.5)
        shown.useful, shown.ticks_to_change = 0.5, left
        return shown

    def _both_live(self, world: World) -> bool:
        enemies, execution = world.state.enemies, self.execution
        return enemies[execution.bystander].health > 0 and enemies[execution.captor].health > 0
