import gymnasium
import numpy as np
import pytest
import torch
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

from rogue_env import DiscreteActions, Level, SimpleActions
from rogue_env.players.neural.agent import Agent, Network
from rogue_env.sim.buttons import RELEASED
from train import api

WALK = Level.from_text("time_limit = 3\nmap = '''\n.......\nP.....X\n#######\n'''")
SMALL_CNN = {"features_extractor_kwargs": {"features_dim": 16}, "net_arch": [8]}

torch.set_num_threads(1)


def tasks(wrapper=None, **arguments):
    return make_vec_env(
        "RogueTask-v0", 1, 0, wrapper_class=wrapper, env_kwargs={"task": "gap", **arguments}
    )


MODELS = {
    "ppo": lambda: PPO("MlpPolicy", make_vec_env("Rogue-v0", env_kwargs={"level": WALK})),
    "a2c": lambda: A2C(
        "MlpPolicy", tasks(SimpleActions), policy_kwargs={"activation_fn": torch.nn.ELU}
    ),
    "dqn": lambda: DQN("MlpPolicy", tasks(DiscreteActions), buffer_size=9),
    "stacked": lambda: PPO("MlpPolicy", VecNormalize(VecFrameStack(tasks(), 3), training=False)),
    "normalised first": lambda: PPO(
        "MlpPolicy", VecFrameStack(VecNormalize(tasks(), training=False), 3)
    ),
    "stacked by gymnasium": lambda: PPO(
        "MlpPolicy", tasks(lambda env: gymnasium.wrappers.FrameStackObservation(env, 3))
    ),
    "cnn": lambda: PPO(
        "CnnPolicy", VecFrameStack(tasks(obs_type="pixels"), 2), n_steps=64, policy_kwargs=SMALL_CNN
    ),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_agent_does_what_its_model_does_in_the_plain_game(name, tmp_path):
    model, random = MODELS[name](), np.random.default_rng(0)
    with torch.no_grad():
        for parameter in model.policy.parameters():
            parameter += torch.from_numpy(random.normal(0, 0.05, parameter.shape)).float()
    if normaliser := model.get_vec_normalize_env():
        normaliser.obs_rms.update(
            random.normal(0.2, 0.1, (50, *normaliser.observation_space.shape))
        )
    network = Network.load(api.save_agent(model, tmp_path / "mine.npz"))
    network.info = type(network.info)(**{**_fields(network.info), "is_greedy": True})
    envs, agent = model.get_env(), Agent(network, 0)
    envs.seed(0)
    observations, trained_in = envs.reset(), envs.get_attr("unwrapped")[0]
    game = gymnasium.make("Rogue-v0", level=trained_in.level).unwrapped
    game.reset(seed=0)
    for _ in range(12):
        observations, _, over, _ = envs.step(model.predict(observations, deterministic=True)[0])
        game.advance(buttons := agent(game))
        if over[0]:
            break
        assert buttons == trained_in.world.state.player.held
    assert game.world.state.tick > 12 and game.world.state.player.held != RELEASED


def _fields(info):
    return {name: getattr(info, name) for name in info.__struct_fields__}


def test_a_folder_of_it_is_a_player(tmp_path):
    model = MODELS["a2c"]()
    with torch.no_grad():
        model.policy.action_net.bias[SimpleActions.names.index("right")] = 50
    assert api.save_agent(model, tmp_path / "mine") == tmp_path / "mine" / "agent.npz"
    players = api.playtest(WALK, [str(tmp_path / "mine")], 3, quick=True, workers=1).players
    assert players.clear_rate.tolist() == [1]
    by_name = api.evaluate(tmp_path / "mine", "lasers", 9, workers=1)
    assert by_name.episodes.equals(
        api.evaluate(model, "lasers", 9, wrappers=[SimpleActions]).episodes
    )
    with pytest.raises(api.UsageError, match=r"wrappers=\[SimpleActions\]"):
        api.evaluate(model)


def test_a_loaded_model_is_told_its_environment(tmp_path):
    MODELS["a2c"]().save(tmp_path / "model.zip")
    model = A2C.load(tmp_path / "model.zip")
    with pytest.warns(UserWarning, match="has no environment"):
        assert Network.load(api.save_agent(model, tmp_path)).info.guidance
    info = Network.load(api.save_agent(model, tmp_path, gymnasium.make("RogueTask-v0"))).info
    assert (info.format, info.guidance, info.revised) == (2, False, True)


def leaky():
    return torch.nn.LeakyReLU(0.5)


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (lambda: print, "takes a model such as PPO"),
        (lambda: PPO("MlpPolicy", "CartPole-v1"), "this one takes"),
        (lambda: PPO("MultiInputPolicy", tasks(obs_type="entities"), n_steps=64), "takes Dict"),
        (lambda: PPO("MlpPolicy", tasks(frame_skip=2)), "learnt at 2"),
        (
            lambda: PPO("MlpPolicy", tasks(), policy_kwargs={"activation_fn": torch.nn.GELU}),
            "a GELU",
        ),
        (
            lambda: DQN(
                "MlpPolicy",
                tasks(SimpleActions),
                buffer_size=9,
                policy_kwargs={"activation_fn": leaky},
            ),
            "plain chain",
        ),
    ],
)
def test_what_cannot_be_run_alike_is_refused(model, words, tmp_path):
    with pytest.raises(api.UsageError, match=words):
        api.save_agent(model(), tmp_path / "mine.npz")
    assert not list(tmp_path.iterdir())


def test_fit_is_a_function_too(tmp_path):
    settings = {"steps": 0, "lessons": 0, "routes": 1, "width": 16, "exam_episodes": 4}
    fitted = api.fit(WALK, tmp_path, workers=1, imitation_epochs=1, **settings)
    assert fitted.best.clear_rate == 1 and "--width 16" in Network.load(fitted.agent).info.command
    for bad, words in ({"step": 1}, "unknown setting"), ({"width": 4}, "from 8 to 2048"):
        with pytest.raises(api.UsageError, match=words):
            api.fit(WALK, tmp_path, **bad)


@pytest.mark.slow
def test_plain_ppo_learns_a_task():
    envs = make_vec_env(
        "RogueTask-v0", 16, 0, wrapper_class=SimpleActions, env_kwargs={"task": "catch"}
    )
    model = PPO("MlpPolicy", envs, 1e-3, n_steps=32, batch_size=256, n_epochs=4, gamma=0.95, seed=0)
    model.learn(20_000)
    result = api.evaluate(model, "catch", 60, wrappers=[SimpleActions], deterministic=False)
    assert result.score > 15  # random play scores 3; by seed and processor, this scores 25 to 50
