import pytest
from scipy.stats import binomtest

from rogue_env.sim.buttons import MOVE_FOR, press
from tests.arena import level_source
from train.playtest.episode import summarise
from train.playtest.reference_route import ReferenceRoute
from train.playtest.statistics import wilson
from train.search.scenario import Scenario
from train.search.solve import solve


@pytest.mark.parametrize("episodes", [1, 3, 20, 100])
def test_the_interval_of_a_rate_is_scipys(episodes):
    for wins in range(episodes + 1):
        low, high = wilson(wins, episodes)
        assert (low, high) == pytest.approx(
            binomtest(wins, episodes).proportion_ci(method="wilson")
        )
        assert 0 <= low <= wins / episodes <= high <= 1


@pytest.mark.parametrize("rows", [12, 13, 14, 15])
def test_a_fall_is_placed_at_the_edge_whichever_tick_it_ends_on(rows):
    depth = "\n##.....######" * rows
    scenario = Scenario(level_source(f"P...........X{depth}", "[tuning]\nmax_health = 1"))
    replay = scenario.record(0, [press(MOVE_FOR[1])] * 60, "")
    path = [*replay.path, replay.path[-1]]
    reference = ReferenceRoute(solve(scenario.level).route)
    (fall,) = summarise(0, "died", replay.ticks, 0, path, replay.events, reference).wounds
    assert (fall.cause, fall.y < 5) == ("pit", True)
