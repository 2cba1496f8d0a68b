import pytest

from rogue_env.sim.events import DoorMoved, FloorChanged, Hit, PlateChanged, SwitchedOn, Won
from tests.arena import STILL, Game, lane

PLATE = 'door = [{at = "D"}]\nplate = [{at = "_", opens = "D"}]\n'
TIMED = 'door = [{at = "D", closes_after = 1}]\nswitch = [{at = "a", opens = "D"}]\n'


def corridor(row, rest):
    return Game(f"{'#' * len(row)}\n{row}\n{'#' * len(row)}", rest)


def test_a_plate_is_on_only_while_the_player_stands_on_it():
    game = corridor("P._....D.X", PLATE)
    game.until(DoorMoved, "right", opened=True)
    assert game.state.ways_open == 0
    game.until(DoorMoved, "right", opened=False)
    assert [event.on for event in game.hold("right", 90).seen(PlateChanged)] == [True, False]
    assert game.player.x < 7


def test_a_crate_holds_a_plate_down():
    game = lane("P.c._....D.X", PLATE)
    game.until(PlateChanged, "right")
    assert game.hold("left", 15).wait(60).state.ways_open == game.state.doors_open == 1


def test_an_enemy_holds_a_plate_down_until_it_dies():
    game = lane("P...e_.M.D.X", PLATE + STILL)
    game.enemy("thug").x = 5.5
    assert game.wait(1).state.doors_open == 1
    assert game.tap("fire").wait(20).state.doors_open == 0


def test_a_loose_round_holds_a_plate_down_until_it_is_recalled():
    drawing = ".MMM#....\n....#....\nP.__#.D.X\n#########"
    game = Game(drawing, PLATE).tap("up fire")
    game.until(DoorMoved, opened=True)
    assert (game.wait(90).rounds, game.state.ways_open) == ((5, 1, 0), 1)
    game.until(DoorMoved, "recall", opened=False)


def test_a_round_that_comes_to_rest_far_away_weighs_at_once():
    tables = 'door = [{at = "D"}]\nplate = [{at = "_", opens = "D"}]'
    game = lane("#" + "_" * 5 + "P...M" + "." * 70 + "D.X", tables, tuning={"round_range": 7})
    game.tap("fire").player.x = 78.5
    assert game.wait(200).state.doors_open == 1


def test_a_door_with_two_plates_needs_both():
    tables = 'door = [{at = "D"}]\nplate = [{at = "_", opens = "D"}, {at = "-", opens = "D"}]'
    game = lane("P.-..c_..D.X", tables)
    game.until(PlateChanged, "right", plate=0)
    assert not game.seen(DoorMoved)
    game.until(DoorMoved, "left", opened=True)


def test_a_timed_door_closes_again_and_its_switch_can_be_thrown_again():
    game = corridor("Pa............D.X", TIMED)
    game.until(SwitchedOn, "right")
    assert game.until(DoorMoved, "right", opened=False) == 60
    game.until(SwitchedOn, "left")
    assert game.state.doors_open == 1


def test_a_timed_door_does_not_shut_on_the_player():
    game = corridor("Pa..D..X", TIMED)
    game.until(lambda: game.player.x > 4.2, "right")
    assert not game.wait(120).seen(DoorMoved, opened=False)
    game.until(Won, "right")
    assert game.seen(DoorMoved, opened=False)


def test_a_plates_door_can_be_given_time():
    game = corridor("P._..........D.X", PLATE.replace('"D"}]\np', '"D", closes_after = 1}]\np'))
    game.until(PlateChanged, "right")
    assert game.wait(200).state.doors_open == 1
    game.until(PlateChanged, "right", on=False)
    assert game.until(DoorMoved, opened=False) == 60


def test_a_hand_door_is_pulled_shut_from_behind_and_opens_to_a_push():
    game = corridor("P...D......X", 'door = [{at = "D", by_hand = true}]')
    game.until(DoorMoved, "right down", opened=False)
    assert (5 < game.player.x < 5.6, game.state.ways_open) == (True, 1)
    game.until(lambda: game.player.x < 3, "left")
    assert game.state.doors_open == 1


def test_a_hand_door_holds_the_hunter_up():
    def caught_after(buttons):
        tables = 'door = [{at = "D", by_hand = true}]\nhunter.delay = 1'
        game = corridor("P.......D......X", tables)
        game.until(lambda: game.player.x > 12, buttons)
        game.until(Hit, attacker="hunter")
        return game.state.tick

    assert caught_after("right down") - caught_after("right") == pytest.approx(105, abs=15)


def test_a_crumbling_floor_gives_way_and_grows_back():
    game = Game("P.....X\n##%####\n##.####\n#######")
    game.until(FloorChanged, "right", how="cracked")
    game.hold("right", 4)
    assert game.until(FloorChanged, how="fell") == 26
    assert game.until(FloorChanged, how="grew") == 180
    assert game.player.y > 2
    game.hold("jump", 20).until(FloorChanged, how="cracked")


def test_a_crumbling_floor_can_be_run_across():
    game = Game("P..............X\n##%%%%%%%%%%%%##")
    game.until(Won, "right")
    assert len(game.seen(FloorChanged, how="cracked")) == 12


@pytest.mark.parametrize("body", "ce")
def test_what_stands_on_a_crumbling_floor_falls_only_with_it(body):
    game = Game(f"P..{body}..X\n###%###\n###.###\n#######", STILL + "touch_damage = 0")
    thing = (game.state.crates or game.state.enemies)[0]
    thing.x = 3.9 - 0.4 * (body == "e")
    assert game.wait(90).state.floor_gone == 0 and thing.y < 1
    game.player.x, thing.x = 2.7, 3.5
    game.player.invulnerable_until = 999
    game.until(FloorChanged, how="fell")
    assert game.wait(60) and thing.y > 2
