import gymnasium
import minari
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import data_equivalence

from rogue_env import Recorder, tasks
from tests.research.test_evaluate import run
from train import api

LEVEL = """magazine = 1
exit = "clear"
time_limit = 20
map = '''
.....................
.....................
...................XM
.P.............e...=M
#######...###########
'''
"""


@pytest.fixture
def dataset(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "sets"))
    (tmp_path / "mine.toml").write_text(LEVEL)
    return lambda *arguments: run(monkeypatch, capsys, "dataset", *arguments, "--workers", 1)


def assert_repeats(data):
    env, indices = data.recover_environment(), range(data.total_episodes)
    for episode, about in zip(data, data.storage.get_episode_metadata(indices), strict=True):
        env.reset(seed=about["seed"], options=about.get("options"))
        steps = [env.step(action) for action in episode.actions]
        seen = episode.observations
        last = {key: seen[key][-1] for key in seen} if isinstance(seen, dict) else seen[-1]
        assert data_equivalence(steps[-1][0], last, exact=True)
        assert [step[1] for step in steps] == episode.rewards.tolist()
        assert about["is_success"] == steps[-1][4]["is_success"]
        assert (episode.terminations | episode.truncations).nonzero()[0].tolist() == [
            len(steps) - 1
        ]


def test_a_set_loads_recovers_its_level_and_trains_a_clone_that_clears_it(dataset, tmp_path):
    status, printed, _ = dataset("mine.toml", "--players", "solver", "--id", "me/mine-v0")
    assert status == 0 and "50 episodes" in printed
    (tmp_path / "mine.toml").unlink()
    data = minari.load_dataset("me/mine-v0")
    assert str(tmp_path) not in str(data.storage.metadata)
    assert_repeats(data)

    torch.manual_seed(0)
    inputs = torch.tensor(np.concatenate([episode.observations[:-1] for episode in data]))
    actions = np.concatenate([episode.actions for episode in data])
    labels = torch.tensor(np.ravel_multi_index(actions.T, (3, 3, 2, 4, 4)))
    clone = torch.nn.Sequential(
        torch.nn.Linear(658, 128), torch.nn.ReLU(), torch.nn.Linear(128, 288)
    )
    optimiser = torch.optim.Adam(clone.parameters(), 3e-3)
    for _ in range(600):
        rows = torch.randint(len(labels), (256,))
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(clone(inputs[rows]), labels[rows]).backward()
        optimiser.step()

    env, wins = data.recover_environment(), 0
    for seed in range(20):
        (observation, info), over = env.reset(seed=seed), False
        while not over:
            choice = torch.distributions.Categorical(
                logits=clone(torch.tensor(observation))
            ).sample()
            observation, _, *ends, info = env.step(np.unravel_index(choice.item(), (3, 3, 2, 4, 4)))
            over = any(ends)
        wins += info["is_success"]
    assert wins >= 16


@pytest.mark.parametrize("obs_type", ["pixels", "entities"])
def test_other_observations_are_stored_exactly(dataset, obs_type):
    options = "--episodes", 1, "--obs-type", obs_type, "--id", "mine-v0"
    assert dataset("mine.toml", "--players", "solver,ppo-general,regular", *options)[0] == 0
    assert_repeats(minari.load_dataset("mine-v0"))


def test_tasks_means_the_training_levels_of_them_all(dataset):
    assert dataset("tasks", "--players", "hold-right", "--episodes", 1, "--id", "all-v0")[0] == 0
    data = minari.load_dataset("all-v0")
    starts = [about["options"] for about in data.storage.get_episode_metadata(range(16))]
    assert [start["task"] for start in starts] == tasks() and data.total_episodes == 16
    assert all(start["level_seed"] % 10 != 9 for start in starts)
    assert_repeats(data)


def test_replays_count_if_they_are_of_the_level_and_end_as_they_did(dataset):
    win = api.solve("mine.toml")
    win.replay.save("plays/win.replay")
    api.solve("0_tutorial").replay.save("plays/another.replay")
    helped = Recorder(gymnasium.make("Rogue-v0", level="mine.toml", tuning={"run_speed": 2}))
    helped.reset(seed=0)
    for _ in range(30):
        helped.step([2, 0, 0, 0, 0])
    helped.replay().save("plays/slow.replay")
    task = Recorder(gymnasium.make("RogueTask-v0", task="gap", sticky=0.5))
    task.reset(seed=5)
    task.step([2, 0, 1, 0, 0])
    task.replay().save("plays/task.replay")

    status, printed, notes = dataset("mine.toml", "--players", "plays", "--id", "mine-v0")
    assert status == 0 and "1 episodes, 1 of them won" in printed and "slow.replay" in notes
    assert minari.load_dataset("mine-v0")[0].actions.tolist() == list(map(list, win.actions))
    assert "4 steps at frame_skip 1" in dataset("tasks", "--players", "plays", "--id", "t-v0")[1]
    assert_repeats(minari.load_dataset("t-v0"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--id", "no version"], "not a Minari id"),
        (["--id", "unversioned"], "not a Minari id"),
        (["--id", "../out-v0"], "not a Minari id"),
        (["--id", "kept-v0"], "is already in"),
        (["--id", "new-v0", "--players", "nobody"], "unknown player"),
        (["--id", "new-v0", "--players", "random,math:sqrt"], "the player math:sqrt"),
    ],
)
def test_a_failure_leaves_the_sets_as_they_were(dataset, arguments, words, tmp_path):
    dataset("mine.toml", "--players", "random", "--episodes", 1, "--id", "kept-v0")
    status, _, message = dataset("mine.toml", "--episodes", 1, *arguments)
    assert status == 2 and words in message
    assert list(minari.list_local_datasets()) == ["kept-v0"]
    assert not (tmp_path / "sets" / "new-v0").exists()
