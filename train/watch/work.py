"""The work on one save. It has a process of its own, so that the next save can end it at once."""

import io
import multiprocessing
import os
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Literal, NamedTuple

import psutil

from rogue_env import LevelError
from rogue_env.level.load import build_level
from rogue_env.level.source import Source
from rogue_env.level.track import Point

from ..playtest.campaign import playtest_levels
from ..playtest.compare import compare
from ..playtest.effort import QUICK, THOROUGH, Effort
from ..playtest.report import LevelReport, Report
from ..preview.picture import draw_preview
from ..report.page import render_page
from ..support.errors import UsageError
from ..support.jobs import Workers
from ..support.processes import attach
from ..support.progress import muted
from ..tune.remedies import add_remedies

Stage = Literal["preview", "quick", "full", "edits", "failed"]


class Options(NamedTuple):
    players: Sequence[str]
    episodes: int | None = None
    seed: int = 0
    workers: int | None = None
    start: Point | None = None


class Result(NamedTuple):
    stage: Stage
    content: bytes  # a picture, a page or a message
    report: Report | None = None


def _context() -> Any:
    """A fork server has the imports done, so that a new process starts in milliseconds."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    return context


class Work:
    def __init__(
        self,
        level: Source,
        last: LevelReport | None,
        options: Options,
        tell: Callable[[Result], None],
    ) -> None:
        """`last` is the report to compare with. `tell` is called on another thread."""
        context = _context()
        ours, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(level, options, theirs, os.getpid()))
        self._process.start()
        theirs.close()
        self._is_cancelled = False
        self._listener = threading.Thread(target=self._listen, args=(ours, last, tell), daemon=True)
        self._listener.start()

    def cancel(self) -> None:
        """Nothing is told after it has returned."""
        self._is_cancelled = True
        with suppress(psutil.NoSuchProcess):
            if self._process.is_alive():
                process = psutil.Process(self._process.pid)
                process.suspend()  # or it would replace the workers as they die
                for each in [*process.children(recursive=True), process]:
                    with suppress(psutil.NoSuchProcess):
                        each.kill()
        self._listener.join()
        self._process.join()

    def _listen(
        self, pipe: Connection, last: LevelReport | None, tell: Callable[[Result], None]
    ) -> None:
        stage = None
        with pipe, suppress(EOFError, OSError):
            while stage not in ("edits", "failed") and not self._is_cancelled:
                tell(result := pipe.recv())
                if (stage := result.stage) == "preview":  # only now, since it is large
                    pipe.send(last)
        if stage not in ("edits", "failed") and not self._is_cancelled:
            tell(Result("failed", b"the playtest's process ended; is memory short?"))


def _work(level: Source, options: Options, pipe: Connection, parent: int) -> None:
    attach(parent)
    try:
        with muted():
            for result in _stages(level, options, pipe.recv):
                pipe.send(result)
    except (LevelError, UsageError) as error:
        pipe.send(Result("failed", str(error).encode()))
    except (BrokenPipeError, EOFError):
        pass  # nobody is waiting any more
    except Exception:
        pipe.send(Result("failed", traceback.format_exc().encode()))


def _stages(
    level: Source, options: Options, last: Callable[[], LevelReport | None]
) -> Iterator[Result]:
    draw_preview(build_level(level)).save(png := io.BytesIO(), "PNG", compress_level=1)
    yield Result("preview", png.getvalue())
    old = last()
    with Workers(options.workers, isolate=True) as workers:

        def playtest(effort: Effort, episodes: int | None) -> Report:
            report = playtest_levels(
                [level],
                options.players,
                episodes,
                options.seed,
                effort,
                workers,
                start=options.start,
            )
            if error := report.levels[0].error:
                raise LevelError(error)
            return report

        yield Result("quick", b"", playtest(QUICK, None))
        report = playtest(THOROUGH, options.episodes)
        if old:
            old.level = "the last save"
            report.baseline, report.comparison = old, compare(old, report.levels[0], options.seed)
        yield Result("full", render_page(report).encode(), report)
        add_remedies(report, workers)
        page = render_page(report).encode() if report.levels[0].remedies else b""
        yield Result("edits", page, report)
