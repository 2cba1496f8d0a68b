"""The big PULSE, put together from its parts. How it looks hints at what each stage yields to."""

import math
from functools import lru_cache

import pygame

from rogue_env.level.cast import CAST
from rogue_env.sim.enemies.vision import bearing
from rogue_env.sim.state import Enemy
from rogue_env.sim.world import World

from ..camera import TILE
from ..light import glow
from ..palette import ASH, CYAN, DUSK, INK, ORANGE, PINK, RED, TEAL, WHITE, YELLOW, mix
from ..sprites import draw_centred, sprite, turned, washed

BODY = 2.25, 2.5  # tiles: the size that the parts are drawn for
_CANVAS = 84, 68
_X, _Y = _CANVAS[0] // 2, _CANVAS[1] // 2
_SAG = 6  # how far it sinks without its thrusters
_SHIELD_RADIUS, _SHIELD_HALF_ANGLE = 35, 56

# For each pose: its eye, then the back and the front hand, each with its place.
_Hand = tuple[str, int, int]
_POSES: dict[str, tuple[str, _Hand, _Hand]] = {
    "idle": ("eye", ("claw", -23, 7), ("claw", 23, 7)),
    "shot": ("eye", ("claw", -23, 4), ("gun", 25, 3)),
    "volley": ("glare", ("gun", -13, 12), ("gun", 26, -2)),
    "brace": ("glare", ("fist", -24, -4), ("fist", 11, 11)),
    "rush": ("glare", ("fist", -20, 6), ("fist", 21, 7)),
    "stunned": ("dazed", ("claw", -25, 7), ("claw", 25, 7)),
    "stalled": ("dazed", ("claw", -24, -5), ("claw", 24, -7)),
}


def is_big(enemy: Enemy) -> bool:
    """Whether it is PULSE, and nearer in size to the big one than to the small."""
    return enemy.kind == "pulse" and 2 * enemy.row.width >= BODY[0] + CAST["pulse"].width


def boss_picture(world: World, boss: Enemy, clock: int) -> pygame.Surface:
    """Centred on its body."""
    pose, player = _pose(world, boss), world.state.player
    look = pygame.Vector2(boss.facing * (player.x - boss.x), player.y - boss.y)
    glance = round(min(max(look.x, -5), 5)), round(min(max(look.y / 4, -1), 1))
    stage = world.state.boss_stage or (1 if boss.health else 3)
    size = boss.row.width / BODY[0], boss.row.height / BODY[1]
    return _assembled(pose, stage, clock // 10 % 4, glance, boss.facing, size)


def draw_boss(
    surface: pygame.Surface, at: tuple[int, int], world: World, boss: Enemy, clock: int
) -> None:
    stage, pose, picture = (
        world.state.boss_stage,
        _pose(world, boss),
        boss_picture(world, boss, clock),
    )
    x, y = at
    if boss.mode == "windup":
        x += clock // 2 % 2
    glow(surface, (x, y), RED if stage == 3 else PINK, 52, 0.2 if boss.is_helpless else 0.45)
    if pose == "rush":
        for trail in (2, 1):
            behind = x - boss.facing * 11 * trail, y
            draw_centred(surface, washed(picture, PINK, 0.8, 130 - 45 * trail), behind)
    if pose in ("rush", "stunned"):
        _draw_smoke(surface, (x, y + round(boss.half_height * TILE) - 4), boss, clock)
    else:
        y += round(1.2 * math.sin(clock / 16))
        _draw_thrust(surface, (x, y), boss, stage, clock)
    if world.state.tick < boss.invulnerable_until:
        picture = washed(picture, WHITE, 0.55)
    draw_centred(surface, picture, (x, y))
    if pose == "stunned" and stage == 1:
        glow(surface, (x, y + 13), YELLOW, 26, 0.55 + 0.2 * math.sin(clock / 6))
    if stage == 2:
        player = world.state.player
        _draw_shield(surface, at, math.degrees(bearing(boss, player.x, player.y)), boss, clock)


def _pose(world: World, boss: Enemy) -> str:
    if boss.is_helpless:
        return boss.mode
    if not boss.health:
        return "stalled"
    if boss.mode not in ("windup", "attack"):
        return "idle"
    intent = world.behaviour(boss).intent(boss)
    return "brace" if intent == "rush" and boss.mode == "windup" else intent


@lru_cache(maxsize=256)
def _assembled(
    pose: str,
    stage: int,
    beat: int,
    glance: tuple[int, int],
    facing: int,
    size: tuple[float, float],
) -> pygame.Surface:
    picture = pygame.Surface(_CANVAS, pygame.SRCALPHA)
    eye, back, front = _POSES[pose]
    y = _Y + _SAG * (pose in ("rush", "stunned"))

    def put(part: pygame.Surface, right: int, down: int) -> None:
        draw_centred(picture, part, (_X + right, y + down))

    put(sprite("boss.crown", stage - 1), -2 * (pose == "rush"), -21 + 2 * (pose == "stunned"))
    put(sprite("boss.shell", stage - 1), 0, -3)
    put(_eye(eye, glance), 0, -7)
    jaw = sprite("boss.jaw", beat, outline=None)
    if pose == "stunned" and stage == 1:  # the shutters hang open
        put(sprite("boss.heart", beat // 2, outline=None), 0, 7)
        for side in (-1, 1):
            shutter = jaw.subsurface(9 * (side > 0), 0, 9, jaw.get_height())
            put(turned(shutter, -25 * side), 14 * side, 8)
    else:
        put(jaw, 0, 7)
    for side, (hand, right, down) in ((-1, back), (1, front)):
        sway = (beat // 2 == (side > 0)) * (pose == "idle")
        put(sprite(f"boss.{hand}", facing=side if hand == "claw" else 1), right, down + sway)
    picture = pygame.transform.flip(picture, facing < 0, False)
    return picture if size == (1, 1) else pygame.transform.scale_by(picture, size)


def _eye(name: str, glance: tuple[int, int]) -> pygame.Surface:
    eye = sprite(f"boss.{name}", outline=None).copy()
    looking, iris = eye.copy(), sprite("boss.iris", outline=None)
    right, down = {"dazed": (0, -3), "glare": (2, 1)}.get(name, glance)
    if name == "dazed":
        iris = washed(iris, DUSK, 0.4)
    draw_centred(looking, iris, (eye.get_width() // 2 + right, eye.get_height() // 2 + down))
    return pygame.mask.from_surface(eye).to_surface(eye, looking, unsetcolor=None)


def _draw_thrust(
    surface: pygame.Surface, at: tuple[int, int], boss: Enemy, stage: int, clock: int
) -> None:
    """In the last stage it is all that holds PULSE up, and roars."""
    nozzle = at[1] + round(boss.half_height * TILE) - 7
    for side in (-1, 1):
        x = at[0] + round(side * boss.half_width * TILE * 0.75)
        flame = _flame((clock // 3 + side) % 3, stage == 3)
        glow(surface, (x, nozzle + 4), *((ORANGE, 22, 0.8) if stage == 3 else (PINK, 12, 0.6)))
        surface.blit(flame, flame.get_rect(midtop=(x, nozzle)))


@lru_cache(maxsize=6)
def _flame(frame: int, roaring: bool) -> pygame.Surface:
    flame = sprite("boss.flame", frame, outline=None)
    return washed(pygame.transform.scale_by(flame, (1.4, 2)), YELLOW, 0.45) if roaring else flame


def _draw_smoke(surface: pygame.Surface, at: tuple[int, int], boss: Enemy, clock: int) -> None:
    for puff in range(8):
        age, side = (clock / 30 + puff / 8) % 1, 1 if puff % 2 else -1
        x = at[0] + side * (15 + 9 * age) - boss.vx * TILE * 9 * age
        pygame.draw.circle(
            surface, mix(ASH, DUSK, round(age, 1)), (x, at[1] - 18 * age), 2 + 3 * age
        )


def _draw_shield(
    surface: pygame.Surface, at: tuple[int, int], toward: float, boss: Enemy, clock: int
) -> None:
    """Plates that keep between it and the player, and leave its back bare."""
    radius = _SHIELD_RADIUS * boss.row.height / BODY[1]
    plates, step = 5, 2 * _SHIELD_HALF_ANGLE / 5
    if boss.grounded:
        surface.set_clip((0, 0, surface.get_width(), at[1] + boss.half_height * TILE))
    for plate in range(plates):
        first = toward - _SHIELD_HALF_ANGLE + plate * step
        corners = [
            at + pygame.Vector2(radius + out, 0).rotate(first + along * step)
            for along, out in ((0.1, -2), (0.1, 2), (0.9, 2), (0.9, -2))
        ]
        x, y = (corners[0] + corners[2]) / 2
        glow(surface, (x, y), CYAN, 13, 0.4)
        pygame.draw.polygon(surface, INK, corners, 3)
        pygame.draw.polygon(surface, CYAN if plate == clock // 8 % plates else TEAL, corners)
        pygame.draw.polygon(surface, CYAN, corners, 1)
        pygame.draw.line(surface, WHITE, corners[1], corners[2])
    surface.set_clip(None)
