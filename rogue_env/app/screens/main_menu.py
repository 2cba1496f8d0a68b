"""The main menu. A new way to play is one more row here."""

from functools import partial

import pygame

from rogue_env.level.corridor import NAME
from rogue_env.level.load import campaign, load_level
from rogue_env.view.chrome import draw_backdrop, draw_logo
from rogue_env.view.font import draw_text
from rogue_env.view.palette import DUSK, INK, MIST, ORANGE, PINK, WHITE

from ..campaign import new_game, play_level
from ..controls.commands import Command
from ..shell import App
from ..terms import Terms
from .agents import Agents
from .credits import Credits
from .descent.menu import DescentMenu
from .dressing import MIDDLE, draw_heading, ease, veil
from .duel.menu import DuelMenu
from .level_select import LevelSelect
from .menu import MenuScreen
from .overclock import OverclockPlay
from .random_level import RandomLevel
from .replays import Replays
from .rows import Button
from .settings import SettingsMenu
from .trial_select import TrialSelect

_CAPTIONS = 18  # pixels above the rows
_UNFOLDED = 4  # ticks


class MainMenu(MenuScreen):
    """In columns. Up and down run through them all, and left and right leap between them."""

    top, width, pitch = 130, 112, 15
    can_go_back = False

    def __init__(self, app: App) -> None:
        level = app.progress.next_level or ""
        started = level in campaign()
        self._overclock = Button("Overclock", lambda: app.show(OverclockPlay(app)))
        self._descent = Button("Descent", lambda: app.push(DescentMenu(app)))
        story = [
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
        ]
        modes = [
            self._descent,
            self._overclock,
            Button(
                "Duel",
                lambda: app.push(DuelMenu(app)),
                hint="One of you is PULSE. For two players, or one and a bot.",
            ),
            Button("Random level", lambda: app.push(RandomLevel(app))),
            Button("Watch or race", lambda: app.push(Agents(app))),
        ]
        more = [
            Button("Replays", lambda: app.push(Replays(app)), hint="Watch your own attempts."),
            Button("Settings", lambda: app.push(SettingsMenu(app))),
            Button("Credits", lambda: app.push(Credits(app, app.pop))),
            Button("Quit", app.quit),
        ]
        self._columns = {"STORY": story, "MODES": modes, "MORE": more}
        self._cells = [
            (column, line)
            for column, rows in enumerate(self._columns.values())
            for line in range(len(rows))
        ]
        super().__init__(app, [*story, *modes, *more])

    def box(self, place: int) -> pygame.Rect:
        column, line = self._cells[place]
        left = MIDDLE + (2 * column - len(self._columns)) * self.width // 2
        return pygame.Rect(left + 3, self.top + line * self.pitch, self.width - 6, self.pitch)

    def panel(self) -> pygame.Rect:
        panel = super().panel()
        return panel.union(panel.move(0, -_CAPTIONS))

    def command(self, command: Command) -> None:
        if command in ("left", "right"):
            column, line = self._cells[self.chosen]
            column = (column + (1 if command == "right" else -1)) % len(self._columns)
            places = [n for n, cell in enumerate(self._cells) if cell[0] == column]
            open_ = [place for place in places if self.rows[place].enabled]
            self.choose(min(open_, key=lambda place: abs(self._cells[place][1] - line)))
        else:
            super().command(command)

    def enter(self) -> None:
        app = self.app
        app.speaker.play_music("menu")
        best = app.progress.records(Terms.of(app.settings).mode).best_scores.get(NAME)
        self._overclock.hint = "No exit, no brakes." + (f" Best: {best:,}" if best else "")
        app.descent_file.refresh()
        waiting = [f" A run waits on floor {s.run.floor}." for s in app.descent_file.value.runs[:1]]
        self._descent.hint = "Ten floors, one life, and PULSE at the bottom." + "".join(waiting)

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "streets", self.app.clock)
        draw_logo(surface, (MIDDLE, 42 - round(20 * (1 - ease(self.age, 24)))), self.app.clock)
        tagline = "One magazine. Mind what is behind your target."
        draw_text(surface, tagline, (MIDDLE, 82), MIST, "centre", outline=INK)
        panel = self.draw_menu(surface)
        if self.age > _UNFOLDED:
            for column, caption in enumerate(self._columns):
                box = self.box(self._cells.index((column, 0)))
                draw_text(surface, caption, (box.centerx, panel.top + 8), PINK, "centre")
                surface.fill(DUSK, (box.left, box.top - 3, box.width, 1))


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
