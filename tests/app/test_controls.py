import pygame
import pytest

from rogue_env.app.controls.bindings import DEFAULTS, bind
from rogue_env.app.controls.held import HeldControls
from rogue_env.app.controls.inputs import Input
from rogue_env.sim.buttons import FIRE, LEFT, RECALL, RELEASED, RIGHT

ROOM = (
    "map = '''\nM..............................X\nM...P.....M....................#\n"
    + "#" * 32
    + "\n'''"
)


def play(script):
    """A plus presses, a minus releases, and a dot is a tick, whose action is returned."""
    controls, actions = HeldControls(), []
    for word in script.split():
        if word == ".":
            actions.append(controls.action())
        elif word[0] == "+":
            controls.press(Input("keys", word[1:]), word[1:].rstrip("2"))
        else:
            controls.release(Input("keys", word[1:]))
    return actions


@pytest.mark.parametrize(
    ("script", "channel", "expected"),
    [
        ("+left . +right . -right . -left .", 0, [LEFT, RIGHT, LEFT, 0]),
        ("+left +right . .", 0, [RIGHT, RIGHT]),
        ("+left +left2 . -left2 .", 0, [LEFT, LEFT]),
        ("+right -right . .", 0, [RIGHT, 0]),
        ("+jump -jump . .", 2, [1, 0]),
        ("+jump . -jump +jump . . .", 2, [1, 0, 1, 1]),
        ("+recall . +fire . -fire .", 3, [RECALL, FIRE, RECALL]),
        ("+fire . +recall . -recall .", 3, [FIRE, RECALL, 0]),
        ("+fire -fire +recall . . .", 3, [FIRE, RECALL, RECALL]),
    ],
)
def test_later_presses_win_and_none_is_lost(script, channel, expected):
    assert [action[channel] for action in play(script)] == expected


@pytest.mark.parametrize(
    ("keys", "action"),
    [
        ("left up z x lshift", (1, 1, 1, 1, 1)),
        ("a w space j l", (1, 1, 1, 1, 1)),
        ("right down c v", (2, 2, 0, 2, 2)),
        ("d s k i", (2, 2, 0, 2, 2)),
        ("tab f", (0, 0, 0, 3, 3)),
        ("q e", (0, 0, 0, 3, 3)),
    ],
)
def test_default_keys(seat, keys, action):
    seat.open_level(ROOM)
    seat.hold(*keys.split())
    seat.wait()
    assert seat.state.player.held == action


def test_keys_go_by_place_and_not_by_letter(seat):
    seat.open_level(ROOM)
    seat.post(pygame.KEYDOWN, scancode=pygame.KSCAN_A, key=pygame.K_q)  # as on AZERTY
    seat.wait()
    assert seat.state.player.held == (LEFT, 0, 0, 0, 0)


def test_a_tap_between_two_ticks_fires(seat):
    seat.open_level(ROOM)
    seat.key("x", True)
    seat.app.update(0.002)
    seat.key("x", False)
    seat.app.update(0.002)
    assert seat.state.tick == 0
    seat.wait(2)
    assert seat.state.rounds_fired == 1


@pytest.mark.parametrize("rate", [24, 30, 60, 75, 144, 240])
@pytest.mark.parametrize("speed", [100, 50])
def test_game_speed_does_not_depend_on_the_frame_rate(seat, rate, speed):
    seat.app.settings.game_speed = speed
    seat.open_level(ROOM)
    for _ in range(2 * rate):
        seat.app.update(1 / rate)
    assert seat.state.tick == 120 * speed // 100


def test_losing_the_focus_pauses_and_lets_go(seat):
    seat.open_level(ROOM)
    seat.hold("right")
    seat.wait(5)
    seat.post(pygame.WINDOWFOCUSLOST)
    seat.wait(30)
    assert (seat.screen, seat.state.tick) == ("Pause", 5)
    seat.key("space", True)  # resumes, and is no jump
    seat.wait(3)
    assert (seat.screen, seat.state.player.held) == ("Workbench", RELEASED)


def test_a_gamepad_plays_and_pulling_it_out_pauses(seat):
    seat.tap_pad("a", "start")
    assert seat.screen == "Play"
    assert seat.app.key_names["jump"] == "A"
    for tilt, move in ((0.3, 0), (0.4, RIGHT), (0.3, RIGHT), (0.2, 0), (-1, LEFT)):
        seat.post(pygame.CONTROLLERAXISMOTION, axis=0, value=int(tilt * 32767))
        seat.wait()
        assert seat.state.player.held.move == move
    seat.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    seat.wait()
    assert (seat.screen, seat.app.devices.held) == ("Pause", [])
    seat.tap_pad("dpad_up", "a")
    assert seat.screen == "MainMenu"


def test_a_rebound_key_works_is_shown_and_is_kept(sit):
    seat = sit()
    seat.choose("Settings", "Keyboard", "Jump")
    seat.tap("b")
    seat = sit()
    seat.open_level(ROOM)
    assert seat.app.renderer.options.name_keys("{jump} {other}") == "[B] {other}"
    seat.tap("z")
    assert seat.state.player.grounded
    seat.tap("b")
    assert not seat.state.player.grounded
    seat.tap("d")
    assert (seat.app.key_names["left"], seat.app.key_names["jump"]) == ("A", "Space")


def test_rebinding_can_be_cancelled_and_gives_up_by_itself(seat):
    seat.choose("Settings", "Gamepad", "Jump")
    seat.tap("escape")
    seat.choose("Fire")
    seat.wait(301)
    seat.tap_pad("y")
    assert (seat.screen, seat.app.settings.pad) == ("Rebinding", DEFAULTS["pad"])
    seat.choose("Jump")
    seat.tap_pad("b")
    assert (seat.app.settings.pad["jump"], seat.app.settings.pad["kick"]) == (("b", ""), ("a", ""))
    seat.choose("Reset to defaults")
    assert seat.app.settings.pad == DEFAULTS["pad"]


def test_no_control_is_left_unbound():
    table = DEFAULTS["keys"].copy()
    assert not bind(table, "restart", 0, "")
    assert bind(table, "jump", 1, "")
    assert not bind(table, "jump", 1, "r")
    assert table == DEFAULTS["keys"] | {"jump": ("z", "")}


def test_an_idle_gamepad_does_not_let_go_for_the_one_in_use(seat):
    seat.tap_pad("a", "start")
    seat.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=0, value=32767)
    seat.post(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_A)
    seat.wait(3)
    held = seat.state.player.held
    assert (held.move, held.jump) == (2, 1)
    for drift in 900, -400, 32767, 0:
        seat.post(pygame.CONTROLLERAXISMOTION, instance_id=1, axis=0, value=drift)
        seat.post(pygame.CONTROLLERBUTTONUP, instance_id=1, button=pygame.CONTROLLER_BUTTON_A)
        seat.wait(2)
        assert seat.state.player.held == held
    seat.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=0, value=0)
    seat.wait(2)
    assert seat.state.player.held.move == 0
