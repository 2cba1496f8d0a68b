"""Platforms, saws and lasers. They are functions of the tick, and cost nothing out of view."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.model import SAW_RADIUS, Laser, Platform, Saw
from rogue_env.level.tuning import Tuning

from ..events import Damage
from ..state import Entity
from ..traits import Traits
from .behaviour import Appearance, PieceBehaviour

if TYPE_CHECKING:
    from ..world import World


FORGIVEN: Final = 0.1  # a graze this shallow does not count


class PlatformBehaviour(PieceBehaviour):
    """The sweeps carry its riders."""

    def __init__(self, platform: Platform) -> None:
        super().__init__(platform)
        self._platform = platform

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(supports=True, blocks=self._platform.solid)

    def is_trigger(self) -> bool:
        return False

    def appearance(self, world: World) -> Appearance | None:
        platform = self._platform
        left, top, vx, vy = platform.track.at(world.state.tick)
        wide, tall = platform.width / 2, platform.height / 2
        shown = Appearance(left + wide, top + tall, wide, tall)
        shown.vx, shown.vy = vx, vy
        shown.supports, shown.blocks, shown.metal = True, platform.solid, platform.metal
        return shown


class SawBehaviour(PieceBehaviour):
    def __init__(self, saw: Saw) -> None:
        super().__init__(saw)
        self._track = saw.track

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def is_trigger(self) -> bool:
        return False

    def hazard(self, body: Entity, tick: int, dashing: bool) -> Damage | None:
        x, y, _, _ = self._track.at(tick)
        gap_x = max(0.0, abs(x - body.x) - body.half_width)
        gap_y = max(0.0, abs(y - body.y) - body.half_height)
        bite = SAW_RADIUS - FORGIVEN
        return "saw" if gap_x * gap_x + gap_y * gap_y < bite * bite else None

    def appearance(self, world: World) -> Appearance | None:
        x, y, vx, vy = self._track.at(world.state.tick)
        shown = Appearance(x, y, SAW_RADIUS, SAW_RADIUS)
        shown.vx, shown.vy, shown.hurts = vx, vy, 1
        return shown


class LaserBehaviour(PieceBehaviour):
    def __init__(self, laser: Laser) -> None:
        super().__init__(laser)
        self._laser = laser

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def is_trigger(self) -> bool:
        return False

    def hazard(self, body: Entity, tick: int, dashing: bool) -> Damage | None:
        burns = not dashing and body.overlaps_box(self._laser.box) and self._laser.is_on(tick)
        return "laser" if burns else None

    def appearance(self, world: World) -> Appearance | None:
        """At its nearest point."""
        player, tick = world.state.player, world.state.tick
        left, top, right, bottom = self._laser.box
        x, y = min(max(player.x, left), right), min(max(player.y, top), bottom)
        shown = Appearance(x, y, (right - left) / 2, (bottom - top) / 2)
        shown.hurts = 1 if self._laser.is_on(tick) else -1
        shown.ticks_to_change = self._laser.ticks_to_change(tick)
        return shown
