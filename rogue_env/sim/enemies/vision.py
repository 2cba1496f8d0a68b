"""What an enemy can see: a cone about its gaze, as far as its sight, up to the first solid."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from ..physics.rays import in_sight, is_within
from ..state import Decoy, Enemy, Placed, Player

if TYPE_CHECKING:
    from ..world import World

GLANCE_TICKS: Final = 6  # an enemy looks this often


def gaze(enemy: Enemy) -> float:
    """The direction in which it looks, in radians."""
    if enemy.row.moves == "fixed":
        return enemy.gaze
    return 0.0 if enemy.facing > 0 else math.pi


def lure(world: World, enemy: Enemy) -> Decoy | None:
    decoy = world.state.decoy
    if decoy and is_within(decoy.x - enemy.x, decoy.y - enemy.y, world.tuning.decoy_range):
        return decoy
    return None


def quarry(world: World, enemy: Enemy) -> Placed:
    return lure(world, enemy) or world.state.player


def sees(world: World, enemy: Enemy, target: Placed, all_round: bool = False) -> bool:
    dx, dy, row = target.x - enemy.x, target.y - enemy.y, enemy.row
    if abs(dx) > row.sight or abs(dy) > row.sight:
        return False
    distance = math.hypot(dx, dy)
    if distance > row.sight:
        return False
    if not all_round and isinstance(target, Player):
        angle = gaze(enemy)
        ahead = dx * math.cos(angle) + dy * math.sin(angle)
        if ahead < distance * math.cos(math.radians(row.view_angle)) - 1e-9:
            return False
    return in_sight(world.scene(), enemy.x, enemy.y, target.x, target.y)


def glance(world: World, enemy: Enemy, all_round: bool = False) -> Placed | None:
    """Its quarry, if this is one of the ticks on which it looks and it sees it."""
    if enemy.timer > 0:
        enemy.timer -= 1
        return None
    enemy.timer = GLANCE_TICKS - 1
    target = quarry(world, enemy)
    return target if sees(world, enemy, target, all_round) else None


def bearing(enemy: Enemy, x: float, y: float) -> float:
    return math.atan2(y - enemy.y, x - enemy.x)
