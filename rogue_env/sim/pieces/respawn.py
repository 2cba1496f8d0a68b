"""An enemy that comes back, so that a puzzle which needs it is no dead end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rogue_env.level.model import Respawn
from rogue_env.level.tuning import Tuning

from ..enemies.factory import post_enemy
from ..events import EnemyEntered
from ..traits import Traits
from .behaviour import PieceBehaviour

if TYPE_CHECKING:
    from ..world import World


class RespawnBehaviour(PieceBehaviour):
    def __init__(self, respawn: Respawn) -> None:
        super().__init__(respawn)
        self.enemy = respawn.enemy

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def is_trigger(self) -> bool:
        return False

    def ring(self, world: World) -> None:
        state = world.state
        if state.player.overlaps_box(self.piece.box):
            self.set_timer(world, 0.0)
            return
        was, enemy = state.enemies[self.enemy], post_enemy(world, self.enemy)
        enemy.pace, enemy.patience, enemy.aim_error = was.pace, was.patience, was.aim_error
        state.enemies[self.enemy] = enemy
        world.emit(EnemyEntered, enemy, enemy.index, enemy.kind)
        world.wake()
