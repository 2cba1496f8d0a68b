"""The trials and the secret level, by their stored wins."""

from pathlib import Path

import pytest

from rogue_env import Replay
from rogue_env.level.load import load_level, trials
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS
from rogue_env.sim.rank import medals, performance
from train.search.scenario import Route, Scenario
from train.search.solve import solve

WINS = Path(__file__).parent / "wins"
SECRET = "null_sector"


def won_world(name, path, remedy):
    level, replay = load_level(name), Replay.load(path)
    assert replay.level_text == level.source.text, f"run `{remedy}`"
    assert replay.first_difference() is None
    world = Route.of_replay(Scenario(level.source), replay).end()
    assert world.state.outcome == "won"
    return world


def test_there_are_sixteen_in_order():
    assert [int(name.partition("_")[0]) for name in trials()] == list(range(1, 17))


@pytest.mark.parametrize("name", trials())
def test_a_trial_fits_one_screen(name):
    level = load_level(name)
    assert level.width <= SCREEN_COLS
    assert level.height <= SCREEN_ROWS


@pytest.mark.parametrize("name", trials())
def test_both_medals_have_been_earned(name):
    earned = set()
    for path in WINS.glob(f"trials/{name}-*.replay"):
        world = won_world(name, path, f"python -m tools.earn_medals {name}")
        earned.update(medals(world.level.par, performance(world)))
    assert earned == {"time", "rounds"}


@pytest.mark.slow
@pytest.mark.parametrize("name", [*trials(), SECRET])
def test_solve_wins_it(name):
    assert solve(load_level(name).source).verdict == "solved"


def test_the_secret_level_has_been_won():
    path = WINS / f"{SECRET}.replay"
    assert won_world(SECRET, path, f"python -m train solve {SECRET} --replay {path}").state.holes


def test_the_secret_level_needs_the_barrel():
    unarmed = load_level(SECRET, {"antimatter_shots": 0})
    assert solve(unarmed.source, steps=1).verdict == "impossible"
