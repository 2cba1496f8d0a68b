"""The vault: a spring off the head of an enemy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning
from rogue_env.level.units import ticks

from ...events import SkillUsed
from ...state import Enemy, Player
from ...traits import Traits
from ..movement import launch
from .skill import Skill

if TYPE_CHECKING:
    from ...world import World


_HEAD: Final = 0.3  # feet that were no lower than this on an enemy's box came down on its head


class Vault(Skill):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(lifts=True)

    def cooldown(self, tuning: Tuning, player: Player) -> tuple[int, float]:
        return player.vault_ready, tuning.vault_cooldown

    def wards_off(self, world: World, enemy: Enemy) -> bool:
        player, tick = world.state.player, world.state.tick
        if tick < player.vault_ready:
            return player.y < enemy.y  # still on the way up from the last one
        feet_before = player.y + player.half_height - player.vy
        if player.vy <= 0 or feet_before > enemy.y - enemy.half_height + _HEAD:
            return False
        launch(player, world.cache.motion.launch_for(world.tuning.vault_height))
        player.dash_spent = False
        player.vault_ready = tick + ticks(world.tuning.vault_cooldown)
        world.emit(SkillUsed, player, self.name)
        return True


SKILL: Final = Vault("vault")
