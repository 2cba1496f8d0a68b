"""How every command checks and writes its files.

They are checked before the work. After it each is tried, whatever became of the others.
"""

import os
import sys
from collections.abc import Hashable, Iterable
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

from .files import draft_for, link_target, user_path, write_to_disk, write_whole

_PROBE = bytes(8192)  # more than a disk keeps beside a file's name


class OutputError(ValueError):
    """A file cannot be written, or must not be. The message names it and the cause."""


class Outputs:
    """As a context manager, it raises on the way out for all the writes that failed."""

    def __init__(
        self,
        files: Iterable[Path | None],
        inputs: Iterable[Path] = (),
        folders: Iterable[Path | None] = (),
    ) -> None:
        """Refuses a path that is an input, that another is in the way of, or that is hopeless.
        `folders` are for files that have no names yet. A None was not asked for."""
        self._inputs = {_identity(user_path(path)) for path in inputs}
        self._failures: dict[str, list[Path]] = {}  # by cause
        self._claimed: list[Path] = []
        for paths, objection in ((files, self._objection), (folders, self._objection_to_folder)):
            for path in filter(None, paths):
                try:
                    cause = objection(user_path(path))
                except OSError as error:
                    cause = _cause(error)
                if cause:
                    raise OutputError(f"cannot write {path}: {cause}")

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        if self._failures and kind is not KeyboardInterrupt:
            failures = (f"{_some(paths)}: {cause}" for cause, paths in self._failures.items())
            raise OutputError(f"cannot write {'; nor '.join(failures)}")

    def write(self, path: Path, data: bytes) -> bool:
        """Returns whether it was written."""
        place = user_path(path)
        try:
            if stream := _own_stream(place):
                stream.write(data)
                stream.flush()
            elif _is_device(place):
                place.write_bytes(data)
            elif _identity(place) in self._inputs:
                raise OSError("it is one of the inputs")
            else:
                write_whole(place, data)
        except OSError as error:
            self._failures.setdefault(_cause(error), []).append(path)
            return False
        return True

    def _objection(self, path: Path) -> str | None:
        if _is_device(path):
            return None
        if _identity(path) in self._inputs:
            return "it is one of the inputs"
        if path.is_dir():
            return "it is a folder"
        target = link_target(path)
        for other in self._claimed:
            if _identity(other) == _identity(target):
                return "it is also given as another output"
            if other in target.parents or target in other.parents:
                return f"it is in the way of another output, {other}"
        self._claimed.append(target)
        return None if _own_stream(path) else _obstacle(target)

    def _objection_to_folder(self, folder: Path) -> str | None:
        if _identity(folder) in self._inputs:
            return "it is one of the inputs"
        return self._objection(draft_for(folder / "probe"))


def _obstacle(target: Path) -> str | None:
    """Tries the disk out, and leaves nothing on it."""
    folder = next(parent for parent in target.parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        return f"{folder} is not a writable folder"
    if target.exists() and not os.access(target, os.W_OK):
        return "it is read-only"
    for name in target.relative_to(folder).parts:
        with suppress(FileNotFoundError):
            (folder / name).stat()  # raises for too long a name, or a loop of links
    probe = draft_for(folder / target.name)
    try:
        write_to_disk(probe, _PROBE)
    finally:
        with suppress(OSError):
            probe.unlink()
    return None


def _identity(path: Path) -> Hashable:
    """The same for every name of one file: through links, or in another letter case."""
    with suppress(OSError, ValueError):
        if (status := path.stat()).st_ino:
            return status.st_dev, status.st_ino
    return os.path.normcase(link_target(path))


def _is_device(path: Path) -> bool:
    """A pipe, a terminal or the like, which is written to and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _own_stream(path: Path) -> BinaryIO | None:
    """`/dev/stdout` may lead to a log, which is to be added to."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError):
            if os.path.samestat(path.stat(), os.fstat(stream.fileno())):
                stream.flush()
                return stream.buffer
    return None


def _cause(error: OSError) -> str:
    return error.strerror or str(error)


def _some(paths: list[Path]) -> str:
    names = ", ".join(map(str, paths[:3]))
    return f"{names} and {len(paths) - 3} more" if len(paths) > 3 else names
