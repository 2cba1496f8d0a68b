"""What the menus of generated levels share: typing a seed, drawing one, and passing it on."""

import pygame

from ..controls.bindings import Control
from ..controls.commands import Command
from ..controls.inputs import Input
from ..shell import App
from .menu import MenuScreen
from .rows import Number

_DRAWN_SEEDS = 100_000  # short enough to read out


def draw_seed(app: App) -> int:
    return app.random.randrange(_DRAWN_SEEDS)


def copy_command(app: App, command: str) -> None:
    pygame.scrap.put_text(command)
    app.notices.tell("Copied.")


class SeedMenu(MenuScreen):
    """A menu whose `Number` rows can be typed into."""

    def typed(self) -> None:
        """Enter has been pressed on a number."""

    def tick(self) -> None:
        super().tick()
        for row in self.rows:
            if isinstance(row, Number):
                row.typing &= self.row is row

    def press(self, input_: Input, control: Control | None, command: Command | None) -> None:
        if input_.device == "keys" and isinstance(self.row, Number) and self.row.type(input_.name):
            self.app.speaker.effect("type")
        elif command == "confirm" and isinstance(self.row, Number):
            self.row.typing = False
            self.typed()
        else:
            super().press(input_, control, command)
