"""The environment's two render modes."""

import numpy as np
import pygame
from numpy.typing import NDArray

from rogue_env.sim.world import World

from .renderer import SIZE, Renderer

_WINDOW_SCALE = 2


class Monitor:
    def __init__(self) -> None:
        self._renderer = Renderer()
        self._window: pygame.Window | None = None
        self._clock = pygame.time.Clock()

    def picture(self, world: World) -> NDArray[np.uint8]:
        pixels = pygame.image.tobytes(self._draw(world), "RGB")
        return np.frombuffer(pixels, np.uint8).reshape(SIZE[1], SIZE[0], 3).copy()

    def show(self, world: World, rate: float) -> None:
        size = SIZE[0] * _WINDOW_SCALE, SIZE[1] * _WINDOW_SCALE
        if self._window is None:
            pygame.display.init()
            self._window = pygame.Window("Last Magazine", size)
        pygame.event.pump()
        picture = pygame.transform.scale(self._draw(world), size)
        self._window.get_surface().blit(picture)
        self._window.flip()
        self._clock.tick(rate)

    def close(self) -> None:
        if self._window:
            self._window.destroy()
            self._window = None

    def _draw(self, world: World) -> pygame.Surface:
        self._renderer.hear(world, world.events)
        return self._renderer.draw(world)
