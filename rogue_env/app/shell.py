"""The running application: a stack of screens, fed with input and ticks."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import pygame

from rogue_env.level.units import TICK_RATE
from rogue_env.view.chrome import portrait
from rogue_env.view.palette import INK
from rogue_env.view.renderer import Renderer
from rogue_env.view.sound.speaker import Speaker

from .controls import mouse
from .controls.bindings import find
from .controls.commands import DIRECTIONS, Command, command_for
from .controls.devices import Devices
from .controls.inputs import FULL_SCREEN, Device, Input, label
from .controls.sticky_keys import StickyKeysShortcut
from .layer import Layer, Spot
from .notices import Notices
from .script.taunts import Taunter
from .storage.attempts import Attempts
from .storage.descents import Descents
from .storage.progress import Progress
from .storage.settings import Settings
from .storage.stored import Stored
from .window import Window

_LONGEST_FRAME = 0.1  # seconds; after a longer stall the game does not rush to catch up
_FADE_TICKS = 14
_REPEAT_DELAY, _REPEAT_TICKS = 22, 5  # of a direction held in a menu


class App:
    def __init__(
        self, folder: Path, home: Callable[["App"], Layer], seed: int | None = None
    ) -> None:
        """`home` makes the main menu."""
        self.window, self.devices, self.notices = Window(), Devices(), Notices()
        self.mouse = mouse.Mouse()
        self.settings_file = Stored(folder / "settings.json", Settings, self.notices.warn)
        self.progress_file = Stored(folder / "save.json", Progress, self.notices.warn)
        self.descent_file = Stored(folder / "descent.json", Descents, self.notices.warn)
        self.settings, self.progress = self.settings_file.value, self.progress_file.value
        self.attempts = Attempts(folder / "replays", self.notices.warn)
        self.random = Random(seed)
        self.renderer, self.speaker = Renderer(), Speaker()
        self.taunter = Taunter(self.random.getrandbits(32))
        self.screens: list[Layer] = []
        self.running = self.focused = True
        self.clock = 0  # ticks since the start
        self.device: Device = "keys"  # the one last used, which prompts name
        self.key_names: dict[str, str] = {}
        self._home, self._shortcut = home, StickyKeysShortcut()
        self._slot = 0  # arrows or WASD, whichever was last used
        self._owed = 0.0  # ticks
        self._fade = 0
        self._repeat: tuple[Input, Command, int] | None = None
        self.window.set_icon(portrait("pulse", 0, False))
        self._apply_settings()
        self._shortcut.suspend()

    @property
    def top(self) -> Layer:
        return self.screens[-1]

    @property
    def pointer(self) -> Spot | None:
        """Where it is, while the mouse has the aim."""
        position = self.mouse.position
        return self.window.on_canvas(position) if position and self.mouse.aims else None

    def aim_by_keys(self) -> None:
        self.mouse.give_back()
        self._name_keys()

    def show(self, screen: Layer) -> None:
        """In place of every other screen."""
        while self.screens:
            self.screens.pop().leave()
        self._fade = _FADE_TICKS
        self.push(screen)

    def push(self, screen: Layer) -> None:
        self.screens.append(screen)
        self._uncover()

    def back_to(self, screen: Layer) -> None:
        while self.top is not screen:
            self.screens.pop().leave()
        self._uncover()

    def pop(self) -> None:
        self.back_to(self.screens[-2])

    def go_home(self) -> None:
        self.show(self._home(self))

    def quit(self) -> None:
        self.running = False

    def settings_changed(self) -> None:
        self._apply_settings()
        self.settings_file.save()

    def run(self) -> None:
        """One frame for each tick, timed by the clock and never by the display."""
        last = time.perf_counter()
        while self.running:
            now = time.perf_counter()
            self.update(now - last)
            self.draw()
            last = now
            due = now + (1 - self._owed) / (TICK_RATE * self.top.speed)
            time.sleep(max(0.0, due - time.perf_counter()))

    def update(self, seconds: float) -> None:
        """Take in the waiting events, then run the ticks that this much time has earned."""
        for event in pygame.event.get():
            self._handle(event)
        self._owed += min(seconds, _LONGEST_FRAME) * TICK_RATE * self.top.speed
        while self._owed > 1 - 1e-6 and self.running:
            self._owed -= 1
            self._tick()

    def draw(self) -> None:
        canvas = self.window.canvas
        lowest = max(place for place, screen in enumerate(self.screens) if screen.opaque)
        self.screens[lowest].draw(canvas)
        if self.top is not self.screens[lowest]:
            self.top.draw(canvas)
        if self._fade:  # a blind that opens
            for y in range(0, canvas.height, _FADE_TICKS):
                canvas.fill(INK, (0, y, canvas.width, self._fade))
        self.notices.draw(canvas)
        pygame.mouse.set_visible(self.top.shows_pointer)
        self.window.hold_pointer(self.top.takes_mouse and self.mouse.aims)
        self.window.show()

    def close(self) -> None:
        self._shortcut.restore()
        while self.screens:
            self.screens.pop().leave()
        self.speaker.close()
        self.window.close()

    def _uncover(self) -> None:
        self._repeat = None
        self.top.enter()

    def _tick(self) -> None:
        self.clock += 1
        self._fade = max(0, self._fade - 1)
        self.notices.tick()
        self.mouse.tick()
        if self._repeat and self.clock >= self._repeat[2]:
            input_, command, _ = self._repeat
            self._repeat = input_, command, self.clock + _REPEAT_TICKS
            self.top.command(command)
        for screen in self.screens.copy():
            screen.background()
        self.top.age += 1
        self.top.tick()

    def _handle(self, event: pygame.Event) -> None:
        for input_, down in self.devices.changes(event):
            if down:
                self._press(input_)
            else:
                self.top.release(input_)
                if self._repeat and self._repeat[0] == input_:
                    self._repeat = None
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.quit()
            case pygame.WINDOWFOCUSGAINED:
                self.focused = True
                self._shortcut.suspend()
            case pygame.WINDOWFOCUSLOST:
                self.focused = False
                self._shortcut.restore()
                self.top.interrupt()
            case pygame.CONTROLLERDEVICEREMOVED:
                self.top.interrupt()
            case pygame.KEYMAPCHANGED:
                self._name_keys()
            case pygame.WINDOWSIZECHANGED:
                self.mouse.resized()
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self.mouse.position = event.pos
        (self._mouse_in_play if self.top.takes_mouse else self._mouse_in_menu)(event)

    def _mouse_in_play(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                if self.mouse.is_deliberate(pygame.Vector2(event.rel) / self.window.scale):
                    self._aim_by_mouse()
            case pygame.MOUSEBUTTONDOWN if event.button in mouse.BUTTONS:
                if not self.mouse.is_double_click:
                    self._aim_by_mouse()
                    self.top.trigger(mouse.BUTTONS[event.button], True)
            case pygame.MOUSEBUTTONUP if event.button in mouse.BUTTONS:
                self.top.trigger(mouse.BUTTONS[event.button], False)
            case pygame.MOUSEWHEEL if event.y and self.mouse.turns_a_notch():
                self.top.trigger("swap", True)
                self.top.trigger("swap", False)

    def _aim_by_mouse(self) -> None:
        if not self.mouse.aims:
            self.mouse.aims = True
            self._name_keys()

    def _mouse_in_menu(self, event: pygame.Event) -> None:
        match event.type:
            # A window that opens under a resting mouse is told of a motion of no length.
            case pygame.MOUSEMOTION if any(event.rel):
                self.top.point(self.window.on_canvas(event.pos), dragging=bool(event.buttons[0]))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.mouse.clicked_a_menu()
                self.top.click(self.window.on_canvas(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                self.top.command("back")
            case pygame.MOUSEWHEEL if event.y:
                self.top.command("up" if event.y > 0 else "down")

    def _press(self, input_: Input) -> None:
        if input_ == FULL_SCREEN:
            self.settings.full_screen = not self.settings.full_screen
            self.settings_changed()
            return
        control, slot = find(self.settings.table(input_.device), input_.name) or (None, 0)
        self.device = input_.device
        if input_.device == "keys" and control in ("left", "right"):
            self._slot = slot
        self._name_keys()
        command = command_for(input_, control)
        if command is not None and command in DIRECTIONS:
            self._repeat = input_, command, self.clock + _REPEAT_DELAY
        self.top.press(input_, control, command)

    def _name_keys(self) -> None:
        slot = self._slot if self.device == "keys" else 0
        keys: dict[str, str] = {
            control: label(Input(self.device, names[slot] or names[1 - slot]))
            for control, names in self.settings.table(self.device).items()
        }
        self.key_names = keys | mouse.NAMES if self.mouse.aims else keys
        self.renderer.options.key_names = self.key_names

    def _apply_settings(self) -> None:
        settings, options = self.settings, self.renderer.options
        options.shake, options.flash = settings.shake, settings.flash
        options.full_aim_line = settings.full_aim_line
        self.speaker.set_volumes(settings.music / 100, settings.effects / 100, settings.voice / 100)
        self.window.arrange(settings.full_screen, settings.scale)
        self._name_keys()
