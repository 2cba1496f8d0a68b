"""A bystander stands where it is, and helps a player who comes to it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Spawn
from rogue_env.level.tuning import Tuning

from ..damage import heal
from ..events import BystanderHelped, BystanderRescued
from ..state import Enemy, Memory
from ..traits import Traits
from ..weapons.rounds import find_lost_round
from .behaviour import Behaviour
from .footwork import face, walk

if TYPE_CHECKING:
    from ..world import World


class BystanderMemory(Memory):
    def __init__(self, captor: int) -> None:
        self.captor = captor  # -1 if it is free
        self.is_condemned = False  # its countdown has begun
        self.has_helped = False

    @property
    def is_willing(self) -> bool:
        return self.captor < 0 and not self.has_helped

    def copy(self) -> Memory:
        twin = BystanderMemory(self.captor)
        twin.is_condemned, twin.has_helped = self.is_condemned, self.has_helped
        return twin


def memory_of(bystander: Enemy) -> BystanderMemory:
    assert isinstance(bystander.memory, BystanderMemory)
    return bystander.memory


class Bystander(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(rearms=True)

    def place(self, world: World, enemy: Enemy, spawn: Spawn) -> None:
        super().place(world, enemy, spawn)
        captors = [each.captor for each in world.level.executions if each.bystander == enemy.index]
        enemy.memory = BystanderMemory(captors[0] if captors else -1)

    def can_be_stunned(self) -> bool:
        return False

    def is_open(self, world: World, enemy: Enemy, bounced: bool) -> bool:
        return True

    def act(self, world: World, enemy: Enemy) -> None:
        state, memory = world.state, memory_of(enemy)
        walk(world, enemy, 0.0)
        face(enemy, state.player.x)
        if memory.captor >= 0:
            if not state.enemies[memory.captor].health:
                memory.captor = -1
                world.emit(BystanderRescued, enemy, enemy.index)
        elif not memory.has_helped and state.player.touches(enemy) and state.player.health:
            self._help(world, enemy)

    def _help(self, world: World, enemy: Enemy) -> None:
        memory_of(enemy).has_helped = True
        heal(world, 1)
        gift = world.level.spawns[enemy.index].gives_fragment
        world.emit(BystanderHelped, enemy, enemy.index, find_lost_round(world), gift)


BEHAVIOUR: Final = Bystander()
