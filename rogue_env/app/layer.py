"""What the application asks of a screen. Each hook does nothing until it is overridden."""

import pygame

from .controls.bindings import Control
from .controls.commands import Command
from .controls.inputs import Input

Spot = tuple[int, int]  # on the canvas


class Layer:
    opaque = True  # if not, it is drawn over the nearest opaque screen below
    shows_pointer = True
    takes_mouse = False  # as a gun, through `trigger`; if not, it points and clicks

    def __init__(self) -> None:
        self.age = 0  # ticks spent on top

    @property
    def speed(self) -> float:
        """Of the clock, while this is on top."""
        return 1.0

    def enter(self) -> None:
        """It has come to the top, perhaps not for the first time."""

    def leave(self) -> None:
        """It is gone for good."""

    def press(self, input_: Input, control: Control | None, command: Command | None) -> None:
        if command:
            self.command(command)

    def release(self, input_: Input) -> None:
        pass

    def command(self, command: Command) -> None:
        pass

    def point(self, spot: Spot, dragging: bool) -> None:
        pass

    def click(self, spot: Spot) -> None:
        pass

    def trigger(self, control: Control, down: bool) -> None:
        """A mouse button, or the wheel, if it `takes_mouse`."""

    def interrupt(self) -> None:
        """The window has lost the focus, or a gamepad has been pulled out."""

    def tick(self) -> None:
        """While it is on top."""

    def background(self) -> None:
        """Every tick, on top or not."""

    def draw(self, surface: pygame.Surface) -> None:
        raise NotImplementedError
