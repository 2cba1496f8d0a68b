"""A lock-in shuts the player in until its enemies are dead. Its hatches send them in waves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Hatch, LockIn, indices
from rogue_env.level.tuning import Tuning

from ..damage import destroy
from ..events import EnemyEntered, LockedIn, LockInCleared, WaveAnnounced
from ..objectives import LEEWAY, foes_in
from ..state import Enemy
from ..traits import Traits
from .behaviour import Appearance, PieceBehaviour

if TYPE_CHECKING:
    from ..world import World

_ROLL_CALL: Final = 6  # ticks between counts of the enemies


class LockInBehaviour(PieceBehaviour):
    def __init__(self, room: LockIn) -> None:
        super().__init__(room)
        self._room = room

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def visit(self, world: World) -> None:
        state, room, player = world.state, self._room, world.state.player
        if state.lock_ins_cleared >> room.index & 1:
            return
        is_inside = room.holds(player.x, player.y)
        if state.lock_in != room.index:
            if is_inside and state.lock_in < 0 and not self._is_in_a_doorway(world):
                world.emit(LockedIn, player, room.index)
                self._hold(world, room.index)
        elif not room.holds(player.x, player.y, LEEWAY) and self._has_slipped_out(world):
            self._hold(world, -1)
        elif not state.tick % _ROLL_CALL and self._is_empty(world):
            self._go_on(world)

    def _is_in_a_doorway(self, world: World) -> bool:
        doors, player = world.level.doors, world.state.player
        return any(player.overlaps_box(doors[index].box) for index in indices(self._room.doors))

    def _has_slipped_out(self, world: World) -> bool:
        """A jump may rise above the corners of a room that has no roof."""
        player, (left, _, right, _) = world.state.player, self._room.box
        is_aloft = not player.grounded and left < player.x < right
        return not (is_aloft or self._is_in_a_doorway(world))

    def _is_empty(self, world: World) -> bool:
        hatches = [world.cache.hatches[hatch.index] for hatch in self._room.hatches]
        return not (any(h.ticks_left(world) for h in hatches) or foes_in(world.state, self._room))

    def _go_on(self, world: World) -> None:
        state, room = world.state, self._room
        wave = state.waves[room.index] + 1
        if wave > room.waves:
            # The last shot may have counted on a door to send it back.
            if any(round_.mode == "flying" for round_ in state.rounds):
                return
            state.lock_ins_cleared |= 1 << room.index
            world.emit(LockInCleared, state.player, room.index)
            self._hold(world, -1)
            return
        state.waves = (*state.waves[: room.index], wave, *state.waves[room.index + 1 :])
        for hatch in room.hatches:
            world.cache.hatches[hatch.index].announce(world, wave)

    def _hold(self, world: World, room: int) -> None:
        world.state.lock_in, world.state.lock_in_kills = room, 0
        for index in indices(self._room.doors):
            world.cache.doors[index].settle(world)


class HatchBehaviour(PieceBehaviour):
    """Its timer runs for as long as it has anyone left to send."""

    def __init__(self, hatch: Hatch) -> None:
        super().__init__(hatch)
        self.hatch = hatch

    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits()

    def is_trigger(self) -> bool:
        return False

    def next_out(self, world: World) -> Enemy | None:
        """Of the waves that have been announced."""
        state, room = world.state, self.hatch.lock_in
        for wave in self.hatch.waves[: state.boss_stage if room < 0 else state.waves[room]]:
            for index in wave:
                if state.enemies[index].mode == "absent":
                    return state.enemies[index]
        return None

    def announce(self, world: World, wave: int) -> None:
        if self.next_out(world) is not None:
            x, y = self.hatch.centre
            world.events.append(WaveAnnounced(world.state.tick, x, y, self.hatch.index, wave))
            self.set_timer(world, world.tuning.hatch_warning)

    def ring(self, world: World) -> None:
        if (enemy := self.next_out(world)) is None:
            return
        enemy.mode, enemy.grounded = "patrol", False
        enemy.forget_span()
        world.emit(EnemyEntered, enemy, enemy.index, enemy.kind)
        world.wake()
        if self.next_out(world) is not None:
            self.set_timer(world, world.tuning.hatch_gap)

    def appearance(self, world: World) -> Appearance | None:
        """As a hazard that is about to come on."""
        if not (left := self.ticks_left(world)):
            return None
        x, y = self.hatch.centre
        shown = Appearance(x, y, 0.5, 0.5)
        shown.hurts, shown.ticks_to_change = -1, left
        return shown


def stand_down(world: World) -> None:
    """The fight is over, and so are those that the arena's hatches sent or were to."""
    state = world.state
    for hatch in world.level.hatches:
        for wave in hatch.waves if hatch.lock_in < 0 else ():
            for enemy in [state.enemies[index] for index in wave]:
                if enemy.mode == "absent":
                    enemy.health, state.enemies_left = 0, state.enemies_left - 1
                else:
                    destroy(world, enemy, "crush")
