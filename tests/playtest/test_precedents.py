"""One search settles every standstill that is no better off, and none that may be."""

import pytest

from rogue_env.sim.state import Round
from tests.arena import level_source
from train.playtest.precedents import Position
from train.search.scenario import Scenario

DRAWING = """
    ..................................
    ..P..!............................
    #########.........................
    #########.........................
    #########.........................
    #########.........................
    #########.........................
    #########.........................
    #########....c.......e...M......X.
    ##################################
"""
SCENARIO = Scenario(level_source(DRAWING, "magazine = 2"))
LEDGE, FLOOR, FURTHER = (2.5, 1.5), (10.5, 8.5), (16.5, 8.5)


def position(at=FLOOR, ammo=1, lying=(), push=0.0, kill=False, take=False, needed=0):
    world = SCENARIO._replace(start=at).begin(0)
    state = world.state
    state.ammo, state.taken = ammo, int(take)
    state.rounds = [Round(x, 8.8, "pistol") for x in lying]
    state.crates[0].x += push
    state.enemies[0].health *= not kill
    return Position(world, needed)


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ({"ammo": 0}, {"ammo": 1}),
        ({"ammo": 0, "lying": [30]}, {"ammo": 1}),
        ({"ammo": 0}, {"ammo": 0, "lying": [30]}),
        ({"at": FLOOR}, {"at": LEDGE}),
        ({"kill": False}, {"kill": True}),
        ({"take": True}, {"take": False}),
    ],
)
def test_less_of_anything_is_no_better(worse, better):
    assert position(**worse).is_no_better_than(position(**better))
    assert not position(**better).is_no_better_than(position(**worse))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"push": 0}, {"push": 2}),
        ({"ammo": 0, "lying": [20]}, {"ammo": 0, "lying": [30]}),
        ({"kill": False, "needed": 1}, {"kill": True, "needed": 1}),
        ({"ammo": 0, "at": LEDGE}, {"ammo": 1, "at": FLOOR}),
    ],
)
def test_what_may_be_better_in_one_way_settles_nothing(one, other):
    assert not position(**one).is_no_better_than(position(**other))
    assert not position(**other).is_no_better_than(position(**one))


def test_places_that_can_be_walked_between_are_alike():
    assert position(FLOOR).is_no_better_than(position(FURTHER))
    assert position(FURTHER).is_no_better_than(position(FLOOR))
