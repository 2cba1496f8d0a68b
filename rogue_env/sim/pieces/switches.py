"""Switches, which a touch or a round throws."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rogue_env.level.model import Level, Switch
from rogue_env.level.tuning import Tuning

from ..events import SwitchedOn
from ..traits import Traits
from .behaviour import Appearance, PieceBehaviour
from .doors import move_door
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
    """Both are bit masks. It takes no account of plates."""
    return sum(1 << door.index for door in level.doors if door.opens_with(switches_on))


def switch_on(world: World, switch: Switch) -> None:
    state, bit = world.state, 1 << switch.index
    if not world.is_live(switch):
        return
    state.switches_on |= bit
    state.switches_lapsed &= ~bit
    x, y = switch.centre
    world.events.append(SwitchedOn(state.tick, x, y, switch.index))
    for door in world.level.doors:
        if not door.switches & bit:
            continue
        if door.can_close:
            world.cache.doors[door.index].settle(world)
        elif door.opens_with(state.switches_on) and not state.doors_open >> door.index & 1:
            move_door(world, door, opened=True)
    unlock_exit_if_earned(world)
