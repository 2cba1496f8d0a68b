"""The compiled engine plays as its source does, and is never used once it is out of date."""

import importlib
import json
import os
import pickle
import shutil
import subprocess
import sys
from importlib.machinery import ExtensionFileLoader
from pathlib import Path
from types import FunctionType

import pytest

import rogue_env
from rogue_env import engine
from tests import builds

pytestmark = pytest.mark.skipif(not rogue_env.COMPILED, reason="the engine is not compiled")

# Steps on to spikes and stands there for an episode of one second.
PROBE = """
import json, rogue_env
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source

level = Source("spikes.toml", 'map = "P^....X\\\\n#######"')
env = RogueEnv(level, frame_skip=1, time_limit=1)
info, over = env.reset(seed=0)[1], False
while not over:
    *_, over, info = env.step((2 * (info["health"] == 5), 0, 0, 0, 0))
found = {"compiled": rogue_env.COMPILED, "health": info["health"], "ticks": info["tick"]}
print(json.dumps([rogue_env.__file__, found]))
"""
UNEDITED = {"compiled": True, "health": 4, "ticks": 60}


@pytest.fixture(scope="module")
def saved():
    return {game: builds.save(game) for game in builds.SAVED}


@pytest.fixture(scope="module")
def uncompiled(saved):
    """What the source makes of the same play, and of this build's snapshots."""
    child = subprocess.run(
        [sys.executable, "-m", "tests.builds"],
        input=pickle.dumps({game: snapshot for game, (snapshot, _) in saved.items()}),
        stdout=subprocess.PIPE,
        env=os.environ | {"ROGUE_COMPILE": "0"},
        cwd=Path(__file__).parents[1],
        check=True,
    )
    answers = pickle.loads(child.stdout)
    assert answers["compiled"] is False
    return answers


@pytest.mark.parametrize("obs_type", ["state", "pixels"])
@pytest.mark.parametrize("game", builds.GAMES)
def test_random_play_is_the_same_to_the_bit(uncompiled, game, obs_type):
    assert builds.random_play(game, obs_type) == uncompiled[obs_type][game]


@pytest.mark.parametrize("player", builds.PLAYERS)
def test_players_play_the_same_to_the_bit(uncompiled, player):
    assert builds.skilled_play(player) == uncompiled["skilled"][player]


@pytest.mark.parametrize("game", builds.SAVED)
def test_a_compiled_snapshot_carries_on_alike_in_the_source(saved, uncompiled, game):
    _, expected = saved[game]
    assert uncompiled["resumed"][game] == expected


@pytest.mark.parametrize("game", builds.SAVED)
def test_a_snapshot_from_the_source_carries_on_alike_when_compiled(uncompiled, game):
    snapshot, expected = uncompiled["saved"][game]
    assert builds.resume(game, snapshot) == expected


def after_editing(folder, file, old, new):
    """What the probe finds in an edited copy of the package, and what it is warned of."""
    package = folder / engine.PACKAGE.name
    shutil.copytree(engine.PACKAGE, package, ignore=shutil.ignore_patterns("__pycache__"))
    text = (package / file).read_text("utf-8")
    assert old in text
    (package / file).write_text(text.replace(old, new, 1), "utf-8")
    child = subprocess.run(
        [sys.executable, "-c", PROBE], cwd=folder, capture_output=True, text=True
    )
    assert child.returncode == 0, child.stderr
    imported, found = json.loads(child.stdout)
    assert Path(imported).parent.samefile(package)
    return found, child.stderr


@pytest.mark.parametrize(
    ("file", "old", "new", "effect"),
    [
        ("sim/state.py", "min(amount, self.health)", "min(3 * amount, self.health)", {"health": 2}),
        # This module is not compiled, but those that are have its constants built in.
        ("level/units.py", "TICK_RATE: Final = 60", "TICK_RATE: Final = 50", {"ticks": 50}),
    ],
    ids=["a rule", "a constant"],
)
def test_an_edit_to_the_engine_takes_effect_with_a_warning(tmp_path, file, old, new, effect):
    found, warnings = after_editing(tmp_path, file, old, new)
    assert found == UNEDITED | {"compiled": False} | effect
    assert "edited after it was compiled" in warnings


def test_an_edit_to_the_app_leaves_the_engine_compiled(tmp_path):
    assert after_editing(tmp_path, "app/shell.py", '"""', '"""Edited. ') == (UNEDITED, "")


def test_every_hot_module_is_loaded_from_an_extension():
    folder, paths = engine.build_folder(), engine.hot_modules()
    assert engine.PACKAGE / "sim" / "world.py" in paths
    for path in paths:
        name = ".".join(path.relative_to(engine.PACKAGE.parent).with_suffix("").parts)
        module = importlib.import_module(name)
        assert isinstance(module.__spec__.loader, ExtensionFileLoader), name
        assert Path(module.__spec__.origin).is_relative_to(folder), name
        functions = [each for each in vars(module).values() if isinstance(each, FunctionType)]
        assert not [each for each in functions if each.__module__ == name]
