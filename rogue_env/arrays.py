"""Reading an `.npz` file that may come from anywhere, and may be damaged in any way."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


class ArraysError(ValueError):
    """The message names the cause, but not the file."""


def read_arrays(path: Path, kind: str, most_bytes: int | None = None) -> dict[str, NDArray[Any]]:
    """`kind` says what the file should be, and `most_bytes` limits its size unpacked."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise ArraysError(f"cannot be read: {error.strerror}") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
            if most_bytes is None or sum(entry.file_size for entry in entries) <= most_bytes:
                return {e.filename.removesuffix(".npy"): _read(archive, e) for e in entries}
    except Exception:  # one flipped bit draws a dozen kinds from zipfile, its codecs and numpy
        raise ArraysError(f"not {kind}, or damaged") from None
    raise ArraysError(f"too large; the limit is {most_bytes // 10**6} MB unpacked")


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> NDArray[Any]:
    with archive.open(entry) as member:
        array: NDArray[Any] = np.lib.format.read_array(member, allow_pickle=False)
        member.read()  # the checksum is compared only at the end
    return array
