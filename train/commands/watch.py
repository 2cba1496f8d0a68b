"""`watch`."""

import threading
import webbrowser
from typing import Annotated, Any

import typer

from rogue_env.level.load import level_path, load_level
from rogue_env.level.proofread import printable

from ..playtest import roster
from ..support.jobs import Workers
from ..support.progress import warn_if_uncompiled
from .options import LevelName, Players, Seed, StartAt, WorkerCount, listed, place

_PLAYERS = ",".join(roster.THE_THREE)


def watch(
    level: LevelName,
    players: Players = _PLAYERS,
    episodes: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=100_000, help="For each player.  [default: 100]"),
    ] = None,
    at: StartAt = None,
    port: Annotated[
        int, typer.Option(min=0, max=65_535, help="On 127.0.0.1; 0 for any that is free.")
    ] = 0,
    open_: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    workers: WorkerCount = None,
    seed: Seed = 0,
) -> None:
    """Playtest a level each time that it is saved, on a page that keeps up. Ctrl-C ends it."""
    from ..playtest.lineup import Lineup
    from ..watch.board import Board
    from ..watch.loop import follow
    from ..watch.server import serving
    from ..watch.work import Options

    if not level_path(level).is_file():
        load_level(level)  # says what is wrong with the name
    with Workers(1, isolate=True) as pool:
        names = Lineup(listed("--players", players), pool).names
    options, board = Options(names, episodes, seed, workers, place(at)), Board(level)
    warn_if_uncompiled()
    with serving(board, port) as address:
        print(f"Watching {level} at {address}", flush=True)
        if open_:
            webbrowser.open(address)
        follow(level, options, board, threading.Event(), _print_state)


def _print_state(state: dict[str, Any]) -> None:
    shorts = "; ".join(f"{each['question']} {each['short']}" for each in state["answers"])
    lines = {
        "broken": [f"error: {state['error']}"],
        "quick": ["preview drawn"],
        "full": [f"quick verdict: {shorts}"],
        "edits": [f"full report: {shorts}", *(change["text"] for change in state["changes"])],
        "done": state["advice"],
    }
    for line in lines.get(state["stage"], ()):
        text = "\n".join(map(printable, line.split("\n")))
        print(f"save {state['save']}: {text}", flush=True)
