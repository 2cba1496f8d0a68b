"""Runs the commands as processes, for what only a process shows: signals, streams and status."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
TRAIN = sys.executable, "-m", "train"
INSTALLED = (str(Path(sys.executable).with_name("rogue-train")),)
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}
WALK = "time_limit = 5\nmap = '''\nP.....X\n#######\n'''"
BRIEF = "--quick --episodes 2 --workers 1"
LONG = "playtest 1_streets --quick --episodes 5000 --players novice"


def start(arguments, program=TRAIN, env=(), **options):
    return subprocess.Popen(
        [*program, *arguments.split()],
        env=ENVIRONMENT | {"HOME": str(Path("home").absolute())} | dict(env),
        text=True,
        start_new_session=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


def finish(process, seconds=60):
    try:
        out, err = process.communicate(timeout=seconds)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, 9)
        raise
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def run(arguments, **options):
    return finish(start(arguments, **options))


def refusal(done):
    """The one message of a command that must end with status 2."""
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == 2, done.stderr
    (message,) = (line for line in done.stderr.splitlines() if line.startswith("error: "))
    assert done.stderr.endswith(message + "\n")
    return message


def read_until(process, words):
    for line in process.stderr:
        if words in line:
            return
    raise AssertionError(f"it ended without saying {words!r}")


def outlive(processes, seconds=10):
    """Those that are still running after a while. They are then killed."""

    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + seconds
    while (left := list(filter(is_running, processes))) and time.monotonic() < deadline:
        time.sleep(0.1)
    for process in left:
        process.kill()
    return left


def read(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))
