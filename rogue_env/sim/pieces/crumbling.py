"""A crumbling floor gives way shortly after the player stands on it, and grows back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal

from rogue_env.level.model import Crumble
from rogue_env.level.tuning import Tuning

from ..events import FloorChanged
from ..physics.sweep import GRIP
from ..state import Entity
from ..traits import Traits
from .behaviour import Appearance, PieceBehaviour

if TYPE_CHECKING:
    from ..world import World

_NEIGHBOURHOOD: Final = 1.6  # tiles within which something may have rested on it


def stands_on(body: Entity, tile: Crumble) -> bool:
    left, top, right, _ = tile.box
    is_over = left - body.half_width < body.x < right + body.half_width
    return body.grounded and is_over and abs(body.y + body.half_height - top) < GRIP


class CrumbleBehaviour(PieceBehaviour):
    def __init__(self, tile: Crumble) -> None:
        super().__init__(tile)
        self._tile = tile

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(supports=True)

    def is_gone(self, world: World) -> bool:
        return world.state.floor_gone >> self._tile.index & 1 > 0

    def visit(self, world: World) -> None:
        if stands_on(world.state.player, self._tile) and not self.ticks_left(world):
            self.set_timer(world, world.tuning.crumble_time)
            self._tell(world, "cracked")

    def ring(self, world: World) -> None:
        state, (x, y) = world.state, self._tile.centre
        state.floor_gone ^= 1 << self._tile.index
        world.renew_terrain()
        world.unsettle(x, y, _NEIGHBOURHOOD, state.crates)
        if self.is_gone(world):
            self.set_timer(world, world.tuning.regrow_time)
        self._tell(world, "fell" if self.is_gone(world) else "grew")

    def appearance(self, world: World) -> Appearance | None:
        x, y = self._tile.centre
        shown = Appearance(x, y, 0.5, 0.5)
        shown.supports, shown.ticks_to_change = not self.is_gone(world), self.ticks_left(world)
        return shown

    def _tell(self, world: World, how: Literal["cracked", "fell", "grew"]) -> None:
        x, y = self._tile.centre
        world.events.append(FloorChanged(world.state.tick, x, y, self._tile.index, how))
