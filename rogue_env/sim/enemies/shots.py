"""Enemies' shots, and parrying them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.units import TICK_RATE

from ..damage import enemy_hits_player
from ..events import Parried
from ..state import Enemy, Shot

if TYPE_CHECKING:
    from ..world import World

SHOT_RADIUS: Final = 0.12
_PARRY_BOOST: Final = 1.5


def shoot(world: World, enemy: Enemy, angle: float, speed: float) -> None:
    step = speed * world.pace / TICK_RATE
    life = round(world.tuning.shot_range / step)
    vx, vy = step * math.cos(angle), step * math.sin(angle)
    world.state.shots.append(Shot(enemy.x, enemy.y, vx, vy, life, enemy.index))


def move_shots(world: World) -> None:
    world.state.shots = [shot for shot in world.state.shots if _flies_on(world, shot)]


def parry_shots(world: World, reach: float) -> None:
    """Send back the shots within `reach` ahead, each at whoever fired it."""
    player = world.state.player
    for shot in world.state.shots:
        ahead = (shot.x - player.x) * player.facing
        if not shot.parried and -0.2 < ahead < reach and abs(shot.y - player.y) < 0.8 * reach:
            owner = world.state.enemies[shot.owner]
            angle = math.atan2(owner.y - shot.y, owner.x - shot.x)
            step = _PARRY_BOOST * math.hypot(shot.vx, shot.vy)
            shot.vx, shot.vy, shot.parried = step * math.cos(angle), step * math.sin(angle), True
            shot.ticks_left = round(world.tuning.shot_range / step)
            world.emit(Parried, shot)


def _flies_on(world: World, shot: Shot) -> bool:
    x = shot.x = shot.x + shot.vx
    y = shot.y = shot.y + shot.vy
    shot.ticks_left -= 1
    if shot.ticks_left <= 0 or world.terrain.is_solid(x, y):
        return False
    if world.awake_crates or world.level.platforms:
        if any(block.contains(x, y) for block in world.moving_solids(x, y)):
            return False
    box = x - SHOT_RADIUS, y - SHOT_RADIUS, x + SHOT_RADIUS, y + SHOT_RADIUS
    if shot.parried:
        for enemy in world.awake:
            if enemy.mode != "absent" and enemy.overlaps_box(box):
                world.behaviour(enemy).parried(world, enemy)
                return False
    elif world.state.player.overlaps_box(box):
        owner = world.state.enemies[shot.owner]
        enemy_hits_player(world, owner, "shot", owner.row.attack_damage, x - 10 * shot.vx)
        return False
    return True
