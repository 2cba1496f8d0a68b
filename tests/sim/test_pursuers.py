"""The enemies that come after the player: gunner squads and the hunter."""

import pytest

from rogue_env.sim import events as ev
from tests.arena import Game, lane
from tests.sim.test_random_play import play_at_random

SQUADS = """
enemy = [
    { at = "1", kind = "gunner", squad = "red" },
    { at = "2", kind = "gunner", squad = "red", facing = "right" },
    { at = "3", kind = "gunner", squad = "blue", facing = "right" },
]
"""


def hunted(drawing, rest="", delay=1, **arguments):
    return Game(drawing, f"hunter = {{ delay = {delay} }}\n{rest}", **arguments)


def test_a_gunner_calls_out_and_only_its_own_squad_answers():
    game = lane("P.......1.....2.3.......X", SQUADS).wait(20)
    assert [call.enemy for call in game.seen(ev.CalledOut, call="contact")] == [0]
    assert [gunner.alert for gunner in game.state.enemies] == [True, True, False]


@pytest.mark.parametrize("seed", range(4))
def test_one_gunner_covers_from_the_high_ground_while_the_other_advances(seed):
    drawing = "..........g..\n.........===.\nP.........g.X\n#############"
    game = Game(drawing, seed=seed, invulnerable=True)
    high, low = game.wait(300).state.enemies
    assert high.x > 10 and high.y < 1 and game.seen(ev.Attacked, enemy=high.index)
    assert low.x < 7


def test_on_level_ground_they_take_turns_and_say_so():
    game = lane("P........g.g.X", invulnerable=True, frame_skip=4).wait(130)
    assert {call.enemy for call in game.seen(ev.CalledOut, call="moving")} == {0, 1}


def test_a_gunner_backs_off_from_a_player_who_is_too_near():
    game = lane("P.g.......X", invulnerable=True).wait(130)
    assert game.enemy("gunner").x - game.player.x == pytest.approx(4, abs=0.1)


@pytest.mark.parametrize(("backstop", "killed"), [("#", False), ("M", True)])
def test_a_gunner_dodges_a_round_that_it_sees_coming_but_not_the_rebound(backstop, killed):
    game = lane(f"P......g.....{backstop}X", invulnerable=True)
    game.until(ev.Attacked)
    game.tap("fire").until(lambda: game.state.rounds[0].x > 9)
    assert game.enemy("gunner").health
    assert bool(game.wait(30).seen(ev.Killed, bounced=True)) == killed


def test_a_squad_searches_where_it_last_saw_the_player_and_then_gives_up():
    game = Game("X...P.......g.\n##.###########\n..............\n##############", invulnerable=True)
    game.until(ev.CalledOut, call="contact")
    game.until(ev.Landed, "left")
    gunner, last_seen = game.enemy("gunner"), next(iter(game.state.sightings.values())).x
    game.until(lambda: abs(gunner.x - last_seen) < 0.3, "left")
    game.until(ev.CalledOut, "left", call="lost")
    assert gunner.mode == "patrol" and not gunner.alert


def test_a_gunner_leaps_a_gap_to_advance():
    game = Game("P.........g.X\n#######..####", invulnerable=True)
    game.until(lambda: game.enemy("gunner").x < 6.5)
    assert game.wait(30).enemy("gunner").y == pytest.approx(0.5625)


def test_an_alerted_squad_stays_awake_far_out_of_view():
    game = lane("." * 60 + "P.......g.X", invulnerable=True)
    game.until(ev.CalledOut)
    gunner = game.enemy("gunner")
    game.until(lambda: gunner.x - game.player.x > 26, "left")
    assert gunner in game.world.awake
    game.until(ev.CalledOut, "left", call="lost")
    assert gunner not in game.wait(61).world.awake


def test_a_gunner_on_a_crate_does_not_leap_through_the_corner_beside_it():
    play_at_random(33, {})  # it checks every tick, and this map has such a corner


def test_the_hunter_is_announced_and_then_enters_at_the_start():
    game = hunted("..P.........X\n#############", delay=5).wait(100)
    assert not game.events
    game.hold("right", 40).until(ev.HunterEntered)
    (warning,), (entry,) = game.seen(ev.HunterAnnounced), game.seen(ev.HunterEntered)
    assert (entry.tick, entry.x) == (300, 2.5) and entry.tick - warning.tick > 170


def test_the_hunter_follows_by_a_real_route():
    game = hunted(
        """
        X............
        ###########==
        .............
        P............
        #######.#####
        """,
        delay=5,
    )
    game.until(lambda: game.player.x > 6.5, "right")
    game.hold("right jump", 25)
    game.hold("right", 25).hold("jump", 45).until(lambda: game.player.x < 3, "left")
    assert game.player.y < 1
    hunter, furthest = game.enemy("hunter"), 0
    while not game.seen(ev.Hit):
        game.step()
        furthest = max(furthest, hunter.x)
        assert not game.world.terrain.is_solid(hunter.x, hunter.y) and game.state.tick < 900
    assert furthest > 11


def test_the_hunter_never_sleeps():
    game = hunted("P" + "." * 50 + "#X\n" + "#" * 53, delay=6, frame_skip=4).hold("right", 100)
    game.until(ev.Hit, attacker="hunter", limit=220)


@pytest.mark.parametrize("barrier", ["D", "|"])
def test_the_hunter_is_slow_at_doors_and_thin_walls(barrier):
    def arrival(tile):
        tables = 'skills = ["dash"]\ndoor = [{ at = "D" }]\nswitch = [{ at = "1", opens = "D" }]'
        spare = "." if tile == "D" else "D"
        rows = "#" * 12, f"...{tile}....#1{spare}X", f"P..{tile}....####", "#" * 12
        game = hunted("\n".join(rows), tables)
        game.player.x = 7.5
        return game.until(ev.Hit, attacker="hunter")

    assert arrival(barrier) > arrival(".") + 60


def test_the_hunter_stalls_after_landing_a_hit():
    game = hunted("P.........X\n###########").hold("right", 20)
    game.until(ev.Hit, attacker="hunter")
    hunter = game.enemy("hunter")
    post = hunter.x
    assert game.until(lambda: hunter.x != post) == pytest.approx(180, abs=2)
    assert len(game.seen(ev.Hit)) == 1


def test_rounds_bounce_off_the_hunter_and_it_keeps_no_exit_locked():
    game = hunted("P.........X\n###########", 'exit = "clear"').hold("right", 60)
    game.tap("left fire").until(ev.RoundRecovered)
    assert game.seen(ev.Bounced, off="hunter") and not game.seen(ev.Hit)
    game.until(ev.Won, "right")


def test_standing_still_pings_the_hunters_distance():
    game = hunted("P" + "." * 40 + "X\n" + "#" * 42).hold("right", 240)
    assert not game.seen(ev.HunterPinged)
    for _ in range(2):
        assert game.until(ev.HunterPinged) == pytest.approx(60, abs=6)
        distance = game.player.x - game.enemy("hunter").x
        assert game.seen(ev.HunterPinged)[-1].distance == pytest.approx(distance, abs=0.1)


def test_a_decoy_draws_the_hunter():
    game = hunted("P" + "." * 20 + "X\n" + "#" * 22, 'skills = ["decoy"]').hold("right", 30)
    game.tap("gadget").hold("right", 60).wait(180)
    assert game.enemy("hunter").x == pytest.approx(game.state.decoy.x, abs=0.6)
