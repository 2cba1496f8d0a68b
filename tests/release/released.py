"""What release 0.1.0 stored, and how to hold a later version against it.

The tests in this folder use only public names, and are to pass unchanged in every later version.
If one fails, mend the code: `files/` stays as `make_files.py` wrote it.
"""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import rogue_env

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
FILES = HERE / "files"
LEVELS = HERE / "levels"

CAMPAIGN = "0_tutorial", "1_streets", "2_foundry", "3_data_centre", "4_core"


def stored(name):
    return json.loads((FILES / name).read_text("utf-8"))


def replay_path(name):
    return FILES / "replays" / f"{name}.replay"


def replay_fields(name):
    """As the manual describes the file, without the package's reader."""
    return json.loads(gzip.decompress(replay_path(name).read_bytes()))


def released_part(now, then):
    """`now` without the keys that were added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: released_part(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list | tuple):
        olds = then if isinstance(then, list) and len(then) == len(now) else [None] * len(now)
        return [released_part(item, old) for item, old in zip(now, olds, strict=True)]
    return now


def python(*arguments):
    """Run in the current folder, on the `rogue_env` that is under test. Returns what it printed."""
    paths = Path(rogue_env.__file__).parents[1], ROOT, os.environ.get("PYTHONPATH")
    variables = {
        "PYTHONPATH": os.pathsep.join(str(path) for path in paths if path),
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "OMP_NUM_THREADS": "1",
    }
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, f"{arguments}: {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done.stdout
