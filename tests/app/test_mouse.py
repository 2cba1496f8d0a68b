import math

import pygame
import pytest

from rogue_env.app.controls.pointer_aim import PointerAim
from rogue_env.app.playback import open_replay
from rogue_env.app.screens.overclock import OverclockPlay
from rogue_env.sim import events as ev
from rogue_env.sim.buttons import FIRE, RECALL, RELEASED, UP, Buttons
from rogue_env.sim.state import Shot
from tests.arena import Game, action, lane, level_text

HALL = f"M{'.' * 20}P{'.' * 30}XM"
ROOM = level_text(f"{HALL}\n{'#' * len(HALL)}")
LEFT, RIGHT, LOW = (-5, 0), (5, 0), (4, 4)


class Hand:
    """Holds buttons, with the pointer so many tiles from the player."""

    def __init__(self, game):
        self.game, self.aim, self.shots = game.wait(2), PointerAim(game.player), []

    def hold(self, pointer, buttons="", ticks=1):
        game = self.game
        for _ in range(ticks):
            player, fired = game.player, game.state.rounds_fired
            self.aim.point_at(player, (player.x + pointer[0], player.y + pointer[1]))
            game.step(self.aim.action(game.world, Buttons(*action(buttons))))
            if game.state.rounds_fired > fired:
                self.shots.append((player.facing, game.seen(ev.Fired)[-1].aim))
        return self


@pytest.mark.parametrize(
    ("pointer", "shot"),
    [
        ((5, -2), (1, 0)),
        ((5, -2.3), (1, -1)),
        ((1, 9), (1, 1)),
        ((-5, 2), (-1, 0)),
        ((-5, 2.2), (-1, 1)),
        ((-0.5, -9), (-1, -1)),
    ],
)
def test_a_shot_takes_the_nearest_of_the_six_aims(pointer, shot):
    assert Hand(lane(HALL)).hold(pointer, "fire").shots == [shot]


def test_turning_on_the_spot_neither_creeps_nor_jitters():
    hand = Hand(lane(HALL))
    player, start = hand.game.player, hand.game.player.x
    for _ in range(50):
        assert hand.hold(LEFT, ticks=3).game.player.facing == -1
        assert hand.hold(RIGHT, ticks=3).game.player.facing == 1
    for wobble in (-0.2, 0.2) * 5:
        assert hand.hold((wobble, -4)).game.player.facing == 1
    assert player.x == pytest.approx(start)


def test_a_turn_on_the_very_lip_does_not_leave_the_ledge():
    hand = Hand(Game("....P...X\n....#####"))
    player = hand.game.player
    player.x = 4 - player.half_width + 0.01
    hand.hold(LEFT, "fire", 30)
    assert (hand.shots, player.grounded) == ([(-1, 0)], True)


def test_running_away_turns_only_on_the_ticks_of_the_shots_even_a_buffered_one():
    hand, facings = Hand(lane(HALL)).hold(LEFT, "right", 10), []
    for tick in range(30):
        hand.hold(LEFT, "right fire" if tick in (0, 8) else "right")
        facings.append(hand.game.player.facing)
        assert hand.game.player.vx > 0
    assert hand.shots == [(-1, 0)] * 2
    assert [tick for tick, facing in enumerate(facings) if facing < 0] == [0, 12]


@pytest.mark.parametrize(("keys", "way"), [("right dash", 1), ("dash", -1)])
def test_a_dash_goes_the_way_of_the_run_or_else_of_the_pointer(keys, way):
    assert Hand(lane(HALL, 'skills = ["dash"]')).hold(LEFT, keys).game.player.dashing == way


def test_a_click_in_a_dash_waits_until_the_player_can_turn():
    hand = Hand(lane(HALL, 'skills = ["dash"]')).hold(LEFT, "right dash").hold(LEFT, "fire")
    assert hand.hold(LEFT, "right", 5).shots == []
    assert hand.hold(LEFT, "right", 10).shots == [(-1, 0)]


def test_a_kick_on_the_run_parries_a_shot_from_the_pointers_side():
    hand = Hand(lane(HALL.replace("X", "rX"), 'skills = ["kick"]')).hold(LEFT, "right", 10)
    player = hand.game.player
    hand.game.state.shots.append(Shot(player.x - 2.2, player.y, 0.4, 0.0, 99, 0))
    assert hand.hold(LEFT, "right kick").game.player.facing == -1
    assert hand.hold(LEFT, "right", 10).game.seen(ev.Parried)


@pytest.mark.parametrize("early", [0, 3])
@pytest.mark.parametrize(("keys", "drops"), [("jump fire", False), ("down jump", True)])
def test_only_the_down_key_makes_a_drop_of_a_jump(early, keys, drops):
    hand = Hand(Game("..P..X\n======\n......\n######"))
    game = hand.game
    if early:  # the jump is pressed in the air, and buffered
        game.player.y -= 0.05
        game.player.grounded, game.player.coyote_until = False, 0
    hand.hold(LOW, keys, 8)
    assert (bool(game.seen(ev.DroppedThrough)), bool(game.seen(ev.Jumped))) == (drops, not drops)
    assert hand.shots == [(1, 1)] * (not drops)


def test_a_hand_door_is_shut_by_the_key_alone_and_a_turn_does_not_push_it_open():
    hand = Hand(lane("#P.D........X", 'door = [{at = "D", by_hand = true}]'))
    game = hand.game
    while game.player.x < 5:
        hand.hold(LOW, "right")
    assert hand.hold(LOW, ticks=20).game.state.doors_open
    assert not hand.hold(LOW, "down").game.state.doors_open
    game.player.x = 4 + game.player.half_width
    assert not hand.hold(LEFT, ticks=9).game.state.doors_open
    assert game.player.facing == -1


@pytest.mark.parametrize("rise", [2, 4.5])
def test_a_steered_round_makes_for_the_pointer(rise):
    hand = Hand(lane(HALL, 'mods = ["guided"]'))
    player, misses = hand.game.player, []
    for _ in range(60):
        for round_ in hand.hold((12, -rise), "fire").game.state.rounds:
            misses.append(math.dist((round_.x, round_.y), (player.x + 12, player.y - rise)))
    assert hand.shots == [(1, 0)] and min(misses) < 0.3


def test_a_gust_blows_toward_the_pointer_on_the_run():
    hand = Hand(lane(HALL, 'mods = ["bellows"]')).hold(LEFT, "right", 10)
    while not hand.game.seen(ev.AltFired):
        hand.hold(LEFT, "right fire")
    assert (hand.game.player.facing, hand.hold(LEFT, "right fire").game.player.facing) == (-1, 1)


def in_window(seat, spot):
    place, scale = seat.app.window._place(), seat.app.window.scale
    return place.x + spot[0] * scale, place.y + spot[1] * scale


def beside(seat, dx, dy):
    """In the window, so many pixels of the picture from the player."""
    player = seat.state.player
    left, top = seat.app.renderer.point_at(seat.session.world, (0, 0))
    return in_window(seat, (round((player.x - left) * 16) + dx, round((player.y - top) * 16) + dy))


def push(seat, position, button=1, release=True):
    seat.post(pygame.MOUSEBUTTONDOWN, button=button, pos=position)
    if release:
        seat.post(pygame.MOUSEBUTTONUP, button=button, pos=position)
    seat.wait()


def slide(seat, position, by):
    seat.post(pygame.MOUSEMOTION, pos=position, rel=(by * seat.app.window.scale, 0), buttons=(0,))
    seat.wait()


@pytest.mark.parametrize("size", [(480, 270), (1440, 810), (1500, 600)])
def test_a_click_shorter_than_a_tick_fires_at_any_size_and_replays(seat, size):
    seat.app.window._window.size = size
    seat.open_level(ROOM)
    push(seat, beside(seat, -12, -12))
    (round_,) = seat.state.rounds
    assert round_.vx < 0 and round_.vy < 0
    seat.wait(20)
    x = round_.x
    seat.app.go_home()
    playback = open_replay(seat.app.attempts.kept()[0].path)
    playback.seek(playback.length)
    assert playback.world.state.rounds[0].x == x


def test_the_buttons_are_held_and_the_wheel_swaps_once_for_a_flick(seat):
    seat.open_level(ROOM)
    seat.state.player.barrels = ("pistol", "rail")
    for button, gun in ((1, FIRE), (3, RECALL)):
        push(seat, beside(seat, 50, 0), button, release=False)
        seat.wait(30)
        assert (seat.screen, seat.state.player.held.gun) == ("Workbench", gun)
        seat.post(pygame.MOUSEBUTTONUP, button=button, pos=beside(seat, 50, 0))
    for _ in range(4):
        seat.post(pygame.MOUSEWHEEL, y=-1)
        seat.wait(3)
    assert (seat.state.rounds_fired, seat.state.player.barrel) == (1, "rail")


def test_a_knock_does_not_take_the_aim_but_a_motion_does_until_a_key_fires(seat):
    seat.open_level(ROOM)
    for _ in range(10):
        slide(seat, beside(seat, -60, -60), 2)
        seat.wait(10)
    assert (seat.state.player.held, seat.app.key_names["fire"]) == (RELEASED, "X")
    slide(seat, beside(seat, -60, -60), 30)
    seat.tap("z")
    assert (seat.state.player.held.aim, seat.app.key_names["fire"]) == (UP, "Left click")
    seat.tap("x")
    assert (seat.state.player.held.aim, seat.app.key_names["fire"]) == (0, "X")


def test_the_marker_follows_the_pointer_while_the_player_runs_the_other_way(seat):
    def marks():
        seat.app.draw()
        pixels = pygame.surfarray.array3d(seat.app.window.canvas)[:, 60:]
        return (pixels == (255, 52, 72)).all(axis=2).nonzero()[0]

    seat.open_level(ROOM)
    seat.hold("right")
    seat.wait(20)
    assert marks().min() > 240
    slide(seat, in_window(seat, (5, 215)), 30)
    assert seat.state.player.facing == 1 and marks().max() < 240


def test_neither_half_of_a_double_click_on_a_menu_fires(seat):
    seat.open_level(ROOM)
    seat.tap("escape")
    resume = in_window(seat, seat.top.box(0).center)
    for _ in range(2):
        push(seat, resume, release=False)
        seat.wait(6)
    assert (seat.screen, seat.state.rounds_fired) == ("Workbench", 0)
    seat.wait(20)
    push(seat, resume)
    assert seat.state.rounds_fired == 1


def test_a_click_starts_a_race_and_does_nothing_to_a_watched_bot(seat):
    seat.choose("Watch or race", "Race its ghost")
    seat.wait(5)
    assert seat.state.tick == 0
    push(seat, (400, 100))
    assert seat.state.tick == 1
    seat.app.go_home()
    seat.app.aim_by_keys()
    seat.choose("Watch or race", "Watch")
    push(seat, (400, 100))
    assert seat.app.pointer is None
    push(seat, (400, 100), button=3)
    assert seat.screen == "Pause"


def test_in_overclock_a_pointer_behind_fires_ahead_and_does_not_brake(seat):
    seat.app.show(OverclockPlay(seat.app))
    seat.wait(5)
    push(seat, beside(seat, -40, -40))
    assert seat.state.player.held == (0, UP, 0, FIRE, 0)
    assert seat.state.rounds[0].vx > 0
