"""The order of the story: the opening, each level with its scene and dialogue, and the ending."""

from collections.abc import Callable, Sequence
from functools import partial

from rogue_env.level.load import campaign, classic, load_level

from .cinema.liberation import liberation, open_gates
from .cinema.opening import opening
from .layer import Layer
from .screens.credits import Credits
from .screens.cutscene import Cutscene
from .screens.dialogue import Dialogue
from .screens.ending import Ending
from .screens.play import Play
from .script.lines import dialogue_after
from .session import GameSetup, level_factory
from .shell import App

_ANTIMATTER = {"antimatter_shots": 10}
_Staged = Callable[[Callable[[], None]], Layer]  # makes a screen, given what follows it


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
    app.show(Cutscene(app, opening(), "menu", partial(play_level, app, first)))


def play_level(app: App, stem: str) -> None:
    level, later = load_level(stem), level_after(stem)
    music = "menu" if later else "ending"
    freeing = liberation(campaign().index(stem), level.name)
    talk = partial(Dialogue, app, dialogue_after(stem), level.theme, music)
    screens: list[_Staged]
    if later:
        screens = [partial(Cutscene, app, freeing, music), talk]
        onward = partial(_show_in_turn, app, screens, partial(play_level, app, later))
    else:  # PULSE has its say on the way down, and the city is not free until it lands
        screens = [talk, partial(Cutscene, app, freeing, music)]
        screens += partial(Cutscene, app, open_gates(), music), partial(Ending, app)
        screens.append(partial(Credits, app, free=True))
        onward = partial(_show_in_turn, app, screens, app.go_home)
    armed = app.progress.has_antimatter and app.progress.carries_antimatter
    make_env = level_factory(level.source, tuning=_ANTIMATTER if armed else None)
    app.show(Play(app, GameSetup(make_env, name=stem, adds_antimatter=armed), onward))


def play_secret(app: App, stem: str) -> None:
    level, lines = load_level(stem), dialogue_after(stem)
    screens = [partial(Dialogue, app, lines, level.theme, "menu")] if lines else []
    onward = partial(_show_in_turn, app, screens, app.go_home)
    app.show(Play(app, GameSetup(level_factory(level.source), name=stem), onward))


def _show_in_turn(app: App, screens: Sequence[_Staged], then: Callable[[], None]) -> None:
    if screens:
        app.show(screens[0](partial(_show_in_turn, app, screens[1:], then)))
    else:
        then()
