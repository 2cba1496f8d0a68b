import copy
import math
import pickle
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from rogue_env.level.load import load_level
from tests.arena import level_source
from tests.env.episodes import LEVELS, fingerprint, make, random_actions, trace
from tests.plain import plain

ENDLESS = {"invulnerable": True, "time_limit": math.inf}

# Sealed in metal, so that rounds come back and play goes on.
WORKSHOP = level_source(
    r"""
    MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM
    M..........d......A........n.M.M
    M.................A..........M.M
    M......C....33..4.A....C.....M.M
    M....====.........A...===....M.M
    ML.OP.C..S..s.1...A.R...g..gJMXM
    MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM
    """,
    """
    magazine = 2
    skills = ["dash", "wall_run", "vault", "kick", "decoy"]
    door = [{at = "A"}]
    switch = [{at = "1", opens = "A"}]
    platform = [{at = "3", path = "4"}]
    hunter = {delay = 2}
    tuning = {burn_out = false}
    """,
)

# A lock-in with all the fight and puzzle pieces in it.
PUZZLE_BOX = level_source(
    r"""
    MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM
    M(......1..........2.........M...M
    M............................M...M
    M....%%%%...7...8....C....9..E...M
    M..........=======...C...==..E...M
    M.4.K.V.P.&._.3.5.c.b..G..w.)E.A.M
    MMMMMMMM##MMMMMMMMMMMMMMMMMMMMMMXM
    """,
    """
    magazine = 1
    skills = ["dash", "kick", "decoy"]
    par = {time = 60}
    lock_in = [{corners = "()", doors = "E"}]
    hatch = [{at = "1", waves = ["e", "re"]}, {at = "2", waves = ["es", "d"]}]
    door = [{at = "E"}, {at = "G", closes_after = 1}, {at = "K", by_hand = true}]
    plate = [{at = "_", opens = "G"}]
    supply = [{at = "3", kind = "canister", call = "5"}, {at = "4", kind = "stim"}]
    enemy = [{at = "7", kind = "thug", still = true}, {at = "9", kind = "thug", returns = true}]
    bystander = [{at = "8", captor = "7", seconds = 40}]
    """,
)


def in_a_fresh_process(arguments, legs):
    child = subprocess.run(
        [sys.executable, "-m", "tests.env.episodes"],
        input=pickle.dumps((arguments, legs)),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        check=True,
    )
    return pickle.loads(child.stdout)


def leg(env, steps, seed, watch=None):
    """A snapshot, the actions after it, and what the environment that was never restored did."""
    state, actions = env.unwrapped.clone_state(), random_actions(steps, seed)
    return (state, actions), [fingerprint(env.unwrapped.observe()), *trace(env, actions, watch)]


def test_restore_is_exact_for_10_000_steps_among_all_that_moves():
    seen = set()

    def watch(env):
        state = env.unwrapped.world.state
        seen.update(round_.mode for round_ in state.rounds)
        seen.update(type(event).__name__ for event in env.unwrapped.events)
        seen.update("crate" for crate in state.crates if crate.vx)

    arguments = {"level": WORKSHOP, **ENDLESS}
    env = make(**arguments)
    env.reset(seed=3)
    trace(env, [[1, 0, 0, 0, 0]] * 3 + [[2, 1, 1, 1, 0]] * 3)
    assert env.unwrapped.world.state.rounds
    start, expected = leg(env, 10_000, 0, watch)
    assert len(expected) == 10_001
    assert seen >= {"loose", "bomb", "crate", "DoorMoved", "HunterEntered", "Killed"}
    assert in_a_fresh_process(arguments, [start]) == [expected]


def test_restore_is_exact_and_rounds_are_conserved_among_the_fight_and_puzzle_pieces():
    seen = set()

    def watch(env):
        state = env.unwrapped.world.state
        seen.update(type(event).__name__ for event in env.unwrapped.events)
        assert state.ammo + len(state.rounds) + state.rounds_lost == 1

    arguments = {"level": PUZZLE_BOX, **ENDLESS}
    env, legs, expected = make(**arguments), [], []
    for seed in range(8):
        env.reset(seed=seed)
        if seed % 2:  # random play does not hold recall for long enough to buy a round
            trace(env, [[0, 2, 0, 1, 0]] + [[1, 0, 0, 0, 0]] * 4 + [[0, 0, 0, 2, 0]] * 25, watch)
        for part in range(3):
            start, prints = leg(env, 400, 3 * seed + part, watch)
            legs.append(start), expected.append(prints)
    assert seen >= {"LockedIn", "EnemyEntered", "PlateChanged", "FloorChanged", "Exploded"}
    assert seen >= {"CheckpointReached", "BystanderKilled", "SupplyReturned", "Reclaimed"}
    assert in_a_fresh_process(arguments, legs) == expected


@pytest.mark.parametrize("level", LEVELS)
def test_restore_is_exact_all_over_a_level(level):
    """Random play goes nowhere, so it starts again beside each enemy, the last first."""
    arguments, loaded = {"level": level, "magazine": 2, **ENDLESS}, load_level(level)
    spots = sorted(((spawn.x, spawn.y) for spawn in loaded.spawns), reverse=True)
    boss = [loaded.spawns[loaded.arena.boss]] if loaded.arena else []
    spots = [(spawn.x, spawn.y) for spawn in boss] + spots
    env, legs, expected, stages = make(**arguments), [], [], set()
    for seed, spot in enumerate(cycle(spots)):
        env.reset(seed=seed, options={"at": spot})
        trace(env, random_actions(20, seed))
        stages.add(env.unwrapped.world.state.boss_stage)
        start, prints = leg(env, 700, seed)
        legs.append(start), expected.append(prints)
        if sum(map(len, expected)) > 10_000:
            break
    assert any(stages) == bool(boss)
    assert in_a_fresh_process(arguments, legs) == expected


@pytest.mark.parametrize("obs_type", ["state", "pixels"])
@pytest.mark.parametrize("level", LEVELS)
def test_copies_and_restores_carry_on_alike(level, obs_type):
    env = make(level, obs_type=obs_type, render_mode="rgb_array")
    env.reset(seed=2)
    trace(env, random_actions(15))
    env.render()
    state, actions = env.unwrapped.clone_state(), random_actions(100, 1)
    copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    wrapped = gymnasium.wrappers.RecordEpisodeStatistics(make(level, obs_type=obs_type))
    assert np.array_equal(wrapped.reset(options={"state": state})[0], env.unwrapped.observe())

    expected = trace(env, actions)
    assert trace(wrapped.env, actions) == expected
    for _ in range(2):  # playing on from a state must leave it as it was
        env.unwrapped.restore_state(state)
        assert trace(env, actions) == expected
    next_episode = fingerprint(*env.reset()), env.unwrapped.episode_seed
    for twin in copies:
        assert trace(twin, actions) == expected
        assert (fingerprint(*twin.reset()), twin.unwrapped.episode_seed) == next_episode


@pytest.mark.parametrize("level", [*LEVELS, pytest.param(WORKSHOP, id="workshop")])
def test_reset_leaves_nothing_behind(level):
    env, actions = make(level), random_actions(200)

    def episode():
        start = fingerprint(*env.reset(seed=4)), env.unwrapped.clone_state()
        return plain((*start, trace(env, actions)))

    first = episode()
    env.reset(seed=5)
    trace(env, random_actions(400, 1))
    assert episode() == first


@pytest.mark.parametrize("level", [*LEVELS, pytest.param(WORKSHOP, id="workshop")])
def test_one_step_of_four_ticks_equals_four_of_one(level):
    coarse, fine = make(level, time_limit=10.03), make(level, time_limit=10.03, frame_skip=1)
    coarse.reset(seed=0), fine.reset(seed=0)
    for action in random_actions(151):
        observation, reward, *rest = coarse.step(action)
        ticks = [fine.step(action) for _ in range(4)]
        assert np.array_equal(observation, ticks[-1][0])
        assert reward == pytest.approx(sum(tick[1] for tick in ticks))
        assert tuple(rest) == ticks[-1][2:]
    assert rest[0] or rest[2]["tick"] == 602


def test_a_state_brings_its_own_level_for_one_episode():
    here, there = make(LEVELS[0]), make(LEVELS[1])
    own = fingerprint(*here.reset(seed=0))
    other = fingerprint(*there.reset(seed=0))
    assert fingerprint(*here.reset(options={"state": there.unwrapped.clone_state()})) == other
    assert fingerprint(*here.reset(seed=0)) == own


def test_a_state_needs_a_reset_and_must_be_a_state():
    env = make().unwrapped
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.clone_state()
    with pytest.raises(ValueError, match="must come from clone_state"):
        env.restore_state({})
    assert fingerprint(*copy.deepcopy(env).reset(seed=1)) == fingerprint(*env.reset(seed=1))
