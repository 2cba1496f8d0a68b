import pytest

from rogue_env import LevelError
from rogue_env.level.load import load_level
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.sim.events import (
    DoorMoved,
    EnemyEntered,
    Killed,
    LockedIn,
    LockInCleared,
    RoundRecovered,
    WaveAnnounced,
    Won,
)
from tests.arena import STILL, Game, level_source

ROOM = """
    ##################
    ###(..........1.##
    ###.............##
    P.D.........e..)E.X
    ###################
"""
TABLES = """
    magazine = 1
    door = [{at = "D"}, {at = "E"}]
    lock_in = [{corners = "()", doors = "DE"}]
    hatch = [{at = "1", waves = ["ee", "", "r"]}]
"""


def locked_in(room=ROOM, tables=TABLES):
    game = Game(room, tables + STILL)
    game.until(LockedIn, "right")
    return game


def test_the_doors_shut_behind_the_player_and_open_once_every_wave_is_dead():
    game = locked_in().hold("right", 30)
    assert game.state.doors_open == 0
    for announced, kills in enumerate((1, 3, 4)):
        game.wait(200 if announced else 0)
        assert len(game.seen(WaveAnnounced)) == announced
        assert not game.seen(LockInCleared)
        game.tap("fire").until(RoundRecovered)
        assert game.state.kills == kills
    assert game.wait(6).seen(LockInCleared)
    game.until(Won, "right")
    assert game.rounds == (1, 0, 0)


def test_its_own_enemies_do_not_patrol_out_of_it():
    game, places = Game(ROOM, TABLES), []
    for _ in range(90):
        places.append(game.wait(10).enemy("thug").x)
    assert (min(places), max(places)) == pytest.approx((3.5, 15.5), abs=0.4)


def test_a_hatch_is_announced_before_anyone_comes_out():
    game = locked_in().hold("right", 30).tap("fire")
    game.until(WaveAnnounced)
    assert game.until(EnemyEntered) == 72
    assert game.until(EnemyEntered) == 42


def test_those_still_to_come_cannot_be_shot_touched_or_seen():
    game = Game(ROOM.replace("e", ".").replace("1", ".").replace(".)", "1)"), TABLES + STILL)
    assert (game.info["enemies_left"], game.world.awake) == (3, [])
    assert not game.hold("right", 12).tap("fire").wait(30).seen(Killed)


@pytest.mark.parametrize("body", "eC")
def test_a_door_waits_for_a_body_to_leave_its_doorway(body):
    game = Game(ROOM.replace("e", body).replace(".)", "r)"), TABLES + STILL)
    thing = (game.state.enemies if body == "e" else game.state.crates)[0]
    thing.x = 16.5
    game.until(LockedIn, "right")
    assert [event.door for event in game.wait(30).seen(DoorMoved)] == [0]
    thing.x = 13.0
    assert [event.door for event in game.wait(1).seen(DoorMoved)] == [0, 1]


def test_the_doors_open_again_for_a_player_who_has_slipped_out():
    game = Game(ROOM.replace("e", "C").replace(".)", "r)"), TABLES + STILL)
    game.state.crates[0].x = 16.5
    game.until(LockedIn, "right")
    game.player.x = 17.5
    assert (game.wait(2).state.lock_in, game.state.doors_open) == (-1, 0b11)


def test_an_enemy_that_is_outside_does_not_keep_the_doors_shut():
    game = Game(
        ROOM, TABLES.replace('hatch = [{at = "1"', 'sign = [{at = "1", text = ""}] #') + STILL
    )
    game.enemy("thug").x = 17.5
    game.until(LockInCleared, "right")


def test_to_run_dry_in_one_is_a_proven_lock_unless_there_is_a_reclaimer():
    for floor, kind in (("......", "ammo"), ("...V..", None)):
        game = locked_in(ROOM.replace("D......", "D" + floor)).hold("right", 9).tap("down fire")
        proof = why_unwinnable(game.wait(9).world)
        assert (game.rounds, proof and proof.kind) == ((0, 0, 1), kind)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('doors = "DE"', 'doors = "DZ"', "shuts 'Z', which is no door"),
        ('"ee", ""', '"eB", ""', "cannot send 'B'"),
        ('corners = "()"', 'corners = "(("', "is in no lock-in"),
        ('{at = "D"}', '{at = "D", by_hand = true}', "worked by hand"),
        ('{at = "D"}', '{at = "D", closes_after = 2}', "no switch or plate opens it"),
        ('{at = "D"}', '{at = "D", shut_in = [1]}', "needs an .arena"),
        ('"DE"}]', '"DE"}, {corners = "()", doors = "D"}]', "belongs to two lock-ins"),
    ],
)
def test_a_mistake_in_its_tables_is_named(old, new, cause):
    room = ROOM.replace(")", ".") if "((" in new else ROOM
    with pytest.raises(LevelError, match=cause):
        load_level(level_source(room, TABLES.replace(old, new)))
