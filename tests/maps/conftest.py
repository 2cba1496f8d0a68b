import os
import shutil
import subprocess
import sys

import pytest

from train.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def convert(monkeypatch, capsys):
    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["rogue-train", "convert", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        assert not status or err.count("\n") == 1
        return out + err

    return run


@pytest.fixture
def tiled(tmp_path):
    """Runs one of the real Tiled's programs."""
    if not shutil.which("tiled") and not os.environ.get("ROGUE_REQUIRE_TILED"):
        pytest.skip("Tiled is not installed")
    homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"], str(tmp_path))
    env = os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"}
    return lambda *command: subprocess.run(command, env=env, check=True, capture_output=True)
