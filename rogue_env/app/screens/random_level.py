"""A generated level, picked by a seed and a difficulty that can be passed on to someone else."""

from functools import lru_cache

import pygame

from rogue_env.env.generated import DEFAULT_DIFFICULTY
from rogue_env.level.generate import LEVEL_SEEDS, generate_level
from rogue_env.level.load import load_level
from rogue_env.level.model import Level
from rogue_env.view.chrome import draw_backdrop
from rogue_env.view.font import draw_text
from rogue_env.view.palette import CYAN, INK, MIST

from ..controls.bindings import Control
from ..controls.commands import Command
from ..controls.inputs import Input
from ..session import GameSetup, level_factory
from ..shell import App
from .dressing import MIDDLE, draw_heading, draw_tag, veil
from .menu import MenuScreen
from .play import Play
from .rows import Button, Number

_TAG_TICKS = 360
_DRAWN_SEEDS = 100_000  # short enough to read out


@lru_cache(maxsize=1)
def _preview(level_seed: int, difficulty: float) -> Level:
    return load_level(generate_level(level_seed, difficulty))


class RandomPlay(Play):
    """A win leads on to another seed at the same difficulty."""

    def __init__(self, app: App, level_seed: int, difficulty: float) -> None:
        def go_on() -> None:
            app.show(RandomPlay(app, app.random.randrange(_DRAWN_SEEDS), difficulty))

        self._summary = f"Seed {level_seed}, difficulty {100 * difficulty:g}%"
        super().__init__(
            app, GameSetup(level_factory(generate_level(level_seed, difficulty))), go_on
        )

    def summary(self) -> str:
        return self._summary

    def draw_advice(self, surface: pygame.Surface) -> None:
        if self.session.world.state.tick < _TAG_TICKS:
            draw_tag(surface, self._summary, MIST)
        super().draw_advice(surface)


class RandomLevel(MenuScreen):
    top, width = 72, 200

    def __init__(self, app: App) -> None:
        self.seed = Number("Seed", LEVEL_SEEDS, 0, hint="Type a number. One seed is one level.")
        self.percent = Number(
            "Difficulty",
            range(101),
            round(100 * DEFAULT_DIFFICULTY),
            step=5,
            unit="%",
            hint="Type it, or use left and right: more enemies and hazards, fewer rounds.",
        )
        rows = [
            Button("Play", self._play),
            self.seed,
            self.percent,
            Button("Another seed", self._draw_seed),
            Button("Copy the command", self._copy, hint="For a friend to play the same level."),
            Button("Back", app.pop),
        ]
        super().__init__(app, rows)
        self._draw_seed()

    @property
    def difficulty(self) -> float:
        return self.percent.value / 100

    @property
    def shell_command(self) -> str:
        return f"rogue-play --random {self.seed.value} --difficulty {self.difficulty:g}"

    def tick(self) -> None:
        super().tick()
        for number in (self.seed, self.percent):
            number.typing &= self.row is number

    def press(self, input_: Input, control: Control | None, command: Command | None) -> None:
        if input_.device == "keys" and isinstance(self.row, Number) and self.row.type(input_.name):
            self.app.speaker.effect("type")
        elif command == "confirm" and isinstance(self.row, Number):
            self.row.typing, self.chosen = False, 0  # back to Play
        else:
            super().press(input_, control, command)

    def draw(self, surface: pygame.Surface) -> None:
        level = _preview(self.seed.value, self.difficulty)
        draw_backdrop(surface, level.theme, self.app.clock)
        veil(surface, 0.4)
        draw_heading(surface, "RANDOM LEVEL", 32, self.age)
        self.draw_menu(surface)
        goal = {"open": "reach the exit", "clear": "kill them all", "switches": "find the switches"}
        about = f"{level.magazine} rounds, {len(level.spawns)} enemies: {goal[level.exit_rule]}"
        draw_text(surface, about, (MIDDLE, 200), MIST, "centre", outline=INK)
        draw_text(surface, self.shell_command, (MIDDLE, 214), CYAN, "centre", outline=INK)

    def _play(self) -> None:
        self.app.show(RandomPlay(self.app, self.seed.value, self.difficulty))

    def _draw_seed(self) -> None:
        self.seed.value = self.app.random.randrange(_DRAWN_SEEDS)

    def _copy(self) -> None:
        pygame.scrap.put_text(self.shell_command)
        self.app.notices.tell("Copied.")
