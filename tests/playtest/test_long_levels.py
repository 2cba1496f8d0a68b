"""Levels that chain mechanics, and layouts in the manner of classic platformers.

The dearer chains are left to the survey in `docs/playtesting.md`.
"""

from pathlib import Path

import pytest

from rogue_env.players.improvising.improviser import Improviser
from tests.arena import level_source
from tests.playtest.test_rooms import playtest
from train.search.scenario import Scenario
from train.search.solve import solve

LEVELS = Path(__file__).parents[1] / "levels"
CHEAP = [
    *sorted(LEVELS.glob("classic/*.toml")),
    LEVELS / "chains" / "courtyard.toml",
    LEVELS / "chains" / "westbound.toml",
]

LIFT = """
    ..................X.
    ..............######
    ..............######
    ..............######
    ..............######
    .KKKKK##############
    ......##############
    ......##############
    ......##############
    ......##############
    ..........c..P.....#
    #k##################
"""


@pytest.mark.parametrize("path", CHEAP, ids=lambda path: path.stem)
def test_nobody_is_often_stuck_and_the_expert_does_better_than_the_novice(path):
    report = playtest(path, ["novice", "expert"])
    novice, expert = report.players.values()
    assert expert.clear_rate >= max(novice.clear_rate, 0.5)
    assert not novice.clear_rate or expert.median_seconds < novice.median_seconds
    assert "trap" not in {lock.kind for lock in report.softlocks}


def test_a_crate_is_taken_up_on_a_lift():
    lift = '[[platform]]\nat = "K"\npath = "k"\nspeed = 4\npause = 1.5\n[tuning]\njump_height = 3.4'
    source = level_source(LIFT, lift)
    env = Scenario(source).make_env(4)
    env.reset(seed=1)
    player = Improviser(1, solve(source, shortening=0).route.playbook, [])
    while not any(env.advance(player(env))[1:]):
        pass
    assert env.world.state.outcome == "won"
    assert env.world.state.crates[0].y < 5
