"""Bystanders, and the warden."""

import pytest

from rogue_env.sim.events import (
    BystanderHelped,
    BystanderKilled,
    BystanderRescued,
    CountdownBegan,
    Hit,
    Killed,
    RoundRecovered,
    Stunned,
)
from rogue_env.sim.rank import performance
from tests.arena import STILL, lane

CAPTIVE = """
    enemy = [{at = "1", kind = "thug"}]
    bystander = [{at = "2", captor = "1", seconds = 2, countdown_from = "3", gives_fragment = true}]
"""


def test_a_bystander_in_the_line_of_fire_dies_and_that_is_held_against_the_player():
    game = lane("P..e..b.M.X", STILL).tap("fire")
    game.until(BystanderKilled, executed=False)
    assert (game.info["score"], game.state.kills, game.info["enemies_left"]) == (0, 1, 0)
    assert performance(game.world).blemishes == ("bystander",)


def test_a_bystander_who_is_spared_helps_once():
    game = lane("P...b....X", 'exit = "clear"').tap("down fire").wait(20).tap("down fire").wait(9)
    game.player.health = 2
    game.hold("right", 45).hold("left", 45)
    assert len(game.seen(BystanderHelped, found_a_round=True, gave_fragment=False)) == 1
    assert (game.rounds, game.info["health"], game.state.unlocked) == ((5, 0, 1), 3, True)
    assert not game.seen(Hit)


def test_a_captive_is_executed_if_the_player_dawdles():
    game = lane("P......3......1.2.X", CAPTIVE).wait(200)
    game.until(CountdownBegan, "right")
    assert game.until(BystanderKilled, executed=True) == 120
    assert performance(game.world).blemishes == ()


def test_a_captive_is_saved_by_killing_its_captor_in_time():
    game = lane("P......3.....1I2.X", CAPTIVE + 'skills = ["dash"]')
    game.until(CountdownBegan, "right")
    game.tap("fire").until(BystanderRescued)
    game.wait(200).hold("right", 80).until(BystanderHelped, "right dash", gave_fragment=True)


def test_a_wardens_shield_sends_a_round_back():
    game = lane("P....w..X").tap("fire")
    game.until(RoundRecovered, how="caught")
    assert not game.seen(Killed)


@pytest.mark.parametrize(("row", "delay"), [("Pw.....X", 0), ("P....w..X", 72)])
def test_a_warden_is_open_once_a_kick_or_its_own_shot_has_stunned_it(row, delay):
    game = lane(row, 'skills = ["kick"]\ntuning.variance = 0').wait(delay).tap("kick")
    game.until(lambda: game.seen(Stunned, kind="warden"))
    game.tap("fire").until(RoundRecovered)
    assert game.seen(Killed, kind="warden")
