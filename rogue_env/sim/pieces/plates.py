"""A pressure plate is on while something rests on it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Plate
from rogue_env.level.tuning import Tuning

from ..events import PlateChanged
from ..state import CRATE_HALF, ROUND_RADIUS, Placed, Round
from ..traits import Traits
from .behaviour import Appearance, PieceBehaviour

if TYPE_CHECKING:
    from ..world import World

_CONTACT: Final = 0.06  # tiles between a body and the floor
_BITE: Final = 0.1  # of a body that must be over the plate


def rests_on(plate: Plate, body: Placed, half_width: float, half_height: float) -> bool:
    left, _, right, bottom = plate.box
    reach = half_width - _BITE
    return abs(body.y + half_height - bottom) < _CONTACT and left - reach < body.x < right + reach


def holds_a_round(plate: Plate, round_: Round) -> bool:
    """Not one that is still bouncing."""
    is_down = round_.mode == "loose" and round_.still > 0
    return is_down and rests_on(plate, round_, ROUND_RADIUS, ROUND_RADIUS)


def doors_held_by(world: World, round_: Round) -> int:
    """A bit mask of those that its plate works, if it lies on one."""
    plates, level = 0, world.level
    for plate in level.plates:
        plates |= holds_a_round(plate, round_) << plate.index
    return plates and sum(1 << door.index for door in level.doors if door.plates & plates)


class PlateBehaviour(PieceBehaviour):
    def __init__(self, plate: Plate) -> None:
        super().__init__(plate)
        self._plate = plate

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def is_trigger(self) -> bool:
        return False

    def is_sensor(self) -> bool:
        return True

    def sense(self, world: World) -> None:
        state, plate, player = world.state, self._plate, world.state.player
        bit, pace = 1 << plate.index, self._slowest_enemy(world)
        loaded = pace == 0 or self._holds_a_thing(world)  # and so likely to stay on
        on = loaded or pace < math.inf
        if player.grounded and rests_on(plate, player, player.half_width, player.half_height):
            on = True
        was_on, was_loaded = state.plates_on & bit > 0, state.plates_loaded & bit > 0
        if on == was_on and loaded == was_loaded:
            return
        state.plates_on ^= bit * (on != was_on)
        state.plates_loaded ^= bit * (loaded != was_loaded)
        if on != was_on:
            x, y = plate.centre
            world.events.append(PlateChanged(state.tick, x, y, plate.index, on))
        for door in world.level.doors:
            if door.plates & bit:
                world.cache.doors[door.index].settle(world)

    def appearance(self, world: World) -> Appearance | None:
        left, _, right, bottom = self._plate.box
        shown = Appearance((left + right) / 2, bottom, (right - left) / 2, 0.0)
        shown.useful = 0.0 if world.state.plates_on >> self._plate.index & 1 else 1.0
        return shown

    def _slowest_enemy(self, world: World) -> float:
        """The speed of the slowest that is on it."""
        pace = math.inf
        for enemy in world.state.enemies:
            if (
                rests_on(self._plate, enemy, enemy.half_width, enemy.half_height)
                and enemy.is_present
            ):
                pace = min(pace, abs(enemy.vx))
        return pace

    def _holds_a_thing(self, world: World) -> bool:
        state, plate = world.state, self._plate
        for crate in state.crates:
            if rests_on(plate, crate, CRATE_HALF, CRATE_HALF):
                return True
        return any(holds_a_round(plate, round_) for round_ in state.rounds)
