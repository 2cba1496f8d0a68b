"""A generated level, picked by a seed and a difficulty that can be passed on to someone else."""

from functools import lru_cache

import pygame

from rogue_env.env.generated import DEFAULT_DIFFICULTY
from rogue_env.level.generate import LEVEL_SEEDS, generate_level
from rogue_env.level.load import load_level
from rogue_env.level.model import Level, foes
from rogue_env.view.chrome import draw_backdrop
from rogue_env.view.font import draw_text
from rogue_env.view.palette import CYAN, INK, MIST

from ..session import GameSetup, level_factory
from ..shell import App
from ..wording import GOALS
from .dressing import MIDDLE, draw_heading, draw_tag, veil
from .play import Play
from .rows import Button, Number
from .seeds import SeedMenu, copy_command, draw_seed

_TAG_TICKS = 360
_GENERATOR = 1  # the menu's


@lru_cache(maxsize=1)
def _preview(level_seed: int, difficulty: float) -> Level:
    return load_level(generate_level(level_seed, difficulty, version=_GENERATOR))


def describe(level: Level) -> str:
    enemies = len(foes(level.spawns, level.tuning))
    return f"{level.magazine} rounds, {enemies} enemies: {GOALS[level.exit_rule]}"


class RandomPlay(Play):
    """A win leads on to another seed at the same difficulty."""

    def __init__(self, app: App, level_seed: int, difficulty: float, generator: int) -> None:
        def go_on() -> None:
            app.show(RandomPlay(app, draw_seed(app), difficulty, generator))

        self._summary = f"Seed {level_seed}, difficulty {100 * difficulty:g}%"
        source = generate_level(level_seed, difficulty, version=generator)
        super().__init__(app, GameSetup(level_factory(source)), go_on)

    def summary(self) -> str:
        return self._summary

    def draw_advice(self, surface: pygame.Surface) -> None:
        if self.session.world.state.tick < _TAG_TICKS:
            draw_tag(surface, self._summary, MIST)
        super().draw_advice(surface)


class RandomLevel(SeedMenu):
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
        level = f"--random {self.seed.value} --difficulty {self.difficulty:g}"
        return f"rogue-play {level} --generator {_GENERATOR}"

    def typed(self) -> None:
        self.chosen = 0  # back to Play

    def draw(self, surface: pygame.Surface) -> None:
        level = _preview(self.seed.value, self.difficulty)
        draw_backdrop(surface, level.theme, self.app.clock)
        veil(surface, 0.4)
        draw_heading(surface, "RANDOM LEVEL", 32, self.age)
        self.draw_menu(surface)
        draw_text(surface, describe(level), (MIDDLE, 200), MIST, "centre", outline=INK)
        draw_text(surface, self.shell_command, (MIDDLE, 214), CYAN, "centre", outline=INK)

    def _play(self) -> None:
        self.app.show(RandomPlay(self.app, self.seed.value, self.difficulty, _GENERATOR))

    def _draw_seed(self) -> None:
        self.seed.value = draw_seed(self.app)

    def _copy(self) -> None:
        copy_command(self.app, self.shell_command)
