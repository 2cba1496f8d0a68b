"""Bystanders: their poses, and what is shown over their heads."""

import pygame

from rogue_env.sim.enemies.bystander import memory_of
from rogue_env.sim.pieces.execution import ExecutionBehaviour
from rogue_env.sim.state import Enemy
from rogue_env.sim.world import World

from ..camera import Camera
from ..font import draw_text
from ..light import dotted, glow
from ..palette import BLOOD, GREEN, INK, RED, WHITE
from ..sprites import draw_centred, draw_standing, icon, sprite
from ..wording import seconds_left

_FRIGHT_X, _FRIGHT_Y = 6.0, 2.5  # tiles from an enemy
_TICKS_A_FRAME = {"cowering": 5, "helping": 12}


def countdowns(world: World) -> list[tuple[Enemy, int]]:
    """Each bystander who is about to be executed, and the ticks left."""
    if not world.level.executions:
        return []
    return [
        (world.state.enemies[piece.execution.bystander], left)
        for piece in world.cache.pieces
        if isinstance(piece, ExecutionBehaviour) and (left := piece.countdown(world))
    ]


def bystander_pose(world: World, bystander: Enemy) -> str:
    memory = memory_of(bystander)
    if memory.captor >= 0:
        return "captive"
    for enemy in world.awake:
        if abs(enemy.x - bystander.x) < _FRIGHT_X and abs(enemy.y - bystander.y) < _FRIGHT_Y:
            if enemy.row.hostile and enemy.is_present:
                return "cowering"
    return "helping" if memory.has_helped else "walk"


def draw_bystander(
    surface: pygame.Surface, camera: Camera, world: World, bystander: Enemy, clock: int
) -> None:
    memory, pose = memory_of(bystander), bystander_pose(world, bystander)
    x, y = feet = camera.at(bystander.x, bystander.y + bystander.half_height)
    glow(surface, (x, y - 8), WHITE, 18, 0.18)
    frame = clock // _TICKS_A_FRAME.get(pose, 30) + bystander.index
    draw_standing(surface, sprite(f"bystander.{pose}", frame, bystander.facing), feet)
    if memory.captor >= 0:
        captor = world.state.enemies[memory.captor]
        dotted(surface, camera.at(captor.x, captor.y - 0.1), (x, y - 10), RED, 3)
        left = next((left for who, left in countdowns(world) if who is bystander), 0)
        words, edge = (seconds_left(left), BLOOD) if left else ("Help!", INK)
        draw_text(surface, words, (x, y - 38), WHITE, "centre", outline=edge)
    elif not memory.has_helped:
        draw_centred(surface, icon("heart", GREEN), (x, y - 23 + clock // 24 % 2))
