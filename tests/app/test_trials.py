"""The trials: their opening, their retries and their medals."""

import pytest

from rogue_env import campaign

FIRST = "trials/01_room"


@pytest.mark.parametrize(("won", "opened"), [(0, 1), (1, 4), (4, 13), (5, 16)])
def test_they_open_as_the_campaign_is_won(seat, shelf, won, opened):
    for level in campaign()[:won]:
        seat.app.progress.pass_level(level)
    seat.choose("Trials")
    assert [row.enabled for row in seat.top.rows[:-1]] == [True] * opened + [False] * (16 - opened)


def test_a_tap_or_a_death_starts_one_again_at_once(seat, shelf):
    shelf(FIRST, "P....X", floor="##...#")
    seat.choose("Trials", "01_room")
    seat.wait(9)
    seat.tap("r")
    assert seat.state.tick == 1
    seat.hold("right")
    state = seat.state
    while state.outcome == "playing":
        seat.wait()
    seat.hold()
    seat.wait(40)
    assert (seat.screen, seat.state.outcome, seat.state.player.x) == ("Trial", "playing", 0.5)


def test_the_two_medals_can_come_from_different_runs(sit, shelf, written):
    shelf(FIRST, "P...X#", "par = {time = 1}")
    seat = sit()
    seat.choose("Trials", "01_room")
    seat.tap("x")
    seat.run_to("TrialResults")
    assert seat.app.progress.medals == {"01_room": ["time"]}
    assert seat.top.row.label == "Try again"  # the next is not open
    seat.tap("r")
    seat.wait(60)
    seat.run_to("TrialResults")
    assert seat.top.result.ranking.medals == ["rounds"]
    seat = sit()
    seat.choose("Trials")
    assert "2 of 32 medals" in written(seat)
    assert (seat.app.progress.next_level, seat.app.progress.best_ranks) == (None, {})


def test_a_win_leads_on_to_the_next_or_back_to_its_place_in_the_list(seat, shelf):
    seat.app.progress.pass_level(campaign()[0])
    seat.choose("Trials", "01_room")
    seat.run_to("TrialResults")
    seat.choose("Next trial")
    seat.tap("escape")
    seat.choose("All trials")
    assert (seat.screen, seat.top.row.label) == ("TrialSelect", "02_room")
    seat.tap("escape")
    assert seat.screen == "MainMenu"
