import os
import signal
import threading
import time

import psutil
import pytest

from tests.arena import level_source
from train.playtest.campaign import playtest_levels
from train.playtest.effort import QUICK
from train.playtest.report import to_json
from train.support.errors import UsageError
from train.support.jobs import Workers

LEVEL = level_source("P.....e...........M...X\n########....#.....#####", "magazine = 1")


def figures(workers):
    with workers:
        return to_json(playtest_levels([LEVEL], ["novice", "expert"], 24, 7, QUICK, workers))


@pytest.fixture(scope="module")
def alone():
    return figures(Workers(1))


def kill_one_when_busy(pids, killed):
    """Kill the first of our own worker processes that starts to use the processor."""
    for _ in range(600):
        for process in map(psutil.Process, pids()):
            if process.cpu_percent(0.05) > 20:
                os.kill(process.pid, signal.SIGKILL)
                killed.append(process.pid)
                return
        time.sleep(0.05)


def figures_with_a_kill(workers, pids):
    killed = []
    killer = threading.Thread(target=kill_one_when_busy, args=(pids, killed), daemon=True)
    killer.start()
    result = figures(workers)
    assert killed
    return result


def test_two_workers_give_the_same_figures_even_if_one_is_killed(alone):
    workers = Workers(2)
    pids = set(workers.run([os.getpid] * 6))
    assert figures_with_a_kill(workers, lambda: pids) == alone


def test_a_cluster_gives_the_same_figures_even_if_a_worker_is_killed(alone):
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    scheduler = {"dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2, threads_per_worker=2, scheduler_kwargs=scheduler, **local
    ) as cluster:
        with Client(cluster, set_as_default=False) as client:
            pids = list(client.run(os.getpid).values())
        workers = Workers(scheduler=cluster.scheduler_address)
        assert figures_with_a_kill(workers, lambda: pids) == alone


def test_a_malformed_scheduler_address_is_refused():
    with pytest.raises(UsageError, match="no Dask scheduler"):
        Workers(scheduler="nonsense://127.0.0.1:1")
