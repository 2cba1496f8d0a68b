"""What an install holds. These builds do not compile, which takes minutes."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
OLD_BUILD = "rogue_env/_compiled/source_0/rogue_env/sim/world.so"


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project that has been compiled once, and edited since."""
    copy = tmp_path / "checkout"
    skipped = shutil.ignore_patterns(
        ".*", "__pycache__", "_compiled", "build", "*.egg-info", "runs"
    )
    shutil.copytree(ROOT, copy, ignore=skipped)
    (copy / OLD_BUILD).parent.mkdir(parents=True)
    (copy / OLD_BUILD).touch()
    return copy


def build(checkout, kind, **settings):
    """Calls one of the hooks that pip does, and returns the file that it made."""
    code = f"from setuptools import build_meta; build_meta.build_{kind}('dist')"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=checkout,
        env=os.environ | {"ROGUE_COMPILE": "1"} | settings,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    (made,) = (checkout / "dist").iterdir()
    return made


@pytest.mark.parametrize("settings", [{"ROGUE_COMPILE": "0"}, {"CC": "no-such-compiler"}], ids=str)
def test_an_uncompiled_wheel_has_every_file_and_no_old_build(checkout, settings):
    wheel = build(checkout, "wheel", **settings)
    assert wheel.name.endswith("py3-none-any.whl")
    expected = {
        f"{name}/{path.relative_to(checkout / folder).as_posix()}"
        for name, folder in [
            ("rogue_env", "rogue_env"),
            ("rogue_train", "train"),
            ("rogue_levels", "levels"),
        ]
        for path in (checkout / folder).rglob("*")
        if path.is_file()
    }
    held = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert held == expected - {OLD_BUILD}


def test_an_editable_install_clears_away_an_old_build(checkout):
    build(checkout, "editable", ROGUE_COMPILE="0")
    assert not (checkout / OLD_BUILD).exists()


def test_an_sdist_has_the_game_and_all_that_its_tests_need(checkout):
    folders = "rogue_env", "train", "levels", "tests", "tools", "docs", "notebooks", "editors"
    files = (path for folder in folders for path in (checkout / folder).rglob("*.*"))
    expected = {path.relative_to(checkout).as_posix() for path in files}
    expected |= {"play.py", "Makefile", "constraints.txt"}
    with tarfile.open(build(checkout, "sdist", ROGUE_COMPILE="0")) as sdist:
        held = {name.partition("/")[2] for name in sdist.getnames()}
    assert expected - held == {OLD_BUILD}


def test_a_plain_install_brings_what_the_commands_need():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = {need.name: need.specifier for need in map(Requirement, project["dependencies"])}
    assert "psutil" in needs  # or loky needs pgrep to stop its workers
    assert "0.18.0" not in needs["typer"]  # it has no options that are a Literal


def test_the_lowest_versions_are_constraints_that_pip_takes():
    printed = subprocess.check_output([sys.executable, ROOT / "tools/lowest_versions.py"])
    pins = [Requirement(line) for line in printed.decode().splitlines()]
    assert {"msgspec", "stable-baselines3", "minari", "pettingzoo"} <= {pin.name for pin in pins}
    assert all(not pin.extras and str(pin.specifier).startswith("==") for pin in pins)


@pytest.mark.parametrize(("system", "folder"), [("Windows_NT", "Scripts"), ("", "bin")])
def test_make_finds_the_virtual_environments_programs(system, folder):
    command = ["make", "--dry-run", "--always-make", "play", "test", f"OS={system}", "VENV=.venv"]
    recipes = subprocess.check_output(command, cwd=ROOT, text=True)
    assert set(re.findall(r"\.venv/(\w+)/", recipes)) == {folder}
