"""A versioned JSON file. Whatever is wrong with it costs a warning, never the game or the file."""

import json
from collections.abc import Callable
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Generic, Protocol, Self, TypeVar

import msgspec
from filelock import FileLock

from rogue_env.files import write_whole
from rogue_env.level.tables import convert, explain

Warn = Callable[[str], None]

_LOCK_SECONDS = 2


class _Versioned(Protocol):
    format: int

    def merge(self, saved: Self, theirs: Self) -> Self:
        """What to write, given what this was when last saved and what the file now holds."""


Contents = TypeVar("Contents", bound=_Versioned)


class _Header(msgspec.Struct):
    format: int = 1


class _InvalidError(Exception):
    pass


class Stored(Generic[Contents]):
    """Several games may have it open. Each writes its own changes on top of the others'."""

    def __init__(self, path: Path, kind: type[Contents], warn: Warn) -> None:
        self._path, self._kind, self._warn, self._format = path, kind, warn, kind().format
        self._leave_alone = self._warned = False
        self.value = self._load() or kind()
        self._saved = deepcopy(self.value)

    def save(self) -> None:
        if self._leave_alone:
            return
        try:
            with self._lock():
                theirs = self._load()
                if self._leave_alone:
                    return
                merged = self.value.merge(self._saved, theirs) if theirs else self.value
                write_whole(self._path, msgspec.json.format(msgspec.json.encode(merged)) + b"\n")
        except OSError as error:
            if not self._warned:
                cause = error.strerror or "another game is holding it"
                self._warn(f"Cannot write {self._path} ({cause}). Changes are not kept.")
            self._warned = True
        else:
            self._saved = deepcopy(self.value)

    def refresh(self) -> None:
        """Takes in what other games have saved, for contents that merge in place."""
        if not self._leave_alone and (theirs := self._load()):
            self.value.merge(self._saved, theirs)
            self._saved = theirs

    def _lock(self) -> FileLock:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(self._path.with_name(f".{self._path.name}.lock"), _LOCK_SECONDS)

    def _load(self) -> Contents | None:
        try:
            table = json.loads(self._path.read_bytes())  # it knows UTF-16 and byte-order marks
            if msgspec.convert(table, _Header, strict=False).format <= self._format:
                return convert(table, self._kind, error=_InvalidError, strict=False)
            self._protect("is from a newer version of the game")
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._protect(f"cannot be read ({error.strerror})")
        except _InvalidError as error:
            self._keep_aside(str(error))
        except msgspec.ValidationError as error:
            self._keep_aside(explain(error))
        except (ValueError, RecursionError) as error:
            self._keep_aside(f"not valid JSON: {error}")
        return None

    def _protect(self, reason: str) -> None:
        self._leave_alone = True
        self._warn(f"{self._path} {reason}. It is left as it is, and changes are not kept.")

    def _keep_aside(self, cause: str) -> None:
        places = (self._path.with_name(f"{self._path.name}.damaged-{n}") for n in count(1))
        aside = next(place for place in places if not place.exists())
        try:
            self._path.rename(aside)
        except OSError:
            self._protect(f"is damaged ({cause})")
        else:
            self._warn(f"{self._path} is damaged ({cause}). It is kept as {aside.name}.")
