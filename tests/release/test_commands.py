"""The commands take the released flags and give the released JSON, and a stored fit resumes."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.release import commands
from tests.release.released import (
    CAMPAIGN,
    FILES,
    LEVELS,
    ROOT,
    python,
    released_part,
    replay_fields,
    replay_path,
    stored,
)

WRITTEN = {
    "solve": ["win.replay"],
    "playtest": ["report.html", "found/*.replay"],
    "balance": ["sweep.png"],
    "generate": ["sector.toml", "sheet.png"],
    "fit": ["new/agent.npz", "new/checkpoint.npz", "new/tensorboard/*"],
}

# Runs play.py, and closes its window soon after it has opened.
BRIEFLY = """
import runpy, sys, threading, time
import pygame

def close():
    while not pygame.display.get_init():
        time.sleep(0.05)
    time.sleep(0.5)
    pygame.event.post(pygame.Event(pygame.QUIT))

threading.Thread(target=close, daemon=True).start()
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.parametrize("command", commands.COMMANDS)
def test_a_command_has_every_released_flag(command):
    assert set(stored("flags.json")[command]) <= set(commands.flags_of(command))


@pytest.mark.parametrize("command", commands.RUNS)
def test_a_command_runs_and_its_json_holds_the_released_keys(command):
    now = commands.shape(commands.run(command))
    for path, kind in stored("shapes.json")[command].items():
        # What bots find may change, so a list may have become empty. Its key must be there.
        if "[]" not in path or path[: path.rindex("[]") + 2] in now:
            assert path in now
            assert now[path] == kind or None in (now[path], kind), path
    assert [name for name in WRITTEN[command] if not any(Path().glob(name))] == []


@pytest.mark.parametrize("level", CAMPAIGN)
def test_a_released_level_keeps_its_shipped_agent(level):
    magazine = replay_fields(level)["settings"]["magazine"]
    assert commands.clear_rate(level, "ppo", 1, magazine) in (0, 1)  # if skipped, it has no row


def test_preview_draws_a_released_level():
    commands.train("preview 0_tutorial --out level.png --seed 1")
    with Image.open("level.png") as picture:
        assert picture.format == "PNG"


def test_a_stored_fit_resumes_with_more_steps():
    shutil.copytree(FILES / "fit", "fit")
    shutil.copy(LEVELS / "gates.toml", ".")
    commands.train(f"{commands.FIT} --steps {2 * commands.FIT_STEPS} --json fit.json")

    *earlier, last = json.loads(Path("fit.json").read_text("utf-8"))["exams"]
    then = stored("fit.json")["exams"]
    assert released_part(earlier, then) == then
    assert last["steps"] == then[-1]["steps"] + commands.FIT_STEPS
    assert last["clear_rate"] >= 0.5  # fresh weights never win


def test_a_released_replay_becomes_a_gif():
    flags = "--gif out.gif --start 1 --seconds 0.5 --scale 2 --fps 4 --colours 16"
    python(ROOT / "play.py", "--replay", replay_path("endless"), *flags.split())
    with Image.open("out.gif") as gif:
        assert (gif.size, gif.n_frames) == ((960, 540), 2)


@pytest.mark.parametrize(
    "flags",
    [
        "--level 2_foundry --seed 1 --watch ppo",
        "--level gates.toml --at 14,5",
        "--random 42 --difficulty 0.5 --race fit",
        "--overclock",
    ],
)
def test_the_game_starts_with_the_released_files_in_its_folder(flags):
    shutil.copytree(FILES / "fit", "fit")
    shutil.copy(LEVELS / "gates.toml", ".")
    Path("home").mkdir()
    for name in "save.json", "settings.json":
        shutil.copy(FILES / name, "home")
    python("-c", BRIEFLY, ROOT / "play.py", *flags.split())
    assert not list(Path("home").glob("*.damaged*"))
