"""The folder of recorded attempts, kept under a cap."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from rogue_env.env.replay import SUFFIX, Replay

from .stored import Warn

CAP_BYTES = 50_000_000
_BLOCK = 4096  # the least that a file takes on disk
_STAMP = "%Y%m%d-%H%M%S-%f"
_OURS = re.compile(r"\d{8}-\d{6}-\d{6}_.*")  # a replay that has been renamed is never removed


class Attempt(NamedTuple):
    ended: datetime  # by the local clock
    path: Path


class Attempts:
    def __init__(self, folder: Path, warn: Warn, cap: int = CAP_BYTES) -> None:
        self._folder, self._warn, self._cap = folder, warn, cap
        self._warned = False

    def keep(self, replay: Replay) -> None:
        level = re.sub(r"[^\w-]", "_", replay.level)[:40]
        name = f"{datetime.now(UTC):{_STAMP}}_{level}_{replay.outcome}{SUFFIX}"
        try:
            replay.save(self._folder / name)
            self._prune()
        except OSError as error:
            if not self._warned:
                self._warn(f"Cannot keep replays in {self._folder} ({error.strerror}).")
            self._warned = True

    def kept(self) -> list[Attempt]:
        """The newest first, with any that have been renamed or copied in."""
        attempts = []
        for path in self._folder.glob(f"*{SUFFIX}"):
            with suppress(OSError, ValueError, OverflowError):
                attempts.append(Attempt(_ended(path).astimezone(), path))
        return sorted(attempts, reverse=True)

    def _prune(self) -> None:
        paths = (path for path in self._folder.glob(f"*{SUFFIX}") if _OURS.fullmatch(path.name))
        used = 0
        for age, path in enumerate(sorted(paths, reverse=True)):
            with suppress(FileNotFoundError):  # another open game has just removed it
                used += max(_BLOCK, path.stat().st_size)
            if age and used > self._cap:
                path.unlink(missing_ok=True)


def _ended(path: Path) -> datetime:
    """The name outlasts the file's own date when the folder is copied."""
    try:
        return datetime.strptime(path.name.partition("_")[0], _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return datetime.fromtimestamp(path.stat().st_mtime, UTC)
