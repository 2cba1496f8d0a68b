"""The decoy draws enemies' eyes. A second press bursts it, which stuns those near it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tuning import Tuning
from rogue_env.level.units import ticks

from ...buttons import GADGET
from ...events import DecoyEnded, SkillUsed
from ...physics.rays import is_within
from ...state import Decoy, Player
from ...traits import Traits
from .skill import Skill

if TYPE_CHECKING:
    from ...world import World


class DecoySkill(Skill):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def button(self) -> int:
        return GADGET

    def cooldown(self, tuning: Tuning, player: Player) -> tuple[int, float]:
        return player.decoy_ready, tuning.decoy_cooldown

    def press(self, world: World) -> None:
        state, player, decoy = world.state, world.state.player, world.state.decoy
        if decoy is not None:
            _end(world, decoy, burst=True)
            for enemy in world.awake:
                if is_within(enemy.x - decoy.x, enemy.y - decoy.y, world.tuning.burst_radius):
                    world.behaviour(enemy).stun(world, enemy, 0)
        elif state.tick >= player.decoy_ready:
            state.decoy = Decoy(player.x, player.y, state.tick + ticks(world.tuning.decoy_time))
            world.emit(SkillUsed, player, self.name)

    def end_tick(self, world: World) -> None:
        decoy = world.state.decoy
        if decoy is not None and world.state.tick >= decoy.until:
            _end(world, decoy, burst=False)


def _end(world: World, decoy: Decoy, burst: bool) -> None:
    world.state.decoy = None
    world.state.player.decoy_ready = world.state.tick + ticks(world.tuning.decoy_cooldown)
    world.emit(DecoyEnded, decoy, burst)


SKILL: Final = DecoySkill("decoy")
