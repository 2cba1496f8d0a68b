"""What kills leave: a splash or a scorch where each enemy died, and its remains on the floor.

They are worked out from the dead, so they go when a checkpoint or a replay brings one back.
"""

import math
from functools import lru_cache
from random import Random

import numpy as np
import pygame

from rogue_env.level import tiles
from rogue_env.level.track import Point
from rogue_env.sim import events as ev
from rogue_env.sim.state import Enemy
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..palette import BLOOD, INK, PLUM, RUST, mix
from ..scenery.site import Site
from ..sprites import draw_standing, first_drawn, sprite

_REACH = 2  # tiles to each side of a stain's own
_SIDE = (2 * _REACH + 1) * TILE
_LONGEST_DROP = 12  # tiles; remains that would fall further are not shown
_GRAVITY = 0.012  # tiles a tick, each tick
_SPLASH = (*mix(PLUM, BLOOD, 0.5), 130), (*PLUM, 160)
_CINDER = (*mix(INK, RUST, 0.8), 220)
_MOST_SCORCHES = 64


class Marks:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._killed_at: dict[int, int] = {}
        self._erased: set[int] = set()
        self._scorches: list[ev.Event] = []

    def keep(self, earlier: "Marks", tick: int) -> None:
        """The scorches of blasts up to a checkpoint, of which the state knows nothing."""
        self._scorches = [blast for blast in earlier._scorches if blast.tick <= tick]

    def hear(self, event: ev.Event) -> None:
        if isinstance(event, ev.Killed):
            self._killed_at[event.enemy] = event.tick
            if event.by == "antimatter":
                self._erased.add(event.enemy)
        elif isinstance(event, ev.Blast | ev.Exploded):
            self._scorches = [*self._scorches[1 - _MOST_SCORCHES :], event]

    def draw(self, surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
        left, top, right, bottom = camera.bounds(_REACH + 1)
        for x, y in ((blast.x, blast.y) for blast in self._scorches):
            if left < x < right and top < y < bottom:
                self._draw_stain(surface, camera, (x, y), "blast", 0)
        for enemy in world.state.enemies:
            if left < enemy.x < right and top - _LONGEST_DROP < enemy.y < bottom:
                if _leaves_a_mark(world, enemy) and enemy.index not in self._erased:
                    at, body = (enemy.x, enemy.y), enemy.row.body
                    self._draw_stain(surface, camera, at, body, -enemy.facing)
                    self._draw_remains(surface, camera, world, enemy, clock)

    def _draw_stain(
        self, surface: pygame.Surface, camera: Camera, at: Point, kind: str, thrown: int
    ) -> None:
        corner = camera.at(math.floor(at[0]) - _REACH, math.floor(at[1]) - _REACH)
        surface.blit(_stain(self._site, at, kind, thrown), corner)

    def _draw_remains(
        self, surface: pygame.Surface, camera: Camera, world: World, enemy: Enemy, clock: int
    ) -> None:
        col, first = int(enemy.x), max(0, int(enemy.y))
        for row in range(first, min(world.level.height, first + _LONGEST_DROP)):
            if (code := world.terrain.shown_rows[row][col]) >= tiles.ONE_WAY:
                if code not in tiles.WEDGES and row > enemy.y:
                    age = clock - self._killed_at.get(enemy.index, -1_000)
                    y = min(row, enemy.y + enemy.half_height + _GRAVITY * age * age / 2)
                    name = first_drawn(
                        f"remains.{enemy.kind}", f"remains.{enemy.row.body}", "remains.metal"
                    )
                    picture = sprite(name, enemy.index, enemy.facing)
                    draw_standing(surface, picture, camera.at(enemy.x, y))
                return


def _leaves_a_mark(world: World, enemy: Enemy) -> bool:
    """Not if it never came, fell out of the map, or has a scene of its own."""
    if enemy.health or enemy.mode == "absent" or enemy.kind == "pulse":
        return False
    spawn = world.level.spawns[enemy.index]
    never_sent = spawn.origin == "alarm" and math.dist((enemy.x, enemy.y), (spawn.x, spawn.y)) < 0.2
    return not never_sent and 0 <= enemy.x < world.level.width and enemy.y < world.level.height


@lru_cache(maxsize=256)
def _stain(site: Site, at: Point, kind: str, thrown: int) -> pygame.Surface:
    """On back walls and solids, and never on the sky. `thrown` is the side that it sprays to."""
    picture, random = pygame.Surface((_SIDE, _SIDE), pygame.SRCALPHA), Random(hash(at))
    middle = pygame.Vector2(at[0] % 1 + _REACH, at[1] % 1 + _REACH) * TILE
    if kind == "flesh":
        _splash(picture, middle, thrown, random)
    else:
        _scorch(picture, middle, 26 if kind == "blast" else 15, random)
    col, row = (math.floor(along) - _REACH for along in at)
    codes, indoors, _ = site.window(col, row, 2 * _REACH + 1)
    backed = indoors | (codes == tiles.CONCRETE) | (codes == tiles.METAL)
    alpha = pygame.surfarray.pixels_alpha(picture)
    alpha *= np.kron(backed.T, np.ones((TILE, TILE), np.uint8))
    return picture


def _splash(picture: pygame.Surface, middle: pygame.Vector2, thrown: int, random: Random) -> None:
    for _ in range(26):
        far = random.random() ** 1.5
        way = pygame.Vector2(thrown, 0).rotate(random.gauss(-12 * thrown, 26))
        x, y = middle + way * 26 * far
        radius, paint = 4.5 * (1 - far) * random.random() + 1, random.choice(_SPLASH)
        pygame.draw.circle(picture, paint, (x, y), radius)
        if random.random() < 0.3:  # it runs
            pygame.draw.line(picture, _SPLASH[0], (x, y), (x, y + random.randint(3, 9)))
    for _ in range(7):  # and pools, if there is a floor
        x = middle.x + thrown * random.uniform(-7, 18)
        picture.fill(
            _SPLASH[1], (x, middle.y + 7, random.randint(2, 6), random.choice((1, 2, 2, 4)))
        )


def _scorch(picture: pygame.Surface, middle: pygame.Vector2, radius: int, random: Random) -> None:
    for share, alpha in ((1.0, 70), (0.6, 130)):
        reaches = (
            radius * share * random.uniform(*((0.8, 1.1) if n % 2 else (0.4, 0.6)))
            for n in range(22)
        )
        rim = [middle + pygame.Vector2(r, 0).rotate(n * 360 / 22) for n, r in enumerate(reaches)]
        pygame.draw.polygon(picture, (*INK, alpha), rim)
    for _ in range(radius):
        spot = middle + pygame.Vector2(radius * random.random(), 0).rotate(random.uniform(0, 360))
        picture.fill(_CINDER, (*spot, random.randint(1, 2), 1))
