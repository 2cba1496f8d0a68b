"""The end of a run, by a death or by PULSE's."""

from collections.abc import Callable

import pygame

from rogue_env.level.descent import FLOORS
from rogue_env.level.mods import shipped_mods
from rogue_env.view.chrome import draw_backdrop, draw_panel
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.overlay.mods import mod_icon
from rogue_env.view.palette import ASH, CYAN, DUSK, GREEN, INK, MIST, RED, WHITE, YELLOW

from ...descent import RunResult, shell_command
from ...wording import clock_time
from ..dressing import MIDDLE, draw_heading, ease, veil
from ..game_over import cause_of_death
from ..menu import MenuScreen
from ..play_menu import Playing
from ..rows import Button
from ..seeds import copy_command, draw_seed
from .figures import draw_bests
from .shaft import draw_gauge, draw_shaft

_RUN = pygame.Rect(56, 50, 418, 92)
_BESTS = pygame.Rect(226, 147, 248, 82)
_LINE_TICKS = 10


class RunOver(MenuScreen):
    top, width, middle, pitch = 152, 154, 138, 18
    can_go_back = False
    deaf_ticks = 20

    def __init__(self, play: Playing, result: RunResult, start: Callable[[int], None]) -> None:
        app, seed = play.app, result.run.seed
        self._play, self.result = play, result
        self.accent = GREEN if result.won else RED
        self.cause = "PULSE is down." if result.won else cause_of_death(play.session.game.events)
        rows = [
            Button("Another seed", lambda: start(draw_seed(app))),
            Button("This seed again", lambda: start(seed)),
            Button("Copy the command", lambda: copy_command(app, shell_command(seed))),
            Button("Main menu", app.go_home),
        ]
        super().__init__(app, rows)

    def enter(self) -> None:
        self.app.speaker.play_music("ending" if self.result.won else "menu")

    def draw(self, surface: pygame.Surface) -> None:
        result, clock = self.result, self.app.clock
        if result.won:
            draw_backdrop(surface, "core", clock, free=True)
            veil(surface, 0.5)
        else:
            draw_shaft(surface, -30, result.run.floor)
            veil(surface, 0.6, (150, 70, 90))
        draw_gauge(surface, result.run.floor, clock, is_dead=not result.won)
        title = "ROCK BOTTOM" if result.won else "RUN OVER"
        draw_heading(surface, title, 11, self.age, self.accent)
        about = "   ".join(filter(None, (self.cause, result.terms.describe())))
        draw_text(surface, about, (MIDDLE, 34), WHITE, "centre", outline=INK)
        draw_panel(surface, _RUN, self.accent)
        self._draw_figures(surface)
        self._draw_mods(surface)
        draw_panel(surface, _BESTS, self.accent)
        draw_bests(surface, self.app.descent_file.value, _BESTS.inflate(-20, -16))
        at = _BESTS.centerx, _BESTS.bottom - 14
        draw_text(surface, shell_command(result.run.seed), at, CYAN, "centre")
        self.draw_menu(surface)
        self._play.draw_subtitle(surface)

    def key_hints(self) -> list[tuple[str, str]]:
        return [] if self._play.subtitle else super().key_hints()

    def _draw_figures(self, surface: pygame.Surface) -> None:
        result = self.result
        figures: tuple[tuple[str, int, Callable[[int], str]], ...] = (
            ("Floors", result.floors, f"{{}}/{FLOORS}".format),
            ("Time", result.ticks, clock_time),
            ("Kills", result.kills, str),
            ("Score", result.score, "{:,}".format),
        )
        for place, (name, value, write) in enumerate(figures):
            x = _RUN.x + _RUN.width * (2 * place + 1) // 8
            share, is_best = ease(self.age - place * _LINE_TICKS, 24), name in result.beaten
            caption = f"{name}: new best" if is_best and share == 1 else name
            draw_text(surface, caption, (x, _RUN.y + 8), YELLOW if is_best else MIST, "centre")
            ink = YELLOW if is_best else WHITE
            draw_text(surface, write(round(value * share)), (x, _RUN.y + 21), ink, "centre", 2)
        surface.fill(DUSK, (_RUN.x + 10, _RUN.y + 42, _RUN.width - 20, 1))

    def _draw_mods(self, surface: pygame.Surface) -> None:
        mods = self.result.run.mods
        if not mods:
            words = "No mods yet. PULSE offers one after each floor."
            draw_text(surface, words, (_RUN.centerx, _RUN.y + 63), ASH, "centre")
        for place, name in enumerate(mods):
            left, top = _RUN.x + 30 + 132 * (place % 3), _RUN.y + 46 + 14 * (place // 3)
            surface.blit(mod_icon(name), (left, top))
            draw_text(surface, shorten(shipped_mods()[name].title, 108), (left + 17, top + 3), MIST)
