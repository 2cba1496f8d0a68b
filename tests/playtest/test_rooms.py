"""Rooms of one obstacle each, whose true answers are known. A copy must get the same answer."""

import pytest

from rogue_env import Replay
from tests.playtest.rooms import COPIES, room
from train.playtest.campaign import playtest_levels
from train.playtest.effort import QUICK
from train.playtest.roster import THE_THREE
from train.report.wording import answers
from train.support.jobs import Workers

each_copy = pytest.mark.parametrize("copy", COPIES)
each_dear_copy = pytest.mark.parametrize(
    "copy", [pytest.param(c, marks=() if c == "mirrored" else pytest.mark.slow) for c in COPIES]
)


def playtest(source, players=THE_THREE, episodes=10):
    (report,) = playtest_levels([source], players, episodes, 0, QUICK, Workers(1)).levels
    assert (report.verdict, report.difficulty_reliable) == ("solved", True)
    assert all(isinstance(finding.replay, Replay) for finding in report.findings)
    return report


def least_clear_rate(report):
    return min(stats.clear_rate for stats in report.players.values())


def kinds(findings):
    return sorted(finding.kind for finding in findings)


@each_copy
def test_a_chimney_is_easy(copy):
    report = playtest(room("chimney", copy).source)
    assert least_clear_rate(report) >= 0.9
    assert report.difficulty < 15
    assert (report.needs, report.softlocks) == ({"wall_run": True}, [])


@each_dear_copy
def test_a_crate_is_pushed_down_to_be_a_backstop(copy):
    report = playtest(room("crate_backstop", copy).source)
    assert report.players["expert"].clear_rate >= 0.8
    assert least_clear_rate(report) >= 0.5
    assert (report.needs, report.min_magazine) == ({"crates": True}, 1)
    # The crate can be pushed across the hole, and back again.
    assert set(kinds(report.softlocks)) == {"ammo"}


@each_dear_copy
def test_nearly_anyone_vaults_however_long_the_thug_takes_to_come(copy):
    report = playtest(room("vault", copy).source)
    assert least_clear_rate(report) >= 0.9
    assert (report.needs, report.softlocks) == ({"vault": True}, [])


@each_copy
@pytest.mark.parametrize(("name", "x"), [("stim", 8.5), ("stim_spent", 6.5)])
def test_anyone_clears_a_stim_jump_and_a_stim_that_wears_off_is_a_lock(name, x, copy):
    level = room(name, copy)
    report = playtest(level.source)
    assert least_clear_rate(report) >= 0.9
    assert report.needs == {"stim": True}
    (lock,) = report.softlocks
    assert (lock.kind, lock.proven, level.drawn_x(lock.x)) == ("spent", True, x)
    assert lock.replay.ticks > 7 * 60


@each_copy
@pytest.mark.parametrize(
    "name", [pytest.param("crate_step_high_jump", marks=pytest.mark.slow), "crate_wrong_way"]
)
def test_a_wall_with_a_crate_is_no_trap_but_the_crate_can_be_cornered(name, copy):
    level = room(name, copy)
    report = playtest(level.source)
    assert least_clear_rate(report) >= 0.9
    assert report.needs == {"crates": True}
    (lock,) = report.softlocks
    assert (lock.kind, level.drawn_x(lock.x)) == ("spent", 0.5)
    assert not any("trap" in advice for advice in report.advice)


@each_copy
def test_a_door_that_can_be_jumped_is_cheese(copy):
    level = room("door_skip", copy)
    (door,) = playtest(level.source, ["expert"], 2).cheese
    assert (door.kind, level.drawn_x(door.x)) == ("skipped_door", 20.5)
    assert door.replay.outcome == "won"
    assert "SwitchedOn" not in {event["type"] for event in door.replay.events}


@each_copy
def test_a_blind_drop_kills_most_first_tries_and_few_second_ones(copy):
    level = room("blind_drop", copy)
    report = playtest(level.source, episodes=20)
    assert all(stats.clear_rate < 0.5 for stats in report.players.values())
    assert all(stats.attempts_to_clear in (2, 3) for stats in report.players.values())
    (drop,) = report.unfair
    assert (drop.kind, drop.replay.outcome) == ("blind", "died")
    assert level.drawn_x(drop.x) == pytest.approx(9.5, abs=1)
    assert "blind" in answers(report)[1].detail


@each_copy
def test_a_hidden_exit_takes_finding(copy):
    report = playtest(room("hidden_exit", copy).source, ["novice"])
    assert report.win_seconds < 4
    assert report.players["novice"].clear_rate == 1
    assert report.players["novice"].median_seconds > 12


@each_dear_copy
def test_a_practised_player_hops_over_slow_patrols(copy):
    report = playtest(room("thugs", copy).source, ["expert"], 100)
    assert report.players["expert"].clear_rate >= 0.95


@each_copy
def test_a_guarded_pillar_is_one_well_timed_jump(copy):
    report = playtest(room("guarded_pillar", copy).source)
    assert report.players["expert"].clear_rate >= 0.8
    assert least_clear_rate(report) >= 0.7
    assert (report.difficulty < 35, report.softlocks) == (True, [])


def test_a_newcomer_is_far_slower_than_an_expert_on_the_tutorial():
    players = playtest("0_tutorial", episodes=4).players
    novice, regular, expert = (players[name].median_seconds for name in THE_THREE)
    assert novice > regular > expert
    assert novice > 1.5 * expert
