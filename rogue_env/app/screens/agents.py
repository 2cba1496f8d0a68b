"""Picks a bot and a campaign level, to watch it or to race it."""

from functools import partial

import pygame

from rogue_env.level.load import campaign, load_level
from rogue_env.players.neural.shipped import SPECIALIST, shipped_weights
from rogue_env.view.chrome import draw_backdrop
from rogue_env.view.palette import VIOLET

from ..bots import BUILT_IN, find_bot
from ..errors import PlayError
from ..shell import App
from .dressing import draw_heading, veil
from .menu import MenuScreen
from .race import Race
from .rows import Button, Choice
from .watch import Watch


class Agents(MenuScreen):
    accent = VIOLET
    top, width = 92, 240

    def __init__(self, app: App) -> None:
        self._levels = [load_level(stem) for stem in campaign()]
        self.level = Choice("Level", [level.name for level in self._levels], 1)
        self.player = Choice("Player", list(BUILT_IN))
        if not shipped_weights(SPECIALIST, self._levels[1].source):
            self.player.place = len(BUILT_IN) - 1
        rows = [
            Button("Watch", partial(self._start, Watch), hint="With the buttons that it presses."),
            Button("Race its ghost", partial(self._start, Race), hint="First to the exit wins."),
            self.player,
            self.level,
            Button("Back", app.pop),
        ]
        super().__init__(app, rows)

    def draw(self, surface: pygame.Surface) -> None:
        self.player.hint = BUILT_IN[self.player.value]
        draw_backdrop(surface, self._levels[self.level.place].theme, self.app.clock)
        veil(surface, 0.4)
        draw_heading(surface, "WATCH OR RACE", 48, self.age, self.accent)
        self.draw_menu(surface)

    def _start(self, kind: type[Watch | Race]) -> None:
        start(self.app, kind, self.player.value, campaign()[self.level.place])


def start(app: App, kind: type[Watch | Race], name: str, stem: str) -> None:
    """A win leads on to the campaign's next level."""
    level, later = load_level(stem).source, campaign()[campaign().index(stem) + 1 :]
    try:
        bot = find_bot(name, level)
    except PlayError as error:
        app.notices.warn(f"Cannot start: {error}.")
    else:
        app.show(
            kind(app, bot, level, partial(start, app, kind, name, later[0]) if later else None)
        )
