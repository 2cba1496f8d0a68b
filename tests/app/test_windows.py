"""What the game asks of Windows, against a stand-in for it."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest

IS_ON, SHORTCUT, OTHERS = 0x1, 0x4, 0x1FA


@pytest.fixture
def windows(monkeypatch):
    """Its `flags` are those of Sticky Keys."""

    def system_parameters(action, size, pointer, persist):
        assert (size, pointer._obj.size, persist) == (8, 8, 0)
        if action == 0x3A:
            pointer._obj.flags = system.flags
        elif action == 0x3B:
            system.flags = pointer._obj.flags

    system = SimpleNamespace(user32=SimpleNamespace(SystemParametersInfoW=system_parameters))
    monkeypatch.setattr(ctypes, "windll", system, raising=False)
    monkeypatch.setattr("rogue_env.app.controls.sticky_keys.sys", SimpleNamespace(platform="win32"))
    return system


def test_the_sticky_keys_shortcut_is_off_only_while_the_game_has_the_keyboard(windows, sit):
    windows.flags = OTHERS | SHORTCUT
    seat = sit()
    assert windows.flags == OTHERS
    for event, flags in (pygame.WINDOWFOCUSLOST, SHORTCUT), (pygame.WINDOWFOCUSGAINED, 0):
        seat.post(event)
        seat.wait()
        assert windows.flags == OTHERS | flags
    seat.app.close()
    assert windows.flags == OTHERS | SHORTCUT


@pytest.mark.parametrize("flags", [OTHERS | SHORTCUT | IS_ON, OTHERS], ids=["in use", "turned off"])
def test_the_users_own_choice_is_left_alone(windows, sit, flags):
    windows.flags = flags
    seat = sit()
    assert windows.flags == flags
    seat.app.close()
    assert windows.flags == flags


def test_sdl_is_told_not_to_let_the_window_be_stretched():
    name = "SDL_WINDOWS_DPI_AWARENESS"
    command = [sys.executable, "-c", f"import os, rogue_env; print(os.environ['{name}'])"]
    env = {key: value for key, value in os.environ.items() if key != name}
    assert subprocess.check_output(command, env=env, text=True) == "permonitorv2\n"
