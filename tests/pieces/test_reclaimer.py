import pytest

from rogue_env.planning.proofs import why_unwinnable
from rogue_env.sim.events import EnemyEntered, Killed, Reclaimed, RoundLost, RoundPocketed, Scored
from tests.arena import Game, lane

HALL = "........\n" * 4 + "PV.....X\n########"


def run_dry(game):
    game.tap("down fire").wait(15)
    assert game.info["ammo"] == 0
    return game


def test_it_brings_a_lost_round_back_for_health_and_an_alarm():
    game = run_dry(Game(HALL, "magazine = 1"))
    assert game.until(Reclaimed, "recall") == 49
    assert (game.rounds, game.info["health"]) == ((1, 0, 0), 4)
    assert game.seen(EnemyEntered, kind="drone")
    assert game.enemy("drone").y < 1


def test_it_does_nothing_for_a_magazine_with_a_round_or_for_a_short_press_or_from_afar():
    game = Game(HALL, "magazine = 2").tap("down fire").hold("recall", 90)
    run_dry(game).hold("recall", 40).wait(1).hold("recall", 40)
    assert not game.hold("right", 25).hold("recall", 90).seen(Reclaimed)


def test_it_never_takes_the_last_point_of_health_and_never_refuses():
    game = Game(HALL, "magazine = 1\n[tuning]\nmax_health = 3\nenemies.drone.sight = 0")
    for _ in range(5):
        run_dry(game).until(Reclaimed, "recall")
    assert [event.price for event in game.seen(Reclaimed)] == [1, 1, 0, 0, 0]
    assert (game.rounds, game.info["health"]) == ((1, 0, 0), 1)
    assert len(game.world.awake) == 3


def test_it_takes_a_round_from_a_scavenger():
    game = Game("........M\nPV...s..X\n#########", "magazine = 1\ntuning.recall_range = 0")
    game.tap("fire")
    round_ = game.state.rounds[0]
    round_.mode, round_.x, round_.vx = "loose", 5.5, 0.0
    game.until(RoundPocketed)
    game.until(Reclaimed, "recall", was_lost=False)
    assert game.rounds == (1, 0, 0)
    assert game.wait(2).enemy("scavenger").mode == "patrol"


def test_its_drones_count_for_nothing():
    game = lane("PV.....X", 'magazine = 1\nexit = "clear"\ntuning.enemies.drone.sight = 0')
    run_dry(game).until(Reclaimed, "recall")
    drone = game.enemy("drone")
    drone.x, drone.y, drone.timer = 4.0, game.player.y, 99
    game.tap("fire").until(Killed)
    assert (game.info["enemies_left"], game.state.kills, game.state.unlocked) == (0, 0, True)
    assert [event.trick for event in game.seen(Scored)] == []


@pytest.mark.parametrize(("row", "kind"), [("PV..aD.X", None), ("P...aDVX", "ammo")])
def test_an_empty_gun_is_a_lock_only_out_of_reach_of_one(row, kind):
    tables = (
        'magazine = 1\ndoor = [{at = "D"}]\nswitch = [{at = "a", opens = "D", shot_only = true}]'
    )
    game = Game(f"########\n{row}\n########", tables).tap("down fire")
    assert game.wait(9).seen(RoundLost)
    proof = why_unwinnable(game.world)
    assert (proof and proof.kind) == kind
