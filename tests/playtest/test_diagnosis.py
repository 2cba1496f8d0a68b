"""A lock that no proof explains is blamed on the thing that caused it."""

import pytest

from tests.arena import level_source
from train.playtest.diagnosis import diagnose
from train.playtest.effort import QUICK
from train.search.solve import solve

DRAWING = """
    ...................
    ...................
    ...................
    ...................
    ...P.c...........X.
    ..######.........##
    ..######.........##
    ..######=........##
    ..######.........##
    ..#################
"""


@pytest.fixture(scope="module")
def route():
    return solve(level_source(DRAWING, "[tuning]\njump_height = 3.4")).route


def test_a_crate_is_known_to_be_needed_though_it_is_stood_on_for_less_than_a_step(route):
    assert route.playbook[-1].entries[0].target.crates


@pytest.mark.parametrize(
    ("x", "y", "vy", "words"), [(9.05, 6.52, 0, "to (9, 7)"), (1.0, 8.0, 0.3, "into the pit")]
)
def test_a_crate_that_has_stopped_short_or_is_still_falling_is_to_blame(route, x, y, vy, words):
    state = route.scenario.begin(route.seed).state
    crate = state.crates[0]
    crate.x, crate.y, crate.vy = x, y, vy
    cause = diagnose(route, state, QUICK.probe(route))
    assert (cause.kind, cause.deed) == ("spent", f"Pushing the crate from (6, 5) {words}")
