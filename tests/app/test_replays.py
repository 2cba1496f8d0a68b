"""Watching kept attempts from the menu."""

import pytest
from msgspec.structs import replace

from rogue_env import Replay


@pytest.fixture
def won(seat):
    seat.open_level("name = 'A stroll'\nmap = '''\nP...X\n#####\n'''")
    seat.hold("right")
    seat.wait_for("Results")
    seat.hold()
    seat.choose("Main menu")
    return next((seat.folder / "replays").iterdir())


def test_with_none_kept_it_says_so(seat, written):
    seat.choose("Replays")
    assert any(line.startswith("None yet") for line in written(seat))


def test_an_attempt_is_listed_watched_and_left(seat, won, written):
    seat.choose("Replays")
    seat.wait(30)
    assert {"A stroll", "Won"} <= set(written(seat))
    seat.tap("return")
    seat.wait(60)
    assert seat.top.playback.world.state.outcome == "won"
    seat.tap("escape")
    assert (seat.screen, seat.app.running) == ("Replays", True)


@pytest.mark.parametrize("cause", ["damaged", "cannot play it", "cannot be read"])
def test_one_that_cannot_be_played_gets_a_message(seat, won, cause):
    if cause == "damaged":
        won.write_bytes(won.read_bytes()[:50])
    elif cause == "cannot play it":
        replace(Replay.load(won), level_text="[").save(won)
    seat.choose("Replays")
    seat.app.draw()
    if cause == "cannot be read":
        won.unlink()
    seat.tap("return")
    assert seat.screen == "Replays"
    assert cause in seat.app.notices.queue[0][0]


def test_a_long_list_scrolls_from_the_newest_to_the_oldest(seat, won):
    for day in range(1, 26):
        won.with_name(f"200001{day:02}-120000-000000_old.replay").write_bytes(won.read_bytes())
    seat.choose("Replays")
    assert seat.top.row.attempt.path == won
    seat.tap(*["down"] * 25)
    assert seat.top.row.label.startswith("20000101")
    seat.tap("left")
    assert seat.top.row.label.startswith("20000112")
