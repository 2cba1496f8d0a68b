"""Changing the keys or the gamepad's buttons."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from rogue_env.level.units import TICK_RATE, ticks
from rogue_env.view.chrome import draw_backdrop
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import CYAN, DUSK, INK, SLATE, YELLOW

from ..controls.bindings import DEFAULTS, Control, bind
from ..controls.commands import Command
from ..controls.inputs import PAUSE, Device, Input, label
from ..layer import Spot
from ..shell import App
from .dressing import BACK, CONFIRM, draw_heading
from .menu import MenuScreen
from .rows import Button, Row, text_top

_LABELS: dict[Control, str] = {
    "left": "Run left",
    "right": "Run right",
    "up": "Aim up",
    "down": "Aim down",
    "swap": "Swap barrel",
    "gadget": "Decoy",
}
_CLEAR: dict[Device, Input] = {"keys": Input("keys", "delete"), "pad": Input("pad", "x")}
_PATIENCE = ticks(5)  # so that whoever has no such device is not stuck here
_SLOT_WIDTH = 76


@dataclass
class BindingRow(Row):
    control: Control
    screen: "Rebinding"
    listen: Callable[[], None]

    def activate(self) -> None:
        self.listen()

    def adjust(self, step: int) -> bool:
        before, self.screen.slot = self.screen.slot, int(step > 0)
        return before != self.screen.slot

    def point(self, spot: Spot, box: pygame.Rect, pressed: bool) -> bool:
        self.screen.slot = int(spot[0] >= _slot_box(box, 1).left)
        return False

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        super().draw(surface, box, chosen)
        screen = self.screen
        for slot, name in enumerate(screen.table[self.control]):
            cell, here = _slot_box(box, slot), chosen and slot == screen.slot
            text = label(Input(screen.device, name)) if name else "-"
            fill = CYAN if here else DUSK
            if here and screen.listening:
                text, fill = f"Press… {screen.listening // TICK_RATE + 1}", YELLOW
            colour = INK if here else self.colour(chosen) if name else SLATE
            pygame.draw.rect(surface, fill, cell, border_radius=2)
            at = cell.centerx, text_top(box)
            draw_text(surface, shorten(text, cell.width - 4), at, colour, "centre")


class Rebinding(MenuScreen):
    top, width, pitch = 38, 260, 14

    def __init__(self, app: App, device: Device) -> None:
        self.device, self.table = device, app.settings.table(device)
        self.slot = 0
        self.listening = 0  # ticks left
        rows: list[Row] = [
            BindingRow(_LABELS.get(control, control.title()), control, self, self._listen)
            for control in self.table
        ]
        rows += Button("Reset to defaults", self._reset, group=" "), Button("Back", app.pop)
        super().__init__(app, rows)

    def press(self, input_: Input, control: Control | None, command: Command | None) -> None:
        if not self.listening:
            if input_ in _CLEAR.values():
                self._bind("")
            else:
                super().press(input_, control, command)
        elif input_ in PAUSE or (input_.device != self.device and command == "back"):
            self.listening = 0
        elif input_.device == self.device:
            self.listening = 0
            self._bind(input_.name)
            self.app.back_to(self)  # so that a direction just bound does not start to repeat

    def command(self, command: Command) -> None:
        if not self.listening:
            super().command(command)

    def point(self, spot: Spot, dragging: bool) -> None:
        if not self.listening:
            super().point(spot, dragging)

    def click(self, spot: Spot) -> None:
        if self.listening:
            self.listening = 0
        else:
            super().click(spot)

    def tick(self) -> None:
        super().tick()
        self.listening = max(0, self.listening - 1)

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "data_centre", self.app.clock)
        draw_heading(surface, "KEYBOARD" if self.device == "keys" else "GAMEPAD", 9, self.age)
        self.draw_menu(surface)

    def key_hints(self) -> list[tuple[str, str]]:
        device = self.app.device
        if self.listening:
            return [("Esc" if device == "keys" else "Start", "Cancel")]
        clear = label(_CLEAR[device])
        return [(CONFIRM[device], "Change"), (clear, "Clear"), (BACK[device], "Back")]

    def _listen(self) -> None:
        self.listening = _PATIENCE - 1

    def _bind(self, name: str) -> None:
        if not isinstance(self.row, BindingRow):
            return
        if bind(self.table, self.row.control, self.slot, name):
            self.app.speaker.effect("menu_select")
            self.app.settings_changed()
        else:
            self.app.speaker.effect("menu_back")
            self.app.notices.tell("That would leave a control with nothing bound to it.")

    def _reset(self) -> None:
        self.table.update(DEFAULTS[self.device])
        self.app.settings_changed()


def _slot_box(box: pygame.Rect, slot: int) -> pygame.Rect:
    left = box.right - 2 - (2 - slot) * (_SLOT_WIDTH + 4)
    return pygame.Rect(left, box.top + 1, _SLOT_WIDTH, box.height - 2)
