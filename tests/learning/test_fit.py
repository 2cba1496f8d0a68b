import dataclasses
import re
from random import Random

import numpy as np
import pytest
import torch
from stable_baselines3 import PPO

from rogue_env.env import layout
from rogue_env.players.neural.agent import AgentInfo, Network, WeightsError
from tests.arena import level_source
from train.learning import fit as fitting
from train.learning.config import FitConfig, Shape
from train.learning.curriculum import Curriculum
from train.learning.lessons import evaluate
from train.learning.model import make_model, network_of
from train.learning.trail import Trail
from train.learning.training_envs import TrainingEnvs
from train.search.scenario import Route, Scenario
from train.support.errors import UsageError
from train.support.jobs import Workers

ONE_ROUND = level_source(
    "...........M...........M\n.P.....e...M.......e.X.M\n##############..########",
    'magazine = 1\nexit = "clear"\ntime_limit = 30',
)
TINY = FitConfig(steps=512, routes=1, lessons=0, envs=2, rollout=128, width=16, exam_episodes=2)


def fit(out, config, level=ONE_ROUND):
    training = fitting.Fit(level, out, config, Workers(1))
    training.run()
    return training


def clear_rate(network, level=ONE_ROUND):
    results = evaluate(Curriculum(level, "state"), network, range(100, 120))
    return np.mean([won for won, _, _ in results])


def test_a_short_fit_really_learns_to_recover_its_one_round(tmp_path):
    config = dataclasses.replace(TINY, routes=2, lessons=6_000, width=64, imitation_epochs=2)
    untrained = network_of(
        make_model(Curriculum(ONE_ROUND, "state"), config, config.shape(None), 0)
    )
    fit(tmp_path, dataclasses.replace(config, exam_episodes=10))
    assert clear_rate(untrained) == 0
    assert clear_rate(Network.load(tmp_path)) >= 0.7
    assert list(tmp_path.glob("tensorboard/events.*"))


def test_plain_ppo_learns_a_walk(tmp_path):
    walk = level_source("..........P..........X\n" + "#" * 22, "time_limit = 3")
    config = dataclasses.replace(
        TINY, steps=4_096, routes=0, learning_rate=3e-3, batch_size=64, clip_range=0.3, width=32
    )
    fit(tmp_path, config, walk)
    assert clear_rate(Network.load(tmp_path), walk) >= 0.9


@pytest.mark.parametrize("obs_type", ["state", "revised", "close-up", "pixels"])
def test_the_torch_free_policy_gives_the_same_probabilities(tmp_path, obs_type):
    shape = Shape(obs_type, 16, 2)
    curriculum = Curriculum(ONE_ROUND, shape.observed)
    model = make_model(curriculum, TINY, shape, 0)
    with torch.no_grad():  # far from uniform, and exact at the file's precision
        model.policy.action_net.weight.mul_(100)
        for parameter in model.policy.parameters():
            parameter.copy_(parameter.half())
    network_of(model).save(tmp_path / "agent.npz")
    network, env = Network.load(tmp_path), curriculum.make_env()
    env.reset(seed=0)
    for _ in range(10):
        observation = env.step((2, 0, 1, 0, 0))[0]
        channels = model.policy.get_distribution(model.policy.obs_to_tensor(observation)[0])
        expected = torch.cat([c.probs[0] for c in channels.distribution]).detach().numpy()
        assert np.abs(expected[:3] - 1 / 3).max() > 0.01
        np.testing.assert_allclose(
            np.concatenate(network.probabilities(observation)), expected, atol=1e-5
        )


def test_the_same_seed_gives_the_same_weights(tmp_path):
    for name in "ab":
        fit(tmp_path / name, TINY)
    a, b = (Network.load(tmp_path / name).layers for name in "ab")
    assert all((x[0] == y[0]).all() for x, y in zip(a, b, strict=True))


@pytest.mark.parametrize("optimiser", ["adam", "soap"])
def test_a_fit_resumes_after_ctrl_c_where_it_stopped(tmp_path, monkeypatch, optimiser):
    config = dataclasses.replace(TINY, steps=1_024, lessons=60, optimiser=optimiser)
    imitate, learn, updates = fitting.imitate, PPO.learn, []

    def interrupted(*given, **keywords):
        updates.append(given)
        if len(updates) == 3:
            raise KeyboardInterrupt
        return learn(*given, **keywords)

    monkeypatch.setattr(
        fitting, "imitate", lambda *given, **more: imitate(*given[:3], 2, *given[4:], **more)
    )
    monkeypatch.setattr(PPO, "learn", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fit(tmp_path, config)
    monkeypatch.setattr(fitting, "find_route", None)
    monkeypatch.setattr(fitting, "take_lesson", None)
    assert fit(tmp_path, config).status.ppo_steps == 1_024
    assert len(updates) == 3 + 2


def test_another_recipe_does_not_overwrite_a_fit(tmp_path):
    fit(tmp_path, TINY)
    weights = (tmp_path / "agent.npz").read_bytes()
    with pytest.raises(UsageError, match="another width"):
        fit(tmp_path, dataclasses.replace(TINY, width=32))
    assert (tmp_path / "agent.npz").read_bytes() == weights


def one_layer(inputs=layout.SIZE, **info):
    return Network(
        [(np.zeros((16, inputs), np.float32), np.zeros(16, np.float32))], AgentInfo(**info)
    )


@pytest.mark.parametrize(
    ("network", "words"),
    [
        (one_layer(layout=layout.VERSION + 1), "observation layout 2"),
        (one_layer(inputs=10), "do not fit the observation layout"),
        (one_layer(format=3), "newer"),
    ],
)
def test_weights_that_do_not_fit_are_refused(tmp_path, network, words):
    network.save(tmp_path / "agent.npz")
    with pytest.raises(WeightsError, match=words):
        Network.load(tmp_path)


def test_weights_are_never_unpickled(tmp_path):
    np.savez(tmp_path / "agent.npz", card=np.array([{"format": 1}], object))
    with pytest.raises(WeightsError, match="not an agent's weights"):
        Network.load(tmp_path)


def test_a_fit_can_start_from_another_and_refuses_one_of_another_shape(tmp_path):
    fit(tmp_path / "parent", dataclasses.replace(TINY, depth=3, obs_type="revised"))
    child = FitConfig(steps=0, routes=0, lessons=0, exam_episodes=1, envs=1, seed=1)
    child = dataclasses.replace(child, start_from=str(tmp_path / "parent"))
    fit(tmp_path / "child", child)
    a, b = (Network.load(tmp_path / name).layers for name in ("parent", "child"))
    assert all((x[0] == y[0]).all() for x, y in zip(a, b, strict=True))
    assert Network.load(tmp_path / "child").info.revised
    with pytest.raises(UsageError, match="--width 16"):
        fit(tmp_path / "wider", dataclasses.replace(child, width=32))


def test_an_agent_that_is_given_the_close_up_plays_on_as_it_did(tmp_path):
    fit(tmp_path / "parent", dataclasses.replace(TINY, obs_type="revised"))
    config = FitConfig(steps=0, routes=0, lessons=0, exam_episodes=1, envs=1)
    for name, start, obs_type in ("child", "parent", "close-up"), ("grandchild", "child", "state"):
        changes = {"start_from": str(tmp_path / start), "obs_type": obs_type}
        fit(tmp_path / name, dataclasses.replace(config, **changes))
    parent, grandchild = (Network.load(tmp_path / name) for name in ("parent", "grandchild"))
    assert grandchild.info.close_up and not parent.info.close_up
    observation = Curriculum(ONE_ROUND, "revised").make_env().reset(seed=0)[0]
    assert grandchild.logits(observation) == pytest.approx(parent.logits(observation), abs=1e-5)


def test_a_fit_learns_from_recorded_wins_alone(tmp_path):
    westward = level_source("X..........P...........\n" + "#" * 23, "time_limit = 3")
    win = Scenario(westward).record(0, [(1, 0, 0, 0, 0)] * 200, "", frame_skip=1)
    win.save(tmp_path / "win.replay")
    config = dataclasses.replace(TINY, steps=0, routes=0, replays=str(tmp_path), imitation_epochs=1)
    fit(tmp_path / "out", config, westward)
    assert clear_rate(Network.load(tmp_path / "out"), westward) == 1
    with pytest.raises(UsageError, match=r"no \.replay file of a win"):
        fit(tmp_path / "none", dataclasses.replace(config, replays=str(tmp_path / "out")))


@pytest.mark.parametrize(
    ("level", "obs_type"),
    [(None, "state"), (level_source("P...X\n#####", "time_limit = 2"), "pixels")],
)
def test_generated_levels_and_pixels_go_through_every_phase(tmp_path, monkeypatch, level, obs_type):
    real = fitting.imitate
    monkeypatch.setattr(fitting, "imitate", lambda *given: real(*given[:3], 1, *given[4:]))
    config = dataclasses.replace(
        TINY, obs_type=obs_type, steps=16, rollout=8, lessons=60, exam_episodes=1
    )
    status = fit(tmp_path, config, level).status
    info = Network.load(tmp_path).info
    assert (status.lesson_steps, status.ppo_steps) == (60, 16)
    assert (info.obs_type, info.level) == (obs_type, "arena" if level else "generated")


def test_a_mix_draws_from_each_maker_and_never_from_the_test_split():
    shares = FitConfig(mix="V0=2, v1,tasks=3").shares()
    curriculum, random = Curriculum(None, "state", mix=shares), Random(0)
    env, files = curriculum.make_env(), []
    for _ in range(30):
        curriculum.begin(env, random)
        files.append(env.level.file)
    assert shares == {"v0": 2, "v1": 1, "tasks": 3}
    assert len({re.sub(r"_?[\d.]+", "", file) for file in files}) > 4
    assert not any(re.search(r"\d{4}9\b", file.replace("_", " ")) for file in files)


@pytest.mark.parametrize("mix", ["", "v2", "v0=some", "v0=0", "v0=2,v1=-1", "v0=nan", "v0=inf"])
def test_a_bad_mix_is_refused_before_anything_is_written(tmp_path, mix):
    with pytest.raises(UsageError, match="mix"):
        fit(tmp_path / "out", dataclasses.replace(TINY, mix=mix), None)
    assert not (tmp_path / "out").exists()


def test_a_failure_is_retried_from_just_before_it_and_standing_still_is_one():
    curriculum = Curriculum(level_source("P" + "." * 30 + "X\n" + "#" * 32), "state", retries=2)
    envs, ends = TrainingEnvs(curriculum, 1, 0), []
    envs.reset()
    while len(ends) < 4:
        _, rewards, dones, (info,) = envs.step(np.zeros((1, 5), int))
        if dones[0]:
            ends.append(info.get("is_success", "retry"))
            assert rewards[0] < -1 and not info["TimeLimit.truncated"]
    assert ends == [False, "retry", "retry", False]


@pytest.mark.parametrize("health", [1, 5])
def test_a_wound_is_retried_from_shortly_before_it_and_no_further(health):
    drawing = "P" + "." * 20 + "^" + "." * 20 + "X\n" + "#" * 43
    level = level_source(drawing, f"[tuning]\nmax_health = {health}")
    envs, lengths, steps = TrainingEnvs(Curriculum(level, "state", wound_retries=3), 1, 0), [], 0
    envs.reset()
    while len(lengths) < 5:
        _, rewards, dones, (info,) = envs.step(np.array([[2, 0, 0, 0, 0]]))
        steps += 1
        if dones[0]:
            lengths.append(steps)
            steps = 0
            assert "is_success" in info or rewards[0] < 0
    first, *tries, second = lengths
    assert first == second > 35 and all(3 < length <= 21 for length in tries)


def test_a_wound_costs_what_the_fit_asks_for(tmp_path):
    spikes = level_source("P^^^^^^^^^^^X\n" + "#" * 13)

    def worst_step(price):
        config = dataclasses.replace(TINY, health_reward=price)
        env = fitting.Fit(spikes, tmp_path, config, Workers(1))._curriculum.make_env()
        env.reset(seed=0)
        return min(env.step((2, 0, 0, 0, 0))[1] for _ in range(5))

    assert worst_step(1.0) - worst_step(3.0) == pytest.approx(2.0)


def test_a_trail_counts_the_way_on_and_not_a_win_s_detours():
    scenario = Scenario(level_source("." * 12 + "P" + "." * 20 + "X\n" + "#" * 34))
    route = Route(scenario, 0, [(1, 0, 0, 0, 0)] * 20 + [(2, 0, 0, 0, 0)] * 100)
    states = [world.state.copy() for world in route.along()]
    numbers = [*map(Trail(states).number, states)]
    assert (numbers[0], numbers[20]) == (0, None)
    assert numbers[45:] == sorted(numbers[45:]) and numbers[-1] == states[-1].player.x // 3 - 4
