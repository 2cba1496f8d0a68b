"""The order of the story: a level, its dialogue, the next level, and at last the credits."""

from functools import partial

from rogue_env.level.load import campaign, classic, load_level

from .screens.credits import Credits
from .screens.dialogue import Dialogue
from .screens.ending import Ending
from .screens.play import Play
from .script.lines import dialogue_after
from .session import GameSetup, level_factory
from .shell import App


def level_after(stem: str) -> str | None:
    """In the campaign, or among the classic levels."""
    levels = campaign() if stem in campaign() else classic()
    return next(iter(levels[levels.index(stem) + 1 :]), None)


def play_classic(app: App, stem: str) -> None:
    later = level_after(stem)
    onward = partial(play_classic, app, later) if later else None
    app.show(Play(app, GameSetup(level_factory(load_level(stem).source), name=stem), onward))


def new_game(app: App) -> None:
    first = app.progress.next_level = campaign()[0]
    app.progress_file.save()
    play_level(app, first)


def play_level(app: App, stem: str) -> None:
    level, later = load_level(stem), campaign()[campaign().index(stem) + 1 :]

    def roll_credits() -> None:
        app.show(Credits(app, app.go_home, "rooftops"))

    def go_on() -> None:
        if later:
            play_level(app, later[0])
        else:
            app.show(Ending(app, roll_credits))

    def talk() -> None:
        if lines := dialogue_after(stem):
            app.show(Dialogue(app, lines, level.theme, "menu" if later else "ending", go_on))
        else:
            go_on()

    app.show(Play(app, GameSetup(level_factory(level.source), name=stem), talk))
