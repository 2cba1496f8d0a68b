"""The scavenger pockets loose rounds, and runs off with them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Spawn
from rogue_env.level.tuning import Tuning

from ..events import RoundPocketed
from ..state import ROUND_RADIUS, Enemy, Memory, Round
from ..traits import Traits
from .behaviour import Behaviour
from .footwork import approach, face, patrol, walk
from .vision import lure

if TYPE_CHECKING:
    from ..world import World


class ScavengerMemory(Memory):
    def __init__(self) -> None:
        self.rounds_carried = 0

    def copy(self) -> Memory:
        twin = ScavengerMemory()
        twin.rounds_carried = self.rounds_carried
        return twin


def _memory(enemy: Enemy) -> ScavengerMemory:
    assert isinstance(enemy.memory, ScavengerMemory)
    return enemy.memory


class Scavenger(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def place(self, world: World, enemy: Enemy, spawn: Spawn) -> None:
        super().place(world, enemy, spawn)
        enemy.memory = ScavengerMemory()

    def draws_fire(self, enemy: Enemy) -> bool:
        return _memory(enemy).rounds_carried > 0

    def lost_a_round(self, enemy: Enemy) -> None:
        _memory(enemy).rounds_carried -= 1

    def act(self, world: World, enemy: Enemy) -> None:
        row, player = enemy.row, world.state.player
        prize = self._forage(world, enemy) if world.state.rounds else None
        gap_x, gap_y = enemy.x - player.x, enemy.y - player.y
        has_loot = _memory(enemy).rounds_carried > 0
        fleeing = has_loot and gap_x * gap_x + gap_y * gap_y < row.sight * row.sight
        enemy.mode = "flee" if fleeing else "patrol"
        if fleeing:
            face(enemy, enemy.x + gap_x)
            walk(world, enemy, enemy.facing * row.attack_speed)
        elif goal := prize or lure(world, enemy):
            approach(world, enemy, goal.x, row.attack_speed)
        else:
            patrol(world, enemy)

    def _forage(self, world: World, enemy: Enemy) -> Round | None:
        """Pocket what is underfoot, and return a round on its floor that is worth a run."""
        prize = None
        for round_ in world.state.rounds:
            if round_.mode != "loose" or abs(round_.y - enemy.y) > enemy.half_height:
                continue
            gap = abs(round_.x - enemy.x)
            if gap < enemy.half_width + ROUND_RADIUS:
                round_.mode, round_.carrier = "carried", enemy.index
                _memory(enemy).rounds_carried += 1
                world.emit(RoundPocketed, enemy, round_.serial)
            elif (
                gap < enemy.row.sight and enemy.span_left - 0.5 < round_.x < enemy.span_right + 0.5
            ):
                prize = round_
        return prize


BEHAVIOUR: Final = Scavenger()
