"""The Descent's menu: the unfinished runs, the ways to start another, and the bests."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from rogue_env.level.descent import FLOORS
from rogue_env.level.generate import LEVEL_SEEDS
from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import draw_text, wrap
from rogue_env.view.palette import ASH, INK, MIST, ORANGE, PINK, WHITE
from rogue_env.view.sprites import draw_centred, icon
from rogue_env.view.wording import minutes

from ...descent import give_up, terms_of, todays_seed
from ...layer import Spot
from ...shell import App
from ...storage.descents import SavedRun
from ...terms import Terms
from ..dressing import MIDDLE, draw_heading, veil
from ..menu import MenuScreen
from ..rows import Button, Number, text_top
from ..seeds import SeedMenu, draw_seed
from .figures import draw_bests, draw_owned
from .play import start_descent
from .shaft import draw_gauge, draw_shaft

_RUN = pygame.Rect(250, 60, 224, 84)
_BESTS = pygame.Rect(250, 149, 224, 66)
_RULES = (
    "Health carries over. Each floor has one magazine, and an alarm that rises while you stay. "
    "Between floors PULSE offers a mod, and the run is saved. Death ends it."
)


@dataclass
class _Continue(Button):
    """Left and right turn through the unfinished runs."""

    count: int = 0
    place: int = 0

    def adjust(self, step: int) -> bool:
        self.place = (self.place + step) % self.count
        return self.count > 1

    def point(self, spot: Spot, box: pygame.Rect, pressed: bool) -> bool:
        step = (spot[0] > box.right - 24) - (spot[0] < box.left + 24)
        return pressed and bool(step) and self.adjust(step)

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        super().draw(surface, box, chosen)
        if self.count > 1:
            draw_text(surface, "←", (box.left + 10, text_top(box)), ASH)
            draw_text(surface, "→", (box.right - 10, text_top(box)), ASH, "right")


class DescentMenu(SeedMenu):
    accent = PINK
    top, width, middle, pitch = 65, 178, 150, 20

    def __init__(self, app: App) -> None:
        self._continue = _Continue("Continue", self._take_up)
        self._abandon = Button("Abandon this run", self._ask_to_abandon, group=" ")
        self._today = Button("Seed of the day", lambda: self._start(todays_seed()), group=" ")
        self.seed = Number("Seed", LEVEL_SEEDS, draw_seed(app), hint="Type one, then press Enter.")
        rows = [
            self._continue,
            self._today,
            Button("Random seed", lambda: self._start(draw_seed(app))),
            self.seed,
            Button("Play this seed", self.typed, hint="One seed is one set of floors, for anyone."),
            self._abandon,
            Button("Back", app.pop),
        ]
        super().__init__(app, rows)

    @property
    def shown(self) -> SavedRun | None:
        runs = self.app.descent_file.value.runs
        return runs[self._continue.place] if runs else None

    def enter(self) -> None:
        self.app.descent_file.refresh()
        count = self._continue.count = len(self.app.descent_file.value.runs)
        self._continue.place = min(self._continue.place, max(0, count - 1))
        self._continue.enabled = self._abandon.enabled = bool(count)
        self._continue.hint = "Left and right show your other runs." * (count > 1)
        self._today.hint = f"Seed {todays_seed()}, for everyone today."
        if not self.row.enabled:
            self.chosen = self.rows.index(self._today)

    def typed(self) -> None:
        self._start(self.seed.value)

    def draw(self, surface: pygame.Surface) -> None:
        app, saved = self.app, self.shown
        floor = saved.run.floor if saved else 1
        draw_shaft(surface, app.clock * 0.6, floor)
        draw_gauge(surface, floor, app.clock)
        draw_heading(surface, "DESCENT", 14, self.age, PINK)
        words = "Ten floors, one life, and PULSE at the bottom."
        draw_text(surface, words, (MIDDLE, 38), MIST, "centre", outline=INK)
        draw_panel(surface, _RUN, PINK)
        if saved:
            self._draw_run(surface, saved)
        else:
            draw_text(surface, "HOW IT GOES", (_RUN.x + 10, _RUN.y + 9), PINK)
            rules = "\n".join(wrap(_RULES, _RUN.width - 20))
            draw_text(surface, rules, (_RUN.x + 10, _RUN.y + 26), MIST)
        draw_panel(surface, _BESTS, PINK)
        draw_bests(surface, app.descent_file.value, _BESTS.inflate(-20, -16))
        self.draw_menu(surface)

    def _draw_run(self, surface: pygame.Surface, saved: SavedRun) -> None:
        run, left, right, row = saved.run, _RUN.x + 10, _RUN.right - 10, self._continue
        which = f" {row.place + 1} OF {row.count}" * (row.count > 1)
        draw_text(surface, f"UNFINISHED RUN{which}", (left, _RUN.y + 9), PINK)
        draw_text(surface, f"Seed {run.seed}", (right, _RUN.y + 9), MIST, "right")
        draw_text(surface, f"Floor {run.floor}/{FLOORS}", (left, _RUN.y + 24), WHITE, scale=2)
        draw_centred(surface, icon("heart", PINK), (right - 18, _RUN.y + 30))
        draw_text(surface, str(run.health), (right, _RUN.y + 27), WHITE, "right")
        draw_owned(surface, run.mods, left - 1, _RUN.y + 46)
        draw_text(surface, minutes(run.ticks), (right, _RUN.y + 49), MIST, "right")
        terms = terms_of(saved, Terms.of(self.app.settings))
        draw_text(surface, terms.describe() or "Normal run", (left, _RUN.y + 67), ASH)

    def _take_up(self) -> None:
        if saved := self.shown:
            start_descent(self.app, saved.run.seed)

    def _start(self, seed: int) -> None:
        """Other seeds' runs stay as they are."""
        app = self.app
        app.descent_file.refresh()
        saved = app.descent_file.value.find(seed)
        if not saved or saved.run.floor == 1:
            start_descent(app, seed)
            return

        def start_over() -> None:
            give_up(app.descent_file, saved)
            start_descent(app, seed)

        answers = {"Take it up": lambda: start_descent(app, seed), "Start over": start_over}
        app.push(Question(app, "A RUN IS WAITING", saved, answers))

    def _ask_to_abandon(self) -> None:
        app = self.app
        if saved := self.shown:

            def abandon() -> None:
                give_up(app.descent_file, saved)
                app.pop()

            app.push(Question(app, "ABANDON?", saved, {"Keep it": app.pop, "Abandon it": abandon}))


class Question(MenuScreen):
    """Before a run is thrown away."""

    opaque = False
    accent = ORANGE
    top = 134

    def __init__(
        self, app: App, title: str, saved: SavedRun, answers: dict[str, Callable[[], None]]
    ) -> None:
        self._title, self._run = title, saved.run
        super().__init__(app, [Button(label, action) for label, action in answers.items()])

    def draw(self, surface: pygame.Surface) -> None:
        veil(surface, 1.0, (30, 28, 50))
        draw_heading(surface, self._title, 78, self.age, self.accent)
        words = f"Seed {self._run.seed} has reached floor {self._run.floor}."
        draw_text(surface, words, (MIDDLE, 106), WHITE, "centre", outline=INK)
        self.draw_menu(surface)
