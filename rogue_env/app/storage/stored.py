"""A versioned JSON file. Whatever is wrong with it costs a warning, never the game or the file."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import msgspec

from rogue_env.files import write_whole
from rogue_env.level.errors import explain

Warn = Callable[[str], None]


class _Versioned(Protocol):
    format: int


Contents = TypeVar("Contents", bound=_Versioned)


class _Header(msgspec.Struct):
    format: int = 1


class _NewerError(Exception):
    pass


class Stored(Generic[Contents]):
    def __init__(self, path: Path, kind: type[Contents], warn: Warn) -> None:
        self.value = kind()
        self._path, self._warn, self._format = path, warn, self.value.format
        self._leave_alone = self._warned = False
        try:
            self.value = msgspec.convert(self._read(), kind, strict=False)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._protect(f"cannot be read ({error.strerror})")
        except _NewerError:
            self._protect("is from a newer version of the game")
        except msgspec.ValidationError as error:
            self._keep_aside(explain(error))
        except (ValueError, RecursionError) as error:
            self._keep_aside(f"not valid JSON: {error}")

    def save(self) -> None:
        if self._leave_alone:
            return
        try:
            self._read()  # a newer game may have written it since
        except _NewerError:
            self._protect("is from a newer version of the game")
            return
        except (OSError, ValueError, RecursionError, msgspec.ValidationError):
            pass
        try:
            write_whole(self._path, msgspec.json.format(msgspec.json.encode(self.value)) + b"\n")
        except OSError as error:
            if not self._warned:
                self._warn(f"Cannot write {self._path} ({error.strerror}). Changes are not kept.")
            self._warned = True

    def _read(self) -> object:
        table = json.loads(self._path.read_bytes())  # it knows UTF-16 and byte-order marks
        if msgspec.convert(table, _Header, strict=False).format > self._format:
            raise _NewerError
        return table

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
