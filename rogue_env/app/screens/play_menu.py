"""A menu that opens over a level being played."""

from collections.abc import Callable, Sequence
from typing import Protocol

import pygame

from ..controls.commands import Command
from ..script.lines import Line
from ..session import Session
from ..shell import App
from .menu import MenuScreen
from .rows import Button, Row


class Playing(Protocol):
    """What such a menu needs of the screen under it."""

    app: App
    session: Session
    onward: Callable[[], None] | None
    subtitle: Line | None
    can_restart: bool

    def summary(self) -> str: ...
    def ways_back(self) -> list[Button]: ...
    def ways_out(self) -> list[Button]: ...
    def return_to_checkpoint(self) -> None: ...
    def retry(self) -> None: ...
    def restart(self) -> None: ...
    def draw_subtitle(self, surface: pygame.Surface) -> None: ...


def checkpoint_rows(play: Playing) -> list[Button]:
    hint = "The clock keeps running, and the top rank is ruled out."
    row = Button("Back to checkpoint", play.return_to_checkpoint, hint=hint)
    return [row] if play.session.has_checkpoint else []


class PlayMenu(MenuScreen):
    opaque = False

    def __init__(self, play: Playing, rows: Sequence[Row], again: Callable[[], None]) -> None:
        """`again` is what the restart key does."""
        self._play, self._again = play, again
        super().__init__(play.app, rows)

    def command(self, command: Command) -> None:
        if command == "restart" and self._play.can_restart:
            self._again()
        else:
            super().command(command)
