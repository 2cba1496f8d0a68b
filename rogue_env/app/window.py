"""The window, which shows the 480x270 canvas at a whole-number scale."""

import os

import pygame

from rogue_env.view.renderer import SIZE

from .errors import PlayError

_DESKTOP_SHARE = 0.9  # room for a title bar and a task bar


class Window:
    def __init__(self) -> None:
        try:
            pygame.display.init()
        except pygame.error as error:
            raise PlayError(f"cannot open a window: {error}") from None
        # With no screen SDL settles for one of these in silence.
        unseen = pygame.display.get_driver() in ("offscreen", "dummy")
        if unseen and not os.environ.get("SDL_VIDEODRIVER"):
            raise PlayError("there is no display to open a window on")
        pygame.event.clear()  # of any earlier window in this process
        self._window = pygame.Window("Last Magazine", SIZE, hidden=True, resizable=True)
        self._window.minimum_size = SIZE
        self._arrangement: tuple[bool, int] | None = None
        self._holds_pointer = False
        self.canvas = pygame.Surface(SIZE, 0, self._window.get_surface())
        pygame.key.stop_text_input()  # or holding a letter opens an accent picker

    def largest_scale(self, share: float = 1.0) -> int:
        width, height = pygame.display.get_desktop_sizes()[0]
        return max(1, int(min(width / SIZE[0], height / SIZE[1]) * share))

    def arrange(self, full_screen: bool, scale: int) -> None:
        """A scale of 0 suits the desktop."""
        if self._arrangement == (full_screen, scale):
            return
        self._arrangement = full_screen, scale
        if full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            scale = min(scale, self.largest_scale()) or self.largest_scale(_DESKTOP_SHARE)
            self._window.set_windowed()
            self._window.size = SIZE[0] * scale, SIZE[1] * scale
            self._window.position = pygame.WINDOWPOS_CENTERED
        self._window.show()

    def set_icon(self, icon: pygame.Surface) -> None:
        self._window.set_icon(icon)

    def show(self) -> None:
        surface, place = self._window.get_surface(), self._place()
        if place != surface.get_rect():
            surface.fill("black")
        if surface.get_rect().contains(place):
            pygame.transform.scale(self.canvas, place.size, surface.subsurface(place))
        else:  # a tiling window manager may ignore the minimum size
            surface.blit(self.canvas, place)
        self._window.flip()

    @property
    def scale(self) -> int:
        return self._place().width // SIZE[0]

    def on_canvas(self, position: tuple[int, int]) -> tuple[int, int]:
        place, scale = self._place(), self.scale
        return (position[0] - place.x) // scale, (position[1] - place.y) // scale

    def hold_pointer(self, held: bool) -> None:
        """Inside the window: a click beside it would take the focus away in mid-fight."""
        if held != self._holds_pointer:
            self._window.grab_mouse = self._holds_pointer = held

    def close(self) -> None:
        self._window.destroy()

    def _place(self) -> pygame.Rect:
        whole = self._window.get_surface().get_rect()
        scale = max(1, min(whole.width // SIZE[0], whole.height // SIZE[1]))
        place = pygame.Rect(0, 0, SIZE[0] * scale, SIZE[1] * scale)
        place.center = whole.center
        return place
