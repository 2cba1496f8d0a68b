import errno
import json
import os
import signal
import subprocess
import sys

import pytest

from rogue_env import Recorder, campaign
from rogue_env.app.storage.attempts import Attempts
from rogue_env.app.storage.folder import user_folder
from rogue_env.app.storage.progress import Progress
from rogue_env.app.storage.settings import Settings
from rogue_env.app.storage.stored import Stored
from rogue_env.env.rogue import RogueEnv

# Saves, and kills itself on reaching the Nth line of `write_whole`.
KILLED_SAVE = """
import os, signal, sys
from itertools import count
from pathlib import Path
from rogue_env.app.storage.progress import Progress
from rogue_env.app.storage.stored import Stored

def trace(frame, event, arg):
    if frame.f_code.co_name == "write_whole":
        if next(lines) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

for fatal in count():
    file = Stored(Path(sys.argv[1]), Progress, print)
    file.value.next_level = "old"
    file.save()
    if not (child := os.fork()):
        file.value.next_level, lines = "new", count()
        sys.settrace(trace)
        file.save()
        os._exit(0)
    status = os.waitpid(child, 0)[1]
    print(Stored(Path(sys.argv[1]), Progress, print).value.next_level)
    if not status:
        break
"""


def warnings(seat):
    return [text for text, _ in seat.app.notices.queue]


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs fork and SIGKILL")
def test_a_kill_at_any_point_leaves_the_old_save_or_the_new(tmp_path):
    command = [sys.executable, "-c", KILLED_SAVE, tmp_path / "save.json"]
    found = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert set(found) == {"old", "new"}
    assert found == sorted(found, reverse=True)
    assert found.count("old") >= 5


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("save.json", b"", "not valid JSON"),
        ("save.json", b'{"format": 1, "next_le', "line 1"),
        ("save.json", b"\xff\x00\x80", "not valid JSON"),
        ("save.json", b"[" * 100_000, "not valid JSON"),
        ("save.json", b"[]", "expected a table"),
        ("save.json", b'{"best_ticks": {"a": -1}}', "best_ticks"),
        ("settings.json", b'{"music": 900}', "music"),
        ("settings.json", b'{"musik": 9}', "musik"),
        ("settings.json", b'{"keys": {"jump": ["nope", ""]}}', "'nope' cannot be bound to jump"),
        ("settings.json", b'{"keys": {"jump": ["x", ""]}}', "bound to jump and to fire"),
    ],
    ids=range(10),
)
def test_a_damaged_file_is_kept_aside_and_the_game_starts(sit, tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    (tmp_path / f"{name}.damaged-1").write_text("an earlier one")
    seat = sit()
    (warning,) = warnings(seat)
    assert cause in warning
    assert f"{name}.damaged-2" in warning
    seat.new_game()
    assert seat.screen == "Play"
    assert (tmp_path / f"{name}.damaged-2").read_bytes() == data
    assert (tmp_path / f"{name}.damaged-1").read_text() == "an earlier one"


def test_newer_files_are_never_overwritten(sit, tmp_path):
    newer = '{"format": 3, "anything": []}'
    (tmp_path / "save.json").write_text(newer)
    seat = sit()
    (tmp_path / "settings.json").write_text(newer)  # while the game is running
    seat.choose("Settings", "Flashes", "Back")
    seat.new_game()
    assert [path.read_text() for path in tmp_path.glob("[!.]*")] == [newer, newer]
    assert ["newer version" in warning for warning in warnings(seat)] == [True, True]


def test_a_read_only_folder_warns_once_for_each_kind_of_file(sit, tmp_path, monkeypatch):
    def refuse(*_):  # permissions would not stop root
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr(os, "fsync", refuse)
    seat = sit()
    seat.choose("Settings", "Flashes", "Screen shake", "Back")
    seat.new_game()
    seat.restart()
    seat.restart()
    assert seat.screen == "Play"
    assert ["Read-only" in warning for warning in warnings(seat)] == [True] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_from_windows_editors_load(tmp_path, encoding):
    path = tmp_path / "settings.json"
    path.write_text(json.dumps({"music": 30.0, "voice": "40"}, indent=2), encoding, newline="\r\n")
    assert Stored(path, Settings, pytest.fail).value == Settings(music=30, voice=40)


def test_bests_only_improve_and_continue_only_moves_on():
    progress, levels = Progress(), campaign()
    assert [progress.note_score("endless", n) for n in (5, 3, 9)] == [False, False, True]
    assert [progress.note_time(levels[0], n) for n in (5, 9, 3)] == [False, False, True]
    assert (progress.best_scores, progress.best_ticks) == ({"endless": 9}, {levels[0]: 3})
    progress.pass_level(levels[2])
    progress.pass_level(levels[0])
    assert progress.next_level == levels[3]
    progress.pass_level(levels[-1])
    assert progress.next_level is None


def test_the_oldest_replays_make_room_but_renamed_ones_stay(tmp_path):
    (tmp_path / "0 favourite.replay").write_bytes(bytes(50_000))
    attempts, env = Attempts(tmp_path, pytest.fail, cap=3 * 4096), Recorder(RogueEnv(campaign()[0]))
    for seed in range(6):
        env.reset(seed=seed)
        attempts.keep(replay := env.replay())
    favourite, *kept = sorted(tmp_path.iterdir())
    assert favourite.name == "0 favourite.replay"
    assert [replay.load(path).seed for path in kept] == [3, 4, 5]


def test_the_folder_can_be_moved(tmp_path, monkeypatch):
    monkeypatch.delenv("ROGUE_HOME", raising=False)
    assert user_folder().name == "last-magazine"
    monkeypatch.setenv("ROGUE_HOME", str(tmp_path))
    assert user_folder() == tmp_path


def test_settings_may_be_typed_in_any_letter_case(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text('{"Music": 30, "keys": {"Jump": ["RShift", "N"]}}')
    expected = Settings(music=30, keys={"jump": ("rshift", "n")})
    assert Stored(path, Settings, pytest.fail).value == expected
