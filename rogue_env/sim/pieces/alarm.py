"""The alarm, which rises the longer a level takes; and the drones that any alarm sends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.model import ALARM_TOP
from rogue_env.level.tiles import ONE_WAY
from rogue_env.level.units import ticks

from ..enemies.drone import send_drone
from ..events import AlarmRose
from ..state import Placed

if TYPE_CHECKING:
    from ..world import World

__all__ = ["ALARM_TOP", "alarm_level", "alarm_share", "call_a_drone", "furthest", "raise_alarm"]

_DRONE_HEIGHT: Final = 4  # tiles above the place, where there is room
_DRONE_DISTANCE: Final = 3  # and to one side


def alarm_level(world: World) -> int:
    return min(world.state.alarm // _interval(world), ALARM_TOP)


def alarm_share(world: World) -> float:
    """Of the way to the top."""
    return min(world.state.alarm / (_interval(world) * ALARM_TOP), 1.0)


def raise_alarm(world: World) -> None:
    """Once a tick. Past the top it still sends drones. From PULSE's fight on it stands still."""
    state, fight = world.state, world.objectives.fight
    if fight is not None and fight.stage(state):
        return
    state.alarm += 1
    rises, since = divmod(state.alarm, _interval(world))
    if since:
        return
    if rises <= ALARM_TOP:
        world.emit(AlarmRose, state.player, rises)
        for enemy in state.enemies:
            enemy.pace *= world.tuning.alarm_pace
            enemy.patience /= world.tuning.alarm_pace
    call_a_drone(world, state.player.x, max(state.player.y, 0.0))


def call_a_drone(world: World, x: float, y: float) -> None:
    """To near a place: one that is dead, or else the furthest that has fallen asleep."""
    spawns = world.level.spawns
    drones = [e for e in world.state.enemies if spawns[e.index].origin == "alarm"]
    idle = [e for e in drones if not e.health] or [e for e in drones if e not in world.awake]
    if idle:
        col, row = _entrance(world, int(x), int(y))
        send_drone(world, idle[furthest(list(idle), world.state.player)], col + 0.5, row + 0.5)


def furthest(things: list[Placed], player: Placed) -> int:
    distances = [abs(thing.x - player.x) + abs(thing.y - player.y) for thing in things]
    return distances.index(max(distances))


def _interval(world: World) -> int:
    return max(1, ticks(world.tuning.alarm_interval))


def _entrance(world: World, col: int, row: int) -> tuple[int, int]:
    rows = world.terrain.rows
    for _ in range(_DRONE_HEIGHT):
        row -= rows[row - 1][col] <= ONE_WAY
    left = right = col
    for _ in range(_DRONE_DISTANCE):
        left -= rows[row][left - 1] <= ONE_WAY
        right += rows[row][right + 1] <= ONE_WAY
    return left if col - left > right - col else right, row
