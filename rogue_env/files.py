"""Paths as people type them, and writing so that a crash leaves the old file or the new one."""

import os
import re
import shutil
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

_DRAFT = re.compile(r"\..+\.(\d{1,9})-\d+\.tmp")  # the first number is the writer's process
_NAME_IN_A_DRAFT = 40  # characters: the whole name may already be as long as a name can be
_CLOCK_SLACK = 2.0  # seconds by which a file's time and a process's may disagree


def user_path(path: str | os.PathLike[str]) -> Path:
    """With `~` as the home folder, which a shell leaves alone in quotes and after `--flag=`."""
    # Path's own method raises on a name such as "~old.toml".
    return Path(os.path.expanduser(path))  # noqa: PTH111


def link_target(path: Path) -> Path:
    """Where a write to `path` ends up, whether or not there is a file yet."""
    return Path(os.path.realpath(path))


def stamps(paths: Iterable[Path]) -> list[tuple[int, int] | None]:
    """They differ once a file has been saved. None for one that is not there."""

    def stamp(path: Path) -> tuple[int, int] | None:
        try:
            status = path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    return list(map(stamp, paths))


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Through any symbolic link, making folders as needed. A file keeps its permissions."""
    target = link_target(user_path(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    _clear_dead_drafts(target.parent)
    draft = draft_for(target)
    try:
        write_to_disk(draft, data)
        with suppress(OSError):  # there may be no old file, or no permissions on this disk
            shutil.copymode(target, draft)
        if not draft.exists():  # cleared by another machine, which cannot see this process
            write_to_disk(draft, data)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def draft_for(path: Path) -> Path:
    writer = f"{os.getpid()}-{threading.get_ident()}"
    return path.with_name(f".{path.name[:_NAME_IN_A_DRAFT]}.{writer}.tmp")


def write_to_disk(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _clear_dead_drafts(folder: Path) -> None:
    """Those of writers that were killed."""
    with suppress(OSError):  # a folder may take files and yet not be listed
        for found in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):  # noqa: PTH208
            draft = folder / found[0]
            with suppress(OSError, psutil.AccessDenied):
                if not _has_run_since(int(found[1]), draft.stat().st_mtime):
                    draft.unlink()


def _has_run_since(pid: int, moment: float) -> bool:
    """Process numbers are used again, in a container on every run."""
    try:
        process = psutil.Process(pid)
        is_alive = process.status() != psutil.STATUS_ZOMBIE
        return bool(is_alive and process.create_time() <= moment + _CLOCK_SLACK)
    except psutil.NoSuchProcess:
        return False
