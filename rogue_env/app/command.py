"""`python play.py` and `rogue-play`."""

import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from rogue_env.env.generated import DEFAULT_DIFFICULTY
from rogue_env.env.replay import ReplayError
from rogue_env.exits import as_a_command
from rogue_env.level.errors import LevelError
from rogue_env.level.generate import LEVEL_SEEDS, generate_level
from rogue_env.level.load import load_level, trials
from rogue_env.level.source import Source
from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE
from rogue_env.outputs import OutputError, Outputs
from rogue_env.version import VersionOption

from .bots import BUILT_IN, find_bot, home_level
from .errors import PlayError
from .gif import Clip, make_gif
from .playback import open_replay
from .screens.descent.play import open_descent
from .screens.duel.menu import DuelMenu
from .screens.main_menu import MainMenu
from .screens.overclock import OverclockPlay
from .screens.race import Race
from .screens.random_level import RandomPlay
from .screens.screen import Screen
from .screens.theatre import Theatre
from .screens.trial_select import open_trial
from .screens.watch import Watch
from .screens.workbench import Workbench, setup_for
from .shell import App
from .storage.folder import user_folder

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _for_gif(meaning: str, least: float, most: float | None = None) -> Any:
    return typer.Option(min=least, max=most, help=f"With --gif: {meaning}")


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer has no option whose value may be left out, so a bare one is given an empty one."""
        words = [
            "--descent=" if word == "--descent" and following.startswith("--") else word
            for word, following in pairwise([*args, "--"])
        ]
        return super().parse_args(ctx, words)


@cli.command(cls=_Command)
def play(
    level: Annotated[
        str | None,
        typer.Option(help="Go straight into a level, by name or path. It reloads when saved."),
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="X,Y", help="With --level: start on this tile.")
    ] = None,
    trial: Annotated[
        int | None, typer.Option(metavar="N", help="Go straight into a trial, open or not.")
    ] = None,
    overclock: Annotated[
        bool, typer.Option("--overclock", help="Go straight into the endless mode.")
    ] = False,
    descent: Annotated[
        str | None,
        typer.Option(
            metavar="[SEED]",
            help="Start a Descent, or take one up. Default: the latest unfinished run, or else "
            "the seed of the day.",
        ),
    ] = None,
    duel: Annotated[
        bool, typer.Option("--duel", help="Go straight to a duel: one plays PULSE, one fights it.")
    ] = False,
    random: Annotated[
        int | None, typer.Option(metavar="SEED", help="Go straight into a generated level.")
    ] = None,
    difficulty: Annotated[
        float | None, typer.Option(help=f"With --random: 0 to 1. Default: {DEFAULT_DIFFICULTY}.")
    ] = None,
    generator: Annotated[
        int | None,
        typer.Option(
            min=0, max=1, metavar="0|1", help="With --random: the menu uses 1. Default: 0."
        ),
    ] = None,
    watch: Annotated[
        str | None,
        typer.Option(
            metavar="PLAYER",
            help=f"Watch {', '.join(BUILT_IN)} or the folder of a fit, on --level or --random.",
        ),
    ] = None,
    race: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="As --watch, but race its ghost.")
    ] = None,
    replay: Annotated[Path | None, typer.Option(metavar="FILE", help="Watch a replay.")] = None,
    gif: Annotated[
        Path | None, typer.Option(metavar="OUT", help="With --replay: write a GIF instead.")
    ] = None,
    start: Annotated[float | None, _for_gif("seconds to leave out first. Default: 0.", 0)] = None,
    seconds: Annotated[float | None, _for_gif("its length. Default: to the end.", 0.05)] = None,
    scale: Annotated[int | None, _for_gif("times 480x270. Default: 1.", 1, 4)] = None,
    fps: Annotated[int | None, _for_gif("frames a second. Default: 20.", 1, 50)] = None,
    colours: Annotated[int | None, _for_gif("fewer make it smaller. Default: 255.", 2, 255)] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="Fixes how enemies vary. Default: random.")
    ] = None,
    version: VersionOption = False,
) -> None:
    """Play Last Magazine. Saves, settings and replays go to ROGUE_HOME, if that is set."""
    alone: dict[str, object] = {
        "--overclock": overclock or None,
        "--replay": replay,
        "--trial": trial,
        "--descent": descent,
        "--duel": duel or None,
    }
    _refuse_two({"--level": level, "--random": random, **alone})
    _refuse_two({"--watch": watch, "--race": race, "--at": at, **alone})
    clip: dict[str, Any] = {
        "start": start,
        "seconds": seconds,
        "scale": scale,
        "fps": fps,
        "colours": colours,
    }
    clip = {name: value for name, value in clip.items() if value is not None}
    for option, value, needed, given in (
        ("--at", at, "--level", level),
        ("--difficulty", difficulty, "--random", random),
        ("--generator", generator, "--random", random),
        ("--gif", gif, "--replay", replay),
        *((f"--{name}", value, "--gif", gif) for name, value in clip.items()),
    ):
        if value is not None and given is None:
            raise PlayError(f"{option} needs {needed}")
    difficulty = DEFAULT_DIFFICULTY if difficulty is None else difficulty
    generated = None if random is None else _generate(random, difficulty, generator or 0)
    player = race if watch is None else watch
    if replay and gif:
        _write_gif(replay, gif, Clip(**clip))
    elif replay:
        _run(partial(Theatre, playback=open_replay(replay)), seed)
    elif trial is not None:
        if not 1 <= trial <= len(trials()):
            raise PlayError(f"--trial must be from 1 to {len(trials())}, not {trial}")
        _run(partial(open_trial, number=trial), seed)
    elif overclock:
        _run(OverclockPlay, seed)
    elif descent is not None:
        _run(partial(open_descent, seed=_parse_seed(descent) if descent else None), seed)
    elif duel:
        _run(DuelMenu, seed)
    elif player is not None:
        source = generated or load_level(home_level(player) if level is None else level).source
        kind = Race if watch is None else Watch
        _run(partial(kind, bot=find_bot(player, source), level=source), seed)
    elif random is not None:
        _run(lambda app: RandomPlay(app, random, difficulty, generator or 0), seed)
    elif level is not None:
        setup = setup_for(level, None if at is None else _parse_spot(at))
        _run(partial(Workbench, level=level, setup=setup), seed)
    else:
        _run(MainMenu, seed)


def main() -> None:
    with as_a_command(LevelError, OutputError, PlayError, ReplayError):
        cli()


def _run(first_screen: Callable[[App], Screen], seed: int | None) -> None:
    with closing(App(user_folder(), MainMenu, seed)) as app:
        for stop in (signal.SIGINT, signal.SIGTERM):  # between ticks, so that the replay is kept
            signal.signal(stop, lambda *_: app.quit())
        app.show(first_screen(app))
        app.run()


def _refuse_two(options: dict[str, object]) -> None:
    given = [name for name, value in options.items() if value is not None]
    if len(given) > 1:
        raise PlayError(f"give {given[0]} or {given[1]}, not both")


def _generate(level_seed: int, difficulty: float, generator: int) -> Source:
    try:
        return generate_level(level_seed, difficulty, version=generator)
    except ValueError as error:
        raise PlayError(str(error)) from None


def _parse_seed(text: str) -> int:
    with suppress(ValueError):
        if (seed := int(text)) in LEVEL_SEEDS:
            return seed
    raise PlayError(f"--descent takes a seed from 0 to {LEVEL_SEEDS[-1]}, not {text!r}")


def _parse_spot(text: str) -> Point:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise PlayError(f"--at must be a column and a row, such as 12,7, not {text!r}") from None
    return x, y


def _write_gif(replay: Path, path: Path, clip: Clip) -> None:
    playback = open_replay(replay)
    length = playback.length / TICK_RATE
    if path.suffix.lower() != ".gif":
        raise PlayError(f"{path}: the name of a GIF must end in .gif")
    if not clip.start <= length:
        raise PlayError(f"--start {clip.start:g} is past the end: the replay lasts {length:.1f} s")
    outputs = Outputs([path], [replay])
    if warning := playback.warning():
        print(f"warning: {warning}", file=sys.stderr)
    with outputs:
        outputs.write(path, gif := make_gif(playback, clip))
    print(f"wrote {path} ({len(gif) / 1e6:.1f} MB)")
