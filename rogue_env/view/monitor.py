"""The environment's two render modes."""

from weakref import WeakSet

import numpy as np
import pygame
from numpy.typing import NDArray

from rogue_env.sim.world import World

from .renderer import SIZE, Renderer

_WINDOW_SCALE = 2
_TITLE = "Last Magazine"

_showing: WeakSet["Monitor"] = WeakSet()
# Never freed: pygame would destroy whichever window has since been given the same memory.
_lost_windows: list[pygame.Window] = []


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
        _forget_lost_windows()
        if self._window is None:
            pygame.display.init()
            self._window = pygame.Window(_TITLE, size)
            _showing.add(self)
        pygame.event.pump()
        picture = pygame.transform.scale(self._draw(world), size)
        self._window.get_surface().blit(picture)
        self._window.flip()
        self._clock.tick(rate)

    def close(self) -> None:
        _forget_lost_windows()
        if self._window:
            self._window.destroy()
            self._window = None

    def _draw(self, world: World) -> pygame.Surface:
        self._renderer.hear(world, world.events)
        return self._renderer.draw(world)


def _forget_lost_windows() -> None:
    """Other environments shut the whole display down as they close, and may start it again."""
    for monitor in _showing:
        if (window := monitor._window) and window.title != _TITLE:
            _lost_windows.append(window)
            monitor._window = None
