"""Prints pip constraints that hold each dependency at the lowest version pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in [*project["dependencies"], *extras["train"], *extras["cluster"]]:
    print(re.sub(",.*", "", requirement).replace(">=", "=="))
# Not ours to bound, but the newest may be a CUDA build of several gigabytes.
print(*re.findall("^torch==.*", (ROOT / "constraints.txt").read_text("utf-8"), re.MULTILINE))
