"""Levels that chain mechanics, and layouts in the manner of classic platformers.

The other chains take too long for a test.
"""

from pathlib import Path

import pytest

from rogue_env.level.load import load_level
from tests.playtest.test_rooms import playtest
from train.playtest.ammo import economy
from train.playtest.effort import THOROUGH
from train.search.solve import solve

LEVELS = Path(__file__).parents[1] / "levels"
CLASSIC = sorted(LEVELS.glob("classic/*.toml"))
CHAINS = [LEVELS / "chains" / f"{name}.toml" for name in ("courtyard", "westbound")]


@pytest.mark.parametrize(
    "path",
    [*CLASSIC[:3], *(pytest.param(path, marks=pytest.mark.slow) for path in CLASSIC[3:] + CHAINS)],
    ids=lambda path: path.stem,
)
def test_nobody_is_often_stuck_and_the_expert_does_better_than_the_novice(path):
    report = playtest(path, ["novice", "expert"])
    novice, expert = report.players.values()
    assert expert.clear_rate >= max(novice.clear_rate, 0.5)
    assert not novice.clear_rate or expert.median_seconds < novice.median_seconds
    assert "trap" not in {lock.kind for lock in report.softlocks}


@pytest.mark.slow
def test_a_round_that_the_known_win_throws_away_is_not_taken_to_be_needed():
    route = solve(load_level(LEVELS / "chains" / "night_shift.toml").source).route
    assert route.end().state.rounds_lost
    assert economy(route, THOROUGH.probe(route), 0).least == 1
