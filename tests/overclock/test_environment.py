"""`RogueEndless-v0` as an environment: checkers, rewards, guidance, snapshots and replays."""

import copy
import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from msgspec.structs import replace

from rogue_env import LevelError, Recorder, Replay
from rogue_env.env import layout
from rogue_env.level.corridor import LENGTH
from tests.overclock.lanes import IDLE, endless, hold, lane
from tests.plain import plain

STURDY = {"max_health": 99, "sweep_ramp": 30}


def trace(env, steps):
    """Random play, as something to compare."""
    actions = np.random.default_rng(1).integers(env.action_space.nvec, size=(steps, 5))
    return [(obs.tobytes(), *rest) for obs, *rest in map(env.step, actions)]


def value(observation, section, name):
    return observation[layout.index_of(section, name)]


@pytest.mark.parametrize("obs_type", ["state", "pixels"])
def test_the_checkers_pass_and_the_spaces_are_the_campaigns(obs_type):
    from stable_baselines3.common.env_checker import check_env as check_for_sb3

    env = endless(obs_type=obs_type)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)
        check_for_sb3(env)
    level = gymnasium.make("rogue_env:Rogue-v0", obs_type=obs_type)
    assert (env.observation_space, env.action_space) == (
        level.observation_space,
        level.action_space,
    )


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_runs_in_vector_environments(mode):
    envs = gymnasium.make_vec("rogue_env:RogueEndless-v0", 2, mode)
    envs.reset(seed=0)
    assert envs.step(envs.action_space.sample())[4]["level_seed"].tolist() == [0, 1]
    envs.close()


def test_the_level_seed_picks_the_corridor_apart_from_the_episodes_seed():
    env = endless()

    def tiles(seed, **options):
        env.reset(seed=seed, options=options)
        return env.world.level.tiles

    assert tiles(1, level_seed=7) == tiles(2, level_seed=7) != tiles(1)
    assert tiles(None) != tiles(None)


def test_bad_input_is_named():
    env = endless()
    with pytest.raises(ValueError, match="level_seed must be a whole number"):
        env.reset(options={"level_seed": -1})
    with pytest.raises(ValueError, match="unknown reset option 'at'"):
        env.reset(options={"at": (3, 3)})
    with pytest.raises(ValueError, match="unknown reward term 'win'; choose from opening"):
        endless(reward={"win": 1})
    with pytest.raises(LevelError, match="sweep_top"):
        endless(tuning={"sweep_top": 99})
    level = gymnasium.make("rogue_env:Rogue-v0").unwrapped
    level.reset(seed=0)
    with pytest.raises(ValueError, match="RogueEndless-v0"):
        env.restore_state(level.clone_state())


def test_the_sparse_reward_is_the_score_and_the_terms_add_up():
    for reward in ("sparse", "shaped"):
        env = endless(tuning=STURDY, reward=reward)
        steps, terms = trace(env, 900), env.reward_terms()
        assert sum(step[1] for step in steps) == pytest.approx(sum(terms.values()))
        scoring = [terms[name] for name in ("opening", "shooting", "gate")]
        assert all(scoring) and sum(scoring) == pytest.approx(steps[-1][4]["score"] / 100)
        assert (terms["health"] < 0 and terms["round_lost"] < 0) == (reward == "shaped")


def test_it_is_truncated_after_an_hour_unless_told_otherwise():
    env = endless()
    env.world.state.tick = 3600 * 60 - 8
    assert [env.step(IDLE)[3] for _ in range(2)] == [False, True]
    assert endless(time_limit=0.05).step(IDLE)[3]


def test_a_barrier_shows_in_the_terrain_and_guidance_points_at_its_opening():
    drawn = " ".join("......" + char for char in "IIII...II")
    observation = lane(drawn).observe()
    column = observation[layout.SLICES["terrain"]].reshape(11, 17, 2)[:6, 8 + 6]
    np.testing.assert_allclose(column, [[0.85, 1], [0, 0], [0, 0], [0, 0], [0.85, 1], [0.85, 1]])
    assert 4 * value(observation, "guidance", "goal_dx") == pytest.approx(6)
    assert 4 * value(observation, "guidance", "goal_dy") == pytest.approx(-3, abs=0.1)
    assert 10 * value(observation, "player", "swept") == pytest.approx(8)
    assert not lane(drawn, guidance=False).observe()[layout.SLICES["guidance"]].any()


def test_guidance_alone_leads_through_nearly_every_opening():
    env = endless(invulnerable=True, tuning={"sweep_ramp": 100})
    observation, info = env.reset(seed=3)
    while info["district"] < 9:
        arrived, drop = (value(observation, "guidance", name) for name in ("arrived", "drop"))
        held, vy, grounded = (
            value(observation, "player", name) for name in ("jump_held", "vy", "grounded")
        )
        jump = vy < 0 if held else arrived and grounded
        observation, *_, info = env.step((0, 2 * int(drop), int(jump), 0, 0))
    assert info["openings"] >= 9 * info["crashes"]


def test_a_snapshot_restores_exactly_in_a_fresh_process(tmp_path):
    env = endless(4, tuning=STURDY)
    trace(env, 700)
    state = env.clone_state()
    assert state.state.run.district > 1
    expected = trace(env, 1200)
    assert expected[-1][4]["district"] >= state.state.run.district + 2
    (tmp_path / "case").write_bytes(pickle.dumps((state, expected)))
    script = (
        "import pickle, sys; from tests.overclock.test_environment import *\n"
        "state, expected = pickle.loads(Path(sys.argv[1]).read_bytes())\n"
        "env = endless(99, tuning=STURDY); env.restore_state(state)\n"
        "assert trace(env, 1200) == expected"
    )
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", script, tmp_path / "case"], check=True, cwd=root)
    env.reset(options={"state": state})
    assert trace(env, 1200) == expected


def test_copies_and_forks_carry_on_alike_through_a_gate():
    env = endless(2, tuning=STURDY)
    trace(env, 300)
    copies, fork = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))], env.world.fork()
    for _ in range(1500):
        fork.tick(IDLE)
    assert fork.run.district > env.world.run.district == 1
    expected = trace(env, 400)
    assert expected[-1][4]["district"] > 1
    assert all(trace(twin, 400) == expected for twin in copies)


def test_a_run_is_recorded_and_replayed(tmp_path):
    env = Recorder(gymnasium.make("rogue_env:RogueEndless-v0", tuning=STURDY))
    env.reset(seed=1, options={"level_seed": 8})
    info = trace(env, 800)[-1][4]
    env.replay().save(tmp_path / "run.replay")
    replay = Replay.load(tmp_path / "run.replay")
    assert (replay.level, replay.corridor, replay.score) == ("overclock", 8, info["score"])
    assert replay.first_difference() is None
    assert replace(replay, corridor=9).first_difference() == 1
    xs = [x for x, _ in replay.path]
    assert xs == sorted(xs) and xs[-1] > 2 * LENGTH
    assert max(event["x"] for event in replay.events) > 2 * LENGTH
    again = replay.make_env()
    for action in replay.buttons():
        hold(again, action, 1)
    assert plain(again.world.state) == plain(env.unwrapped.world.state)
