"""A bot plays a level while a person looks on."""

from collections.abc import Callable
from typing import Any

import pygame

from rogue_env.level.source import Source
from rogue_env.sim import buttons
from rogue_env.sim.buttons import Buttons
from rogue_env.view.chrome import draw_plate
from rogue_env.view.font import draw_text, shorten, text_width
from rogue_env.view.palette import ASH, CYAN, DUSK, INK, VIOLET, WHITE

from ..bots import Bot, Driver
from ..session import GameSetup, level_factory
from ..shell import App
from .dressing import TAG
from .play import Play

# A label, and the channel and value that light it.
_LAMPS = (
    ("←", 0, buttons.LEFT),
    ("→", 0, buttons.RIGHT),
    ("↑", 1, buttons.UP),
    ("↓", 1, buttons.DOWN),
    ("JUMP", 2, 1),
    ("FIRE", 3, buttons.FIRE),
    ("RECALL", 3, buttons.RECALL),
)


class Watch(Play):
    """Under the level's own rules and time limit, which are what an agent was trained on."""

    takes_mouse = False

    def __init__(
        self, app: App, bot: Bot, level: Source, onward: Callable[[], None] | None = None
    ) -> None:
        def make_env(frame_skip: int, **_assists: object) -> Any:
            return level_factory(level)(frame_skip=frame_skip)

        self.bot = bot
        super().__init__(app, GameSetup(make_env, by_bot=True, seed=bot.seed), onward)

    def begin(self) -> None:
        super().begin()
        game = self.session.game
        self._driver = Driver(self.bot, game.episode_seed + game.world.state.retries)

    def action(self) -> Buttons:
        return self._driver.action(self.session.game)

    def summary(self) -> str:
        return f"Played by {shorten(self.bot.name, 200)}"

    def draw_advice(self, surface: pygame.Surface) -> None:
        """In place of advice, the buttons that it holds."""
        held, (left, top) = self.session.world.state.player.held, TAG
        widths = [text_width(label) + 6 for label, _, _ in _LAMPS]
        draw_plate(surface, pygame.Rect(left, top, sum(widths) + len(widths) + 5, 27))
        draw_text(surface, "WATCHING", (left + 4, top + 3), VIOLET)
        name_at = left + text_width("WATCHING") + 9
        draw_text(surface, shorten(self.bot.name, sum(widths) - name_at), (name_at, top + 3), WHITE)
        left += 3
        for (label, channel, value), width in zip(_LAMPS, widths, strict=True):
            lit = held[channel] == value
            pygame.draw.rect(surface, CYAN if lit else DUSK, (left, top + 13, width, 11), 0, 2)
            draw_text(surface, label, (left + 3, top + 15), INK if lit else ASH)
            left += width + 1
