"""A screen with a column of rows, worked by keys, gamepad or mouse."""

import math
from collections.abc import Sequence

import pygame

from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import draw_text, wrap
from rogue_env.view.palette import CYAN, DUSK, INK, MIST, PINK, mix

from ..controls.commands import Command
from ..layer import Spot
from ..shell import App
from .dressing import BACK, CONFIRM, MIDDLE, draw_key_hints, ease
from .rows import Row, text_top
from .screen import Screen

_PADDING = 5
_GROUP_GAP = 3


class MenuScreen(Screen):
    accent = CYAN
    top, width, pitch = 110, 140, 15  # of the rows
    middle = MIDDLE
    margin = 0  # on their left, for the captions of groups
    can_go_back = True
    deaf_ticks = 0  # at first, for the last presses of a fight to die down

    def __init__(self, app: App, rows: Sequence[Row]) -> None:
        super().__init__(app)
        self.rows = rows
        self.chosen = next(place for place, row in enumerate(rows) if row.enabled)
        self._bar = 0.0  # how far the highlight lags behind the chosen row

    @property
    def row(self) -> Row:
        return self.rows[self.chosen]

    def box(self, place: int) -> pygame.Rect:
        gaps = sum(bool(row.group) for row in self.rows[1 : place + 1])
        *above, height = (row.height or self.pitch for row in self.rows[: place + 1])
        left = self.middle - (self.width - self.margin) // 2
        return pygame.Rect(left, self.top + sum(above) + gaps * _GROUP_GAP, self.width, height)

    def panel(self) -> pygame.Rect:
        boxes = [self.box(place) for place in range(len(self.rows))]
        panel = boxes[0].unionall(boxes).inflate(2 * _PADDING, 2 * _PADDING)
        panel.left, panel.width = panel.left - self.margin, panel.width + self.margin
        return panel

    def back(self) -> None:
        self.app.pop()

    def command(self, command: Command) -> None:
        if self.age < self.deaf_ticks:
            return
        if command in ("up", "down"):
            step, count = 1 if command == "down" else -1, len(self.rows)
            places = ((self.chosen + step * n) % count for n in range(1, count + 1))
            self.choose(next(place for place in places if self.rows[place].enabled))
        elif command in ("left", "right"):
            if self.row.adjust(1 if command == "right" else -1):
                self.app.speaker.effect("menu_move")
        elif command == "confirm":
            self.app.speaker.effect("menu_select")
            self.row.activate()
        elif command == "back" and self.can_go_back:
            self.app.speaker.effect("menu_back")
            self.back()

    def point(self, spot: Spot, dragging: bool) -> None:
        if dragging or self._choose_at(spot):
            self.row.point(spot, self.box(self.chosen), dragging)

    def click(self, spot: Spot) -> None:
        if self._choose_at(spot) and not self.row.point(spot, self.box(self.chosen), True):
            self.command("confirm")

    def tick(self) -> None:
        self._bar *= 0.55

    def draw_menu(self, surface: pygame.Surface) -> pygame.Rect:
        """The panel unfolds, then the rows slide in. Returns the panel."""
        panel = self.panel()
        open_ = panel.inflate(0, -round((panel.height - 12) * (1 - ease(self.age, 9))))
        draw_panel(surface, open_, self.accent)
        surface.set_clip(open_.inflate(-4, -4))
        bar = self.box(self.chosen).move(0, round(self._bar))
        surface.fill(mix(INK, self.accent, 0.26 + 0.05 * math.sin(self.app.clock / 12)), bar)
        surface.fill(self.accent, (*bar.topleft, 2, bar.height))
        surface.fill(self.accent, (bar.right - 2, bar.top, 2, bar.height))
        for place, row in enumerate(self.rows):
            box = self.box(place)
            if row.group:
                draw_text(surface, row.group, (panel.left + 10, text_top(box)), PINK)
                if place:
                    surface.fill(DUSK, (panel.left + 6, box.top - 2, panel.width - 12, 1))
            slide = round(16 * (1 - ease(self.age - place, 10)))
            row.draw(surface, box.move(slide, 0), place == self.chosen)
        surface.set_clip(None)
        hint = "\n".join(wrap(self.row.hint, 2 * self.middle - 10))
        draw_text(surface, hint, (self.middle, panel.bottom + 6), MIST, "centre", outline=INK)
        draw_key_hints(surface, *self.key_hints())
        return panel

    def key_hints(self) -> list[tuple[str, str]]:
        hints = [(CONFIRM[self.app.device], "Select")]
        return [*hints, (BACK[self.app.device], "Back")] if self.can_go_back else hints

    def _choose_at(self, spot: Spot) -> bool:
        for place, row in enumerate(self.rows):
            if row.enabled and self.box(place).collidepoint(spot):
                self.choose(place)
                return True
        return False

    def choose(self, place: int) -> None:
        if place != self.chosen:
            self._bar += self.box(self.chosen).top - self.box(place).top
            self.chosen = place
            self.app.speaker.effect("menu_move")
