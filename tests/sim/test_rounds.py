"""The rounds table, recall, the trigger and the aim marker."""

import math

import pytest

from rogue_env.planning.forecast import forecast
from rogue_env.sim import events as ev
from tests.arena import STILL, Game, lane


def test_a_round_kills_flesh_and_flies_on():
    game = lane("P..e..e...#X", STILL).tap("fire").wait(30)
    assert [kill.chain for kill in game.seen(ev.Killed)] == [1, 2]
    assert game.info["enemies_left"] == 0
    assert game.seen(ev.RoundLost)[0].x == pytest.approx(10, abs=0.01)


def test_a_round_destroys_metal_and_comes_back():
    game = lane("P.....r..e.#X", STILL).tap("fire").wait(40)
    assert [kill.kind for kill in game.seen(ev.Killed)] == ["robocop"]
    assert game.seen(ev.Bounced, off="robocop")
    assert game.rounds == (6, 0, 0)
    assert game.info["health"] == 5


def test_the_rebound_off_a_metal_enemy_heads_for_where_the_player_now_is():
    game = lane("P.........r.X", STILL).hold("fire jump", 1)
    game.until(ev.Bounced, "jump")
    round_, player = game.state.rounds[0], game.player
    assert round_.vy < 0
    assert round_.vy / round_.vx == pytest.approx((player.y - round_.y) / (player.x - round_.x))


@pytest.mark.parametrize("distance", range(1, 14))
def test_metal_bounces_a_round_once_at_any_distance(distance):
    game = lane("P" + "." * (distance - 1) + "MX").tap("fire").wait(70)
    assert len(game.seen(ev.Bounced)) == 1
    assert game.seen(ev.RoundRecovered, how="caught")


@pytest.mark.parametrize("start", range(8))
def test_a_bounce_is_a_mirror_at_every_seam(start):
    game = Game("MMMMMMMMMMMMMM\n..............\nP............X\nMMMMMMMMMMMMMM")
    game.hold("right", start).hold("up fire", 1).until(ev.Bounced)
    round_ = game.state.rounds[0]
    assert (round_.vx, round_.vy) == pytest.approx((math.sqrt(0.5), math.sqrt(0.5)))


@pytest.mark.parametrize(
    ("row", "cause", "x"),
    [
        ("P....#X", "buried", 5),
        ("P#X", "buried", 1),
        ("P...X.", "buried", 6),
        ("P" + "." * 20 + "X", "burnt_out", 14.5),
        ("P" + "." * 14 + "MX", "burnt_out", 14.5),
        ("P.=.^.=.#X", "buried", 8),
    ],
)
def test_a_round_is_lost_before_any_bounce(row, cause, x):
    game = lane(row).tap("fire").wait(40)
    (loss,) = game.seen(ev.RoundLost)
    assert (loss.cause, loss.x) == (cause, pytest.approx(x, abs=0.01))
    assert game.rounds == (5, 0, 1)


def test_a_round_is_lost_down_a_pit():
    game = Game("P......X\n=.....##").tap("down fire").wait(20)
    assert game.seen(ev.RoundLost, cause="pit")


def test_concrete_after_a_bounce_drops_a_round_that_settles_and_can_be_picked_up():
    game = Game(
        """
        MMMMMMMMMM
        ..........
        ..........
        P........X
        ##########
        """
    )
    game.tap("up fire").until(ev.RoundDropped)
    assert game.rounds == (5, 1, 0)
    assert game.until(lambda: game.state.rounds[0].resting) <= 75
    assert game.state.rounds[0].y == pytest.approx(3.8, abs=0.01)
    game.until(ev.RoundRecovered, "right", how="picked_up")
    assert game.rounds == (6, 0, 0)


def test_a_rebound_is_as_long_again_as_the_range_and_still_kills():
    game = lane("X.......e.....P....M", STILL).hold("fire jump", 1).hold("jump", 30)
    game.until(ev.RoundDropped)
    assert game.seen(ev.RoundDropped)[0].x == pytest.approx(19 - 14, abs=0.01)
    assert game.seen(ev.Killed, bounced=True)


def test_a_loose_round_that_falls_into_a_pit_is_lost():
    game = Game("X.............P....M\n##.........#########").hold("fire jump", 1).hold("jump", 40)
    game.until(ev.RoundLost, cause="pit")
    assert game.seen(ev.RoundDropped)


def test_a_loose_round_falls_through_a_one_way_platform():
    game = Game("X.............P....M\n====================\n....................\n" + "#" * 20)
    game.hold("fire jump", 1).hold("jump", 40).wait(120)
    assert game.state.rounds[0].y == pytest.approx(2.8, abs=0.01)


def dropped_behind(rest="", row="X.............P....M"):
    """A round lies about ten tiles behind the player."""
    game = lane(row, rest).hold("fire jump", 1).hold("jump", 40).wait(90)
    assert game.state.rounds[0].resting
    return game


@pytest.mark.parametrize(("reach", "ammo"), [(0, 5), (9, 5), (12, 6), (100, 6)])
def test_recall_works_within_its_range(reach, ammo):
    game = dropped_behind(f"[tuning]\nrecall_range = {reach}").hold("recall", 60)
    assert game.info["ammo"] == ammo
    assert len(game.seen(ev.RoundRecovered, how="recalled")) == ammo - 5


def test_recall_needs_clear_sight():
    game = Game(
        "MMMMMMMMM\n.........\n.........\nP..#....X\n#########", "[tuning]\nrecall_range=20"
    )
    game.tap("up fire").wait(120).hold("recall", 60)
    assert game.rounds == (5, 1, 0)
    game.hold("recall jump", 40)
    assert game.rounds == (6, 0, 0)


def test_letting_go_of_recall_drops_the_round():
    game = dropped_behind("[tuning]\nrecall_range = 20").hold("recall", 8).wait(90)
    assert game.state.rounds[0].resting
    assert 6 < game.state.rounds[0].x < 12


def test_recall_leaves_a_round_that_has_not_bounced():
    game = lane("P.......#X").hold("fire", 1).hold("recall", 30)
    assert game.rounds == (5, 0, 1)


def test_an_empty_magazine_only_clicks():
    game = lane("P..e..MX", "magazine = 0").tap("fire")
    assert game.seen(ev.Clicked)
    assert not game.seen(ev.Fired)
    assert game.rounds == (0, 0, 0)


def test_holding_fire_fires_once():
    assert len(lane("P....#X").hold("fire", 60).seen(ev.Fired)) == 1


def test_a_weapon_fires_at_most_five_times_a_second():
    game = lane("P....#X", "magazine = 99")
    for _ in range(60):
        game.tap("fire")
    assert [shot.tick for shot in game.seen(ev.Fired)] == list(range(1, 121, 12))


@pytest.mark.parametrize(("pause", "ticks"), [(1, [1]), (8, [1, 13])])
def test_a_press_just_too_early_is_buffered(pause, ticks):
    game = lane("P....#X").hold("fire", 1).wait(pause).tap("fire").wait(30)
    assert [shot.tick for shot in game.seen(ev.Fired)] == ticks


def test_recalling_cancels_a_buffered_shot():
    game = lane("P....#X").hold("fire", 1).wait(8).hold("fire", 1).hold("recall", 30)
    assert len(game.seen(ev.Fired)) == 1


@pytest.mark.parametrize("aim", ["", "up", "down"])
@pytest.mark.parametrize(("wall", "rounds"), [("#", (5, 0, 1)), ("M", (6, 0, 0))])
def test_a_muzzle_in_a_wall_sends_nothing_through_it(wall, rounds, aim):
    game = Game(f"..{wall}...\nP.{wall}.eX\n######").hold("right", 30).tap(f"{aim} fire").wait(60)
    assert game.rounds == rounds
    assert game.info["enemies_left"] == 1


RANGE = """
    MMMMMMMM####MMMMF....T##X
    M.......................#
    M....r.........C........#
    M...===....#..===.......M
    M.....P.....e...........M
    M..c.....L.......J..r...M
    MMMM#########...#########
"""


@pytest.mark.parametrize("aim", ["", "up", "down"])
@pytest.mark.parametrize("facing", ["left", "right"])
@pytest.mark.parametrize("at", [(2, 5), (6, 5), (8, 5), (11, 2), (14, 2), (18, 5), (23, 5)])
def test_the_marker_shows_what_the_round_then_does(at, facing, aim):
    game = Game(RANGE, STILL, invulnerable=True)
    game.env.reset(seed=0, options={"at": at})
    game.hold(facing, 1).wait(40)
    player, heading = game.player, {"": 0, "up": -1, "down": 1}[aim]
    told = forecast(game.world.scene(), player.barrel, player.facing, heading)
    game.hold(f"{aim} fire", 1)
    endings = ev.RoundLost | ev.RoundDropped | ev.RoundRecovered
    game.until(lambda: game.seen(endings))
    end = game.seen(endings)[0]
    assert told.ending == getattr(end, "cause", getattr(end, "how", "dropped"))
    assert told.end == pytest.approx((end.x, end.y), abs=0.05)
    assert told.meets("enemy") == [kill.enemy for kill in game.seen(ev.Killed)]
    game.wait(200)
    assert told.comes_back == (game.info["rounds_lost"] == 0)
