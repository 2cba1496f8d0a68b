"""On Windows, five presses of Shift open the Sticky Keys dialogue, and Shift is the dash."""

import ctypes
import sys

# From SystemParametersInfo's documentation.
_GET, _SET = 0x003A, 0x003B
_IS_ON, _SHORTCUT = 0x1, 0x4


class _StickyKeys(ctypes.Structure):
    _fields_ = (("size", ctypes.c_uint32), ("flags", ctypes.c_uint32))


class StickyKeysShortcut:
    """Turned off while the game has the keyboard, unless Sticky Keys is in use. The user's stored
    settings are not touched."""

    def __init__(self) -> None:
        self._suspended = False

    def suspend(self) -> None:
        if (flags := _ask(_GET)) & (_IS_ON | _SHORTCUT) == _SHORTCUT:
            _ask(_SET, flags & ~_SHORTCUT)
            self._suspended = True

    def restore(self) -> None:
        if self._suspended:
            _ask(_SET, _ask(_GET) | _SHORTCUT)
            self._suspended = False


def _ask(action: int, flags: int = 0) -> int:
    settings = _StickyKeys(ctypes.sizeof(_StickyKeys), flags)
    if sys.platform == "win32":
        ctypes.windll.user32.SystemParametersInfoW(action, settings.size, ctypes.byref(settings), 0)
    return int(settings.flags)
