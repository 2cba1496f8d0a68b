"""A floor's title card: the lift comes to a stop."""

import pygame

from rogue_env.level.descent import FLOORS, Run
from rogue_env.level.units import ticks
from rogue_env.sim.world import World
from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import draw_text
from rogue_env.view.overlay.mods import PITCH
from rogue_env.view.palette import ASH, CYAN, MIST, PINK, WHITE

from ...controls.commands import Command
from ...layer import Spot
from ...shell import App
from ...wording import GOALS, count_of
from ..dressing import CONFIRM, MIDDLE, draw_heading, draw_key_hints, ease
from ..screen import Screen
from .figures import draw_health, draw_owned
from .shaft import draw_gauge, draw_shaft

LENGTH = ticks(2.4)
_STOPS = ticks(1.2)
_PANEL = pygame.Rect(MIDDLE - 130, 66, 260, 128)


class TitleCard(Screen):
    shows_pointer = False

    def __init__(self, app: App, run: Run, world: World) -> None:
        super().__init__(app)
        self._run, self._world = run, world

    def enter(self) -> None:
        self.app.speaker.play_music(self._world.level.theme)
        self.app.speaker.effect("floor_begins")

    def command(self, command: Command) -> None:
        if command in ("confirm", "back"):
            self.app.pop()
            if command == "back":
                self.app.top.interrupt()

    def click(self, spot: Spot) -> None:
        self.app.pop()

    def tick(self) -> None:
        if self.age >= LENGTH and self.app.focused:  # a floor does not start behind another window
            self.app.pop()

    def draw(self, surface: pygame.Surface) -> None:
        run, world, arrival = self._run, self._world, ease(self.age, _STOPS)
        colour, state = PINK if run.floor == FLOORS else CYAN, world.state
        draw_shaft(surface, 400 * (arrival - 1) - 30, run.floor)
        draw_gauge(surface, run.floor - 0.5 * (1 - arrival), self.app.clock)
        draw_panel(surface, _PANEL, colour)
        draw_text(surface, f"SEED {run.seed}", (MIDDLE, _PANEL.y + 10), ASH, "centre")
        draw_heading(surface, f"FLOOR {run.floor}", _PANEL.y + 26, self.age, colour, 3)
        task = f"{GOALS[world.level.exit_rule].capitalize()}."
        goal = "PULSE is waiting." if world.level.arena else task
        draw_text(surface, goal, (MIDDLE, _PANEL.y + 58), WHITE, "centre")
        odds = f"{count_of(world.magazine, 'round')}, {state.enemies_left} enemies"
        draw_text(surface, odds, (MIDDLE, _PANEL.y + 71), MIST, "centre")
        health = state.player.health, world.tuning.max_health
        draw_health(surface, *health, (MIDDLE - 54, _PANEL.y + 90))
        draw_owned(surface, run.mods, MIDDLE - PITCH * (FLOORS - 1) // 2, _PANEL.y + 105)
        draw_key_hints(surface, (CONFIRM[self.app.device], "Go"))
