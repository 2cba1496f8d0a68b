"""The main menu. A new way to play is one more row here."""

from functools import partial

import pygame

from rogue_env.level.corridor import NAME
from rogue_env.level.load import campaign, load_level
from rogue_env.view.chrome import draw_backdrop, draw_logo
from rogue_env.view.font import draw_text
from rogue_env.view.palette import INK, MIST, ORANGE, WHITE

from ..campaign import new_game, play_level
from ..shell import App
from ..terms import Terms
from .agents import Agents
from .credits import Credits
from .dressing import MIDDLE, draw_heading, ease, veil
from .level_select import LevelSelect
from .menu import MenuScreen
from .overclock import OverclockPlay
from .random_level import RandomLevel
from .replays import Replays
from .rows import Button
from .settings import SettingsMenu
from .trial_select import TrialSelect


class MainMenu(MenuScreen):
    top, pitch = 101, 12
    can_go_back = False

    def __init__(self, app: App) -> None:
        level = app.progress.next_level or ""
        started = level in campaign()
        self._overclock = Button("Overclock", lambda: app.show(OverclockPlay(app)))
        rows = [
            Button(
                "Continue",
                partial(play_level, app, level),
                enabled=started,
                hint=load_level(level).name if started else "",
            ),
            Button("New game", lambda: app.push(StartOver(app)) if started else new_game(app)),
            Button("Level select", lambda: app.push(LevelSelect(app))),
            Button(
                "Trials",
                lambda: app.push(TrialSelect(app)),
                hint="One room and one idea each, for medals.",
            ),
            self._overclock,
            Button("Random level", lambda: app.push(RandomLevel(app))),
            Button("Watch or race", lambda: app.push(Agents(app))),
            Button("Replays", lambda: app.push(Replays(app)), hint="Watch your own attempts."),
            Button("Settings", lambda: app.push(SettingsMenu(app))),
            Button("Credits", lambda: app.push(Credits(app, app.pop))),
            Button("Quit", app.quit),
        ]
        super().__init__(app, rows)

    def enter(self) -> None:
        app = self.app
        app.speaker.play_music("menu")
        best = app.progress.records(Terms.of(app.settings).mode).best_scores.get(NAME)
        self._overclock.hint = "No exit, no brakes." + (f" Best: {best:,}" if best else "")

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "streets", self.app.clock)
        draw_logo(surface, (MIDDLE, 42 - round(20 * (1 - ease(self.age, 24)))), self.app.clock)
        tagline = "One magazine. Mind what is behind your target."
        draw_text(surface, tagline, (MIDDLE, 82), MIST, "centre", outline=INK)
        self.draw_menu(surface)


class StartOver(MenuScreen):
    accent = ORANGE
    top = 140

    def __init__(self, app: App) -> None:
        super().__init__(
            app, [Button("Keep my place", app.pop), Button("Start over", partial(new_game, app))]
        )

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "streets", self.app.clock)
        veil(surface, 0.6)
        draw_heading(surface, "NEW GAME", 72, self.age, self.accent)
        text = (
            "Continue will go back to the tutorial.\nRecords, fragments and open levels are kept."
        )
        draw_text(surface, text, (MIDDLE, 102), WHITE, "centre", outline=INK)
        self.draw_menu(surface)
