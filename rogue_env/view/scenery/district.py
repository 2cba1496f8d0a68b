"""All the scenery of a level, held by PULSE or free, and the wave that turns one to the other."""

import math

import pygame

from rogue_env.level.model import Level
from rogue_env.level.track import Point

from ..camera import HEIGHT, SIZE, TILE, WIDTH, Camera
from ..light import dotted_ring
from ..palette import GREEN, WHITE, YELLOW
from .chunks import Chunks, chunks_of, holed_chunks_of
from .site import Holes
from .skyline import draw_skyline
from .weather import draw_drift, draw_rain

WAVE_TICKS = 64
_CUT_OUT = 255, 0, 255


def wave_radius(freed: float) -> float:
    return WIDTH * math.pow(max(0.0, freed), 1.6)


class District:
    def __init__(self, level: Level) -> None:
        self._level = level
        self.holes: Holes = ()
        self._held = pygame.Surface(SIZE)
        self._held.set_colorkey(_CUT_OUT)

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        clock: int,
        watched: float,
        freed: float,
        source: Point,
    ) -> None:
        """The wave has gone `freed` of its way from `source`. Eyes turn to column `watched`."""
        if not 0 < freed < 1:
            self._draw(surface, self._chunks(freed >= 1), camera, clock, watched)
            return
        at, radius = camera.at(*source), wave_radius(freed)
        # Clipped, so that the free district is painted a few chunks at a time.
        surface.set_clip(pygame.Rect(0, 0, 2 * radius + 4, 2 * radius + 4).move_to(center=at))
        self._draw(surface, self._chunks(True), camera, clock, watched)
        surface.set_clip(None)
        self._draw(self._held, self._chunks(False), camera, clock, watched)
        pygame.draw.circle(self._held, _CUT_OUT, at, radius)
        surface.blit(self._held)
        pygame.draw.circle(surface, GREEN, at, radius + 2, 3)
        pygame.draw.circle(surface, WHITE, at, radius + 1, 1)
        for share in (0.94, 0.85):
            dotted_ring(surface, at, radius * share, YELLOW, share * clock / 40)

    def _chunks(self, free: bool) -> Chunks:
        return (
            holed_chunks_of(self._level, free, self.holes)
            if self.holes
            else chunks_of(self._level, free)
        )

    def _draw(
        self, surface: pygame.Surface, chunks: Chunks, camera: Camera, clock: int, watched: float
    ) -> None:
        rise = self._level.height * TILE - camera.top - HEIGHT
        draw_skyline(surface, chunks.theme, camera.left, rise, clock)
        draw_rain(surface, chunks.theme, camera.left, camera.top, clock)
        chunks.draw(surface, camera, clock, watched)
        draw_drift(surface, chunks.theme, camera.left, camera.top, clock)
