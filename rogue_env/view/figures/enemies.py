"""Enemies' bodies, looked up by kind, and the marks that they wear."""

import math
from functools import lru_cache

import pygame

from rogue_env.level.cast import CAST, EnemyRow
from rogue_env.sim.state import Enemy
from rogue_env.sim.world import World

from ..camera import HEIGHT, WIDTH, Camera
from ..light import glow
from ..palette import CYAN, GREEN, INK, MIST, PINK, RED, VIOLET, WHITE, YELLOW, mix
from ..sprites import (
    draw_centred,
    draw_standing,
    first_drawn,
    outlined,
    pictures,
    sprite,
    turned,
    washed,
)
from .boss import boss_picture, draw_boss, is_big
from .bystanders import draw_bystander

_TICKS_A_FRAME = {"idle": 26, "flee": 3, "windup": 11, "stunned": 20}


def in_view(world: World, camera: Camera, margin: float) -> list[Enemy]:
    """Sleepers too: by the map's edge the view reaches further from the player than they wake."""
    left, top, right, bottom = camera.bounds(margin)
    return [
        enemy
        for enemy in world.state.enemies
        if left < enemy.x < right and top < enemy.y < bottom and enemy.is_present
    ]


def is_cloaked(enemy: Enemy) -> bool:
    return enemy.row.cloaked and enemy.mode == "patrol"


def stand_in(row: EnemyRow) -> str:
    """Whose art, in other colours, serves a kind that has none."""
    if row.moves == "flies" and row.body != "flesh":
        return "drone"
    if row.moves != "walks":
        return "snare" if row.body == "flesh" else "sentry"
    return {"flesh": "thug", "metal": "robocop", "armour": "hunter"}[row.body]


def enemy_picture(world: World, enemy: Enemy, clock: int) -> pygame.Surface:
    if is_big(enemy):
        return boss_picture(world, enemy, clock)
    drawn = f"{enemy.kind}.walk" in pictures()
    kind, pose = enemy.kind if drawn else stand_in(enemy.row), _pose(enemy)
    intent = world.behaviour(enemy).intent(enemy)
    plainer = "air" if pose == "attack" and not enemy.grounded else "walk"
    name = first_drawn(
        f"{kind}.{pose}_{intent}", f"{kind}.{pose}", f"{kind}.{plainer}", f"{kind}.walk"
    )
    pace = 3 if enemy.row.moves == "flies" or abs(enemy.vx) > 0.06 else 8
    frame = (
        clock // _TICKS_A_FRAME.get(pose, 22 if enemy.row.moves == "fixed" else pace) + enemy.index
    )
    swivels = enemy.row.moves == "fixed" and enemy.row.body != "flesh"
    size = enemy.row.width / CAST[kind].width, enemy.row.height / CAST[kind].height
    if size == (1, 1):
        picture = sprite(name, frame, 1 if swivels else enemy.facing)
    else:
        picture = _resized(sprite(name, frame, 1 if swivels else enemy.facing, None), size)
    if swivels:
        picture = turned(picture, round(math.degrees(enemy.gaze)))
    return (
        picture if drawn else washed(picture, YELLOW if enemy.row.body == "flesh" else GREEN, 0.25)
    )


def draw_enemies(
    surface: pygame.Surface, camera: Camera, world: World, enemies: list[Enemy], clock: int
) -> None:
    boss = world.level.arena.boss if world.level.arena else None
    for enemy in enemies:
        x, y = camera.at(enemy.x, enemy.y)
        if not (-50 < x < WIDTH + 50 and -50 < y < HEIGHT + 50):
            continue
        if not enemy.row.hostile:
            draw_bystander(surface, camera, world, enemy, clock)
            continue
        if is_big(enemy):
            draw_boss(surface, (x, y), world, enemy, clock)
            continue
        picture, feet = (
            enemy_picture(world, enemy, clock),
            camera.at(enemy.x, enemy.y + enemy.half_height),
        )
        if is_cloaked(enemy):
            _draw_shimmer(surface, picture, feet, clock)
            continue
        if world.behaviour(enemy).opens_when_stunned():
            if enemy.mode == "stunned":
                glow(surface, (x, y), YELLOW, 22, 0.6)
        elif enemy.row.body == "armour":
            glow(surface, (x, y), PINK if enemy.index == boss else VIOLET, 34, 0.4)
        if world.state.tick < enemy.invulnerable_until:
            picture = washed(picture, WHITE, 0.55)
        if enemy.row.moves == "walks":
            draw_standing(surface, picture, feet)
        else:
            draw_centred(surface, picture, (x, y))
        head = x, camera.at(enemy.x, enemy.y - enemy.half_height)[1]
        if _pose(enemy) == "stunned":
            _draw_daze(surface, head, clock)
        if enemy.index == boss:
            _draw_shield(surface, (x, y), enemy, world.state.boss_stage, clock)


def _pose(enemy: Enemy) -> str:
    if enemy.kind == "warden" and enemy.mode == "stalled":  # its shield is still up
        return "idle"
    if enemy.is_helpless:
        return "stunned"
    if enemy.mode in ("windup", "attack"):
        return enemy.mode
    if enemy.row.moves != "walks":
        return "walk"
    if not enemy.grounded and (enemy.vy or enemy.route):
        return "air"
    return "idle" if not enemy.vx else "flee" if enemy.mode == "flee" else "walk"


@lru_cache(maxsize=256)
def _resized(picture: pygame.Surface, size: tuple[float, float]) -> pygame.Surface:
    return outlined(pygame.transform.scale_by(picture, size), INK)


def _draw_shimmer(
    surface: pygame.Surface, picture: pygame.Surface, feet: tuple[int, int], clock: int
) -> None:
    """Heat haze in its shape, with one brighter line that passes down it."""
    width, height = picture.get_size()
    faint, bright = washed(picture, MIST, 0.6, 44), washed(picture, VIOLET, 0.6, 130)
    for row in range(height - 1):
        sway = round(1.2 * math.sin(clock / 9 + row * 0.9))
        at = feet[0] - width // 2 + sway, feet[1] - height + 1 + row
        surface.blit(bright if row == clock // 4 % height else faint, at, (0, row, width, 1))


def _draw_daze(surface: pygame.Surface, head: tuple[int, int], clock: int) -> None:
    for star in range(3):
        angle = clock / 9 + star * math.tau / 3
        draw_centred(
            surface,
            sprite("star"),
            (head[0] + 7 * math.cos(angle), head[1] - 3 + 2 * math.sin(angle)),
        )


def _draw_shield(
    surface: pygame.Surface, at: tuple[int, int], boss: Enemy, stage: int, clock: int
) -> None:
    """A broken ring, which a bounced round gets through; then a closed cage, which nothing does."""
    if stage < 2:
        return
    radius = boss.half_height * 16 + 9
    corners = [at + pygame.Vector2(radius, 0).rotate(clock * 0.8 + 30 * n) for n in range(12)]
    glow(surface, at, CYAN if stage == 2 else RED, round(radius) + 12, 0.3)
    if stage == 2:
        for start, end in zip(corners[::2], corners[1::2], strict=True):
            pygame.draw.line(surface, CYAN, start, end, 2)
        pygame.draw.circle(surface, mix(INK, CYAN, 0.4), at, radius - 3, 1)
    else:
        pygame.draw.polygon(surface, RED, corners[1::2], 1)
        pygame.draw.polygon(surface, WHITE, corners[::2], 2)
