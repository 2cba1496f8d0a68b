"""Levels that chain mechanics, and layouts in the manner of classic platformers.

The other chains take too long for a test.
"""

from pathlib import Path

import pytest

from tests.playtest.test_rooms import playtest

LEVELS = Path(__file__).parents[1] / "levels"
CHEAP = [
    *sorted(LEVELS.glob("classic/*.toml")),
    LEVELS / "chains" / "courtyard.toml",
    LEVELS / "chains" / "westbound.toml",
]


@pytest.mark.slow
@pytest.mark.parametrize("path", CHEAP, ids=lambda path: path.stem)
def test_nobody_is_often_stuck_and_the_expert_does_better_than_the_novice(path):
    report = playtest(path, ["novice", "expert"])
    novice, expert = report.players.values()
    assert expert.clear_rate >= max(novice.clear_rate, 0.5)
    assert not novice.clear_rate or expert.median_seconds < novice.median_seconds
    assert "trap" not in {lock.kind for lock in report.softlocks}
