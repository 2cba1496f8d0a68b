"""Prints pip constraints that hold each dependency at the lowest version pyproject.toml allows."""

import re
import tomllib
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
extras = [wants for name, wants in project["optional-dependencies"].items() if name != "dev"]
for requirement in chain(project["dependencies"], *extras):
    # A constraint has no extras, and here no upper bound.
    print(re.sub(r"\[.*\]|,.*", "", requirement).replace(">=", "=="))
# Not ours to bound, but the newest may be a CUDA build of several gigabytes.
print(*re.findall("^torch==.*", (ROOT / "constraints.txt").read_text("utf-8"), re.MULTILINE))
