"""From each save to the board."""

import threading
from collections.abc import Callable
from typing import Any

from rogue_env import LevelError
from rogue_env.level.source import Source

from ..playtest.campaign import scenario_of
from .board import Board
from .saves import saves
from .work import Options, Result, Work


def follow(
    level: str,
    options: Options,
    board: Board,
    stop: threading.Event,
    tell: Callable[[dict[str, Any]], None] = lambda state: None,
) -> None:
    """Until `stop` is set. `tell` gets each new state of the board."""
    work: Work | None = None
    current: Source | None = None

    def note(result: Result) -> None:
        board.note(result)
        tell(board.state)

    try:
        for _ in saves(level, stop):
            try:
                source, mistake = scenario_of(level, None, options.start).level, ""
            except LevelError as error:
                source, mistake = None, str(error)
            if source and source == current and board.state["stage"] != "broken":
                continue  # saved with no change, which is no reason to begin again
            if work:
                work.cancel()
            current, work = source, None
            board.begin(mistake)
            tell(board.state)
            if source:
                work = Work(source, board.last_report, options, note)
    finally:
        if work:
            work.cancel()
