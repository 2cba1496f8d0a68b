"""A level that reloads whenever its file is saved."""

from dataclasses import replace

from rogue_env.files import stamps
from rogue_env.level.errors import LevelError
from rogue_env.level.load import level_files, load_level
from rogue_env.level.track import Point
from rogue_env.view.palette import YELLOW

from ..coach import Coach
from ..errors import PlayError
from ..session import GameSetup, level_factory
from ..shell import App
from .play import Play

_LOOK_TICKS = 15


class Workbench(Play):
    """Retries use the last version that loaded, so a mistake in the file never stops the game."""

    def __init__(self, app: App, level: str, setup: GameSetup) -> None:
        self._level, self._options = level, setup.options
        self._files = level_files(level)
        self._seen = self._loaded = stamps(self._files)
        super().__init__(app, setup)
        self._show_warnings()

    def leave(self) -> None:
        super().leave()
        self.app.notices.pinned = ""

    def background(self) -> None:
        super().background()
        if not self.app.clock % _LOOK_TICKS:
            # An editor may save in several steps: wait until the file has stopped changing.
            before, self._seen = self._seen, stamps(self._files)
            if before == self._seen != self._loaded:
                self._files = level_files(self._level)
                self._seen = self._loaded = stamps(self._files)
                self._reload()

    def _show_warnings(self) -> None:
        for warning in self.session.world.level.warnings:
            self.app.notices.tell(f"Warning: {warning}.", YELLOW)

    def _reload(self) -> None:
        notices = self.app.notices
        try:
            setup = setup_for(self._level, self._options.get("at"))
        except LevelError as error:
            notices.pinned = f"{error}\nStill playing the last version that loaded."
            return
        except PlayError as error:
            setup = setup_for(self._level, None)
            notices.pinned = f"{error}\nPlaying from the level's own start."
        else:
            notices.pinned = ""
        self.session.setup, self.coach = setup, Coach()
        self.restart()
        notices.tell("Level reloaded.")
        self._show_warnings()
        if not self.app.focused:
            self.interrupt()


def setup_for(level: str, at: Point | None) -> GameSetup:
    """The level as its file stands now. Raises `LevelError`, or `PlayError` for a bad spot."""
    setup = GameSetup(level_factory(load_level(level).source))
    if at is None:
        return setup
    try:
        setup.make_env().reset(options={"at": at})
    except ValueError as error:
        raise PlayError(f"--at: {error}") from None
    return replace(setup, options={"at": at})
