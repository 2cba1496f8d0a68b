"""Who has which inputs in a duel: the keyboard, half of it, or one gamepad among several."""

from collections.abc import Iterator
from dataclasses import dataclass

from pygame._sdl2 import controller

from .bindings import Control, Table, find
from .inputs import PAD_AXES, PAD_BUTTONS, Device, Input, is_tilted, label

_SPELT_OUT = {",": "Comma", ".": "Dot"}  # in this font they are specks

# By place, so they are the same on any layout. No key is in both.
LEFT_HALF: Table = {
    "left": ("a", ""),
    "right": ("d", ""),
    "up": ("w", ""),
    "down": ("s", ""),
    "jump": ("space", ""),
    "fire": ("f", ""),
    "recall": ("g", ""),
    "kick": ("h", ""),
    "dash": ("lshift", ""),
}
RIGHT_HALF: Table = {
    "left": ("left", ""),
    "right": ("right", ""),
    "up": ("up", ""),
    "down": ("down", ""),
    "jump": ("m", ""),
    "fire": ("comma", ""),
    "recall": ("period", ""),
    "kick": ("slash", ""),
    "dash": ("rshift", ""),
}


def connected_pads() -> list[controller.Controller]:
    places = range(controller.get_count())
    return [controller.Controller(at) for at in places if controller.is_controller(at)]


class Gamepad:
    """It is polled, since `Devices` hears all pads as one."""

    def __init__(self, pad: controller.Controller) -> None:
        self.pad = pad
        self.held: list[Input] = []

    def changes(self) -> Iterator[tuple[Input, bool]]:
        """Each input that has been pressed (True) or released since the last call."""
        before, self.held = self.held, self._read() if self.pad.attached() else []
        yield from ((input_, False) for input_ in before if input_ not in self.held)
        yield from ((input_, True) for input_ in self.held if input_ not in before)

    def _read(self) -> list[Input]:
        names = [name for button, name in PAD_BUTTONS.items() if self.pad.get_button(button)]
        for name, (axis, _, _) in PAD_AXES.items():
            if is_tilted(name, self.pad.get_axis(axis), Input("pad", name) in self.held):
                names.append(name)
        return [Input("pad", name) for name in names]


@dataclass
class Seat:
    """One person's inputs."""

    title: str
    device: Device
    table: Table
    has_mouse: bool = False
    gamepad: Gamepad | None = None  # once one has been found for it

    def control(self, input_: Input) -> Control | None:
        bound = find(self.table, input_.name) if input_.device == self.device else None
        return bound[0] if bound else None

    def key(self, control: Control) -> str:
        first, second = self.table[control]
        name = label(Input(self.device, first or second))
        return _SPELT_OUT.get(name, name)

    def keys(self, *controls: Control) -> str:
        """Those of one stick or D-pad are named once."""
        names = [self.key(control) for control in controls]
        shared = names[0].rpartition(" ")[0]
        if shared and all(name.startswith(f"{shared} ") for name in names):
            names = [shared, *(name.removeprefix(f"{shared} ") for name in names)]
        return " ".join(names)
