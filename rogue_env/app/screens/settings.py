"""The settings. Each change takes effect, and is saved, at once."""

from functools import partial
from typing import Any

import pygame

from rogue_env.view.chrome import draw_backdrop

from ..shell import App
from ..storage.settings import MAX_SCALE
from .dressing import draw_heading
from .menu import MenuScreen
from .rebinding import Rebinding
from .rows import Button, Row, Slider, Toggle

_VOLUMES = range(0, 101, 10)
_NEXT_ATTEMPT = "From the next attempt."


class SettingsMenu(MenuScreen):
    top, width, pitch, margin = 36, 236, 12, 64

    def __init__(self, app: App) -> None:
        def change(name: str, value: int) -> None:
            setattr(app.settings, name, value)
            app.settings_changed()

        def of(name: str) -> dict[str, Any]:
            return {"read": partial(getattr, app.settings, name), "write": partial(change, name)}

        scales = range(min(app.window.largest_scale(), MAX_SCALE) + 1)
        rows: list[Row] = [
            Slider("Music", _VOLUMES, **of("music"), group="SOUND"),
            Slider("Effects", _VOLUMES, **of("effects")),
            Slider("Voice", _VOLUMES, **of("voice"), hint="Subtitles are always shown."),
            Toggle("Full screen", **of("full_screen"), group="PICTURE", hint="Or F11, anywhere."),
            _Stepper("Window scale", scales, **of("scale"), describe=_describe_scale),
            Toggle("Screen shake", **of("shake")),
            Toggle("Flashes", **of("flash")),
            Toggle(
                "Hard mode",
                **of("hard"),
                group="GAME",
                hint=f"Quicker enemies, and a PULSE that may charge twice. {_NEXT_ATTEMPT}",
            ),
            Slider(
                "Game speed",
                range(50, 101, 10),
                **of("game_speed"),
                group="ASSISTS",
                hint="A run that is slowed at any time sets assisted records.",
            ),
            Toggle(
                "Invulnerable",
                **of("invulnerable"),
                hint=f"Pits still kill. Sets assisted records. {_NEXT_ATTEMPT}",
            ),
            Toggle("Full aim line", **of("full_aim_line"), hint="Shows every bounce of a shot."),
            Button("Keyboard", lambda: app.push(Rebinding(app, "keys")), False, group="CONTROLS"),
            Button("Gamepad", lambda: app.push(Rebinding(app, "pad")), False),
            Button("Back", app.pop, group=" "),
        ]
        super().__init__(app, rows)

    def draw(self, surface: pygame.Surface) -> None:
        draw_backdrop(surface, "data_centre", self.app.clock)
        draw_heading(surface, "SETTINGS", 9, self.age)
        self.draw_menu(surface)


def open_from_a_pause(app: App) -> None:
    app.speaker.hush()
    app.speaker.pause(False)  # a volume is set by ear
    app.push(SettingsMenu(app))


class _Stepper(Slider):
    """Clicked, not dragged: the window that it resizes would move under the mouse."""

    point = Row.point


def _describe_scale(scale: int) -> str:
    return f"{scale}x" if scale else "Auto"
