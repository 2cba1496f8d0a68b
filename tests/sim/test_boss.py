"""PULSE: the arena, its three attacks, and the hint for each of its three stages."""

import math

import pytest

from rogue_env.level.load import load_level
from rogue_env.sim import events as ev
from rogue_env.sim.enemies.pulse import BLAST, CHARGE, SECOND_CHARGE, SPRAY, is_charging
from tests.arena import Game, lane

# The same room as the campaign's, behind a short hall.
ROOM = """
    MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM
    MMMMMMM(..........................M
    MMMMMMM...........................M
    MMMMMMM...........................M
    MMMMMMM...........................M
    M.....M...........................M
    M.....E...........................M
    M.....E...f..................f....M
    M.....E..====..............====...M
    M.P.].E..................B......X)M
    MMMMMMMMMMMMMMMMMGGGGGGMMMMMMMMMMMM
    MMMMMMMMMMMMMMMMM......MMMMMMMMMMMM
    MMMMMMMMMMMMMMMMM......MMMMMMMMMMMM
"""
TABLES = """
skills = ["kick", "decoy"]
arena = { corners = "()", gate = "E", floor = "G", retry = "]" }
door = [{ at = "E" }, { at = "G" }]
switch = [{ at = "f", opens = "G" }]
"""
GATE, FLOOR = 0, 1
CORE = load_level("4_core").tuning


def hall(seed=0, hard=False, magazine=5, **tuning):
    rules = {"burn_out": CORE.burn_out, "recall_range": CORE.recall_range, "max_health": 99}
    return Game(ROOM, TABLES, seed, hard=hard, magazine=magazine, tuning=rules | tuning)


def fight(stage=1, **arguments):
    """Just inside the gate. A later stage is set directly."""
    game = hall(**arguments)
    game.until(ev.BossStage, "right")
    boss = game.enemy("pulse")
    game.state.boss_stage, boss.health = stage, {1: 6, 2: 4, 3: 1}[stage]
    return game, boss


def await_windup(game, boss, move):
    game.until(lambda: boss.mode == "windup" and boss.memory.attack == move)


def walk_to(game, x):
    while abs(game.player.x - x) > 0.3:
        game.step("right" if game.player.x < x else "left")


def toward(game, boss):
    return "right" if boss.x > game.player.x else "left"


def dodge_charge(game, boss):
    """Jump it as it comes, and wait for the charge to end."""
    game.until(lambda: is_charging(boss))
    game.until(lambda: abs(boss.x - game.player.x) < 6 or not is_charging(boss))
    game.until(lambda: not (is_charging(boss) and boss.health), "jump")


def make_it_miss(game, boss):
    while boss.mode != "stunned":
        while not is_charging(boss):
            game.step("right" if game.player.x < 19 else "left" if game.player.x > 21 else "")
        dodge_charge(game, boss)
        assert game.state.tick < 10_000
    game.until(lambda: game.player.grounded)


def shoot_at(game, boss):
    game.hold(f"{toward(game, boss)} fire", 1).wait(28)


def bank_at(game, boss):
    """Fire at the wall behind, and jump over the rebound."""
    game.hold("left" if boss.x > game.player.x else "right", 1).hold("fire", 1)
    game.hold("jump", 10).wait(50)


def throw_switches(game):
    for x in (10.5, 29.5):
        walk_to(game, x)
        game.wait(30).hold("jump", 30)


def wounds(game):
    return len(game.seen(ev.Hit, target="pulse"))


def hits_taken(game, kind):
    return len(game.seen(ev.Hit, target="player", kind=kind))


def test_it_waits_until_the_gate_has_shut_behind_the_player():
    game = hall().wait(200)
    assert not game.events
    game.until(ev.BossStage, "right", stage=1)
    assert game.seen(ev.DoorMoved, door=GATE, opened=False)
    assert game.hold("left", 30).player.x > 7


def test_it_cannot_be_hurt_from_outside_the_gate():
    game = hall(round_range=30).tap("fire")
    game.until(ev.Bounced, off="pulse")
    assert not wounds(game)


def test_rounds_left_outside_are_returned_on_entry():
    game = hall(round_speed=1).tap("left up fire")
    assert game.rounds == (4, 1, 0)
    game.until(ev.BossStage, "right")
    assert game.seen(ev.RoundRecovered, how="returned")
    assert game.rounds == (5, 0, 0)


def test_in_the_core_a_round_that_meets_nothing_drops_instead_of_burning_out():
    game = lane("P" + "." * 20 + "X", tuning={"burn_out": CORE.burn_out}).tap("fire")
    game.until(ev.RoundDropped)
    game.until(ev.RoundRecovered, "right")
    assert game.rounds == (6, 0, 0)


def test_the_exit_is_locked_while_it_lives():
    game, _ = fight()
    game.until(lambda: game.player.x > 33, "right")
    assert not game.over


def test_it_cycles_through_three_attacks_and_telegraphs_each():
    game, boss = fight()
    moves = []
    for _ in range(4):
        game.until(ev.Telegraphed)
        assert game.until(ev.Attacked) > 45
        moves.append(boss.memory.attack)
    assert moves == [SPRAY, BLAST, CHARGE, SPRAY]


def test_it_darts_about_as_it_sprays():
    game, boss = fight()
    game.until(ev.Attacked)
    places, shots = [], []
    while boss.mode == "attack":
        game.step()
        places.append((boss.x, boss.y))
        shots += [shot for shot in game.state.shots if not any(shot is s for s in shots)]
    xs, ys = zip(*places, strict=True)
    assert max(xs) - min(xs) > 2 and max(ys) - min(ys) > 0.8
    assert len(shots) == 4


@pytest.mark.parametrize("moves", [False, True])
def test_each_shot_of_the_spray_goes_where_the_player_was_so_keep_moving(moves):
    game, _ = fight(aim_error=0, pulse_spray_gap=2.4, enemies={"pulse": {"speed": 0.1}})
    walk_to(game, 18)
    game.until(lambda: game.state.shots)
    game.wait(35).hold("jump" if moves else "", 40)
    assert hits_taken(game, "shot") == (not moves)


def test_a_parry_answers_the_spray_and_staggers_it_unhurt():
    game, boss = fight(aim_error=0, pulse_leap=0, enemies={"pulse": {"speed": 0.1}})
    walk_to(game, 20)
    game.until(lambda: any(shot.x - game.player.x < 1.1 for shot in game.state.shots))
    game.tap("kick").until(lambda: boss.mode == "stalled", limit=40)
    assert game.seen(ev.Parried) and not game.seen(ev.Hit)
    shoot_at(game, boss)
    assert not wounds(game)


@pytest.mark.parametrize("pellets", [4, 5])
@pytest.mark.parametrize("leaves", [False, True])
def test_one_pellet_of_the_blast_is_on_target_so_leave_the_spot(leaves, pellets):
    game, boss = fight(pulse_pellets=pellets)
    await_windup(game, boss, BLAST)
    game.until(lambda: boss.grounded)
    planted = boss.x
    game.until(lambda: boss.timer == 1)
    game.state.shots.clear()  # the last of the spray
    game.player.invulnerable_until, before = 0, hits_taken(game, "shot")
    game.until(ev.Attacked)
    assert boss.x == planted
    angles = [math.degrees(math.atan2(shot.vy, -shot.vx)) for shot in game.state.shots]
    assert len(angles) == pellets and max(angles) - min(angles) > 60
    aimed = game.state.shots[pellets // 2]
    game.until(lambda: aimed.x - game.player.x < 3)
    game.hold("jump" if leaves else "", 35)
    assert hits_taken(game, "shot") - before == (not leaves)


def test_a_charge_that_is_dodged_leaves_it_stunned_for_a_while():
    game, boss = fight()
    make_it_miss(game, boss)
    game.until(lambda: boss.mode != "stunned")
    assert game.state.tick - game.seen(ev.Stunned)[0].tick == round(CORE.pulse_stun * 60)


@pytest.mark.parametrize("answer", ["", "kick", "gadget"])
def test_a_charge_that_lands_leaves_it_standing_and_no_skill_stops_it(answer):
    game, boss = fight()
    await_windup(game, boss, CHARGE)
    game.tap(answer if answer == "gadget" else "")
    game.until(lambda: is_charging(boss) and abs(boss.x - game.player.x) < 2.2)
    game.player.invulnerable_until, before = 0, hits_taken(game, "touch")
    game.tap(answer).until(lambda: not is_charging(boss))
    assert hits_taken(game, "touch") == before + 1
    assert boss.mode == "rest" and not game.seen(ev.Stunned)


def test_a_parried_shot_does_not_stop_a_charge():
    game, boss = fight()
    await_windup(game, boss, BLAST)
    game.until(ev.Attacked)
    pellet = game.state.shots[-3]
    game.until(lambda: is_charging(boss))
    # A pellet that has lingered, still within a kick's reach.
    pellet.x, pellet.y, pellet.ticks_left = game.player.x + 1, game.player.y, 100
    game.state.shots[:] = [pellet]
    game.player.facing = 1
    game.tap("kick").until(lambda: not game.state.shots)
    assert game.seen(ev.Parried) and is_charging(boss)


@pytest.mark.parametrize(("hard", "seen"), [(False, {False}), (True, {False, True})])
def test_only_on_hard_does_it_sometimes_charge_twice(hard, seen):
    twice = set()
    for seed in range(6):
        game, boss = fight(seed=seed, hard=hard, enemies={"pulse": {"attack_time": 0.1}})
        await_windup(game, boss, CHARGE)
        dodge_charge(game, boss)
        twice.add(boss.memory.attack == SECOND_CHARGE)
        if boss.memory.attack == SECOND_CHARGE:
            assert boss.mode == "windup"
            dodge_charge(game, boss)
            assert boss.mode in ("stunned", "rest")
    assert twice == seen


def test_first_hint_its_body_is_open_after_a_missed_charge():
    game, boss = fight()
    for wound in (1, 2):
        make_it_miss(game, boss)
        shoot_at(game, boss)
        assert wounds(game) == wound
    assert game.seen(ev.BossStage, stage=2)


def test_without_a_missed_charge_no_round_hurts_it_in_the_first_stage():
    game, boss = fight(magazine=99, mercy_time=0.1)
    for turn in range(24):
        (shoot_at if turn % 2 else bank_at)(game, boss)
        while boss.memory.attack == CHARGE and boss.mode in ("windup", "attack"):
            game.step(toward(game, boss))
        game.wait(12)
    assert len(game.seen(ev.Bounced, off="pulse")) > 4 and hits_taken(game, "touch")
    assert not game.seen(ev.Stunned) and not wounds(game)


def test_second_hint_its_shield_ignores_a_round_that_has_bounced():
    game, boss = fight(2, enemies={"pulse": {"rest": 20}})
    game.hold("right", 200)
    walk_to(game, 31.5)
    for wound in (1, 2):
        bank_at(game.wait(60), boss)
        assert wounds(game) == wound
    assert game.seen(ev.BossStage, stage=3)


def test_a_direct_round_does_not_pass_the_shield_even_when_it_is_stunned():
    game, boss = fight(2)
    make_it_miss(game, boss)
    shoot_at(game, boss)
    assert boss.mode == "stunned" and game.seen(ev.Bounced, off="pulse")
    game.until(lambda: boss.mode == "rest")
    shoot_at(game, boss)
    assert len(game.seen(ev.Bounced, off="pulse")) == 2 and not wounds(game)


@pytest.mark.parametrize("stage", [1, 2])
def test_the_floor_stays_shut_before_the_last_stage(stage):
    game, _ = fight(stage, enemies={"pulse": {"rest": 20}})
    throw_switches(game)
    assert not game.seen(ev.SwitchedOn)


def test_third_hint_it_cannot_stop_once_it_charges_and_that_needs_no_round():
    game, boss = fight(3, magazine=0)
    await_windup(game, boss, SPRAY)
    throw_switches(game)
    assert game.seen(ev.DoorMoved, door=FLOOR, opened=True)
    hovered = False
    while boss.health:
        game.step()
        hovered |= 18 < boss.x < 22 and boss.grounded and not is_charging(boss)
        assert game.state.tick < 6000
    assert hovered and is_charging(boss) and game.seen(ev.Killed, kind="pulse", by="pit")
    assert game.seen(ev.DoorMoved, door=GATE, opened=True) and game.seen(ev.ExitUnlocked)
    game.until(ev.Won, "right" if game.player.x < 32.5 else "left")


def test_with_the_floor_shut_nothing_hurts_it_in_the_last_stage():
    game, boss = fight(3, enemies={"pulse": {"rest": 4}})
    walk_to(game, 30)
    bank_at(game, boss)
    make_it_miss(game, boss)
    shoot_at(game, boss)
    assert len(game.seen(ev.Bounced, off="pulse")) >= 2
    assert boss.health == 1 and not wounds(game)
