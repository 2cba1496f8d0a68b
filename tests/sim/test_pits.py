"""Whatever falls out of the map is out of play."""

import pytest

from rogue_env.level.cast import CAST
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.sim.events import Killed
from tests.arena import Game

ARENA = """
    ...G(................
    ...G...............a.
    P.9G..........B....X)
    #########..#####DD###
"""
TABLES = """
door = [{ at = "G" }, { at = "D" }]
switch = [{ at = "a", opens = "D" }]
arena = { corners = "()", gate = "G", floor = "D", retry = "9" }
"""


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_pulse_dies_in_an_ordinary_pit_and_the_exit_unlocks(seed, hard):
    game = Game(ARENA, TABLES, seed, frame_skip=4, hard=hard, invulnerable=True)
    boss = game.hold("right", 10).enemy("pulse")
    game.until(lambda: boss.y > 6 or not boss.health)
    assert game.seen(Killed, kind="pulse", by="pit")
    assert boss.y < 6
    assert game.wait(100).state.unlocked


@pytest.mark.parametrize(
    "kind", [kind for kind, row in CAST.items() if row.moves == "walks" and row.char not in "Bb"]
)
def test_a_walker_posted_over_a_pit_is_destroyed_once(kind):
    game = Game(f"P...{CAST[kind].char}..X\n###...##", 'exit = "clear"').wait(200)
    assert len(game.seen(Killed, kind=kind, by="pit")) == 1
    assert (game.state.unlocked, game.world.awake) == (True, [])


@pytest.mark.parametrize("distance", [2, 60])
def test_a_fallen_crate_holds_up_no_other(distance):
    gap = "." * distance
    rows = [f".{gap}c.", *[f".{gap}.."] * 6, f"P{gap}cX", "#" * (distance + 1) + ".#"]
    game = Game("\n".join(rows)).wait(300)
    assert [crate.y > len(rows) + 1 for crate in game.state.crates] == [True, True]
    assert not game.world.awake_crates


@pytest.mark.parametrize(("floor", "is_proven"), [("#..#", False), ("#==#", False), ("####", True)])
def test_an_empty_gun_proves_nothing_where_pulse_can_fall(floor, is_proven):
    game = Game(ARENA.replace("#..#", floor), TABLES, magazine=0)
    assert (why_unwinnable(game.world) is not None) == is_proven
