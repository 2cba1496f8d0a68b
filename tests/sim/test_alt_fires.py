"""What a barrel does while fire stays held."""

import pytest

from rogue_env.sim import events as ev
from tests.arena import STILL, lane, level_source
from train.search.solve import solve

OPEN = "P" + "." * 30 + "X"


def having(alt_fire):
    return f'tuning.barrels.pistol.alt_fire = "{alt_fire}"\n'


@pytest.mark.parametrize("alt_fire", ["steer", "slow", "air_blast"])
def test_a_tap_is_a_plain_shot(alt_fire):
    plain, game = lane(OPEN), lane(OPEN, having(alt_fire))
    for each in (plain, game):
        each.hold("fire", 8).hold("up", 12)
    assert game.events == plain.events
    assert game.state.rounds[0].x == plain.state.rounds[0].x


@pytest.mark.parametrize("alt_fire", ["slow", "air_blast"])
def test_it_lasts_a_while_for_one_round_and_then_rests(alt_fire):
    game = lane(OPEN, having(alt_fire))
    assert game.until(ev.AltFired, "fire", kind=alt_fire) == 10
    assert game.until(lambda: not game.player.alt_fire, "fire") == 90
    assert game.wait(1).until(ev.AltFired, "fire") == 89
    assert len(game.seen(ev.Fired)) == 2


def test_an_empty_gun_has_none():
    assert not lane(OPEN, having("slow"), magazine=0).hold("fire", 60).seen(ev.AltFired)


def test_a_steered_round_turns_no_further_than_straight_up_and_flies_on_when_let_go():
    game = lane(OPEN, having("steer")).hold("fire", 1).hold("fire up", 35)
    round_ = game.state.rounds[0]
    assert (round_.vx, round_.vy) == pytest.approx((0, -1))
    height = round_.y
    assert height - game.hold("fire", 1).state.rounds[0].y == pytest.approx(0.5 * 0.35)
    height = game.wait(1).state.rounds[0].y
    assert height - game.wait(1).state.rounds[0].y == pytest.approx(0.5)


def test_slowed_time_halves_the_enemies_pace_and_not_the_players():
    def covered(rest):
        game = lane("P" + "." * 15 + "eX", rest).hold("up fire", 15)
        thug, player = game.enemy("thug").x, game.player.x
        game.hold("fire right", 30)
        return abs(game.enemy("thug").x - thug), game.player.x - player

    (thug, player), (slowed, same) = covered(""), covered(having("slow"))
    assert (slowed, same) == pytest.approx((thug / 2, player), rel=0.1)


def test_an_air_blast_stuns_what_is_ahead_and_turns_shots_back():
    game = lane("e.P..e.....X", having("air_blast") + STILL).hold("up fire", 20)
    assert [stun.enemy for stun in game.seen(ev.Stunned)] == [1]
    game = lane("P.......rX", having("air_blast"))
    game.until(ev.Attacked)
    game.hold("up fire", 80)
    assert game.seen(ev.Parried) and game.info["health"] == 5


def test_the_solver_steers_a_round_where_no_straight_shot_goes():
    drawing = """
        ##########1####
        ##########.####
        ##########.####
        ##########.####
        #............##
        #............##
        #XP..........##
        ####...........
    """
    rest = 'exit = "switches"\n{}[[switch]]\nat = "1"\nshot_only = true'
    steered = level_source(drawing, rest.format(having("steer")))
    solution = solve(steered, steps=100_000, shortening=0)
    assert solution.verdict == "solved"
    assert any(event["type"] == "AltFired" for event in solution.route.record("").events)
