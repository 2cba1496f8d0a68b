"""Duels, through the real application."""

import pygame
import pytest

from rogue_env import Replay
from rogue_env.app import duel_match
from rogue_env.app.script.lines import taunt_pools
from rogue_env.sim.buttons import FIRE, LEFT, RIGHT
from rogue_env.sim.damage import destroy
from rogue_env.sim.enemies.pulse import BLAST, CHARGE


class Pad:
    """SDL's controller, as far as a duel asks it."""

    def __init__(self):
        self.down, self.is_attached = set(), True

    def attached(self):
        return self.is_attached

    def get_button(self, button):
        return button in self.down

    def get_axis(self, axis):
        return 0


@pytest.fixture
def pads(monkeypatch):
    pads = []
    monkeypatch.setattr(duel_match, "connected_pads", lambda: [p for p in pads if p.attached()])
    return pads


def seat_them(seat, operative, pulse):
    seat.choose("Duel")
    for label, choice in ("Operative", operative), ("PULSE", pulse):
        seat.move_to(label)
        for _ in duel_match.CHOICES:
            if seat.top.row.value != choice:
                seat.tap("right")


def fight(seat, operative="Keyboard", pulse="Keyboard"):
    """Until PULSE is free to move, and gives it."""
    seat_them(seat, operative, pulse)
    seat.choose("Fight")
    seat.wait(seat.top.countdown + 56)
    return seat.session.game.fight.boss(seat.state)


def test_each_half_of_the_keyboard_moves_only_its_own_side(seat, pads, written):
    boss = fight(seat)
    seat.hold("d", "f")
    seat.wait(3)
    assert (seat.state.player.held.move, seat.state.player.held.gun, boss.vx) == (RIGHT, FIRE, 0)
    seat.hold("left")
    seat.wait(3)
    assert boss.vx < 0 and seat.state.player.held.move == 0
    seat.tap("period")
    assert (boss.mode, boss.memory.attack) == ("windup", BLAST)
    assert {"BLAST", "Dot", "HUNGER"} <= set(written(seat))
    assert seat.top.subtitle.text in taunt_pools()["start_duel"].lines


def test_nobody_moves_in_the_countdown_or_can_restart(seat, pads):
    seat.choose("Duel", "Fight")
    state = seat.state
    seat.hold("d", "r")
    seat.wait(seat.top.countdown)
    assert state.tick == 0
    seat.wait(60)
    assert seat.state is state and state.player.held.move == RIGHT


def test_a_win_is_scored_and_the_sides_can_be_swapped(seat, pads, written):
    boss = fight(seat)
    destroy(seat.session.world, boss, "pit")
    seat.wait()
    seat.tap("return")
    seat.wait(40)
    assert "OPERATIVE WINS" in written(seat)
    seat.choose("Swap sides")
    assert seat.top.match.score() == "Left keys  1 – 0  Right keys"
    seat.hold("left")
    seat.wait(seat.top.countdown + 2)
    assert seat.state.player.held.move == LEFT


def test_a_duel_against_a_bot_is_kept_and_can_be_watched(seat, pads, written):
    fight(seat, pulse="Expert bot")
    seat.wait_for("DuelResult", 6000)
    seat.wait(40)
    assert "PULSE WINS" in written(seat)
    (path,) = (seat.folder / "replays").iterdir()
    assert Replay.load(path).first_difference() is None
    seat.choose("Main menu", "Replays")
    seat.wait(30)
    assert {"Duel: Keyboard v Expert bot", "PULSE won"} <= set(written(seat))
    seat.tap("return")
    assert "HUNGER" in written(seat)


def test_a_bot_plays_the_operative(seat, pads):
    boss = fight(seat, operative="Regular bot")
    assert seat.state.player.x > seat.session.world.level.start[0] + 1 or seat.state.rounds_fired
    seat.tap("v")
    assert (boss.mode, boss.memory.attack) == ("windup", CHARGE)


def test_two_gamepads_are_told_apart_and_one_that_is_pulled_out_is_waited_for(seat, pads):
    pads += Pad(), Pad()
    boss = fight(seat, "Gamepad 1", "Gamepad 2")
    pads[0].down = {pygame.CONTROLLER_BUTTON_DPAD_RIGHT}
    pads[1].down = {pygame.CONTROLLER_BUTTON_DPAD_LEFT}
    seat.wait(3)
    assert seat.state.player.vx > 0 > boss.vx
    pads[0].is_attached = False
    seat.wait()
    seat.choose("Resume")
    assert (seat.screen, seat.top.row.hint) == ("DuelPause", "Gamepad 1 is not plugged in.")
    pads.append(Pad())
    pads[2].down = {pygame.CONTROLLER_BUTTON_DPAD_LEFT}
    seat.wait()
    seat.choose("Resume")
    seat.wait(seat.top.countdown + 2)
    assert seat.state.player.held.move == LEFT and boss.vx < 0


def test_a_duel_does_not_start_without_its_gamepad(seat, pads):
    seat_them(seat, "Keyboard", "Gamepad 1")
    seat.choose("Fight")
    assert (seat.screen, seat.top.row.hint) == ("DuelMenu", "Gamepad 1 is not plugged in.")
