import pytest

from rogue_env.sim import events as ev
from tests.arena import Game

HALL = "..............\n" * 5 + "P.X.....e.....\n##############"
RULES = "tuning.alarm_interval = 1\n"


def test_there_is_none_unless_the_level_asks():
    assert not Game(HALL, frame_skip=60, invulnerable=True).wait(120).seen(ev.AlarmRose)


def test_each_rise_quickens_the_enemies_and_sends_a_drone():
    game = Game(HALL, RULES, invulnerable=True)
    pace = game.enemy("thug").pace
    game.wait(130)
    assert [(rise.tick, rise.level) for rise in game.seen(ev.AlarmRose)] == [(60, 1), (120, 2)]
    assert game.enemy("thug").pace == pytest.approx(pace * 1.06**2)
    assert len(game.seen(ev.EnemyEntered, kind="drone")) == 2


def test_at_the_top_the_hunter_comes_and_nobody_gets_quicker():
    game = Game(HALL, RULES, invulnerable=True)
    assert game.until(ev.HunterEntered) == 240
    pace = game.enemy("thug").pace
    game.wait(400)
    assert len(game.seen(ev.AlarmRose)) == 4
    assert game.enemy("thug").pace == pace
