"""Presses and releases, as the action for each tick."""

from collections import deque
from collections.abc import Hashable

from rogue_env.sim import buttons
from rogue_env.sim.buttons import Buttons

from .bindings import Control

_MOVE, _AIM, _JUMP, _GUN, _SKILL = range(5)
_BUTTONS: dict[Control, tuple[int, int]] = {  # a channel of the action, and its value
    "left": (_MOVE, buttons.LEFT),
    "right": (_MOVE, buttons.RIGHT),
    "up": (_AIM, buttons.UP),
    "down": (_AIM, buttons.DOWN),
    "jump": (_JUMP, 1),
    "fire": (_GUN, buttons.FIRE),
    "recall": (_GUN, buttons.RECALL),
    "swap": (_GUN, buttons.SWAP),
    "dash": (_SKILL, buttons.DASH),
    "kick": (_SKILL, buttons.KICK),
    "gadget": (_SKILL, buttons.GADGET),
}
SUSTAINED: frozenset[Control] = frozenset({"left", "right", "up", "down", "recall"})


class HeldControls:
    """Every press lasts at least a tick, and of two in one channel the later wins.

    An input is whatever tells one key or button from the others."""

    def __init__(self) -> None:
        self._channels = [_Channel(steers=index in (_MOVE, _AIM)) for index in range(5)]

    def press(self, input_: Hashable, control: Control) -> None:
        if control in _BUTTONS:
            channel, value = _BUTTONS[control]
            self._channels[channel].press(input_, value, control in SUSTAINED)

    def release(self, input_: Hashable) -> None:
        for channel in self._channels:
            channel.held.pop(input_, None)

    def action(self) -> Buttons:
        """Call it once for each tick."""
        return Buttons(*(channel.read() for channel in self._channels))


class _Channel:
    def __init__(self, steers: bool) -> None:
        self.held: dict[Hashable, tuple[int, bool]] = {}  # value and sustained, oldest first
        self._unplayed: deque[tuple[int, bool]] = deque(maxlen=1 if steers else 3)
        self._last = buttons.NONE

    def press(self, input_: Hashable, value: int, sustained: bool) -> None:
        # A trigger that is overridden must not come back later: it would fire a second round.
        self.held = {other: hold for other, hold in self.held.items() if hold[1]}
        self.held[input_] = value, sustained
        self._unplayed.append((value, sustained))

    def read(self) -> int:
        if not self._unplayed:
            self._last = next(reversed(self.held.values()), (buttons.NONE,))[0]
        elif self._unplayed[0] == (self._last, False):
            self._last = buttons.NONE  # the rules see a new press only after a release
        else:
            self._last = self._unplayed.popleft()[0]
        return self._last
