"""A command that is stopped ends quietly, and takes its workers with it."""

import os
import signal
import sys
import time

import psutil
import pytest

from tests.commands.shell import LONG, finish, outlive, read_until, run, start


@pytest.mark.parametrize(
    ("send", "number", "status", "seconds"),
    [
        (os.killpg, signal.SIGINT, 130, 0.2),  # while the workers are still starting
        (os.killpg, signal.SIGINT, 130, 3),
        (os.kill, signal.SIGTERM, 143, 3),
        pytest.param(os.killpg, signal.SIGTERM, 143, 3, marks=pytest.mark.slow),
        pytest.param(os.kill, signal.SIGHUP, 129, 3, marks=pytest.mark.slow),
        (os.kill, signal.SIGKILL, -9, 3),
    ],
)
def test_no_worker_lives_on(send, number, status, seconds):
    def as_in_a_terminal():
        for each in signal.SIGINT, signal.SIGHUP:
            signal.signal(each, signal.SIG_DFL)

    # With no PATH there is no pgrep, as in a slim image.
    process = start(f"{LONG} --workers 2", env={"PATH": ""}, preexec_fn=as_in_a_terminal)
    read_until(process, "playing")
    time.sleep(seconds)
    children = psutil.Process(process.pid).children(recursive=True)
    assert len(children) >= 2 or seconds < 1
    send(process.pid, number)
    assert not outlive(children)
    done = finish(process)
    assert done.returncode == status
    assert "Traceback" not in done.stderr


def test_a_bug_is_not_a_level_that_missed():
    code = "import train.cli, train.search.solve as search; search.solve = None; train.cli.main()"
    done = run("solve walk.toml", program=(sys.executable, "-c", code))
    assert done.returncode == 3
    assert "TypeError" in done.stderr
