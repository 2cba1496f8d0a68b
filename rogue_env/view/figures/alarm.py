"""How a lock-in looks while it is sealed."""

import math

import pygame

from rogue_env.level.model import indices
from rogue_env.sim.world import World

from ..camera import Camera
from ..light import glow, light_edges
from ..palette import BLOOD, RED
from ..sprites import draw_centred, sprite
from .doors import frame_of

_TINT = 255, 190, 200


def tint_room(
    surface: pygame.Surface, camera: Camera, world: World, clock: int, throb: bool
) -> None:
    """Over the scenery alone, so that the actors keep their colours."""
    if world.state.lock_in >= 0:
        room = frame_of(camera, world.level.lock_ins[world.state.lock_in])
        surface.fill(_TINT, room.clip(surface.get_rect()), pygame.BLEND_RGB_MULT)
        light_edges(surface, BLOOD, 0.55 + 0.2 * math.sin(clock / 18) * throb)


def draw_beacons(surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
    """One turns over each of its doors."""
    if world.state.lock_in < 0:
        return
    for index in indices(world.level.lock_ins[world.state.lock_in].doors):
        x, y = frame_of(camera, world.level.doors[index]).midtop
        swing = math.sin(clock / 14 + index)
        for step in range(1, 5):
            glow(surface, (x + swing * 9 * step, y - 3), RED, 8 + 4 * step, 0.55 - 0.09 * step)
        draw_centred(surface, sprite("beacon"), (x, y - 3))
