import copy
import gc
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3.common.env_checker import check_env as check_env_for_sb3

from rogue_env import Recorder, Replay
from rogue_env.level.generate import generate_level
from rogue_env.navigation.graph import NavGraph
from rogue_env.players.scripted.pilot import Pilot

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*RogueRandom-v0 is out of date")


def make(**arguments):
    return gymnasium.make("rogue_env:RogueRandom-v0", **arguments)


def drawn(env, key, count=30):
    env.reset(seed=0)
    return [env.reset()[1][key] for _ in range(count)]


def trace(env, actions):
    return [(step[0].tobytes(), *step[1:]) for step in map(env.step, actions)]


@pytest.mark.parametrize("obs_type", ["state", "pixels"])
def test_both_checkers_pass_and_the_spaces_are_those_of_one_level(obs_type):
    env = make(obs_type=obs_type, difficulty=(0, 1))
    check_env(env.unwrapped)
    check_env_for_sb3(env)
    fixed = gymnasium.make("rogue_env:Rogue-v0", obs_type=obs_type)
    assert (env.observation_space, env.action_space) == (
        fixed.observation_space,
        fixed.action_space,
    )


def test_seeds_are_drawn_from_the_range_and_the_split():
    assert set(drawn(make(level_seeds=range(8, 12)), "level_seed")) == {8, 10, 11}
    assert set(drawn(make(level_seeds=range(30), split="test"), "level_seed")) == {9, 19, 29}
    unlimited = drawn(make(), "level_seed", 10)
    assert len(set(unlimited)) == 10
    assert unlimited == drawn(make(), "level_seed", 10)


def test_a_level_seed_is_played_whatever_the_episode_seed_and_split():
    env = make(difficulty=0.6)
    for seed in (1, 2):
        info = env.reset(seed=seed, options={"level_seed": 49})[1]
        assert env.unwrapped.world.level.source.text == generate_level(49, 0.6).text
        assert (info["level_seed"], info["difficulty"]) == (49, 0.6)
    assert env.step((0, 0, 0, 0, 0))[4]["level_seed"] == 49


def test_difficulty_is_drawn_from_a_pair_and_can_change_between_episodes():
    env = make(difficulty=(0.2, 0.5), level_seeds=range(1))
    difficulties = drawn(env, "difficulty", 12)
    assert 0.2 <= min(difficulties) < 0.3 < 0.4 < max(difficulties) <= 0.5
    env.set_wrapper_attr("difficulty", 1)
    assert env.step((0, 0, 0, 0, 0))[4]["difficulty"] == difficulties[-1]
    assert env.reset()[1]["difficulty"] == 1
    assert env.unwrapped.source.text == generate_level(0, 1).text


def test_a_vector_env_takes_a_new_difficulty():
    vector = gymnasium.make_vec("rogue_env:RogueRandom-v0", 2, "sync")
    vector.set_attr("difficulty", 0.8)
    info = vector.reset(seed=0)[1]
    assert info["difficulty"].tolist() == [0.8, 0.8]
    assert len(set(info["level_seed"])) == 2


def test_the_other_arguments_reach_every_level():
    env = make(magazine=1, tuning={"max_health": 9})
    assert drawn(env, "health", 3) == [9] * 3
    assert drawn(env, "ammo", 3) == [1] * 3


def test_a_state_or_a_copy_carries_on_exactly_on_its_own_level():
    env, other = (
        make(difficulty=(0, 1), invulnerable=True),
        make(difficulty=(0, 1), invulnerable=True),
    )
    env.reset(seed=3)
    other.reset(seed=4)
    pilot = Pilot(0)
    for _ in range(120):
        env.step(pilot(env.unwrapped))
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(200)]
    state = pickle.loads(pickle.dumps(env.unwrapped.clone_state()))
    twins = [other, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    assert np.array_equal(other.reset(options={"state": state})[0], env.unwrapped.observe())
    expected = trace(env, actions)
    assert all(trace(twin, actions) == expected for twin in twins)


def test_a_win_is_recorded_and_replays(tmp_path):
    env, pilot = Recorder(make()), Pilot(0)
    env.reset(seed=1)
    env.reset(options={"level_seed": 2})
    while not any(env.step(pilot(env.unwrapped))[2:4]):
        pass
    env.replay().save(tmp_path / "win.replay")
    replay = Replay.load(tmp_path / "win.replay")
    assert (replay.outcome, replay.level, replay.first_difference()) == ("won", "random_2", None)


def test_old_levels_are_let_go():
    def graphs_after(resets):
        drawn(env, "level_seed", resets)
        gc.collect()
        return sum(type(thing) is NavGraph for thing in gc.get_objects())

    env = make(difficulty=0)
    before = graphs_after(40)
    assert graphs_after(120) < before + 20


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"difficulty": 2}, "difficulty must be a number from 0 to 1"),
        ({"difficulty": (0.6, 0.2)}, r"\(low, high\) pair"),
        ({"difficulty": (0, 0.5, 1)}, r"\(low, high\) pair"),
        ({"split": "validation"}, "choose from train, test"),
        ({"level_seeds": 200}, "must be a range"),
        ({"level_seeds": range(0)}, "no seed of the train split"),
        ({"level_seeds": range(0, 100, 2), "split": "test"}, "no seed of the test split"),
        ({"level_seeds": range(-5, 5)}, "a level seed must be"),
        ({"level": "1_streets"}, "use Rogue-v0"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        make(**arguments)


@pytest.mark.parametrize("seeds", [[3, 17, 19], (17, 3), {3, 17}, np.array([3, 17])], ids=repr)
def test_level_seeds_may_be_listed(seeds):
    assert set(drawn(make(level_seeds=seeds), "level_seed")) == {3, 17}


def test_a_split_and_its_seeds_can_be_set_in_either_order_and_never_hang():
    env = make(level_seeds=range(5))
    env.set_wrapper_attr("split", "test")
    with pytest.raises(ValueError, match="no seed of the test split"):
        env.reset()
    env.set_wrapper_attr("level_seeds", [8, 9])
    assert env.reset()[1]["level_seed"] == 9
    for name, value in ("split", "validation"), ("level_seeds", [0.5]), ("level_seeds", "12"):
        with pytest.raises(ValueError, match=r"split|seed"):
            env.set_wrapper_attr(name, value)
