"""What enemies see, what they are about to do, and their beams."""

import math
from collections.abc import Iterator

import pygame

from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE
from rogue_env.sim.enemies.pulse import pellet_turns
from rogue_env.sim.enemies.sentry import beam_angle
from rogue_env.sim.enemies.vision import bearing, gaze
from rogue_env.sim.physics.rays import ray_end
from rogue_env.sim.state import Enemy
from rogue_env.sim.world import World

from ..camera import SIZE, TILE, Camera
from ..light import beam, dotted, glow
from ..palette import BLOOD, INK, PINK, PLUM, RED, SKIN, WHITE, Colour, dim, mix
from ..sprites import draw_centred, icon
from .boss import is_big
from .enemies import is_cloaked

_MOST_CONES = 10  # the nearest
_RECAST = 1  # stale cones a frame; the others keep their last shape
_STALE = 4  # ticks
_RAY_GAP = math.radians(4)
_MOST_RAYS = 32
_CALM, _ALARMED = (20, 20, 17), (44, 8, 12)


def _reach(world: World, enemy: Enemy, angle: float, length: float) -> Point:
    return ray_end(world.scene(), enemy.x, enemy.y, angle, length)


class Sight:
    """Each enemy's field of view, cut off by solids just as its eyes are."""

    def __init__(self) -> None:
        self._light = pygame.Surface(SIZE)
        # By enemy: when it was cast, the gaze and width then, and the pixels where the rays ended.
        self._cones: dict[int, tuple[int, tuple[float, float], list[Point]]] = {}

    def draw(
        self, surface: pygame.Surface, camera: Camera, world: World, enemies: list[Enemy]
    ) -> None:
        player, awake = world.state.player, set(world.state.awake)
        watching = [
            enemy
            for enemy in enemies
            if enemy.row.sight and enemy.index in awake and not enemy.is_helpless
        ]
        watching.sort(key=lambda enemy: abs(enemy.x - player.x) + abs(enemy.y - player.y))
        watching = watching[:_MOST_CONES]
        self._recast(world, watching)
        lit = []
        # Wide ones first, so that they do not paint over the narrow.
        for enemy in sorted(watching, key=lambda enemy: -self._cones[enemy.index][1][1]):
            _, (_, half), ends = self._cones[enemy.index]
            rim = [(x - camera.left, y - camera.top) for x, y in ends]
            alarmed = enemy.alert or enemy.mode in ("windup", "attack")
            # Dim where it would give a cloak away, or flood the screen all round.
            colour = dim(_ALARMED if alarmed else _CALM, 0.25 if is_cloaked(enemy) else 1.0)
            fill = dim(colour, 0.45) if half >= math.pi else colour
            outline = rim if half >= math.pi else [camera.at(enemy.x, enemy.y), *rim]
            lit.append(pygame.draw.polygon(self._light, fill, outline))
            edge = colour if half >= math.pi else [2 * channel for channel in colour]
            lit.append(pygame.draw.polygon(self._light, edge, outline, 1))
        if lit := [rect for rect in lit if rect]:
            area = lit[0].unionall(lit)
            surface.blit(self._light, area, area, pygame.BLEND_RGB_ADD)
            self._light.fill((0, 0, 0), area)

    def _recast(self, world: World, watching: list[Enemy]) -> None:
        known = self._cones
        self._cones, spare = {}, _RECAST
        for enemy in sorted(watching, key=lambda e: known[e.index][0] if e.index in known else -1):
            all_round = enemy.alert and enemy.row.moves != "fixed"
            angle, half = look = (
                gaze(enemy),
                math.pi if all_round else math.radians(enemy.row.view_angle),
            )
            cone = known.get(enemy.index)
            if (
                cone is None
                or cone[1] != look
                or (spare > 0 and world.state.tick - cone[0] >= _STALE)
            ):
                rays = min(_MOST_RAYS, 2 + int(2 * half / _RAY_GAP))
                turns = (angle + half * (2 * ray / rays - 1) for ray in range(rays + 1))
                ends = (_reach(world, enemy, turn, enemy.row.sight) for turn in turns)
                cone = world.state.tick, look, [(x * TILE, y * TILE) for x, y in ends]
                spare -= 1
            self._cones[enemy.index] = cone


def draw_telegraphs(
    surface: pygame.Surface, camera: Camera, world: World, enemies: list[Enemy], clock: int
) -> None:
    for enemy in enemies:
        at = camera.at(enemy.x, enemy.y)
        if enemy.mode == "windup":
            left = min(1.0, enemy.timer / max(1.0, enemy.row.windup * enemy.patience * TICK_RATE))
            colour = mix(RED, BLOOD, left * 0.7) if left > 0.2 else SKIN
            rush = world.behaviour(enemy).intent(enemy) == "rush"
            for end in _threatened(world, enemy):
                if rush:
                    _draw_chevrons(surface, at, camera.at(*end), colour, clock)
                else:
                    dotted(surface, at, camera.at(*end), colour, 6, clock / 2, 2)
            glow(surface, at, RED, 20, 0.6 * (1 - left))
            pygame.draw.circle(surface, colour, at, enemy.half_height * TILE + 3 + 9 * left, 1)
            above = (enemy.half_height * TILE + (20 if is_big(enemy) else 10)) * (
                -1 if enemy.row.moves == "fixed" and enemy.gaze > 1 else 1
            )
            draw_centred(surface, icon("alert", RED), (at[0], at[1] - above))
        elif enemy.beam and enemy.mode == "attack":
            end = camera.at(*enemy.beam)
            if enemy.row.body == "flesh":
                _draw_lash(surface, at, end, clock)
            else:
                beam(surface, at, end, RED)
                glow(surface, end, SKIN, 10, 0.8)


def _threatened(world: World, enemy: Enemy) -> Iterator[Point]:
    """The far ends of the lines along which its attack will come."""
    intent, row, player, tuning = (
        world.behaviour(enemy).intent(enemy),
        enemy.row,
        world.state.player,
        world.tuning,
    )
    aimed = bearing(enemy, enemy.target_x, enemy.target_y)
    if enemy.beam:
        yield enemy.beam
        if world.level.spawns[enemy.index].sweeps:
            yield _reach(world, enemy, beam_angle(enemy, True, 1.0), row.sight)
    elif intent == "volley":
        for turn in pellet_turns(tuning):
            yield _reach(world, enemy, bearing(enemy, player.x, player.y) + turn, 9)
    elif intent == "rush" and row.moves == "flies":
        yield enemy.target_x, enemy.target_y
    elif intent == "rush":
        yield _reach(world, enemy, gaze(enemy), abs(enemy.target_x - enemy.x) if row.sight else 40)
    else:
        yield _reach(world, enemy, aimed, row.sight or 6)


def _draw_chevrons(
    surface: pygame.Surface, start: Point, end: Point, colour: Colour, clock: int
) -> None:
    if not (length := math.dist(start, end)):
        return
    way = (pygame.Vector2(end) - start) / length
    for along in range(10 + clock // 2 % 12, int(length), 12):
        tip = start + way * along
        pygame.draw.lines(
            surface, colour, False, (tip + 4 * way.rotate(135), tip, tip + 4 * way.rotate(-135))
        )


def _draw_lash(surface: pygame.Surface, start: Point, end: Point, clock: int) -> None:
    span = pygame.Vector2(end) - start
    if not span:
        return
    across = span.normalize().rotate(90)
    links = [
        start + span * n / 12 + across * 2 * math.sin(n * 1.3 + clock) * (0 < n < 12)
        for n in range(13)
    ]
    pygame.draw.lines(surface, INK, False, links, 4)
    pygame.draw.lines(surface, PLUM, False, links, 3)
    pygame.draw.lines(surface, PINK, False, links)
    pygame.draw.circle(surface, WHITE, end, 2)
