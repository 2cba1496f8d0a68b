"""What a level can say about when its enemies move, and about the arena's stages."""

import pytest

from rogue_env.sim import events as ev
from tests.arena import STILL, Game, lane


@pytest.mark.parametrize("returns", [True, False])
def test_an_enemy_that_a_puzzle_needs_comes_back_and_counts_for_nothing(returns):
    table = f'enemy = [{{at = "1", kind = "thug", still = true, returns = {returns}}}]'.lower()
    game = lane("P...1.MX", table).tap("fire")
    game.until(ev.Killed)
    game.wait(600)
    thug = game.enemy("thug")
    assert (thug.is_present, game.info["score"] > 100) == (returns, not returns)
    assert thug.x == 4.5


def test_a_hunter_with_a_place_waits_there_until_the_player_has_come_by():
    game = lane("P.........1" + "." * 40 + "X", 'hunter = {at = "1", delay = 2}').wait(600)
    assert not game.seen(ev.HunterEntered)
    game.until(ev.HunterEntered, "right")
    assert game.seen(ev.HunterEntered)[0].x == 10.5
    assert game.player.x == pytest.approx(6.5 + 2 * game.world.tuning.run_speed, abs=0.5)


@pytest.mark.parametrize(("catch_up", "keeps_up"), [(1, False), (4, True)])
def test_a_hunter_can_be_made_to_catch_up_while_it_is_out_of_view(catch_up, keeps_up):
    tuning = {"hunter_catch_up": catch_up}
    game = lane("P" + "." * 120 + "X", "hunter = {delay = 1}", tuning=tuning).hold("right", 800)
    assert (game.player.x - game.enemy("hunter").x < 16) == keeps_up


@pytest.mark.parametrize("sleep", [True, False])
def test_far_enemies_sleep_unless_the_level_says_not(sleep):
    game = lane("P" + "." * 40 + "#...e...#X", tuning={"sleep": sleep}).wait(60)
    assert (game.enemy("thug").x == 45.5) == sleep


def test_a_chain_of_canisters_runs_on_out_of_view():
    game = lane("P....." + "k." * 20 + "..#X").tap("fire").wait(600)
    assert len(game.seen(ev.Exploded)) == 20


def test_each_stage_of_the_fight_shuts_its_own_doors_and_sends_its_own_wave():
    room = """
        MMMMMMMMMMMMMMMMMMMMMMMM
        M...M(...1.............M
        M...M......KK...WW.....M
        M...E..f...............M
        M.P.E..............B.X)M
        MMMMMMMMMMMMGGGGMMMMMMMM
    """
    tables = """
        arena = {corners = "()", gate = "E", floor = "G"}
        door = [{at = "E"}, {at = "G"}, {at = "K", shut_in = [2]}, {at = "W", shut_in = [0, 1]}]
        switch = [{at = "f", opens = "G"}]
        hatch = [{at = "1", waves = ["", "d"]}]
    """
    game = Game(room, tables + STILL, invulnerable=True, magazine=9)

    def shut():
        return ~game.state.doors_open >> 2 & 0b11

    game.until(ev.BossStage, "right")
    assert (game.wait(200).state.boss_stage, shut(), game.seen(ev.EnemyEntered)) == (1, 0b10, [])
    boss = game.enemy("pulse")
    while game.state.boss_stage == 1:
        game.until(lambda: game.world.behaviour(boss).is_open(game.world, boss, False), limit=3000)
        game.tap("right" if boss.x > game.player.x else "left").tap("fire").hold("recall", 30)
    game.until(ev.EnemyEntered)
    assert shut() == 0b01
