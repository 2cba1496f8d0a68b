"""The names of physical inputs. A key is named for its place, as on a US keyboard."""

import re
from functools import cache
from typing import Literal, NamedTuple

import pygame

Device = Literal["keys", "pad"]


class Input(NamedTuple):
    device: Device
    name: str


KEYS: dict[int, str] = {
    getattr(pygame, constant): constant.removeprefix("KSCAN_").lower()
    for constant in sorted(dir(pygame), key=len, reverse=True)  # the shortest of two names wins
    if constant.startswith("KSCAN_") and constant != "KSCAN_UNKNOWN"
}
PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "l3",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "r3",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
# An axis, the side it leans to, and how far. A stick aims late, so that running stays level.
PAD_AXES = {
    "stick_left": (pygame.CONTROLLER_AXIS_LEFTX, -1, 0.35),
    "stick_right": (pygame.CONTROLLER_AXIS_LEFTX, 1, 0.35),
    "stick_up": (pygame.CONTROLLER_AXIS_LEFTY, -1, 0.55),
    "stick_down": (pygame.CONTROLLER_AXIS_LEFTY, 1, 0.55),
    "rstick_left": (pygame.CONTROLLER_AXIS_RIGHTX, -1, 0.55),
    "rstick_right": (pygame.CONTROLLER_AXIS_RIGHTX, 1, 0.55),
    "rstick_up": (pygame.CONTROLLER_AXIS_RIGHTY, -1, 0.55),
    "rstick_down": (pygame.CONTROLLER_AXIS_RIGHTY, 1, 0.55),
    "lt": (pygame.CONTROLLER_AXIS_TRIGGERLEFT, 1, 0.3),
    "rt": (pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1, 0.3),
}
_FULL_TILT = 32767
_SLACK = 0.1  # an axis lets go this far inside where it took hold, so that it does not chatter

PAUSE = frozenset({Input("keys", "escape"), Input("pad", "start")})
FULL_SCREEN = Input("keys", "f11")
_NAMES: dict[Device, list[str]] = {
    "keys": [*KEYS.values()],
    "pad": [*PAD_BUTTONS.values(), *PAD_AXES],
}
BINDABLE = {
    device: [name for name in names if Input(device, name) not in (*PAUSE, FULL_SCREEN)]
    for device, names in _NAMES.items()
}

_SCANCODES = 512
_LATIN = (*range(0x21, 0x7F), *range(0xA1, 0x100))
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_LABELS = _ARROWS | {
    "escape": "Esc",
    "return": "Enter",
    "lshift": "Shift",
    "rshift": "R Shift",
    "lctrl": "Ctrl",
    "rctrl": "R Ctrl",
    "lalt": "Alt",
    "ralt": "R Alt",
}


def label(input_: Input) -> str:
    """What is printed on it, under the keyboard layout in use."""
    device, name = input_
    if device == "pad":
        if name in _ARROWS:
            return f"D-pad {_ARROWS[name]}"
        return name.upper() if len(name) <= 2 else name.replace("_", " ").title()
    return keycaps().get(name) or _LABELS.get(name) or re.sub("^kp_?", "num ", name).title()


@cache
def keycaps() -> dict[str, str]:
    """The character on each key. It needs the display, and lasts until the layout changes."""
    # This tuple is indexed by key code, so one filled with its own places gives scancodes.
    places = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    return {
        KEYS[places[code]]: chr(code).upper() if chr(code).isascii() else chr(code)
        for code in _LATIN
        if places[code] in KEYS
    }


def is_tilted(name: str, value: int, was_held: bool) -> bool:
    """Whether one of `PAD_AXES` counts as held, at this reading of its axis."""
    _, side, threshold = PAD_AXES[name]
    return side * value / _FULL_TILT > threshold - _SLACK * was_held
