import dataclasses

import numpy as np
import pytest
import torch

from rogue_env.env import layout
from rogue_env.players.neural.agent import AgentInfo, Network, WeightsError
from tests.arena import level_source
from train.learning import fit as fitting
from train.learning.config import FitConfig
from train.learning.curriculum import Curriculum
from train.learning.lessons import evaluate
from train.learning.model import make_model, network_of
from train.search.scenario import Scenario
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
    untrained = network_of(make_model(Curriculum(ONE_ROUND, "state"), config, 0))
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


@pytest.mark.parametrize("obs_type", ["state", "pixels"])
def test_the_torch_free_policy_gives_the_same_probabilities(tmp_path, obs_type):
    curriculum = Curriculum(ONE_ROUND, obs_type)
    model = make_model(curriculum, dataclasses.replace(TINY, obs_type=obs_type), 0)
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


def test_a_fit_resumes_after_ctrl_c_without_searching_or_teaching_again(tmp_path, monkeypatch):
    config = dataclasses.replace(TINY, steps=1_024, lessons=60)
    real, calls = fitting.imitate, []

    def interrupted(model, optimiser, examples, batches, *rest):
        calls.append(batches)
        if calls.count(fitting._REVISION_BATCHES) == 3 and calls[-1] == fitting._REVISION_BATCHES:
            calls.append(fitting._REVISION_BATCHES)
            raise KeyboardInterrupt
        return real(model, optimiser, examples, min(batches, 2), *rest)

    monkeypatch.setattr(fitting, "imitate", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fit(tmp_path, config)
    before = len(calls)
    monkeypatch.setattr(fitting, "find_route", None)
    assert fit(tmp_path, config).status.ppo_steps == 1_024
    assert calls[before:] == [fitting._REVISION_BATCHES] * 2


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
    fit(tmp_path / "parent", TINY)
    child = dataclasses.replace(
        TINY, steps=0, routes=0, start_from=str(tmp_path / "parent"), seed=1
    )
    fit(tmp_path / "child", child)
    a, b = (Network.load(tmp_path / name).layers for name in ("parent", "child"))
    assert all((x[0] == y[0]).all() for x, y in zip(a, b, strict=True))
    with pytest.raises(UsageError, match="--width 16"):
        fit(tmp_path / "wider", dataclasses.replace(child, width=32))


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
