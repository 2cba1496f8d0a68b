from pathlib import Path

import pytest

from tests.commands.shell import WALK


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The current one, with a level and a home folder in it."""
    monkeypatch.chdir(tmp_path)
    Path("walk.toml").write_text(WALK)
    Path("home").mkdir()
