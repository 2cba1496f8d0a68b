"""Rounds, enemies' shots, and the aim marker. A round is a yellow slug; a shot is a red star."""

import math
from collections import Counter
from itertools import pairwise

import pygame

from rogue_env.planning.forecast import forecast_aim
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..light import dotted, dotted_ring, glow
from ..palette import ASH, BLOOD, CYAN, GREEN, INK, MOSS, RED, TEAL, YELLOW, mix
from ..sprites import draw_centred, icon, sprite, turned, washed


def draw_rounds(surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
    left, top, right, bottom = camera.bounds(3)
    carried: Counter[int] = Counter()
    lit: set[tuple[int, int]] = set()
    bob = round(1.4 * math.sin(clock / 10))
    for round_ in world.state.rounds:
        if not (left < round_.x < right and top < round_.y < bottom):
            continue
        x, y = at = camera.at(round_.x, round_.y)
        if round_.mode == "carried":
            carried[round_.carrier] += 1
            draw_centred(surface, sprite("pip.loaded"), (x, y - 10 - 5 * carried[round_.carrier]))
            continue
        if (cell := (x // 12, y // 12)) not in lit:  # a heap glows no brighter than one
            lit.add(cell)
            glow(surface, at, YELLOW, 14, 0.5)
        if round_.mode == "bomb":
            draw_centred(
                surface, turned(sprite("bomb"), round(round_.angle / math.pi * 2) % 4 * 90), at
            )
            if round_.resting:
                dotted_ring(surface, at, world.tuning.blast_radius * TILE, MOSS, clock / 200)
            continue
        angle = round_.angle if round_.mode == "loose" else math.atan2(round_.vy, round_.vx)
        draw_centred(surface, turned(sprite("round"), round(angle / math.pi * 4) % 8 * 45), at)
        if round_.mode == "loose":
            surface.blit(icon("here", YELLOW), (x - 3, y - 12 + bob))


def draw_shots(surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
    for shot in world.state.shots:
        at, picture = camera.at(shot.x, shot.y), sprite("shot", clock // 5)
        tail = camera.at(shot.x - 4 * shot.vx, shot.y - 4 * shot.vy)
        pygame.draw.line(surface, TEAL if shot.parried else BLOOD, tail, at, 3)
        glow(surface, at, CYAN if shot.parried else RED, 13, 0.55)
        draw_centred(surface, washed(picture, CYAN, 0.8) if shot.parried else picture, at)


def draw_aim(surface: pygame.Surface, camera: Camera, world: World, full_line: bool) -> None:
    """A green ring where a round would turn and come back; a red cross where it would be lost."""
    shot, loaded = forecast_aim(world.scene(), world.state.player), world.state.ammo > 0
    colour = (GREEN if shot.comes_back else RED) if loaded else ASH
    path = [camera.at(*point) for point in shot.path]
    marker = camera.at(*shot.marker)
    if full_line:
        for start, end in pairwise(path):
            dotted(surface, start, end, mix(INK, colour, 0.75), 4)
        for corner in path[2:]:
            pygame.draw.circle(surface, colour, corner, 2, 1)
    elif shot.contacts and len(path) > 2:  # a stub shows which way it would rebound
        x, y = pygame.Vector2(marker).move_towards(path[2], 20)
        dotted(surface, marker, (x, y), mix(INK, colour, 0.8), 3, 2)
    picture = sprite("aim.back" if shot.comes_back else "aim.lost")
    view = surface.get_rect().inflate(-10, -10)
    if not view.collidepoint(marker) and (seen := view.clipline(path[0], marker)):
        marker = seen[1]  # it ends off screen: the verdict waits at the edge
    draw_centred(surface, picture if loaded else washed(picture, ASH, 0.8, 150), marker)
