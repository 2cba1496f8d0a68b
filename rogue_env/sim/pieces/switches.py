"""Switches, and the doors that they open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rogue_env.level.model import Door, Level, Switch
from rogue_env.level.tuning import Tuning

from ..events import DoorMoved, SwitchedOn
from ..traits import Traits
from .behaviour import Appearance, PieceBehaviour
from .exit import unlock_exit_if_earned

if TYPE_CHECKING:
    from ..world import World


class SwitchBehaviour(PieceBehaviour):
    def __init__(self, switch: Switch) -> None:
        super().__init__(switch)
        self._switch = switch
        x, y = switch.centre
        self._appearance = Appearance(x, y, 0.5, 0.5)
        self._appearance.useful = -1.0 if switch.shot_only else 1.0

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def is_trigger(self) -> bool:
        return not self._switch.shot_only

    def touch(self, world: World) -> None:
        switch_on(world, self._switch)

    def appearance(self, world: World) -> Appearance | None:
        return self._appearance if world.is_live(self._switch) else None


def doors_opened_by(level: Level, switches_on: int) -> int:
    """Both are bit masks."""
    return sum(1 << door.index for door in level.doors if door.opens_with(switches_on))


def switch_on(world: World, switch: Switch) -> None:
    state, bit = world.state, 1 << switch.index
    if not world.is_live(switch):
        return
    state.switches_on |= bit
    x, y = switch.centre
    world.events.append(SwitchedOn(state.tick, x, y, switch.index))
    for door in world.level.doors:
        if door.switches & bit and door.opens_with(state.switches_on):
            move_door(world, door, opened=True)
    unlock_exit_if_earned(world)


def move_door(world: World, door: Door, opened: bool) -> None:
    state, bit = world.state, 1 << door.index
    state.doors_open = state.doors_open | bit if opened else state.doors_open & ~bit
    world.terrain = world.cache.terrain(state.doors_open)
    (x, y), (left, top, right, bottom) = door.centre, door.box
    world.unsettle(x, y, max(right - left, bottom - top) / 2 + 1, state.crates)
    world.events.append(DoorMoved(state.tick, x, y, door.index, opened))
