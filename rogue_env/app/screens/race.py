"""A person against a bot's ghost, which plays the same level in a world of its own."""

import math
from collections.abc import Callable

import pygame

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source
from rogue_env.sim.events import Event
from rogue_env.sim.world import World
from rogue_env.view.font import shorten
from rogue_env.view.palette import VIOLET
from rogue_env.view.wording import minutes

from ..bots import Bot, Driver
from ..controls.bindings import Control
from ..controls.commands import Command
from ..controls.inputs import Input
from ..session import GameSetup, level_factory
from ..shell import App
from ..wording import clock_time
from .dressing import draw_tag
from .play import Play

_LEVEL_WITH = 2.0  # tiles


class Race(Play):
    """The ghost keeps to the clock: a retry from a checkpoint does not send it back."""

    def __init__(
        self, app: App, bot: Bot, level: Source, onward: Callable[[], None] | None = None
    ) -> None:
        self.bot, self._name = bot, shorten(bot.name, 120)
        self.rival = RogueEnv(level, frame_skip=1)
        super().__init__(app, GameSetup(level_factory(level), seed=bot.seed), onward)

    def begin(self) -> None:
        super().begin()
        self._started = bool(self.session.tally.ticks)
        if not self._started:
            seed = self.session.game.episode_seed
            self.rival.reset(seed=seed)
            self._driver, self._racing = Driver(self.bot, seed), True

    def press(self, input_: Input, control: Control | None, command: Command | None) -> None:
        self._started |= control is not None
        super().press(input_, control, command)

    def trigger(self, control: Control, down: bool) -> None:
        self._started |= down
        super().trigger(control, down)

    def tick(self) -> None:
        if self._started:
            super().tick()

    def ghost(self) -> World | None:
        return self.rival.world if self._racing else None

    def advise(self, events: list[Event]) -> None:
        super().advise(events)
        rival = self.rival
        if self._racing:
            self._racing = not any(rival.advance(self._driver.action(rival))[1:])
            if rival.world.state.outcome == "died" and rival.world.state.checkpoint:
                rival.return_to_checkpoint()
                seed = rival.episode_seed + rival.world.state.retries
                self._driver, self._racing = Driver(self.bot, seed), True

    def summary(self) -> str:
        rival, ticks = self.rival.world.state, self.session.tally.ticks
        if self.session.world.state.outcome != "won":
            return self.standing()
        if rival.outcome != "won":
            return f"You beat {self._name}"
        gap = clock_time(ticks - rival.clock)
        return f"{self._name} won by {gap}" if ticks > rival.clock else "A dead heat"

    def standing(self) -> str:
        rival, game = self.rival.world.state, self.session.game
        if rival.outcome == "won":
            return f"{self._name} finished in {clock_time(rival.clock)}"
        if not self._racing:
            return f"{self._name} {'died' if rival.outcome == 'died' else 'ran out of time'}"
        player = game.world.state.player
        apart = math.dist((player.x, player.y), (rival.player.x, rival.player.y))
        if apart < _LEVEL_WITH:
            return f"{self._name} is level with you"
        return f"{self._name} is {apart:.0f} m {'ahead' if _lead(self.rival, game) else 'behind'}"

    def draw_advice(self, surface: pygame.Surface) -> None:
        words = f"{minutes(self.session.tally.ticks)}  {self.standing()}"
        draw_tag(surface, words if self._started else "The race starts when you move.", VIOLET)
        super().draw_advice(surface)


def _lead(one: RogueEnv, other: RogueEnv) -> bool:
    """Whether the one has come further along the route."""
    return one.guide.progress > other.guide.progress
