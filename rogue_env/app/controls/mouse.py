"""Where the pointer is, and whether it or the keys have the aim."""

import pygame

from .bindings import Control

BUTTONS: dict[int, Control] = {pygame.BUTTON_LEFT: "fire", pygame.BUTTON_RIGHT: "recall"}
NAMES = {"fire": "Left click", "recall": "Right click", "swap": "Wheel", "up": "Mouse ↑"}
TAKEN_BACK_BY: frozenset[Control] = frozenset({"fire", "up", "down"})

_DELIBERATE = 10  # pixels of the canvas; less is a knock against the desk
_FORGETTING = 0.9  # each tick, so that a slow drift never adds up
_DOUBLE_CLICK, _NOTCH, _RESIZE = 20, 8, 30  # ticks


class Mouse:
    def __init__(self) -> None:
        self.aims = False
        self.position: tuple[int, int] | None = None  # in the window
        self._travel = pygame.Vector2()
        self._menu_click: tuple[int, int] | None = None
        self._clock = self._menu_until = self._wheel_ready = self._settled = 0

    def tick(self) -> None:
        self._clock += 1
        self._travel *= _FORGETTING

    def resized(self) -> None:
        """The window moves under the pointer, which is reported as a motion."""
        self._settled = self._clock + _RESIZE * (self._clock > 0)

    def is_deliberate(self, motion: pygame.Vector2) -> bool:
        """Adds a motion in play to those just before it."""
        if self._clock >= self._settled:
            self._travel += motion
        return self._travel.length() >= _DELIBERATE

    def give_back(self) -> None:
        self.aims, self._travel = False, pygame.Vector2()

    def clicked_a_menu(self) -> None:
        self._menu_click, self._menu_until = self.position, self._clock + _DOUBLE_CLICK

    @property
    def is_double_click(self) -> bool:
        """Its first half closed a menu, so its second is not meant to spend a round."""
        return self._clock < self._menu_until and self.position == self._menu_click

    def turns_a_notch(self) -> bool:
        """A touchpad reports one flick as a stream of turns, which counts once."""
        is_new, self._wheel_ready = self._clock >= self._wheel_ready, self._clock + _NOTCH
        return is_new
