"""Whatever a user's player does wrong, it is named, and the others are still reported."""

import math
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.commands.shell import read, refusal, run
from train import api

BOT = """
import os, sys, threading, time

RIGHT = 2, 0, 0, 0, 0
calls, local = 0, threading.local()
local.is_set_up = True

def works(observation):
    return RIGHT if local.is_set_up else None

def exits(observation):
    sys.exit(0)

def ends_the_process(observation):
    os._exit(0)

def raises_late(observation):
    global calls
    calls += 1
    return RIGHT if calls < 20 else 1 / 0

def answers_nonsense(observation):
    return [[2], 0, "jump"]

def spins(observation):
    while True:
        pass

def sleeps_through_anything(observation):
    while True:
        try:
            time.sleep(1000)
        except BaseException:
            pass

class CannotBeMade:
    def __init__(self):
        raise RuntimeError("no weights\\nin sight")

class IsNeverMade:
    def __init__(self):
        time.sleep(1000)
"""
FAULTS = {
    "exits": "SystemExit(0)",
    "ends_the_process": "ends or crashes",
    "raises_late": "bot.py, line 20",
    "answers_nonsense": "returned [[2], 0, 'jump']",
    "spins": "has not answered in 0.5 s",
    "sleeps_through_anything": "has not answered in 0.5 s",
    "CannotBeMade": "no weights",
    "IsNeverMade": "has not answered in 0.5 s",
}
SLOW = "exits", "spins", "sleeps_through_anything", "CannotBeMade", "IsNeverMade"
PLAYTEST = "playtest walk.toml walk.toml --quick --episodes 8 --json out.json --html out.html"


@pytest.fixture(autouse=True)
def bot(folder):
    Path("bot.py").write_text(BOT)


@pytest.mark.parametrize(
    ("name", "workers"),
    [("exits", 2), ("spins", 2)]
    + [pytest.param(name, 1, marks=[pytest.mark.slow] * (name in SLOW)) for name in FAULTS],
)
def test_a_broken_player_is_named_and_the_others_are_reported(name, workers):
    patience = "--timeout 0.5" * ("answered" in FAULTS[name])
    done = run(f"{PLAYTEST} --players bot:{name},expert,bot:works --workers {workers} {patience}")
    message = refusal(done)
    assert message.startswith(f"error: the player bot:{name} ")
    assert FAULTS[name] in message
    report = read("out.json")
    assert report["errors"] == [message.removeprefix("error: ")]
    for level in report["levels"]:
        rates = {name: player["clear_rate"] for name, player in level["players"].items()}
        assert rates == {"expert": 1, "bot:works": 1}
    assert done.stdout.count("walk.toml: solved") == 2
    assert "This report is incomplete" in Path("out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import sys; sys.exit(0)", "cannot be loaded: SystemExit(0)"),
        ("def act(:", "SyntaxError"),
        ("import time; time.sleep(1000)", "has not loaded in 1 s"),
    ],
)
def test_a_module_that_does_not_load_is_refused_before_the_work(code, cause):
    Path("bad.py").write_text(code)
    done = run(
        f"playtest walk.toml --quick --players bad:act {'--timeout 0.25' * ('time' in code)}"
    )
    assert cause in refusal(done)
    assert "searching" not in done.stderr


def test_a_sweep_goes_on_without_a_broken_player():
    done = run("balance walk.toml --players bot:exits,expert --episodes 2 --json out.json")
    assert "bot:exits" in refusal(done)
    assert list(read("out.json")["recommended"]["players"]) == ["expert"]
    assert "bot:exits" in refusal(run("balance walk.toml --players bot:exits --episodes 2"))


def test_a_damaged_replay_costs_only_its_own_player():
    Path("home/torn.replay").write_bytes(b"\x1f\x8b")
    assert "torn.replay" in refusal(run(f"{PLAYTEST} --players home,expert --workers 1"))
    assert list(read("out.json")["levels"][0]["players"]) == ["expert"]


def playtest_here(monkeypatch, act, **options):
    monkeypatch.setitem(sys.modules, "notebook", SimpleNamespace(act=act, __spec__=None))
    return api.playtest("walk.toml", "notebook:act,expert", 2, quick=True, workers=1, **options)


def test_from_python_the_error_holds_what_was_played_and_a_loop_is_stopped(monkeypatch):
    threads = []

    def spin(observation):
        threads.append(threading.current_thread())
        while True:
            pass

    with pytest.raises(api.UsageError, match="notebook:act has not answered") as failure:
        playtest_here(monkeypatch, spin, timeout=0.3)
    assert list(failure.value.results.players.player) == ["expert"]
    threads[0].join(10)
    assert not threads[0].is_alive()


def test_with_no_timeout_a_player_runs_on_the_callers_own_thread(monkeypatch):
    threads = set()

    def act(observation):
        threads.add(threading.current_thread())
        return 2, 0, 0, 0, 0

    playtest_here(monkeypatch, act, timeout=math.inf)
    assert threads == {threading.current_thread()}
