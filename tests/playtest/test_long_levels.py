"""Levels that chain mechanics, and layouts in the manner of classic platformers.

The other chains take too long for a test.
"""

from pathlib import Path

import pytest

from tests.playtest.test_rooms import playtest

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
