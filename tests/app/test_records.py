"""Whose records a run sets, and what becomes of a released save."""

import json
from pathlib import Path

import pytest

from rogue_env import campaign
from rogue_env.app.screens.play import Play
from rogue_env.app.session import GameSetup, level_factory
from rogue_env.app.storage.progress import Progress
from rogue_env.app.storage.records import MODES
from rogue_env.app.storage.stored import Stored
from rogue_env.level.load import classic, load_level
from rogue_env.level.source import Source

RELEASED = (Path(__file__).parents[1] / "release" / "files" / "save.json").read_text()
STROLL = Source("stroll.toml", "map = '''\nP......X\n########\n'''")


def stroll(seat, midway=lambda: None):
    seat.app.show(Play(seat.app, GameSetup(level_factory(STROLL), name="stroll")))
    seat.hold("right")
    seat.wait(10)
    midway()
    seat.wait_for("Results")
    seat.hold()


def modes_with_a_record(seat):
    return [mode for mode in MODES if seat.app.progress.records(mode).best_ticks]


@pytest.mark.parametrize(
    ("settings", "mode"),
    [
        ({"full_aim_line": True}, "normal"),
        ({"hard": True}, "hard"),
        ({"invulnerable": True}, "assisted"),
        ({"hard": True, "game_speed": 90}, "assisted"),
    ],
)
def test_each_kind_of_run_keeps_its_own_records(sit, settings, mode):
    seat = sit()
    for name, value in settings.items():
        setattr(seat.app.settings, name, value)
    stroll(seat)
    assert modes_with_a_record(sit()) == [mode]


def test_a_run_that_was_slowed_for_a_moment_is_assisted_and_the_next_is_not(seat, written):
    def slow_down():
        seat.app.settings.game_speed = 70
        seat.wait(3)
        seat.app.settings.game_speed = 100

    stroll(seat, slow_down)
    assert modes_with_a_record(seat) == ["assisted"]
    assert any("Assisted run: 70% speed" in line for line in written(seat))
    seat.choose("Play again")
    seat.hold("right")
    seat.wait_for("Results")
    assert modes_with_a_record(seat) == ["normal", "assisted"]


def test_level_select_shows_one_kind_of_record_at_a_time(seat, written):
    seat.app.progress.hard.note_time(campaign()[0], 61 * 60)
    seat.choose("Level select")
    assert "1:01.00" not in written(seat)
    seat.tap("right")
    assert "1:01.00" in written(seat)


def test_a_released_save_opens_with_its_place_and_its_bests(sit, tmp_path, written):
    (tmp_path / "save.json").write_text(RELEASED)
    seat = sit()
    assert (seat.top.row.label, seat.top.row.hint) == ("Continue", load_level(campaign()[3]).name)
    seat.choose("New game", "Start over")
    assert json.loads((tmp_path / "save.json").read_text())["format"] == 2
    seat = sit()
    seat.choose("Level select")
    assert [row.enabled for row in seat.top.rows[:5]] == [True, True, True, True, False]
    assert "1:13.53" not in written(seat)
    seat.choose("Classic levels")
    assert {"1:13.53", "610", "C"} <= set(written(seat))
    assert not seat.app.notices.queue


@pytest.mark.parametrize(
    ("place", "won", "new_place", "opened"),
    [(None, 0, None, 1), (None, 5, None, 5), (0, 2, 0, 3), (1, 0, 1, 2)],
)
def test_the_levels_that_were_open_stay_open(tmp_path, place, won, new_place, opened):
    bests = dict.fromkeys(classic()[:won], 100)
    save = {"format": 1, "next_level": None if place is None else classic()[place]}
    (path := tmp_path / "save.json").write_text(json.dumps(save | {"best_ticks": bests}))
    progress = Stored(path, Progress, pytest.fail).value
    assert progress.next_level == (None if new_place is None else campaign()[new_place])
    assert list(filter(progress.is_open, campaign())) == campaign()[:opened]


def test_a_classic_win_opens_nothing_in_the_campaign(sit):
    seat = sit()
    seat.choose("Level select", "Classic levels", "The Invitation")
    seat.fly()
    seat.wait_for("Results")
    seat.choose("Continue")
    assert seat.session.setup.name == "1_streets"
    progress = sit().app.progress
    assert list(progress.best_ticks) == ["0_tutorial"]
    assert (progress.next_level, progress.is_open(campaign()[1])) == (None, False)
