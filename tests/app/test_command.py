"""The command line, and watching or exporting a replay."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence

from rogue_env import Recorder, Replay
from rogue_env.app import gif
from rogue_env.app.command import main
from rogue_env.app.descent import todays_seed
from rogue_env.app.playback import Playback
from rogue_env.app.screens.theatre import Theatre
from rogue_env.app.shell import App
from rogue_env.env.checksum import checksum
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.generate import generate_level
from rogue_env.players.scripted.pilot import Pilot


@pytest.fixture(scope="module")
def replay():
    env, pilot = Recorder(RogueEnv("1_streets")), Pilot(0)
    env.reset(seed=0)
    for _ in range(100):
        env.step(pilot(env.unwrapped))
    return env.replay()


@pytest.fixture
def run(replay, tmp_path, monkeypatch, capsys):
    replay.save(tmp_path / "run.replay")
    (tmp_path / "bad.toml").write_text("map = 'P?X'")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROGUE_HOME", str(tmp_path))

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["rogue-play", *arguments.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--level nowhere", "no such file"),
        ("--level bad.toml", "column 2"),
        ("--trial 0", "--trial must be from 1 to"),
        ("--trial 17", "--trial must be from 1 to"),
        ("--trial 1 --level 1_streets", "not both"),
        ("--descent five", "a seed from 0 to 4294967295, not 'five'"),
        ("--descent -1", "a seed from 0 to"),
        ("--descent=4294967296", "a seed from 0 to"),
        ("--descent --trial 1", "not both"),
        ("--watch solver --descent", "not both"),
        ("--duel --overclock", "not both"),
        ("--duel --watch expert", "not both"),
        ("--generator 1", "--generator needs --random"),
        ("--at 1,2", "--at needs --level"),
        ("--level 1_streets --at 5", "such as 12,7"),
        ("--level 1_streets --at nan,1", "two numbers"),
        ("--level 1_streets --at 9999,1", "outside the map"),
        ("--level 4_core --at 0,0", "inside a wall"),
        ("--level 1_streets --replay run.replay", "not both"),
        ("--replay missing.replay", "cannot be read"),
        ("--replay bad.toml", "not a replay"),
        ("--gif out.gif", "--gif needs --replay"),
        ("--replay run.replay --gif run.replay", "must end in .gif"),
        ("--replay run.replay --gif out.gif --start 99", "past the end"),
        ("--replay run.replay --gif bad.toml/out.gif --seconds 0.1", "not a writable folder"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, cause):
    status, error = run(arguments)
    assert (status, error.count("\n")) == (2, 1)
    assert cause in error


def test_level_and_at_go_straight_in_and_ctrl_c_keeps_the_replay(run, monkeypatch, tmp_path):
    handlers = {}
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(App, "draw", lambda app: app.clock and handlers[signal.SIGINT]())
    assert run("--level 0_tutorial --at 7,2") == (0, "")
    (replay,) = map(Replay.load, (tmp_path / "replays").iterdir())
    assert (replay.level, replay.path[0][0], replay.outcome) == ("0_tutorial", 7.5, "unfinished")


def test_descent_takes_a_seed_or_else_the_latest_run_or_else_todays(run, monkeypatch):
    seeds = []
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(App, "run", lambda app: seeds.append(app.screens[0].game.run.seed))
    for arguments in ("--descent", "--descent 0", "--descent --seed 3", "--descent=7", "--descent"):
        assert run(arguments) == (0, "")
    assert seeds == [todays_seed(), 0, 0, 7, 7]


@pytest.mark.parametrize(("flag", "version"), [("", 0), ("--generator 1", 1)])
def test_random_uses_the_first_generator_unless_told(run, monkeypatch, flag, version):
    texts = []
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(App, "run", lambda app: texts.append(app.top.session.game.source.text))
    assert run(f"--random 4 --difficulty 0.5 {flag}") == (0, "")
    assert texts == [generate_level(4, 0.5, version).text]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_says_so(tmp_path):
    environment = {"ROGUE_HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    environment["PATH"] = os.environ["PATH"]
    done = subprocess.run(
        [sys.executable, "play.py"], env=environment, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (2, "error: there is no display to open a window on\n")


def test_a_gif_holds_the_pictures_of_the_replay(run, replay):
    assert run("--replay run.replay --gif out.gif --start 3 --seconds 0.5") == (0, "")
    with Image.open("out.gif") as image:
        assert (image.size, image.info["duration"], image.info["loop"]) == ((480, 270), 50, 0)
        frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]
    drawn = list(map(np.asarray, gif.pictures(Playback(replay), gif.Clip(3, 0.5))))
    assert len(frames) == len(drawn) == 10
    assert np.abs(frames[-1].astype(int) - drawn[-1]).mean() < 3
    assert (frames[0] != frames[-1]).any()


def test_a_replay_can_be_paused_stepped_sped_up_and_rewound(seat, replay):
    playback = Playback(replay)
    seat.app.show(Theatre(seat.app, playback))
    seat.wait(130)
    seat.tap("space", "right", "right", "left")
    seat.wait(10)
    seat.app.draw()
    assert (playback.tick, seat.app.notices.pinned) == (131, "")
    assert checksum(playback.world) == replay.checksums[260:262]
    seat.tap("up", "space")
    seat.wait(9)
    assert playback.tick == 151
    seat.wait(200)
    assert (playback.tick, checksum(playback.world)) == (400, replay.checksums[-2:])
    seat.tap("r")
    assert playback.tick == 2


def test_a_replay_that_no_longer_matches_says_so(seat, replay):
    outdated = replace(replay, tuning=replay.tuning | {"run_speed": 5})
    seat.app.show(Theatre(seat.app, Playback(outdated)))
    assert "no longer matches the rules" in seat.app.notices.pinned
    assert f"tick {outdated.first_difference()}" in seat.app.notices.pinned
