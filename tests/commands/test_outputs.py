"""No command writes over what it reads, and none throws away what it has found."""

import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from rogue_env import Replay
from tests.commands.shell import BRIEF, ENVIRONMENT, ROOT, WALK, read, refusal, run

PLAYTEST = f"playtest walk.toml {BRIEF} --players expert"
WEIGHTS = ROOT / "tests/release/files/fit/agent.npz"
WIN = ROOT / "tests/wins/0_tutorial.replay"
FIT = "fit walk.toml --steps 8 --envs 1 --rollout 8 --routes 0 --lessons 0 --exam-episodes 1"
KILLED_WRITE = """
import os, pathlib, sys
from rogue_env.files import write_whole
os.fsync = lambda file: os.kill(os.getpid(), 9)
write_whole(pathlib.Path(sys.argv[1]), b"half")
"""


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "solve walk.toml --json walk.toml",
        "solve walk.toml --replay ./home/../walk.toml",
        "solve walk.toml --json link.png",
        "solve link.png --json walk.toml",
        "solve walk.toml --json hard.toml",
        "preview walk.toml --out link.png",
        f"{FIT} --out new --json walk.toml",
        f"{FIT} --out new --start-from old --json old/agent.npz",
        f"{FIT} --out new --replays played --json played/win.replay",
        f"{PLAYTEST},old/agent.npz --json old/agent.npz",
        f"{PLAYTEST},old+novice --html old/agent.npz",
        f"{PLAYTEST},played --json played/win.replay",
        f"{PLAYTEST},played --replays played",
        f"{PLAYTEST},bot:act --json bot.py",
        "balance walk.toml --episodes 1 --players old --json old/agent.npz",
    ],
)
def test_no_command_writes_over_an_input(command):
    for folder in "old", "played":
        Path(folder).mkdir()
    shutil.copy(WEIGHTS, "old")
    shutil.copy(WIN, "played/win.replay")
    Path("bot.py").write_text("act = lambda _: (2, 0, 0, 0, 0)")
    Path("link.png").symlink_to("walk.toml")
    Path("hard.toml").hardlink_to("walk.toml")
    before = files()
    assert "one of the inputs" in refusal(run(command))
    assert files() == before


@pytest.mark.parametrize(
    "command",
    [
        "solve walk.toml --json out --replay out",
        "solve walk.toml --json out --replay out/win.replay",
        f"{FIT} --out new --json new/agent.npz",
        f"{FIT} --out new --json new/checkpoint.npz",
        f"{FIT} --out new --json new",
    ],
)
def test_no_output_is_written_over_another(command):
    assert "another output" in refusal(run(command))
    assert list(files()) == [Path("walk.toml")]


def test_a_gif_is_not_written_over_its_replay():
    shutil.copy(WIN, "win.gif")
    done = run(
        "--replay win.gif --gif win.gif --seconds 1", program=(sys.executable, ROOT / "play.py")
    )
    assert "one of the inputs" in refusal(done)
    assert Replay.load("win.gif").outcome == "won"


def test_fit_spares_an_agent_that_has_no_checkpoint():
    shutil.copy(WEIGHTS, "home")
    before = files()
    assert "no checkpoint" in refusal(run(f"{FIT} --out home"))
    assert files() == before


@pytest.mark.parametrize("save", [np.save, np.savez], ids=["npy", "another npz"])
def test_a_checkpoint_that_is_something_else_is_refused(save):
    with Path("home/checkpoint.npz").open("wb") as file:
        save(file, np.zeros(3))
    assert "checkpoint.npz" in refusal(run(f"{FIT} --out home"))


def test_a_full_disk_is_found_before_the_work():
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = run(f"{PLAYTEST} --json out.json", preexec_fn=no_room)
    assert "cannot write out.json" in refusal(done)
    assert "searching" not in done.stderr
    assert list(files()) == [Path("walk.toml")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a disk that is always full")
class TestADiskThatFillsMeanwhile:
    def test_the_playtest_is_still_reported(self):
        done = run(f"{PLAYTEST} --json /dev/full --html out.html")
        assert "No space left" in refusal(done)
        assert "walk.toml: solved" in done.stdout
        assert "Can it be won?" in Path("out.html").read_text(encoding="utf-8")

    def test_the_win_is_still_reported(self):
        Path("win.replay").symlink_to("/dev/full")
        done = run("solve walk.toml --replay win.replay --json out.json")
        assert "cannot write win.replay" in refusal(done)
        assert read("out.json")["verdict"] == "solved"

    @pytest.mark.parametrize("command", [PLAYTEST, "solve walk.toml"])
    def test_the_files_are_written_when_the_summary_cannot_be(self, command):
        with Path("/dev/full").open("w") as full:
            assert "No space left" in refusal(run(f"{command} --json out.json", stdout=full))
        assert read("out.json")["format"] == 1


@pytest.mark.parametrize("command", [PLAYTEST, "solve walk.toml"])
def test_a_reader_that_has_gone_is_not_a_level_that_missed(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(f"{command} --json out.json", stdout=writer)
    os.close(writer)
    assert (done.returncode, "Error" in done.stderr) == (141, False)
    assert read("out.json")["format"] == 1


def test_the_longest_name_is_written_and_a_longer_one_refused_first():
    name = "r" * 250 + ".html"
    assert run(f"{PLAYTEST} --html {name}").returncode == 0
    assert Path(name).stat().st_size
    done = run(f"{PLAYTEST} --html new/r{name}")
    assert "too long" in refusal(done)
    assert "searching" not in done.stderr


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_written_through(exists):
    target = Path("home/kept.json")
    if exists:
        target.touch(0o600)
    Path("out.json").symlink_to(target)
    assert run("solve walk.toml --json out.json").returncode == 0
    assert Path("out.json").is_symlink()
    assert read(target)["verdict"] == "solved"
    assert not exists or target.stat().st_mode & 0o777 == 0o600


def test_a_log_that_is_standard_output_is_added_to():
    Path("log").write_text("earlier\n")
    Path("out").symlink_to("/dev/stdout")
    with Path("log").open("a") as log:
        assert run("solve walk.toml --json out", stdout=log).returncode == 0
    earlier, result, summary = Path("log").read_text().splitlines()
    assert (earlier, result[:12], summary[:17]) == ("earlier", '{"format":1,', "walk.toml: solved")


def test_the_drafts_of_killed_writers_are_cleared_and_no_other_file():
    for name in "out.json", "other.replay":
        subprocess.run([sys.executable, "-c", KILLED_WRITE, name], env=ENVIRONMENT, check=False)
        assert list(Path().glob(f".{name}.*.tmp"))
    others = {Path(".notes.tmp"), Path(f".busy.json.{os.getpid()}-1.tmp")}
    for path in others:
        path.touch()
    run("solve walk.toml --json out.json")
    assert set(Path().glob(".*")) == others


@pytest.mark.slow
def test_a_tilde_is_the_home_folder():
    Path("home/mine.toml").write_text(WALK)
    shutil.copy(WEIGHTS, "home")
    assert run("solve ~/mine.toml --json=~/w.json --replay=~/w.replay").returncode == 0
    outputs = "--html=~/r.html --replays=~/found --against=~/mine.toml"
    assert run(f"{PLAYTEST},~/agent.npz {outputs}").returncode == 0
    play = sys.executable, ROOT / "play.py"
    assert run("--replay=~/w.replay --gif=~/w.gif --seconds 0.1", program=play).returncode == 0
    assert run(f"{FIT} --out=~/fit --replays=~/found --imitation-epochs 0").returncode == 0
    made = {"w.json", "w.replay", "w.gif", "r.html", "found", "fit"}
    assert made <= {path.name for path in Path("home").iterdir()}
    assert not Path("~").exists()
    assert "one of the inputs" in refusal(run("solve home/mine.toml --json=~/mine.toml"))
