"""Tells when a level has been saved."""

import threading
from collections.abc import Iterator
from pathlib import Path

import watchfiles

from rogue_env.files import link_target, stamps
from rogue_env.level.load import level_files

_SETTLE = 40  # milliseconds of quiet that end a save, which may be several writes
_LOOK = 500  # milliseconds between looks, for disks that send no events


def saves(level: str, stop: threading.Event) -> Iterator[None]:
    """Yields at once, and then whenever one of its files has changed."""
    files = level_files(level)
    seen = stamps(files)
    yield
    while not stop.is_set():
        folders = _folders(files)
        # Folders, since editors save by putting a new file in the old one's place.
        for _ in watchfiles.watch(
            *folders,
            watch_filter=lambda _, path: Path(path).name in _names(files),  # noqa: B023
            step=_SETTLE,
            stop_event=stop,
            rust_timeout=_LOOK,
            yield_on_timeout=True,
            recursive=False,
        ):
            if stamps(files) != seen:
                files = level_files(level)
                seen = stamps(files)
                yield
            if _folders(files) != folders:
                break


def _names(files: list[Path]) -> set[str]:
    return {path.name for file in files for path in (file, link_target(file))}


def _folders(files: list[Path]) -> set[Path]:
    """For one that has gone, the nearest that is left."""
    paths = {path for file in files for path in (file.absolute(), link_target(file))}
    return {next(folder for folder in path.parents if folder.is_dir()) for path in paths}
