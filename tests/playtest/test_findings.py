"""Levels whose answers follow from the rules."""

from functools import cache

import pytest
from msgspec.structs import replace

from rogue_env import Recorder
from rogue_env.env.rogue import RogueEnv
from tests.arena import level_source
from train import api
from train.playtest.campaign import Thresholds, playtest_levels
from train.playtest.effort import QUICK
from train.report.wording import answers
from train.support.jobs import Workers

THREE = ("novice", "regular", "expert")


@cache
def playtest(drawing, rest="", players=THREE, episodes=24):
    levels = [level_source(drawing, rest)]
    return playtest_levels(levels, players, episodes, 0, QUICK, Workers(1)).levels[0]


def jumps(count, gap, ledge):
    floor = "####" + ("." * gap + "#" * ledge) * count + "###"
    return "P" + "." * (len(floor) - 2) + "X\n" + floor


def patrols(count):
    return "P....." + ("e" + "." * (30 // count - 1)) * count + "..X\n" + "#" * 39


def test_a_flat_walk_is_cleared_by_all():
    report = playtest("P" + "." * 20 + "X\n" + "#" * 22)
    assert [stats.clear_rate for stats in report.players.values()] == [1, 1, 1]
    assert (report.difficulty, report.min_magazine, report.softlocks) == (0, 0, [])
    assert report.players["novice"].recovery_rate is None
    assert report.players["novice"].clear_rate_ci == pytest.approx((0.862, 1), abs=0.001)


@pytest.mark.parametrize(
    ("easier", "harder"),
    [
        pytest.param(jumps(3, 3, 4), jumps(3, 6, 4), id="wider gaps"),
        pytest.param(jumps(4, 4, 4), jumps(4, 4, 1), id="narrower ledges"),
        pytest.param(jumps(2, 4, 1), jumps(6, 4, 1), id="more jumps"),
    ],
)
def test_harder_jumps_raise_the_difficulty(easier, harder):
    assert playtest(harder).difficulty > playtest(easier).difficulty + 2


def test_more_enemies_raise_the_difficulty():
    few, many = (playtest(patrols(n), "magazine = 0", episodes=10) for n in (1, 6))
    assert many.difficulty > few.difficulty + 2


def test_the_expert_beats_the_novice():
    players = playtest(jumps(6, 4, 1)).players
    assert players["expert"].clear_rate > players["novice"].clear_rate + 0.15


def test_the_worst_spot_is_the_hard_jump_and_its_replay_shows_a_death_there():
    report = playtest("P" + "." * 38 + "X\n" + "########..##########......#......#######")
    spot = report.worst_spots[0]
    assert (spot.kind, spot.replay.outcome) == ("pit", "died")
    assert 20 < spot.x < 34
    assert spot.replay.first_difference() is None
    curve = report.players["novice"].hazard_curve
    assert 9 <= curve.index(max(filter(None, curve))) <= 17


def test_a_reclaimer_counts_against_the_ammunition_and_is_no_worst_spot():
    drawing = "#..............#\n#.P.V..e..#.e.X#\n################"
    rest = 'magazine = 1\nexit = "clear"'
    report = playtest(drawing, rest, ("regular",), episodes=6)
    bought = report.players["regular"].mean_reclaimed
    assert bought >= 0.5 and f"buys back {bought:.1f} rounds" in answers(report)[2].detail
    assert "reclaimer" not in {spot.kind for spot in report.worst_spots}
    assert sum(spot.hits + spot.deaths for spot in report.worst_spots) < 6 * bought
    assert "only at the reclaimer" in answers(replace(report, worst_spots=[]))[1].detail


BAYS = """
    ..........B.........B.........B.
    .P....e...B.....e...B.....e...BX
    ################################
"""


@pytest.mark.slow
def test_concrete_in_place_of_metal_needs_more_rounds_and_runs_dry():
    rest = 'magazine = 3\nexit = "clear"'
    metal, concrete = (playtest(BAYS.replace("B", wall), rest, episodes=8) for wall in "M#")
    assert (metal.min_magazine, concrete.min_magazine) == (1, 3)
    assert metal.players["regular"].dry_rate < 0.2 < 0.8 < concrete.players["regular"].dry_rate
    assert metal.players["regular"].recovery_rate > 0.7
    assert concrete.players["regular"].recovery_rate == 0
    assert all(b.comes_back_from for b in metal.backstops)
    assert all(b.lost_from and not b.comes_back_from for b in concrete.backstops)


HOLE = """
    P..........................X
    ############..##############
    ############..##############
    ############..##############
    ############..##############
    ############..##############
    ############################
"""


def test_a_planted_trap_is_found_where_it_is_and_proved():
    (trap,) = playtest(HOLE, players=("expert",), episodes=2).softlocks
    assert (trap.kind, trap.proven) == ("trap", True)
    assert 12 < trap.x < 14 and 5 < trap.y < 6
    assert trap.replay.path[-1][1] > 5
    assert trap.replay.first_difference() is None


@pytest.mark.parametrize(
    "drawing",
    [
        pytest.param(HOLE.replace("##..##", "##=.##"), id="a hole with a way out"),
        pytest.param(HOLE.rstrip().rpartition("\n")[0], id="a bottomless pit"),
        pytest.param("^^".join(HOLE.rsplit("..", 1)), id="a pit of spikes"),
        pytest.param(patrols(3), id="an open exit"),
    ],
)
def test_no_soft_lock_where_there_is_none(drawing):
    assert playtest(drawing, "magazine = 1", ("novice",), 4).softlocks == []


def test_a_planted_ammo_lock_stands_where_the_round_was_fired():
    drawing = """
        ##############################
        ..................A...........
        .P.............1..A..........X
        ##############################
    """
    gate = '[[door]]\nat = "A"\n[[switch]]\nat = "1"\nopens = "A"\nshot_only = true'
    locks = playtest(drawing, "magazine = 1\n" + gate, ("expert",), 2).softlocks
    assert locks and all((lock.kind, lock.proven) == ("ammo", True) for lock in locks)
    assert all(lock.x < 18 for lock in locks)
    shots = [event for event in locks[0].replay.events if event["type"] == "Fired"]
    assert shots[-1]["x"] == pytest.approx(locks[0].x, abs=1)
    assert playtest(drawing, "magazine = 2\n" + gate, ("expert",), 2).softlocks == []


def test_a_shot_that_kills_is_not_the_wasted_one():
    locks = playtest(
        "P.....e..X\n##########", 'magazine = 1\nexit = "clear"', ("expert",), 1
    ).softlocks
    assert [(lock.kind, lock.proven, lock.x) for lock in locks][:1] == [("ammo", True, 0.5)]


def test_cheese_is_found():
    drawing = """
        ......####..........................
        ....=...............................
        P..................................X
        ####################################
        #..+..#.............................
        #######.............................
        ....................................
        ....................................
        ..............e...e...e.............
        ##############################......
    """
    found = {finding.kind for finding in playtest(drawing, players=("expert",), episodes=1).cheese}
    assert found == {"no_shots", "unreachable", "skipped_section", "escape"}


def test_an_impossible_level_still_has_a_difficulty_and_shows_how_far_one_gets():
    near, far = (
        playtest(f"P{'.' * 58}X\n{'#' * n}{'.' * 20}{'#' * (40 - n)}", episodes=3) for n in (6, 36)
    )
    assert (near.verdict, near.min_magazine, near.softlocks) == ("impossible", None, [])
    assert 100 > near.difficulty > far.difficulty > 90


def test_recorded_replays_go_through_the_same_analysis(tmp_path):
    drawing = jumps(1, 3, 3)
    for name, level in (("fall", drawing), ("elsewhere", jumps(1, 2, 3))):
        env = Recorder(RogueEnv(level_source(level)))
        env.reset(seed=0)
        while not env.step((2, 0, 0, 0, 0))[2]:
            pass
        env.replay().save(tmp_path / f"{name}.replay")
    stats = playtest(drawing, players=(str(tmp_path),)).players[str(tmp_path)]
    assert (stats.kind, stats.episodes, stats.deaths_by_cause) == ("recorded", 1, {"pit": 1})


def test_a_researchers_own_callable_plays_plain_and_under_human_limits(tmp_path, monkeypatch):
    (tmp_path / "own_player.py").write_text(
        "def right(observation):\n    return [2, 0, 0, 0, 0]\ndef wrong(observation):\n    return 7"
    )
    monkeypatch.chdir(tmp_path)
    players = "own_player:right", "own_player:right+novice"
    report = playtest("P.....X\n#######", players=players, episodes=2)
    assert [stats.clear_rate for stats in report.players.values()] == [1, 1]
    assert report.difficulty is None
    with pytest.raises(api.UsageError, match="own_player:wrong returned 7"):
        api.playtest(level_source("P.....X\n#######"), "own_player:wrong", 1, quick=True, workers=1)


def test_a_comparison_is_paired_and_thresholds_name_what_was_missed():
    easy, hard = (level_source(jumps(4, 4, ledge)) for ledge in (4, 1))
    limits = Thresholds(min_clear={"novice": 0.99}, max_difficulty=1)
    same, worse = (
        playtest_levels([new], THREE, 16, 0, QUICK, Workers(1), against=easy, thresholds=limits)
        for new in (easy, hard)
    )
    assert same.comparison.difficulty.change_ci == (0, 0)
    assert worse.comparison.difficulty.change_ci[0] > 0
    assert worse.comparison.players["novice"]["clear_rate"].change_ci[1] < 0
    assert ["novice clears" in worse.missed[0], "difficulty is" in worse.missed[1]] == [True, True]
