"""A seat at the real application: everything reaches it as pygame events."""

import shutil

import pygame
import pytest

from rogue_env.app.screens.main_menu import MainMenu
from rogue_env.app.screens.play import Play
from rogue_env.app.screens.workbench import Workbench, setup_for
from rogue_env.app.shell import App
from rogue_env.level import load
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.view import font

# The default key for each value of each channel of an action.
ACTION_KEYS = (
    (None, "left", "right"),
    (None, "up", "down"),
    (None, "z"),
    (None, "x", "c", "tab"),
    (None, "lshift", "v", "f"),
)


class Seat:
    def __init__(self, folder, seed=0):
        self.folder = folder
        self.app = App(folder, MainMenu, seed)
        pygame.event.clear()
        self.app.go_home()
        self._held = set()

    @property
    def top(self):
        return self.app.top

    @property
    def screen(self):
        return type(self.top).__name__

    @property
    def session(self):
        return self.app.screens[0].session

    @property
    def state(self):
        return self.session.world.state

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def key(self, name, down):
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        self.post(pygame.KEYDOWN if down else pygame.KEYUP, scancode=scancode, key=0)

    def hold(self, *names):
        for name in sorted(self._held - set(names)):
            self.key(name, False)
        for name in names:
            if name not in self._held:
                self.key(name, True)
        self._held = set(names)

    def tap(self, *names):
        """Each is pressed and released within one frame."""
        for name in names:
            self.key(name, True)
            self.key(name, False)
            self.wait()

    def restart(self):
        """Holds the key until the run starts again."""
        state = self.state
        self.key("r", True)
        for _ in range(90):
            if self.state is state:
                self.wait()
        self.key("r", False)
        self.wait()
        assert self.state is not state

    def run_to(self, screen):
        self.hold("right")
        self.wait_for(screen)
        self.hold()

    def new_game(self):
        self.choose("New game")
        self.tap("escape")

    def button(self, name, down):
        kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
        self.post(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{name.upper()}"))

    def tap_pad(self, *names):
        for name in names:
            self.button(name, True)
            self.button(name, False)
            self.wait()

    def click(self, spot):
        scale = self.app.settings.scale or self.app.window.largest_scale(0.9)
        self.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(spot[0] * scale, spot[1] * scale))
        self.wait()

    def wait(self, frames=1):
        for _ in range(frames):
            self.app.update(1 / 60)

    def wait_for(self, screen, frames=600):
        for _ in range(frames):
            if self.screen == screen:
                return self.app.draw()
            self.wait()
        raise AssertionError(f"expected {screen}, but {self.screen} is still up")

    def move_to(self, label):
        for _ in self.top.rows:
            if self.top.row.label == label:
                return self.app.draw()
            self.tap("down")
        raise AssertionError(f"{self.screen} offers no {label!r}")

    def choose(self, *labels):
        for label in labels:
            self.move_to(label)
            self.tap("return")

    def open_level(self, text, at=None):
        path = self.folder / "level.toml"
        path.write_text(text)
        self.app.show(Workbench(self.app, str(path), setup_for(str(path), at)))
        return path

    def fly(self, seed=0, until=lambda: False, pilot=None):
        """The pilot plays by the keys, until the attempt ends."""
        pilot, session = pilot or Pilot(seed), self.session
        while not session.ended and not until() and self.state.tick < 20_000:
            action = pilot(session.game)
            self.hold(*(keys[n] for keys, n in zip(ACTION_KEYS, action, strict=True) if n))
            goal = self.state.tick + 4
            while self.state.tick < goal and not session.ended:
                assert isinstance(self.top, Play)
                self.wait()
                assert self.state.tick <= goal - 4 or self.state.player.held == action
        self.hold()


@pytest.fixture
def sit(tmp_path, monkeypatch):
    """Starts the game on one user folder, with no sound card, closing the one before."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    seats = []

    def start(folder=tmp_path):
        while seats:
            seats.pop().app.close()
        seats.append(Seat(folder))
        return seats[0]

    yield start
    for seat in seats:
        seat.app.close()


@pytest.fixture
def shelf(tmp_path_factory, monkeypatch):
    """Swaps the shipped levels, all but the classic ones, for short strolls. It gives a function
    that redraws one of them."""
    folder = tmp_path_factory.mktemp("levels")
    shutil.copytree(load.LEVELS_DIR / "classic", folder / "classic")
    stems = [*load.campaign(), "secret/null_sector", *(f"trials/{n:02}_room" for n in range(1, 17))]
    monkeypatch.setattr(load, "LEVELS_DIR", folder)

    def draw(stem, row="P..X", head="", floor=""):
        path = folder / f"{stem}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"{head}\nmap = '''\n{row}\n{floor or '#' * len(row)}\n'''")

    for stem in stems:
        draw(stem)
    return draw


@pytest.fixture
def written(monkeypatch):
    """Draws a frame, and gives every line of text in it."""
    lines, paint = [], font._line
    monkeypatch.setattr(font, "_line", lambda text, *how: lines.append(text) or paint(text, *how))

    def read(seat):
        lines.clear()
        seat.app.draw()
        return lines.copy()

    return read


@pytest.fixture
def seat(sit):
    return sit()
