"""The drone flies its path, and dives at where it saw its quarry."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Spawn
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE

from ..events import EnemyEntered
from ..state import Enemy, Memory
from ..traits import Traits
from .behaviour import Behaviour, Intent, attack, enter, rest, time_is_up, wind_up
from .footwork import drift, face
from .vision import glance

if TYPE_CHECKING:
    from ..world import World

_BEAT: Final = 3.0  # tiles to either side of its post, for a drone with no path


def _fly_to(world: World, enemy: Enemy, x: float, y: float, speed: float) -> bool:
    """False once it has arrived, or is stuck."""
    step, gap = speed * enemy.pace / TICK_RATE, math.hypot(x - enemy.x, y - enemy.y)
    if gap <= step:
        enemy.vx = enemy.vy = 0.0
        return False
    face(enemy, x)
    from_x, from_y = enemy.x, enemy.y
    enemy.vx, enemy.vy = (x - from_x) / gap * step, (y - from_y) / gap * step
    enemy.grounded = False
    drift(world, enemy, falls=False)
    return abs(enemy.x - from_x) + abs(enemy.y - from_y) > step / 4


class DroneMemory(Memory):
    def __init__(self, x: float, y: float) -> None:
        self.post_x, self.post_y = x, y
        self.waypoint = 0  # the point of its path that it is making for

    def copy(self) -> Memory:
        twin = DroneMemory(self.post_x, self.post_y)
        twin.waypoint = self.waypoint
        return twin


def _memory(enemy: Enemy) -> DroneMemory:
    assert isinstance(enemy.memory, DroneMemory)
    return enemy.memory


def send_drone(world: World, enemy: Enemy, x: float, y: float) -> None:
    """Alive or dead, it starts afresh at a new post, and takes a moment to get its bearings."""
    enemy.x, enemy.y, enemy.vx, enemy.vy = x, y, 0.0, 0.0
    enemy.health, enemy.shoved, enemy.route = enemy.row.health, False, ()
    enemy.memory = DroneMemory(x, y)
    rest(enemy)
    world.emit(EnemyEntered, enemy, enemy.index, enemy.kind)
    world.wake()


class Drone(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def place(self, world: World, enemy: Enemy, spawn: Spawn) -> None:
        enemy.memory = DroneMemory(spawn.x, spawn.y)

    def intent(self, enemy: Enemy) -> Intent:
        return "rush"

    def act(self, world: World, enemy: Enemy) -> None:
        row = enemy.row
        if enemy.mode == "patrol":
            self._cruise(world, enemy)
            if target := glance(world, enemy):
                face(enemy, target.x)
                enemy.target_x, enemy.target_y = target.x, target.y
                enemy.route = ((enemy.x, enemy.y),)
                enemy.vx = enemy.vy = 0.0
                wind_up(world, enemy)
        elif enemy.mode == "windup":
            if time_is_up(enemy):
                attack(world, enemy)
        elif enemy.mode == "attack":
            diving = _fly_to(world, enemy, enemy.target_x, enemy.target_y, row.attack_speed)
            if time_is_up(enemy) or not diving:
                rest(enemy)
        else:
            # It climbs back the way it came, which is known to be clear.
            climbing = False
            if enemy.route:
                x, y = enemy.route[0]
                climbing = _fly_to(world, enemy, x, y, row.speed)
            if time_is_up(enemy) and not climbing:
                enter(enemy, "patrol")

    def _cruise(self, world: World, enemy: Enemy) -> None:
        spawn, memory = world.level.spawns[enemy.index], _memory(enemy)
        if spawn.path:
            x, y = spawn.path[memory.waypoint]
        else:
            beat = 0.0 if spawn.still else spawn.facing * _BEAT
            x, y = memory.post_x - beat if memory.waypoint else memory.post_x + beat, memory.post_y
        if not _fly_to(world, enemy, x, y, enemy.row.speed):
            memory.waypoint = (memory.waypoint + 1) % (len(spawn.path) or 2)


BEHAVIOUR: Final = Drone()
