"""`--scheduler`, against processes started from Dask's own command line on 127.0.0.1."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.commands.shell import (
    INSTALLED,
    LONG,
    TRAIN,
    finish,
    read,
    read_until,
    refusal,
    run,
    start,
)

HERE = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
PLAYTEST = "playtest walk.toml --quick --episodes 4 --players novice,ppo-general,bot:act"


class Cluster:
    def __init__(self):
        self.processes = []
        self.scheduler = self._start(f"scheduler --port 0 --scheduler-file dask.json {HERE}")
        for _ in range(600):
            time.sleep(0.1)
            if Path("dask.json").exists() and Path("dask.json").stat().st_size:
                break
        self.address = read("dask.json")["address"]
        assert self.address.startswith("tcp://127.0.0.1:")

    def add_worker(self):
        return self._start(f"worker {self.address} --no-nanny --nthreads 1 {HERE}")

    def _start(self, arguments):
        """Away from the checkout, so that it has only the installed package."""
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [Path(sys.executable).with_name("dask"), *arguments.split()]
        self.processes.append(subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL))
        return self.processes[-1]


@pytest.fixture
def cluster(folder):
    Path("bot.py").write_text(
        "import time\nact = lambda _: (2, 0, 0, 0, 0)\nhang = lambda _: time.sleep(1000)"
    )
    cluster = Cluster()
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_both_ways_to_run_it_give_what_one_machine_does(cluster):
    cluster.add_worker()
    assert run(f"{PLAYTEST} --workers 1 --json here.json").returncode == 0
    for program in TRAIN, INSTALLED:
        done = run(f"{PLAYTEST} --scheduler {cluster.address} --json there.json", program=program)
        assert done.returncode == 0, done.stderr
        assert read("there.json") == read("here.json")
        Path("there.json").unlink()


@pytest.mark.slow
def test_a_player_that_hangs_on_a_worker_is_named(cluster):
    cluster.add_worker()
    assert run(f"{PLAYTEST} --scheduler {cluster.address}").returncode == 0  # the worker is up
    done = run(f"{PLAYTEST},bot:hang --scheduler {cluster.address} --timeout 3 --json out.json")
    assert "bot:hang has not answered" in refusal(done)
    assert len(read("out.json")["levels"][0]["players"]) == 3


def test_a_scheduler_with_no_workers_is_waited_for_aloud_and_then_given_up(cluster):
    done = run(f"{PLAYTEST} --scheduler {cluster.address} --timeout 1")
    assert "no workers for 1 s" in refusal(done)
    assert done.stderr.startswith("Waiting for a worker")


@pytest.mark.parametrize(
    ("victim", "number", "cause"),
    [
        ("scheduler", signal.SIGTERM, "stopped answering"),
        ("scheduler", signal.SIGKILL, "stopped answering"),
        ("scheduler", signal.SIGSTOP, "stopped answering"),
        ("worker", signal.SIGKILL, "no workers"),
    ],
)
@pytest.mark.slow
def test_when_a_cluster_stops_the_levels_played_so_far_are_reported(cluster, victim, number, cause):
    worker = cluster.add_worker()
    levels = LONG.replace("1_streets", "walk.toml 1_streets 2_foundry").replace("5000", "400")
    assert run(f"{PLAYTEST} --scheduler {cluster.address}").returncode == 0
    process = start(f"{levels} --scheduler {cluster.address} --timeout 4 --json out.json")
    read_until(process, "1_streets: playing")
    (worker if victim == "worker" else cluster.scheduler).send_signal(number)
    assert cause in refusal(finish(process))
    played, *lost = read("out.json")["levels"]
    assert played["players"]["novice"]["episodes"] == 400
    assert [cause in level["error"] for level in lost] == [True, True]
