"""Picks a bot and a level, to watch it or to race it."""

from functools import partial

import pygame

from rogue_env.level.load import campaign, classic, load_level
from rogue_env.level.source import Source
from rogue_env.view.chrome import draw_backdrop
from rogue_env.view.palette import VIOLET

from ..bots import BUILT_IN, best_bot, bots_for, find_bot
from ..campaign import level_after
from ..controls.commands import Command
from ..errors import PlayError
from ..shell import App
from ..wording import level_title
from .dressing import draw_heading, veil
from .menu import MenuScreen
from .race import Race
from .rows import Button, Choice
from .watch import Watch


class Agents(MenuScreen):
    accent = VIOLET
    top, width = 92, 240

    def __init__(self, app: App) -> None:
        self._stems = [*campaign(), *classic()]
        self._levels = [load_level(stem) for stem in self._stems]
        names = map(level_title, self._stems, (level.name for level in self._levels))
        self.level, self.player = Choice("Level", list(names), 1), Choice("Player", [])
        self._bots: list[str] = []
        self._picked = ""  # by hand, so it is kept from level to level where it can be
        self._offer_bots()
        rows = [
            Button("Watch", partial(self._start, Watch), hint="With the buttons that it presses."),
            Button("Race its ghost", partial(self._start, Race), hint="First to the exit wins."),
            self.player,
            self.level,
            Button("Back", app.pop),
        ]
        super().__init__(app, rows)

    def command(self, command: Command) -> None:
        level, player = self.level.place, self.player.place
        super().command(command)
        if self.player.place != player:
            self._picked = self._bots[self.player.place]
        if self.level.place != level:
            self._offer_bots()

    def draw(self, surface: pygame.Surface) -> None:
        self.player.hint = BUILT_IN[self._bots[self.player.place]].about
        draw_backdrop(surface, self._levels[self.level.place].theme, self.app.clock)
        veil(surface, 0.4)
        draw_heading(surface, "WATCH OR RACE", 48, self.age, self.accent)
        self.draw_menu(surface)

    def _offer_bots(self) -> None:
        level = self._levels[self.level.place].source
        self._bots = bots_for(level)
        self.player.options = [BUILT_IN[name].title for name in self._bots]
        self.player.place = self._bots.index(_able(self._picked, level))

    def _start(self, kind: type[Watch | Race]) -> None:
        start(self.app, kind, self._bots[self.player.place], self._stems[self.level.place])


def start(app: App, kind: type[Watch | Race], name: str, stem: str) -> None:
    """A win leads on to the next level of the same campaign."""
    level, later = load_level(stem).source, level_after(stem)
    try:
        bot = find_bot(_able(name, level), level)
    except PlayError as error:
        app.notices.warn(f"Cannot start: {error}.")
    else:
        app.show(kind(app, bot, level, partial(start, app, kind, name, later) if later else None))


def _able(name: str, level: Source) -> str:
    return name if name in bots_for(level) else best_bot(level)
