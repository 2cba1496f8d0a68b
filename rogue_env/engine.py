"""Chooses between the compiled engine and its Python source.

The compiled modules lie apart from the source, in a folder named for a digest of the source that
they were made from. After an edit no folder has the right name, so stale code cannot be imported.
`setup.py` and the Makefile run this file too, which is why it needs only the standard library.
"""

import hashlib
import os
import sys
import sysconfig
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).resolve().parent
BUILDS = PACKAGE / "_compiled"
LIBRARY = "rogue_engine__mypyc"  # holds all the code; each module's own file only points into it
SUFFIX: str = sysconfig.get_config_var("EXT_SUFFIX")

_HOT = (
    "level/assemble.py",
    "level/model.py",
    "level/motion.py",
    "level/tasks/sketch.py",
    "level/terrain.py",
    "level/track.py",
    "level/units.py",
    "navigation/*.py",
    "sim/**/*.py",
    "planning/*.py",
    "env/batch.py",
    "env/checksum.py",
    "env/entities.py",
    "env/observation.py",
    "env/packing.py",
    "env/playthrough.py",
    "env/rewards.py",
    "env/task_playthrough.py",
    "env/terrain_window.py",
    "players/scripted/*.py",
    "players/human/*.py",
    "players/improvising/*.py",
    "players/first_timer/*.py",
    "view/camera.py",
    "view/miniature.py",
)
_LEFT_AS_SOURCE = {
    "__init__.py",
    "events.py",  # msgspec builds its classes
    # These run seldom, or spend their time in pymunk, numpy and huge integers.
    *("arcs.py", "boards.py", "lanes.py", "spaces.py"),
    *("envelope.py", "itinerary.py", "mechanics.py", "par.py", "proofs.py"),
}
# Constants and the order of fields are compiled in from these, whether or not they are compiled.
_READ_BY_THE_COMPILER = "level", "navigation", "sim", "planning", "env", "players"


def hot_modules() -> list[Path]:
    """The source files that are compiled."""
    found = (path for pattern in _HOT for path in PACKAGE.glob(pattern))
    return sorted(path for path in found if path.name not in _LEFT_AS_SOURCE)


def build_folder() -> Path:
    """Where a build of the source, as it now stands, belongs."""
    read = {path for layer in _READ_BY_THE_COMPILER for path in (PACKAGE / layer).rglob("[!.]*.py")}
    # Which modules are compiled matters too.
    digest = hashlib.sha256(repr((_HOT, sorted(_LEFT_AS_SOURCE))).encode())
    for path in sorted({*read, *hot_modules()}):
        digest.update(path.relative_to(PACKAGE).as_posix().encode() + b"\0" + path.read_bytes())
    return BUILDS / f"source_{digest.hexdigest()[:16]}"


def is_turned_off() -> bool:
    return os.environ.get("ROGUE_COMPILE") == "0"


def holds_a_build(folder: Path) -> bool:
    return (folder / f"{LIBRARY}{SUFFIX}").exists()


def select() -> bool:
    """Have imports find the compiled modules, if they are up to date. Returns whether they are."""
    if is_turned_off() or not any(BUILDS.glob(f"*/{LIBRARY}{SUFFIX}")):
        return False
    folder = build_folder()
    if not holds_a_build(folder):
        warnings.warn(
            "rogue_env was edited after it was compiled, so it runs uncompiled; "
            "`make compile` or `pip install -e .` compiles it again",
            stacklevel=2,
        )
        return False
    sys.meta_path.insert(0, _Finder(folder))
    return True


class _Finder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != LIBRARY and not name.startswith(f"{PACKAGE.name}."):
            return None
        file = self._folder.joinpath(name.replace(".", os.sep) + SUFFIX)
        return spec_from_file_location(name, file) if file.exists() else None


if __name__ == "__main__":  # exit status 1 if there is compiling to be done
    sys.exit(not (is_turned_off() or holds_a_build(build_folder())))
