"""The report says no more than it knows, and blames what is to blame."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from rogue_env import Recorder
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.load import load_level
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.players.improvising.improviser import Improviser
from rogue_env.sim.buttons import AIM_FOR, FIRE, RELEASED, press
from tests.arena import level_source
from tests.playtest.rooms import room
from train.playtest import difficulty
from train.playtest.ammo import economy, played_lock
from train.playtest.campaign import Thresholds, playtest_levels
from train.playtest.diagnosis import Cause
from train.playtest.effort import QUICK
from train.playtest.episode import LastShot
from train.playtest.probes import win_from
from train.playtest.roster import THE_THREE
from train.playtest.statistics import player_stats
from train.report.wording import answers
from train.search.scenario import Route, Scenario
from train.search.solve import solve
from train.support.jobs import Workers

GATES = Path(__file__).parents[1] / "levels" / "gates.toml"
WALK = "P" + "." * 20 + "X\n" + "#" * 22


def playtest(level, players=THE_THREE, episodes=2, effort=QUICK, **options):
    return playtest_levels([level], players, episodes, 0, effort, Workers(1), **options)


def test_a_proof_blames_the_switch_that_bars_the_way_and_not_a_side_rooms():
    drawing = """
        ######################
        ...B...........A......
        .+.B..1..P...2.A.....X
        ######################
    """
    gates = "".join(
        f'[[door]]\nat = "{door}"\n[[switch]]\nat = "{at}"\nopens = "{door}"\nshot_only = true\n'
        for at, door in ("1B", "2A")
    )
    proof = why_unwinnable(Scenario(level_source(drawing, gates), None, 0).begin(0))
    assert "(13.5, 2.5)" in proof.reason
    assert "6.5" not in proof.reason


def test_a_round_that_the_known_win_throws_away_is_not_taken_to_be_needed():
    gate = 'magazine = 2\n[[door]]\nat = "A"\n[[switch]]\nat = "1"\nopens = "A"\nshot_only = true'
    scenario = Scenario(level_source("########\nP..1.A.X\n########", gate))
    up = AIM_FOR[-1]
    waste = Route(scenario, 0, [press(aim=up), press(aim=up, gun=FIRE), *[RELEASED] * 10])
    route = waste.branch(waste.steps, win_from(waste.end(), waste, QUICK.probe(waste)))
    assert (route.end().state.outcome, route.end().state.rounds_lost) == ("won", 2)
    assert economy(route, QUICK.probe(route), 0).least == 1


@pytest.mark.parametrize(("y", "words"), [(-6, "top of the map"), (2, "concrete at (0, 2)")])
def test_no_round_is_said_to_be_buried_above_the_map(y, words):
    shot = LastShot(9, 3, 0, "buried", (0, y))
    episode = SimpleNamespace(last_shot=shot, fired=1, recovered=0)
    assert words in played_lock(episode, Cause("ammo", "")).remedy


def test_an_exit_that_needs_every_enemy_dead_is_one_lock_wherever_they_walk():
    (report,) = playtest(GATES.with_name("one_round.toml"), ["novice"], 6).levels
    (lock,) = report.softlocks
    assert (lock.proven, "needs every enemy dead" in lock.text) == (True, True)
    assert lock.episodes == report.players["novice"].outcomes["locked_out"] > 1


def test_a_lock_of_one_wasted_round_loses_one_and_is_listed_once():
    source = load_level(GATES).source
    tight = level_source(source.text.split("'''")[1], "magazine = 1" + source.text.split("'''")[2])
    (report,) = playtest(tight, ["expert"]).levels
    (lock,) = report.softlocks
    assert (lock.proven, lock.text.split(" at ")[0]) == (True, "One round wasted")
    assert [event["type"] for event in lock.replay.events].count("RoundLost") == 1
    assert answers(report)[2].short == "Tight"


def test_nothing_is_said_of_the_rounds_of_a_regular_who_never_wins():
    (report,) = playtest(level_source(f"P.e{'.' * 26}X\n#####{'.' * 20}#####")).levels
    assert report.players["regular"].clear_rate == 0
    assert (report.regular_magazine, report.players["regular"].median_seconds) == (None, None)
    assert "regular" not in answers(report)[2].detail


def test_a_spender_that_is_locked_out_is_neither_a_lock_nor_a_place_to_quit():
    (report,) = playtest("1_streets", ["spender"], 3).levels
    assert report.players["spender"].ammo_lock_rate > 0
    assert (report.softlocks, report.quit_spots) == ([], [])
    assert "only because it never fetches" in answers(report)[3].detail


def test_an_agents_harm_is_not_passed_over_when_no_person_was_hurt(tmp_path, monkeypatch):
    (tmp_path / "blunderer.py").write_text("def right(observation):\n    return [2, 0, 0, 0, 0]")
    monkeypatch.chdir(tmp_path)
    level = level_source("P......^......X\n###############")
    (report,) = playtest(level, ["expert", "blunderer:right"]).levels
    assert answers(report)[1].detail.endswith("No person came to harm, though blunderer:right did.")


def test_a_change_of_rate_stays_within_a_hundred_points():
    old, new = level_source(f"P{'.' * 28}X\n#####{'.' * 20}#####"), level_source(WALK)
    change = playtest(new, ["expert"], against=old).comparison.players["expert"]["clear_rate"]
    assert (change.change, change.change_ci[1]) == (1, 1)


@pytest.mark.slow
def test_the_time_limit_is_named_when_it_is_what_stops_a_win():
    level = level_source(f"P{'.' * 1998}X\n{'#' * 2000}", "time_limit = 120")
    solution = solve(level, shortening=0)
    assert solution.verdict == "unknown"
    assert "time limit" in solution.reason


@pytest.mark.parametrize(("stuck", "is_graded"), [(1, True), (2, False)])
def test_a_stuck_person_is_no_difficulty_and_often_stuck_there_is_no_grade(stuck, is_graded):
    (report,) = playtest(level_source(WALK), episodes=10).levels
    for episode in report.episodes["novice"][:stuck]:
        episode.outcome, episode.progress = "stuck", 0.1
    report.players["novice"] = player_stats("person", report.episodes["novice"])
    report.difficulty_reliable = difficulty.is_reliable(report.players)
    assert difficulty.scores(report.episodes, 5, 0)[0] == 0
    assert (answers(report)[1].short != "No grade") == is_graded
    assert (not list(Thresholds(max_difficulty=50).missed_by(report))) == is_graded


def test_a_recorded_win_proves_what_search_misses_and_shows_people_the_way(tmp_path):
    source, hurried = room("crate_backstop").source, QUICK._replace(patience=1)
    assert playtest(source, ["ppo-general"], 1, hurried).levels[0].verdict == "unknown"
    env, player = Recorder(RogueEnv(source)), Improviser(0, solve(source).route.playbook, [])
    env.reset(seed=0)
    while not any(env.step(player(env.unwrapped))[2:4]):
        pass
    env.replay().save(tmp_path / "win.replay")
    (report,) = playtest(source, [str(tmp_path), "expert"], 4, hurried).levels
    assert (report.verdict, report.win_seconds) == ("solved", env.replay().ticks / 60)
    assert report.players["expert"].clear_rate >= 0.75
