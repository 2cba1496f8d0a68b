"""`watch`, as a process with a page."""

import json
import os
import re
import signal
import socket
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from playwright.sync_api import sync_playwright

from tests.commands.shell import WALK, finish, outlive, refusal, run, start
from tests.report.chromium import FLAGS, MISSING, find_chromium

WELL = (
    "map = '''\n" + "\n".join(["." * 12, "P..........X", *["#####..#####"] * 5, "#" * 12]) + "\n'''"
)
BRIEF = "--episodes 2 --workers 1"


class Watcher:
    def __init__(self, arguments):
        self.process = start(f"watch {arguments}")
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]

    def get(self, path, **headers):
        return (
            build_opener(ProxyHandler({}))
            .open(Request(self.address + path, headers=headers))
            .read()
        )

    def until(self, save, *stages):
        version, deadline = "", time.monotonic() + 90
        while time.monotonic() < deadline:
            state = json.loads(self.get(f"state?{version}"))
            if state["save"] >= save and state["stage"] in stages:
                return state
            version = state["version"]
        raise AssertionError(state)

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@pytest.fixture
def watch():
    started = []
    yield lambda arguments: started.append(Watcher(arguments)) or started[-1]
    for watcher in started:
        watcher.process.kill()
        finish(watcher.process)


def save(name, text):
    """As editors do."""
    Path("draft").write_text(text)
    Path("draft").replace(name)


def test_each_save_is_reported_with_what_changed_and_a_mistake_is_shown(watch):
    save("walk.toml", WELL)
    watcher = watch(f"walk.toml {BRIEF}")
    state = watcher.until(1, "done")
    assert "Tried a ledge" in state["advice"][0] and b"Tried a ledge" in watcher.get("report")
    first = watcher.get("preview")
    save("walk.toml", WELL.replace("P.", "P?"))
    assert "column 2: unknown character" in watcher.until(2, "broken")["error"]
    assert watcher.get("preview") == first
    save("walk.toml", WELL.replace("#..#", "####"))
    state = watcher.until(3, "done")
    assert (state["error"], state["since"]) == ("", 1)
    assert state["changes"][0]["text"].startswith("Gone: A player who gets to (")
    assert watcher.get("preview") != first and b"What changed" in watcher.get("report")


@pytest.mark.skipif(not find_chromium(), reason=MISSING)
def test_the_page_keeps_up_by_itself(watch):
    watcher = watch(f"walk.toml {BRIEF}")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS).new_page()
        page.set_default_timeout(90_000)
        page.goto(watcher.address)
        page.get_by_text("Full playtest of save 1").wait_for()
        page.frame_locator("#report").get_by_text("Can it be won?").first.wait_for()
        assert page.locator("#preview").evaluate("picture => picture.naturalWidth") > 100
        save("walk.toml", f'"<b>" = 1\n{WALK}')
        assert "unknown key `<b>`" in page.get_by_role("alert").inner_text()
        save("walk.toml", "time_limit = 5\nmap = '''\n" + ".#.\n" * 6 + "P#X\n###\n'''")
        page.get_by_text("No win is found any more.").wait_for()
        assert page.locator("#changes li").count() == 1 and page.locator("#mistake").is_hidden()


def test_a_new_save_ends_the_old_work_and_stopping_ends_all(watch):
    save("walk.toml", WELL)
    watcher = watch("walk.toml --episodes 100000 --workers 2")
    watcher.until(1, "full")
    busy = [each for each in watcher.family() if each.ppid() != watcher.process.pid]
    save("walk.toml", WALK)
    watcher.until(2, "full")
    assert busy and outlive(busy) == []
    family = watcher.family()
    os.killpg(watcher.process.pid, signal.SIGINT)
    done = finish(watcher.process)
    assert (done.returncode, outlive(family)) == (130, [])
    assert (
        "save 2: quick verdict: Can it be won? Yes" in done.stdout
        and "Traceback" not in done.stderr
    )


def test_a_maps_tileset_is_watched_too(watch):
    run("kit .")
    watcher = watch(f"starter.tmx {BRIEF}")
    watcher.until(1, "quick", "full", "edits", "done")
    Path("last_magazine.tsx").rename("away")
    assert "last_magazine.tsx is missing" in watcher.until(2, "broken")["error"]
    Path("away").rename("last_magazine.tsx")
    assert watcher.until(3, "done")["answers"][0]["short"] == "Yes"


def test_it_serves_this_machine_and_its_own_page_alone(watch):
    watcher = watch(f"walk.toml {BRIEF}")
    listening = psutil.Process(watcher.process.pid).net_connections()
    assert [c.laddr.ip for c in listening if c.status == "LISTEN"] == ["127.0.0.1"]
    for path, headers, status in ("walk.toml", {}, 404), ("state", {"Host": "other.test"}, 403):
        with pytest.raises(HTTPError, match=str(status)):
            watcher.get(path, **headers)


def test_refusals():
    assert "no such file" in refusal(run("watch missing.toml"))
    assert "unknown player" in refusal(run("watch walk.toml --players nobody"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on port {port}" in refusal(run(f"watch walk.toml --port {port}"))
