"""The kick shoves what is just ahead, and for a moment parries shots."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning
from rogue_env.level.units import ticks

from ...buttons import KICK
from ...events import SkillUsed
from ...state import Player
from ...traits import Traits
from ...weapons.shove import shove_ahead
from .skill import Skill

if TYPE_CHECKING:
    from ...world import World


class Kick(Skill):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(shoves=True)

    def button(self) -> int:
        return KICK

    def cooldown(self, tuning: Tuning, player: Player) -> tuple[int, float]:
        return player.kick_ready, tuning.kick_cooldown

    def press(self, world: World) -> None:
        player, tick, tuning = world.state.player, world.state.tick, world.tuning
        if tick >= player.kick_ready:
            player.kick_ready = tick + ticks(tuning.kick_cooldown)
            player.parry_until = tick + ticks(tuning.parry_window)
            world.emit(SkillUsed, player, self.name)
            shove_ahead(world, tuning.kick_range, player.half_height)


SKILL: Final = Kick("kick")
