"""The hunter enters after a delay, and follows the player by a real route."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Spawn
from rogue_env.level.tiles import CONCRETE
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS, ticks

from ..events import HunterAnnounced, HunterEntered, HunterPinged, Stunned
from ..state import Enemy, Memory, Player
from ..traits import Traits
from .behaviour import Behaviour, enter, time_is_up
from .pursuit import follow_route, next_hop, route_for
from .vision import quarry

if TYPE_CHECKING:
    from ..world import World

_LEAP_PACE: Final = 1.6
_EARSHOT: Final = 4.0  # tiles
# Less than half the screen, since the camera looks ahead.
_IN_VIEW_X: Final = SCREEN_COLS / 2 - 5
_IN_VIEW_Y: Final = SCREEN_ROWS / 2 - 2


class HunterMemory(Memory):
    def __init__(self) -> None:
        self.quarry_node = 0  # the last that it knew its quarry to be over; 0 for none
        self.route_end = 0  # the node at which its route ends; 0 before it has had one
        self.player_still_since = 0
        self.is_woken = False  # the player has come by its place

    def copy(self) -> Memory:
        twin = HunterMemory()
        twin.quarry_node, twin.route_end = self.quarry_node, self.route_end
        twin.player_still_since = self.player_still_since
        twin.is_woken = self.is_woken
        return twin


def _memory(enemy: Enemy) -> HunterMemory:
    assert isinstance(enemy.memory, HunterMemory)
    return enemy.memory


def _is_out_of_view(enemy: Enemy, player: Player) -> bool:
    return abs(enemy.x - player.x) > _IN_VIEW_X or abs(enemy.y - player.y) > _IN_VIEW_Y


class Hunter(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def place(self, world: World, enemy: Enemy, spawn: Spawn) -> None:
        enemy.alert, enemy.memory = True, HunterMemory()
        enter(enemy, "absent", spawn.delay)
        enemy.timer = max(1, enemy.timer)

    def patrols(self) -> bool:
        return False

    def act(self, world: World, enemy: Enemy) -> None:
        if enemy.mode == "absent":
            if world.level.spawns[enemy.index].waits and not self._is_woken(world, enemy):
                return
            warning = min(enemy.row.windup, world.level.spawns[enemy.index].delay)
            if enemy.timer == max(1, ticks(warning)):
                world.emit(HunterAnnounced, enemy)
            if time_is_up(enemy):
                enter(enemy, "search")
                _memory(enemy).player_still_since = world.state.tick
                world.emit(HunterEntered, enemy)
            return
        self._ping(world, enemy)
        if enemy.mode == "stalled":
            enemy.vx = enemy.vy = 0.0
            if time_is_up(enemy):
                enter(enemy, "search")
            return
        if not enemy.route:
            self._plan(world, enemy)
        if enemy.route:
            speed = enemy.row.speed if enemy.grounded else enemy.row.speed * _LEAP_PACE
            if world.terrain.rows[math.floor(enemy.y)][math.floor(enemy.x)] >= CONCRETE:
                speed = enemy.row.speed * world.tuning.hunter_door_pace
            elif _is_out_of_view(enemy, world.state.player):
                speed *= world.tuning.hunter_catch_up
            follow_route(enemy, speed)
        else:
            enemy.vx = enemy.vy = 0.0

    def stun(self, world: World, enemy: Enemy, shove: int) -> None:
        """Too heavy to shove: it only stalls, and keeps its route."""
        if enemy.mode == "search":
            enter(enemy, "stalled", world.tuning.stun_time)
            world.emit(Stunned, enemy, enemy.index, enemy.kind)

    def _is_woken(self, world: World, enemy: Enemy) -> bool:
        player, memory = world.state.player, _memory(enemy)
        if abs(player.x - enemy.x) < _EARSHOT and abs(player.y - enemy.y) < _EARSHOT:
            memory.is_woken = True
        return memory.is_woken

    def _plan(self, world: World, enemy: Enemy) -> None:
        # Doors slow it but do not stop it, so it plans as if all were open.
        graph, target = world.cache.graph(world.cache.all_doors, False), quarry(world, enemy)
        memory = _memory(enemy)
        memory.quarry_node = graph.under(target.x, target.y) or memory.quarry_node
        if node := memory.route_end:
            if memory.quarry_node and (step := next_hop(world, graph, node, memory.quarry_node)):
                enemy.route = route_for(enemy, graph, node, step[0], step[1])
                if enemy.route:
                    memory.route_end = step[0]
        elif entry := graph.below(enemy.x, enemy.y) or graph.locate(enemy.x, enemy.y):
            memory.route_end, enemy.route = entry, route_for(enemy, graph, entry, entry, "walk")

    def _ping(self, world: World, enemy: Enemy) -> None:
        player, tick, memory = world.state.player, world.state.tick, _memory(enemy)
        if player.vx or not player.grounded:
            memory.player_still_since = tick
        elif tick - memory.player_still_since >= ticks(world.tuning.ping_interval):
            memory.player_still_since = tick
            world.emit(HunterPinged, enemy, math.hypot(enemy.x - player.x, enemy.y - player.y))


BEHAVIOUR: Final = Hunter()
