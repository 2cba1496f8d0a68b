"""Rounds and enemies' shots. A round is a yellow slug; a shot is a red star."""

import math
from collections import Counter

import pygame

from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..light import dotted_ring, glow
from ..palette import BLOOD, CYAN, MOSS, RED, TEAL, YELLOW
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
