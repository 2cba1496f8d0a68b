"""An agent is heard where it shows something of the level, and not on its own failings."""

import random

from rogue_env.sim.buttons import FIRE, LEFT, RELEASED, RIGHT, press
from tests.arena import level_source
from tests.playtest.test_honesty import playtest
from train.playtest.second_opinions import examine_win
from train.report.page import _view
from train.search.scenario import Route, Scenario

RUN, RUN_BACK, LEAP = press(RIGHT), press(LEFT), press(RIGHT, jump=1)
PIT = level_source("\n".join(["." * 40] * 4 + [".P" + "." * 36 + "X.", "#" * 20 + ".." + "#" * 18]))


def runner(observation):
    return RUN


def sprayer(observation):
    return press(gun=FIRE * (random.random() < 0.5))


class Quitter:
    """Stops somewhere else each time."""

    def __init__(self):
        self.steps = random.randrange(200)

    def __call__(self, observation):
        self.steps -= 1
        return RUN if self.steps > 0 else RELEASED


def with_the_expert(level, name, episodes=4):
    return playtest(level, ["expert", f"{__name__}:{name}"], episodes).levels[0]


def test_a_place_that_defeats_only_the_agent_is_named_once_and_kept_out_of_the_rest():
    report = with_the_expert(PIT, "runner")
    (finding,) = report.second_opinions
    assert (finding.kind, round(finding.x) in range(20, 23)) == ("defeat", True)
    assert "the pit" in finding.text and finding.replay.outcome == "died"
    assert report.disagreements == [finding.text]
    assert not report.worst_spots and not _view(report)["deaths"]


def test_failures_that_are_spread_about_are_not_reported():
    road = level_source("P" + "." * 130 + "X\n" + "#" * 132)
    report = with_the_expert(road, "Quitter", 12)
    assert report.players[f"{__name__}:Quitter"].clear_rate == 0
    assert not report.second_opinions


def test_an_agents_waste_of_rounds_is_no_soft_lock_unless_it_plays_alone(tmp_path):
    level = level_source("MX.e........P...#\n" + "#" * 17, 'magazine = 4\nexit = "clear"')
    assert not with_the_expert(level, "sprayer").softlocks
    alone = playtest(level, [f"{__name__}:sprayer"], 4).levels[0]
    assert alone.softlocks
    alone.replay.save(tmp_path / "win.replay")
    assert not playtest(level, [str(tmp_path), f"{__name__}:sprayer"], 4).levels[0].softlocks


def test_a_win_that_leaves_out_much_of_the_route_is_a_shortcut():
    scenario = Scenario(level_source("." * 25 + "P.........X\n" + "#" * 36))
    direct = Route(scenario, 0, [RUN] * 200)
    finding = examine_win(Route(scenario, 0, [RUN_BACK] * 40 + [RUN] * 200), direct, "ppo")
    assert (finding.kind, finding.x < 25, finding.replay.outcome) == ("shortcut", True, "won")
    assert examine_win(Route(scenario, 0, [RELEASED] * 90 + [RUN] * 200), direct, "ppo") is None


def test_a_win_over_a_shut_door_is_an_exploit():
    drawing = "\n".join(["." * 16] * 4 + ["a.P.....D......X", "#" * 16])
    scenario = Scenario(
        level_source(drawing, '[[door]]\nat = "D"\n[[switch]]\nat = "a"\nopens = "D"')
    )
    meant = Route(scenario, 0, [RUN_BACK] * 4 + [RUN] * 100)
    finding = examine_win(meant, Route(scenario, 0, [RUN] * 8 + [LEAP] * 100), "ppo")
    assert (finding.kind, finding.text) == (
        "exploit",
        "ppo wins without opening the door at (8, 4).",
    )
    assert examine_win(meant, meant, "ppo") is None
