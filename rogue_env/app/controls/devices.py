"""Keyboard and gamepad events, as presses and releases of named inputs."""

from collections.abc import Iterator

import pygame
from pygame._sdl2 import controller

from .inputs import KEYS, PAD_AXES, PAD_BUTTONS, Input, is_tilted, keycaps

Pad = int | None  # SDL's number for it; None for the keyboard


class Devices:
    def __init__(self) -> None:
        controller.init()
        keycaps.cache_clear()
        # In the order pressed, each with the pads that hold it: it is let go once all have.
        self._holders: dict[Input, set[Pad]] = {}
        self._pads: dict[int, controller.Controller] = {}  # a pad reports only while it is open

    @property
    def held(self) -> list[Input]:
        return list(self._holders)

    def changes(self, event: pygame.Event) -> Iterator[tuple[Input, bool]]:
        """Each input that this event presses (True) or releases."""
        for input_, pad, down in list(self._read(event)):
            holders = self._holders.get(input_)
            if holders is None:
                if down:
                    self._holders[input_] = {pad}
                    yield input_, True
            elif down:
                holders.add(pad)
            elif holders == {pad}:
                del self._holders[input_]
                yield input_, False
            else:
                holders.discard(pad)

    def _read(self, event: pygame.Event) -> Iterator[tuple[Input, Pad, bool]]:
        pad: Pad = event.dict.get("instance_id", 0)
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if event.scancode in KEYS:
                yield Input("keys", KEYS[event.scancode]), None, event.type == pygame.KEYDOWN
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                if name := PAD_BUTTONS.get(event.button):
                    yield Input("pad", name), pad, event.type == pygame.CONTROLLERBUTTONDOWN
            case pygame.CONTROLLERAXISMOTION:
                for name, (axis, _, _) in PAD_AXES.items():
                    if axis == event.axis:
                        input_ = Input("pad", name)
                        was_held = pad in self._holders.get(input_, ())
                        yield input_, pad, is_tilted(name, event.value, was_held)
            case pygame.CONTROLLERDEVICEADDED if controller.is_controller(event.device_index):
                added = controller.Controller(event.device_index)
                self._pads[added.as_joystick().get_instance_id()] = added
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
                yield from ((input_, pad, False) for input_ in self._holders)
            case pygame.WINDOWFOCUSLOST:
                for input_, holders in self._holders.items():
                    yield from ((input_, holder, False) for holder in holders)
            case pygame.KEYMAPCHANGED:
                keycaps.cache_clear()
