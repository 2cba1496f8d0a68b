"""PULSE under orders: what it may choose, and what it may not put off."""

import pytest

from rogue_env.env.duel import DuelEnv
from rogue_env.level.units import ticks
from rogue_env.sim import events as ev
from rogue_env.sim.buttons import LEFT, RELEASED, RIGHT
from rogue_env.sim.duel import ATTACKS, HUNGER_TICKS, Orders
from rogue_env.sim.enemies.pulse import BLAST, CHARGE, SPRAY
from tools.check_duel import play

PERCH = 17.0, 11.0  # the top of the ledge over the pit


class Duel:
    def __init__(self, **tuning):
        self.game = DuelEnv(frame_skip=1, guidance=False, tuning={"max_health": 99} | tuning)
        self.game.reset(seed=0)
        self.state = self.game.world.state
        self.boss, self.player = self.game.fight.boss(self.state), self.state.player
        self.until("patrol")

    def hold(self, count=1, move=0, hop=0, attack=-1):
        self.game.order(Orders(move, hop, attack + 1))
        for _ in range(count):
            self.game.advance(RELEASED)

    def until(self, mode, **orders):
        """The ticks that it took."""
        for count in range(600):
            if self.boss.mode == mode or self.game.winner:
                return count
            self.hold(**orders)
        raise AssertionError(f"PULSE never came to {mode}")

    def perch(self):
        self.player.x, self.player.y = PERCH[0], PERCH[1] - self.player.half_height

    def open_the_pit(self):
        self.state.boss_stage, self.boss.health = 3, 1
        self.state.doors_open |= 1 << self.game.fight.arena.floor.index
        self.game.world.adopt(self.state)


def test_it_goes_where_it_is_told_and_nowhere_else():
    duel = Duel()
    x, y = duel.boss.x, duel.boss.y
    duel.hold(20)
    assert (duel.boss.x, duel.boss.y) == (x, y)
    duel.hold(24, move=LEFT)
    assert duel.boss.x == pytest.approx(x - 2)
    duel.hold(12, move=RIGHT, hop=1)
    assert duel.boss.x == pytest.approx(x - 1) and duel.boss.y < y - 1


@pytest.mark.parametrize("attack", [SPRAY, BLAST, CHARGE], ids=ATTACKS)
def test_each_attack_has_its_whole_telegraph_which_no_order_changes(attack):
    duel = Duel()
    duel.hold(attack=attack)
    x = duel.boss.x
    for _ in range(ticks(duel.boss.row.windup) - 1):
        duel.hold(move=LEFT, hop=1, attack=(attack + 1) % 3)
        assert (duel.boss.mode, duel.boss.x, duel.state.shots) == ("windup", x, [])
    duel.hold(2)
    assert duel.boss.memory.attack == attack and duel.boss.mode != "windup"


def test_an_attack_comes_back_only_when_all_three_have_been_played():
    duel, played = Duel(), []
    for _ in range(4):
        waited = duel.until("windup", attack=BLAST)
        played.append((duel.boss.memory.attack, waited))
        duel.until("patrol")
    assert played == [(BLAST, 1), (SPRAY, HUNGER_TICKS), (CHARGE, HUNGER_TICKS), (BLAST, 1)]


def test_its_touch_hurts_only_in_a_charge():
    duel = Duel()
    duel.player.x = duel.boss.x - 0.5
    duel.hold(30)
    duel.hold(30, attack=CHARGE)
    assert abs(duel.player.x - duel.boss.x) < duel.boss.half_width and duel.player.health == 99
    duel.until("attack")
    assert duel.player.health < 99


@pytest.mark.parametrize("hop", [0, 1])
def test_a_charge_from_a_hop_sweeps_the_ledges_and_one_that_misses_stuns(hop):
    duel = Duel()
    duel.perch()
    duel.hold(18, hop=hop)
    duel.until("attack", attack=CHARGE)
    duel.until("rest" if hop else "stunned")
    assert (duel.player.health < 99) == bool(hop)


@pytest.mark.parametrize("hop", [0, 1])
@pytest.mark.parametrize("x", [4.2, 12, 14, 16.9, 17.1, 20, 22, 30])
def test_no_charge_at_the_perch_escapes_the_open_pit(x, hop):
    duel = Duel()
    duel.open_the_pit()
    duel.perch()
    duel.boss.x = x
    duel.hold(10, hop=hop)
    duel.until("attack", attack=CHARGE)
    duel.until("rest")
    assert duel.game.winner == "operative"
    assert any(isinstance(event, ev.Won) for event in duel.game.events)


@pytest.mark.parametrize(
    ("operative", "pulse", "winner"),
    [
        ("expert", "novice", "operative"),
        ("expert", "flees", "operative"),
        ("random", "expert", "pulse"),
        ("idle", "idle", "pulse"),
    ],
)
def test_each_side_can_win_and_neither_by_stalling(operative, pulse, winner):
    assert any(play(operative, pulse, seed).winner == winner for seed in (1, 2, 3))
