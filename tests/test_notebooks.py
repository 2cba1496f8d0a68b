import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
QUICK = "1_campaign_difficulty", "4_baselines"


@pytest.mark.parametrize(
    "notebook",
    [
        pytest.param(n, id=n.stem, marks=() if n.stem in QUICK else pytest.mark.slow)
        for n in NOTEBOOKS
    ],
)
def test_it_runs_on_a_small_budget(notebook, tmp_path):
    (tmp_path / "rogue_train").symlink_to(ROOT / "train")  # its name once installed
    settings = {
        "ROGUE_SMALL_BUDGET": "1",
        "LOKY_MAX_CPU_COUNT": "1",
        "PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)]),
    }
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbmake", "-p", "no:cacheprovider", notebook],
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout
    assert "1 passed" in run.stdout


@each_notebook
def test_it_is_committed_with_pictures_and_no_stray_output(notebook):
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell["outputs"]]
    pictures = [output.get("data", {}).pop("image/png", None) for output in outputs]
    assert sum(map(bool, pictures)) >= 3
    assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    assert not re.search(r"(?<![\w<])/\w+/\w+|[A-Z]:\\\\", json.dumps(outputs)), "a machine's path"
