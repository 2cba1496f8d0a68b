"""Doors. A plain one opens for good; the behaviours here are for those that can close."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Door, indices
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE

from ..buttons import DOWN
from ..events import DoorMoved
from ..state import State
from ..traits import Traits
from .behaviour import Appearance, PieceBehaviour

if TYPE_CHECKING:
    from ..world import World

_AGAINST: Final = 0.1  # tiles between the player and a door that is walked into


def move_door(world: World, door: Door, opened: bool) -> None:
    state = world.state
    state.ways_open = _with(state.ways_open, door, opened)
    _swing(world, door, opened)


def erase_door(world: World, door: Door) -> None:
    move_door(world, door, opened=True)
    world.state.doors_erased |= 1 << door.index


def _swing(world: World, door: Door, opened: bool) -> None:
    state = world.state
    state.doors_open = _with(state.doors_open, door, opened)
    world.renew_terrain()
    (x, y), (left, top, right, bottom) = door.centre, door.box
    world.unsettle(x, y, max(right - left, bottom - top) / 2 + 1, state.crates)
    world.events.append(DoorMoved(state.tick, x, y, door.index, opened))


def _with(mask: int, door: Door, is_in: bool) -> int:
    return mask | 1 << door.index if is_in else mask & ~(1 << door.index)


def _appearance(door: Door) -> Appearance:
    (x, y), (left, top, right, bottom) = door.centre, door.box
    shown = Appearance(x, y, (right - left) / 2, (bottom - top) / 2)
    shown.metal = door.metal
    return shown


class ClosingDoor(PieceBehaviour):
    """One that plates, a timer, a lock-in or the stages of the fight work."""

    def __init__(self, door: Door) -> None:
        super().__init__(door)
        self.door = door

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def is_trigger(self) -> bool:
        return False

    def settle(self, world: World) -> None:
        """Something that it depends on has changed."""
        state, door = world.state, self.door
        if door.closes_after:
            is_powered = self._is_powered(state, state.plates_on)
            is_let_go = (state.doors_open & ~state.doors_closing) >> door.index & 1 > 0
            if is_powered and door.plates:
                self.stop_timer(world)
            elif (is_let_go if door.plates else is_powered) and not self.ticks_left(world):
                self.set_timer(world, door.closes_after / TICK_RATE)
        self.move(world)

    def ring(self, world: World) -> None:
        if not self.door.plates:
            world.state.switches_lapsed |= self.door.switches
        self.move(world)

    def move(self, world: World) -> None:
        """To where it should be, if it can."""
        state, door = world.state, self.door
        if state.doors_erased >> door.index & 1:
            return
        is_open = state.doors_open >> door.index & 1 > 0
        is_timed = self.ticks_left(world) > 0
        opens = self._is_free(world) and (is_timed or self._is_powered(state, state.plates_on))
        is_blocked = is_open and not opens and not world.is_clear(door.box)
        state.doors_closing = _with(state.doors_closing, door, is_blocked)
        if not is_blocked:
            lasts = self._is_powered(state, state.plates_loaded) or self._can_be_outrun(world)
            state.ways_open = _with(state.ways_open, door, opens and lasts)
            if opens != is_open:
                _swing(world, door, opens)

    def appearance(self, world: World) -> Appearance | None:
        """While it counts down. Shut, it is terrain."""
        if not (left := self.ticks_left(world)):
            return None
        shown = _appearance(self.door)
        shown.ticks_to_change = left
        return shown

    def _is_powered(self, state: State, plates: int) -> bool:
        door = self.door
        switches = state.switches_on & ~(state.switches_lapsed if door.closes_after else 0)
        return not (door.switches & ~switches or door.plates & ~plates)

    def _can_be_outrun(self, world: World) -> bool:
        """Whether it stays open for as long as a straight run from any of its plates takes."""
        door, reach = self.door, self.door.closes_after * world.cache.motion.speed
        plates = [world.level.plates[index].box for index in indices(door.plates)]
        gaps = [max(door.box[0] - box[2], box[0] - door.box[2]) for box in plates]
        return reach > 0 and reach > max(gaps, default=0.0)

    def _is_free(self, world: World) -> bool:
        door, fight = self.door, world.objectives.fight
        if fight is not None and door.shut_in >> fight.stage(world.state) & 1:
            return False
        return door.lock_in < 0 or door.lock_in != world.state.lock_in


class HandDoor(PieceBehaviour):
    """Routes take it to be open, since it gives way to whoever walks into it."""

    def __init__(self, door: Door) -> None:
        super().__init__(door)
        self.door = door

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def is_trigger(self) -> bool:
        return False

    def is_sensor(self) -> bool:
        return True

    def is_open(self, world: World) -> bool:
        return world.state.doors_open >> self.door.index & 1 > 0

    def can_be_pulled(self, world: World) -> bool:
        """Whether holding down would shut it now."""
        player, reach = world.state.player, world.tuning.hand_door_reach
        left, top, right, bottom = self.door.box
        hangs_open = (world.state.doors_open & ~world.state.doors_erased) >> self.door.index & 1
        if not (hangs_open and player.overlaps(left - reach, top, right + reach, bottom)):
            return False
        return (player.x - left) * player.facing > 0 and world.is_clear(self.door.box)

    def sense(self, world: World) -> None:
        player = world.state.player
        if player.held.aim == DOWN and self.can_be_pulled(world):
            _swing(world, self.door, False)
        elif player.pushing and not self.is_open(world):
            left, top, right, bottom = self.door.box
            nudge = player.pushing * _AGAINST
            if player.overlaps(left - nudge, top, right - nudge, bottom):
                _swing(world, self.door, True)

    def appearance(self, world: World) -> Appearance | None:
        shown = _appearance(self.door)
        shown.useful, shown.blocks = 0.5, not self.is_open(world)
        return shown
