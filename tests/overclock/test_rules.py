"""Each of Overclock's rules, played through the environment."""

import math
from itertools import pairwise
from random import Random

import pytest

from rogue_env.level.corridor import GATE, LENGTH
from rogue_env.sim import events as ev
from rogue_env.sim.endless.overclock import BEHIND
from tests.overclock.lanes import FIRE, IDLE, TOP_SPEED, endless, hold, lane, of

LEFT, RIGHT, JUMP = (1, 0, 0, 0, 0), (2, 0, 0, 0, 0), (0, 0, 1, 0, 0)
STILL = {"enemies": {"thug": {"speed": 0.1}, "robocop": {"speed": 0.1, "sight": 0}}}


def barrier(at, sill, wall="|"):
    """Rows with an opening three tiles high."""
    column = wall * (6 - sill) + "..." + wall * sill
    return "\n".join("." * at + char for char in column)


def speed(env, action=IDLE):
    hold(env, action, 3)
    before = env.world.distance
    hold(env, action, 1)
    return (env.world.distance - before) * 60 / env.frame_skip


def test_the_sweep_quickens_up_to_its_cap():
    env = endless(invulnerable=True, tuning={"sweep_ramp": 20})
    speeds = []
    for _ in range(8):
        speeds.append(speed(env))
        hold(env, IDLE, 56)
    assert speeds[0] == pytest.approx(8, abs=0.1)
    assert all(later > earlier + 1 for earlier, later in pairwise(speeds[:6]))
    assert speeds[5:] == pytest.approx([15] * 3)


def test_left_and_right_only_lean():
    env = lane(".", frame_skip=4, tuning=TOP_SPEED)
    assert speed(env, RIGHT) == pytest.approx(15 * 1.25)
    assert speed(env, LEFT) == pytest.approx(15 * 0.75)
    assert env.world.state.player.facing == 1


@pytest.mark.parametrize("seed", range(3))
def test_nothing_ever_holds_the_player_up(seed):
    env, random = (
        endless(seed, frame_skip=1, tuning={"max_health": 99, "sweep_ramp": 60}),
        Random(0),
    )
    while env.world.run.district < 7 and env.world.state.outcome == "playing":
        action = [random.randrange(size) for size in env.action_space.nvec]
        for _ in range(random.randint(1, 25)):
            before = env.world.distance
            env.advance(action)
            state = env.world.state
            assert env.world.distance - before > 0.7 * state.player.swept or not state.player.health
            assert state.ammo + len(state.rounds) + state.rounds_lost == 6
    assert env.world.run.district > 4


def test_an_opening_scores_and_more_in_a_row():
    rows = zip(*(barrier(8, sill).split() for sill in (0, 0, 3, 0)), strict=True)
    env = lane(" ".join(map("".join, rows)))
    events = hold(env, IDLE, 300)
    assert [(e.points, e.streak) for e in of(ev.Threaded, events)] == [(50, 1), (100, 2), (50, 1)]
    assert env.step(IDLE)[4]["score"] == 200


@pytest.mark.parametrize("wall", "|I")
def test_a_barrier_costs_health_once_and_is_passed_through(wall):
    env = lane(barrier(8, 2, wall), tuning={"mercy_time": 0, "sweep_start": 2})
    events = hold(env, IDLE, 400)
    assert [(hit.kind, hit.amount) for hit in of(ev.Hit, events)] == [("barrier", 1)]
    info = env.step(IDLE)[4]
    assert (info["health"], info["score"], info["crashes"]) == (4, 0, 1)
    assert info["x"] > GATE + 12


def test_a_raised_opening_is_jumped_through():
    env = lane(barrier(8, 2))
    events = hold(env, IDLE, 36) + hold(env, JUMP, 60)
    assert of(ev.Threaded, events) and not of(ev.Hit, events)


def test_the_last_crash_ends_the_run():
    env = lane(barrier(8, 2), tuning={"max_health": 1})
    assert [death.kind for death in of(ev.Died, hold(env, IDLE, 90))] == ["barrier"]
    assert env.step(IDLE)[2:4] == (True, False)


@pytest.mark.parametrize("enemy", "er")
def test_shooting_an_enemy_scores(enemy):
    env = lane("." * 10 + enemy, tuning=STILL)
    assert of(ev.Killed, hold(env, FIRE, 120))
    assert env.world.state.meter.score >= 100
    assert env.world.state.player.health == 5


@pytest.mark.parametrize("enemy", "erd")
def test_touching_an_enemy_destroys_it_and_costs_health(enemy):
    env = lane("." * 3 + enemy)
    assert [kill.by for kill in of(ev.Killed, hold(env, IDLE, 60))] == ["touch"]
    info = env.step(IDLE)[4]
    assert (info["health"], info["enemies_left"], info["score"]) == (4, 0, 0)


@pytest.mark.parametrize(("wall", "ammo"), [("I", 6), ("|", 5)])
def test_a_barrier_is_a_backstop_if_it_is_metal(wall, ammo):
    env = lane(barrier(11, 2, wall)[: -len("...." + wall)] + "e..." + wall, tuning=STILL)
    assert of(ev.Killed, hold(env, FIRE, 50))
    assert (env.world.state.ammo, env.world.state.rounds_lost) == (ammo, 6 - ammo)


@pytest.mark.parametrize("aim", [0, 1])
@pytest.mark.parametrize(
    "tuning", [TOP_SPEED, {"sweep_start": 20, "sweep_lean": 0.5, "round_speed": 1}]
)
def test_rounds_always_outrun_the_player(aim, tuning):
    env = lane(".", tuning=tuning)
    hold(env, RIGHT, 20)
    leads = []
    for _ in range(8):
        env.advance((2, aim, 0, 1, 0))
        leads.append(env.world.state.rounds[0].x - env.world.state.player.x)
    assert all(later > earlier > 0 for earlier, later in pairwise(leads))


def test_a_gate_gives_a_new_magazine_and_keeps_health_and_score():
    env = endless(tuning={"max_health": 99})
    while env.world.state.player.x < GATE + LENGTH - 1:
        hold(env, IDLE, 1)
        before = env.step(FIRE)[4]
    assert before["ammo"] == 0 and before["health"] < 99 and before["district"] == 1
    (gate,) = of(ev.GatePassed, hold(env, IDLE, 2))
    after = env.step(IDLE)[4]
    assert (after["ammo"], after["rounds_out"], after["rounds_lost"]) == (6, 0, 0)
    assert (after["district"], gate.district, after["health"]) == (2, 2, before["health"])
    assert after["score"] == before["score"] + 500
    assert 0 < after["x"] - before["x"] < 2.5


def test_what_falls_behind_is_removed():
    # The round bounces off the robocop, misses the player, and drops. The thug is out of the way.
    env = lane("..e .=== . . . .............r", tuning=STILL)
    hold(env, FIRE, 14)
    hold(env, JUMP, 40)
    assert len(env.world.state.rounds) == env.world.state.enemies_left == 1
    hold(env, IDLE, math.ceil((BEHIND + 14) / 8 * 60))
    state = env.world.state
    assert (state.rounds, state.rounds_lost, state.enemies_left, env.world.awake) == ([], 1, 0, [])


def test_a_medkit_heals():
    env = lane("...e......+")
    assert [heal.amount for heal in of(ev.Healed, hold(env, IDLE, 120))] == [1]


def test_a_restart_resets_health_and_score():
    env = endless()
    _, first = env.reset(seed=0)
    hold(env, IDLE, 200)
    played = env.step(IDLE)[4]
    assert played["health"] < 5 and played["score"] > 0
    assert env.reset(seed=0)[1] == first
    assert (first["health"], first["score"]) == (5, 0)
