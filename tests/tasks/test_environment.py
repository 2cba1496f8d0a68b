import copy
import pickle
from itertools import cycle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from stable_baselines3.common.env_checker import check_env as check_env_for_sb3

import rogue_env
from rogue_env import ACHIEVEMENTS, Level, Recorder, SimpleActions, tasks
from rogue_env.env import layout
from rogue_env.planning.proofs import why_unwinnable
from tests.env.episodes import random_actions, trace
from train import api

WAIT, FIRE_DOWN = [0, 0, 0, 0, 0], [0, 2, 0, 1, 0]
each_task = pytest.mark.parametrize("task", tasks())


def make(task="all", **arguments):
    return gymnasium.make("RogueTask-v0", task=task, **arguments)


def play(env, actions):
    """The results of each step, to the episode's end."""
    results = []
    for action in actions:
        results.append(env.step(action))
        if any(results[-1][2:4]):
            break
    return results


def test_it_has_the_spaces_of_the_game_and_no_guidance_or_clock():
    env, game = make(), gymnasium.make("Rogue-v0")
    assert (env.action_space, env.observation_space) == (game.action_space, game.observation_space)
    for seed in range(30):
        env.reset(seed=seed)
        for observation, *_ in play(env, random_actions(30, seed)):
            assert not observation[layout.SLICES["guidance"]].any()
            assert not observation[layout.index_of("player", "time_used")]
        assert env.unwrapped.playthrough.guide_state() is None


@pytest.mark.filterwarnings("error", "ignore:.*(things|tiles) has an unconventional shape")
@pytest.mark.parametrize("obs_type", ["state", "pixels", "entities"])
def test_both_checkers_pass(obs_type):
    check_env(make(obs_type=obs_type).unwrapped)
    check_env_for_sb3(make(obs_type=obs_type))
    check_env_for_sb3(SimpleActions(make(obs_type=obs_type, sticky=0.25)))


@pytest.mark.parametrize("split", ["train", "test"])
def test_all_means_every_task_and_a_level_seed_finds_the_level_again(split):
    env = make(split=split)
    env.reset(seed=0)
    met = {}
    for _ in range(150):
        _, info = env.reset()
        assert (info["level_seed"] % 10 == 9) == (split == "test")
        met[info["task"]] = info["level_seed"], env.unwrapped.level
    assert set(met) == set(tasks())
    for task, (level_seed, level) in met.items():
        for again in env, make(task):
            assert again.reset(options={"level_seed": level_seed})[1]["task"] == task
            assert again.unwrapped.level == level


def test_the_task_can_be_set_for_one_episode_or_from_now_on():
    env = make("gap")
    assert env.reset(options={"task": "Bank Shot"})[1]["task"] == "bank_shot"
    assert env.reset()[1]["task"] == "gap"
    env.set_wrapper_attr("task", "dash")
    assert env.reset()[1]["task"] == "dash"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"task": "gaps"}, "unknown task 'gaps'; choose from all, "),
        ({"split": "dev"}, "unknown split"),
        ({"guidance": True}, "has no guidance"),
        ({"level": "1_streets"}, "makes its own levels"),
        ({"sticky": 2}, "sticky must be a chance"),
    ],
)
def test_a_bad_argument_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        make(**arguments)


@each_task
def test_search_wins_through_the_simple_actions_and_a_win_beats_waiting(task):
    env = SimpleActions(make(task))
    env.reset(seed=9, options={"level_seed": 9})
    start = env.unwrapped.clone_state()
    found = api.solve(env.unwrapped.level, seed=9, simple_actions=True)
    won = play(env, found.actions)
    assert won[-1][4]["is_success"] and "reach_exit" in won[-1][4]["achievements"]
    assert all("achievements" not in result[4] for result in won[:-1])
    env.reset(options={"state": start})
    waited = play(env, cycle([0]))
    assert sum(result[1] for result in won) >= 1 + sum(result[1] for result in waited) - 0.1


@each_task
def test_no_step_costs_anything_and_an_episode_ends_once_there_is_a_proof(task):
    env = make(task)
    for seed in range(4):
        env.reset(seed=seed)
        for action in random_actions(300, seed):
            _, reward, terminated, truncated, info = env.step(action)
            assert reward >= 0
            if terminated or truncated:
                break
            if not (info["ammo"] or info["rounds_out"]):
                assert not why_unwinnable(env.unwrapped.world)
        assert terminated or (truncated and info["tick"] == 1200)


@pytest.mark.parametrize("task", ["target", "catch", "warden", "recall", "backstop", "lock_in"])
def test_it_terminates_with_the_last_round_and_the_planner_agrees(task):
    env = make(task)
    env.reset(seed=0)
    play(env, [WAIT] * 6)
    *before, (_, _, terminated, truncated, info) = play(env, cycle([FIRE_DOWN, *[WAIT] * 3]))
    assert terminated and not truncated and info["health"] and not info["is_success"]
    assert not (info["ammo"] or info["rounds_out"]) and info["achievements"] == ()
    assert all(result[4]["ammo"] or result[4]["rounds_out"] for result in before)
    for _ in range(25):  # the planner waits to see a lock-in's enemies
        env.step(WAIT)
    assert why_unwinnable(env.unwrapped.world).kind == "ammo"


def test_it_terminates_when_the_crate_falls_down_the_pit():
    env = make("crate_step")
    for level_seed in range(9):
        env.reset(options={"level_seed": level_seed})
        world = env.unwrapped.world
        if (world.state.crates[0].x - world.state.player.x) * world.level.facing < 0:
            break
    push = [1 if world.level.facing > 0 else 2, 0, 0, 0, 0]
    while world.state.crates[0].vy < 0.05:
        env.step(push)
    *_, (_, _, terminated, _, info) = play(env, [WAIT] * 30)
    assert terminated and info["health"]


def test_going_to_and_fro_is_paid_once():
    env = make("climb")
    env.reset(seed=0)
    rewards = [
        result[1] for result in play(env, cycle([[1, 0, 1, 0, 0]] * 15 + [[2, 0, 0, 0, 0]] * 15))
    ]
    assert sum(rewards[:90]) > 0 and sum(rewards[90:]) == 0


def test_progress_waits_until_the_way_is_open():
    env = make("target")
    env.reset(seed=0)
    forward = [2 if env.unwrapped.world.level.facing > 0 else 1, 0, 0, 0, 0]
    assert not any(result[1] for result in play(env, [forward] * 40))


def test_a_level_of_ones_own_ends_by_the_planners_proof():
    env = make()
    level = Level.from_text("magazine = 1\nexit = 'clear'\nmap = '''\nP..#.e.X\n########\n'''")
    _, info = env.reset(seed=0, options={"level": level})
    assert (info["task"], info["level_seed"]) == ("", -1)
    assert not env.step(WAIT)[2]
    assert play(env, [FIRE_DOWN, WAIT, WAIT])[-1][2]


@pytest.mark.parametrize("task", ["gap", "crate_puzzle", "lock_in"])
def test_snapshots_and_copies_carry_on_alike(task):
    env, actions = make(task, sticky=0.25, magazine=50), random_actions(80, 3)
    env.reset(seed=1)
    trace(env, actions[:10])
    state, twin = pickle.loads(pickle.dumps(env.unwrapped.clone_state())), copy.deepcopy(env)
    other = make(sticky=0.25, magazine=50)
    other.reset(options={"state": state})
    assert trace(env, actions[10:]) == trace(twin, actions[10:]) == trace(other, actions[10:])


def test_an_episode_can_be_recorded():
    env = Recorder(make("catch"))
    env.reset(seed=2)
    play(env, api.solve(env.unwrapped.level, seed=2).actions)
    assert env.replay().outcome == "won" and env.replay().first_difference() is None


def test_the_expert_and_random_play_earn_most_achievements_between_them():
    earned = set()
    for player, episodes in ("expert", 2), ("random", 20):
        names = [task for task in tasks() if task != "crate_puzzle"]
        earned.update(*api.evaluate(player, names, episodes, workers=1).episodes.achievements)
    assert earned <= set(ACHIEVEMENTS)
    assert set(ACHIEVEMENTS) - earned <= {"press_plate", "parry_shot", "kill_on_rebound"}


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("obs_type", ["state", "pixels", "entities"])
def test_the_native_batch_gives_what_separate_environments_do(obs_type, mode):
    arguments = {"obs_type": obs_type, "sticky": 0.1, "time_limit": 3}
    native = gymnasium.make_vec("RogueTask-v0", 5, autoreset_mode=mode, **arguments)
    separate = gymnasium.make_vec("RogueTask-v0", 5, "sync", {"autoreset_mode": mode}, **arguments)
    assert type(native).__module__.startswith("rogue_env")
    assert native.observation_space == separate.observation_space
    assert data_equivalence(native.reset(seed=3), separate.reset(seed=3), exact=True)
    ends = 0
    for actions in random_actions(500).reshape(5, 100, 5).transpose(1, 0, 2):
        result = native.step(actions)
        assert data_equivalence(result, separate.step(actions), exact=True)
        assert result[0] in native.observation_space
        ends += (result[2] | result[3]).sum()
    assert ends >= 10


def test_a_batch_can_be_reset_by_hand_and_set():
    envs = gymnasium.make_vec("RogueTask-v0", 2, task="catch", autoreset_mode="Disabled")
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([WAIT] * 2)
    envs.reset(seed=[4, 5])
    with pytest.raises(ValueError, match="not in MultiDiscrete"):
        envs.step([WAIT, [9] * 5])
    *_, terminated, _, info = envs.step([FIRE_DOWN, WAIT])
    assert terminated.tolist() == [True, False] and info["tick"].tolist() == [4, 4]
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([WAIT] * 2)
    envs.set_attr("task", "gap")
    envs.reset(options={"reset_mask": terminated})
    info = envs.step([WAIT] * 2)[4]
    assert (info["task"].tolist(), info["tick"].tolist()) == (["gap", "catch"], [4, 8])


def test_simple_actions_wrap_a_batch_too():
    envs, single = SimpleActions(gymnasium.make_vec("RogueTask-v0", 2)), SimpleActions(make())
    assert envs.single_action_space == single.action_space and single.action_space.n <= 24
    envs.reset(seed=0), single.reset(seed=1)
    for action in (2, 5, 5, 1):
        assert np.array_equal(envs.step([0, action])[0][1], single.step(action)[0])
    with pytest.raises(ValueError, match="must be 2 of Discrete"):
        envs.step([0, -1])
    again = gymnasium.make(gymnasium.envs.registration.EnvSpec.from_json(single.spec.to_json()))
    assert again.action_space == single.action_space


def test_the_types_that_users_meet_are_exported():
    env = make("gap")
    env.reset(seed=0)
    env.step([0, 0, 1, 0, 0])
    game = env.unwrapped
    assert isinstance(game, rogue_env.RogueEnv) and isinstance(game.level, rogue_env.Level)
    assert isinstance(game.clone_state(), rogue_env.Snapshot)
    assert [type(event) for event in game.events] == [rogue_env.events.Jumped]
    assert isinstance(game.events[0], rogue_env.Event)
