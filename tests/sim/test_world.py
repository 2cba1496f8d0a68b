"""The pieces of the world: hazards, crates, doors, pickups and exits."""

import pytest

from rogue_env.sim import events as ev
from tests.arena import STILL, Game, lane

DOOR = 'door = [{ at = "D" }]\n'


def switch(shot_only=False):
    return f'switch = [{{ at = "1", opens = "D", shot_only = {str(shot_only).lower()} }}]\n'


def hurt(row, damage):
    """A player who has just trodden on spikes."""
    game = lane(f"P^{row}", tuning={"hazard_damage": damage, "knockback_speed": 0.1})
    game.until(ev.Hit, "right")
    return game


@pytest.mark.parametrize(
    ("tile", "fired", "turned"),
    [("J", "right", -1), ("L", "left", -1), ("T", "right", 1), ("F", "left", 1)],
)
def test_a_deflector_turns_a_level_shot_through_a_right_angle(tile, fired, turned):
    game = Game(f"X\n..{tile}..P..{tile}..\n.....#").hold(f"{fired} fire", 1)
    game.until(ev.Bounced)
    assert (game.state.rounds[0].vx, game.state.rounds[0].vy) == pytest.approx((0, turned))


def test_deflectors_carry_a_round_round_a_corner_to_an_enemy():
    game = Game("#e...T\n###...\nP....J.X\n########", STILL).tap("fire")
    game.until(ev.Killed, bounced=True)
    assert len(game.seen(ev.Bounced)) == 2


def test_a_slope_is_concrete():
    assert lane("P.../#X").tap("fire").wait(15).seen(ev.RoundLost, cause="buried")


def test_spikes_cost_health_with_knockback_and_a_moment_of_mercy():
    game = lane("P.^^^^^^^^^^^^X")
    game.until(ev.Hit, "right", attacker="world", kind="spikes", amount=1)
    assert game.player.vx < 0 and game.player.vy < 0 and game.info["health"] == 4
    assert game.until(ev.Hit, "right") == pytest.approx(72, abs=1)


def test_spikes_can_be_jumped():
    game = lane("P.^^..X").hold("right jump", 40)
    game.until(ev.Won, "right")
    assert not game.seen(ev.Hit)


def test_a_pit_is_fatal_whatever_the_health():
    game = Game("P...X\n#...#", invulnerable=True)
    game.until(ev.Died, "right", kind="pit")
    assert game.terminated and not game.info["is_success"]


@pytest.mark.parametrize(("kit", "damage", "health"), [("+", 4, 2), ("H", 4, 4), ("H", 1, 5)])
def test_a_medkit_heals_once_up_to_the_maximum(kit, damage, health):
    game = hurt(f"..{kit}..X", damage)
    game.until(ev.Won, "right")
    assert game.info["health"] == health
    assert [heal.amount for heal in game.seen(ev.Healed)] == [health - (5 - damage)]


def test_a_medkit_stays_put_while_health_is_full():
    game = lane("P.+..^.X")
    game.until(ev.Hit, "right")
    assert not game.seen(ev.PickedUp)
    game.until(ev.Healed, "left")


def test_a_saw_runs_its_track_and_hurts():
    game = lane("P2......1X", 'saw = [{ at = "1", path = "2", speed = 4, pause = 0 }]')
    game.hold("right", 15).until(ev.Hit, kind="saw")
    hit = game.seen(ev.Hit)[0]
    assert 0.4 < 8.5 - 4 * hit.tick / 60 - hit.x < 1


@pytest.mark.parametrize(("delay", "hits"), [(0, 1), (60, 0), (150, 1)])
def test_a_laser_hurts_only_while_it_is_on(delay, hits):
    game = Game("..1...\nP....X\n######", 'laser = [{ at = "1", on = 1, off = 1.5 }]')
    assert len(game.wait(delay).hold("right", 25).seen(ev.Hit, kind="laser")) == hits


def test_a_laser_ends_at_the_first_solid():
    game = Game("..1...\n..#...\nP....X\n######", 'laser = [{ at = "1", off = 0 }]')
    game.until(ev.Won, "right")
    assert not game.seen(ev.Hit)


def test_rounds_pass_saws_and_lasers():
    game = lane("P.1.2.MX", 'saw = [{ at = "1" }]\nlaser = [{ at = "2", off = 0 }]')
    game.tap("fire").until(ev.RoundRecovered)


@pytest.mark.parametrize(("material", "rounds"), [("metal", (6, 0, 0)), ("concrete", (5, 0, 1))])
@pytest.mark.parametrize("piece", ["door", "platform", "crate", "thin wall"])
def test_every_solid_is_metal_or_concrete(piece, material, rounds):
    metal = material == "metal"
    char, tables = {
        "door": ("D", f'door = [{{ at = "D", material = "{material}" }}]\n' + switch()),
        "platform": ("D", f'platform = [{{ at = "D", material = "{material}" }}]'),
        "crate": ("C" if metal else "c", ""),
        "thin wall": ("I" if metal else "|", ""),
    }[piece]
    game = lane(f"P...{char}..{'1' * (piece == 'door')}#X", tables).tap("fire").wait(25)
    (end,) = game.seen(ev.Bounced) + game.seen(ev.RoundLost)
    assert end.x == pytest.approx(4, abs=0.1) and game.rounds == rounds


def test_a_crate_is_pushed_slowly_as_far_as_a_wall():
    game = lane("Pc.....#X")
    (crate,) = game.state.crates
    game.hold("right", 60)
    assert 1.5 < crate.x - 1.5 < 3.1
    assert game.hold("right", 150).state.crates[0].x == pytest.approx(6.5, abs=0.1)


@pytest.mark.parametrize("stop", "#c")
def test_letting_go_ends_a_push_that_has_met_something(stop):
    game = lane(f"Pc.{stop}#X").hold("right", 60).wait(20)
    assert game.info["player_state"] == "idle" and game.state.crates[0].resting


def test_a_crate_pushed_off_a_ledge_falls_and_can_be_stood_on():
    game = Game("Pc.#X\n##.##\n##.##\n#####")
    game.until(lambda: game.state.crates[0].y > 2.4, "right")
    game.hold("right", 40)
    assert game.player.grounded and game.player.y == pytest.approx(1.6, abs=0.1)


def test_a_lift_sinks_through_a_crate_and_takes_it_up_every_time():
    lift = 'platform = [{ at = "K", path = "k", speed = 4, pause = 0.5 }]'
    game = Game("..KKK..\n" + ".......\n" * 3 + "P..c..X\n##k####", lift)
    (crate,), (platform,) = game.state.crates, game.world.level.platforms
    floor = crate.y
    while platform.box_at(game.state.tick)[1] < 5:
        assert game.wait(1).state.crates[0].y == pytest.approx(floor, abs=0.01)
    for _ in range(2):
        game.until(lambda: crate.y < floor - 4.9)
        game.until(lambda: crate.y > floor - 0.01)


@pytest.mark.parametrize(("pushed", "rounds"), [(True, (6, 0, 0)), (False, (5, 0, 1))])
def test_a_metal_crate_is_a_backstop_that_can_be_moved(pushed, rounds):
    game = Game("...PC.#X\n...##.##\n......##\n########")
    if pushed:
        game.until(lambda: game.state.crates[0].y > 0.6, "right")
    game.until(ev.Landed, "left")
    assert game.wait(30).tap("right fire").wait(30).rounds == rounds


def test_a_door_bars_the_way_until_its_switch_is_touched():
    game = Game("#######\n1.P.D.X\n#######", DOOR + switch()).hold("right", 40)
    assert game.player.x < 4
    game.until(ev.SwitchedOn, "left")
    assert game.seen(ev.DoorMoved, opened=True)
    game.until(ev.Won, "right")


@pytest.mark.parametrize("shot_only", [False, True])
def test_a_round_throws_any_switch_and_flies_on(shot_only):
    game = lane("P..1.M.D.X", DOOR + switch(shot_only)).tap("fire").wait(30)
    assert len(game.seen(ev.SwitchedOn)) == len(game.seen(ev.DoorMoved)) == 1
    assert game.rounds == (6, 0, 0)


def test_neither_touch_nor_skill_throws_a_switch_that_wants_a_round():
    game = lane("P.1.D.X", 'skills = ["kick", "dash"]\n' + DOOR + switch(shot_only=True))
    game.hold("right", 8).tap("kick").tap("dash").hold("right", 40)
    assert not game.seen(ev.SwitchedOn) and game.player.x < 4


def test_a_door_waits_for_all_its_switches():
    game = lane("P.1..1..D.X", DOOR + switch())
    game.until(ev.SwitchedOn, "right")
    assert not game.seen(ev.DoorMoved)
    game.until(ev.DoorMoved, "right")
    assert len(game.seen(ev.SwitchedOn)) == 2


def test_what_stands_on_a_door_falls_when_it_opens():
    game = Game("P1.c.e..X\n##DDDDD##\n#.......#\n#########", DOOR + switch() + STILL)
    game.until(ev.DoorMoved, "right")
    game.wait(60)
    assert game.state.crates[0].y > 2 and game.enemy("thug").y > 2


def test_a_terminal_is_read_once_a_visit():
    game = lane("P.1....X", 'terminal = [{ at = "1", text = "Go east." }]')
    game.until(ev.TerminalRead, "right", terminal=0)
    assert len(game.wait(30).hold("right", 20).seen(ev.TerminalRead)) == 1
    game.until(ev.TerminalRead, "left")


def test_a_sign_is_no_obstacle():
    game = lane("P.1.X", 'sign = [{ at = "1", text = "Go east." }]')
    assert game.until(ev.Won, "right") == lane("P...X").until(ev.Won, "right")


def test_an_open_exit_is_won_with_enemies_alive():
    game = lane("P..X..e", STILL)
    game.until(ev.Won, "right")
    assert game.terminated and game.info["is_success"] and game.info["enemies_left"] == 1


def test_a_clear_exit_unlocks_when_the_last_enemy_is_gone():
    game = lane("P.X..r.r.", 'exit = "clear"\n' + STILL).hold("right", 16).tap("fire").wait(20)
    assert game.info["enemies_left"] == 1 and not game.over
    game.tap("fire").until(ev.Won)
    assert game.seen(ev.ExitUnlocked, x=2.5)


def test_a_switch_exit_unlocks_when_every_switch_is_on():
    game = lane("1.P.X.1", 'exit = "switches"\nswitch = [{ at = "1" }]').hold("right", 50)
    assert len(game.seen(ev.SwitchedOn)) == 1 and not game.over
    game.until(ev.ExitUnlocked, "left")
    game.until(ev.Won, "right")
