"""The baselines of the tasks, with plain stable-baselines3. It needs nothing else of `tools/`.

python tools/task_baselines.py ppo --seed 1
"""

import argparse
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pandas as pd
import torch
from gymnasium.wrappers import FrameStackObservation, TransformObservation
from PIL import Image
from rogue_train.api import evaluate
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.utils import LinearSchedule
from torch import nn

from rogue_env import SimpleActions

BUDGETS = {"ppo": 5_000_000, "dqn": 5_000_000, "ppo-pixels": 2_000_000}
CURVE_STEPS = 100_000  # between the points of a learning curve

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("method", choices=BUDGETS)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--steps", type=int, help="in place of the method's own budget")
parser.add_argument("--episodes", type=int, default=100, help="test levels of each task")
parser.add_argument("--out", type=Path, default=Path("notebooks/task_baselines"))
arguments = parser.parse_args()
method, seed = arguments.method, arguments.seed
steps = arguments.steps or BUDGETS[method]
torch.set_num_threads(1)  # so that there can be a run on each core

# 1. The environment: all the tasks, on their training levels.
obs_type = "pixels" if method == "ppo-pixels" else "state"
wrappers: list[Any] = [SimpleActions]
if obs_type == "pixels":
    # Two grey frames. gymnasium's own GrayscaleObservation would take longer than the game does.
    to_grey = partial(
        TransformObservation,
        func=lambda frame: np.asarray(Image.fromarray(frame).convert("L")),
        observation_space=gymnasium.spaces.Box(0, 255, (72, 128), np.uint8),
    )
    wrappers += [to_grey, partial(FrameStackObservation, stack_size=2)]


def make_env() -> gymnasium.Env[Any, Any]:
    env = gymnasium.make("RogueTask-v0", obs_type=obs_type)
    for wrapper in wrappers:
        env = wrapper(env)
    return env


envs = make_vec_env(make_env, n_envs=32, seed=1_000 * seed)


# 2. The agent.
class SmallCnn(BaseFeaturesExtractor):
    """Its first layer takes a tile at a time. The Atari network is too slow for a CPU."""

    def __init__(self, space: gymnasium.spaces.Box) -> None:
        super().__init__(space, features_dim=128)
        self.layers = nn.Sequential(
            *(nn.Conv2d(space.shape[0], 16, 4, stride=4), nn.ReLU()),
            *(nn.Conv2d(16, 32, 4, stride=2), nn.ReLU()),
            *(nn.Flatten(), nn.Linear(32 * 8 * 15, 128), nn.ReLU()),
        )

    def forward(self, images: torch.Tensor) -> Any:
        return self.layers(images)


network: dict[str, Any] = {"net_arch": [128, 128], "activation_fn": nn.ReLU}
if obs_type == "pixels":
    network |= {"net_arch": [128], "features_extractor_class": SmallCnn}

model: BaseAlgorithm
if method == "dqn":
    model = DQN(
        "MlpPolicy",
        envs,
        learning_rate=LinearSchedule(5e-4, 5e-5, 1.0),
        buffer_size=300_000,
        learning_starts=20_000,
        batch_size=256,
        gamma=0.98,
        train_freq=2,  # steps of all 32 environments
        n_steps=3,
        target_update_interval=10_000,
        exploration_fraction=0.2,
        exploration_final_eps=0.03,
        policy_kwargs=network,
        seed=1_000 * seed,
        device="cpu",
    )
else:
    model = PPO(
        "CnnPolicy" if obs_type == "pixels" else "MlpPolicy",
        envs,
        learning_rate=LinearSchedule(1e-3, 1e-4, 1.0),
        n_steps=64,
        batch_size=512,
        n_epochs=3,
        gamma=0.98,
        ent_coef=0.01,
        policy_kwargs=network,
        seed=1_000 * seed,
        device="cpu",
    )

# 3. Training. Nearly every episode is on a new level, so its wins make a fair learning curve.
played, won = Counter[tuple[int, str]](), Counter[tuple[int, str]]()


def count_wins(scope: dict[str, Any], _: Any) -> bool:
    point = min(steps, -(-model.num_timesteps // CURVE_STEPS) * CURVE_STEPS)
    for is_over, info in zip(scope["dones"], scope["infos"], strict=True):
        if is_over:
            played[point, info["task"]] += 1
            won[point, info["task"]] += info["is_success"]
    if not model.num_timesteps % (5 * CURVE_STEPS):
        print(f"{model.num_timesteps:,} steps, {won.total():,} wins", flush=True)
    return True


model.learn(steps, callback=count_wins)

# 4. The test, with actions drawn as they were in training.
result = evaluate(model, None, arguments.episodes, obs_type, wrappers, deterministic=False)
print(result.tasks.round(2).to_string(index=False), f"score {result.score:.1f}", sep="\n")

rows = [("train", *key, won[key], played[key]) for key in sorted(played)]
for task, episodes in result.episodes.groupby("task", sort=False):
    rows.append(("test", steps, task, episodes.is_success.sum(), len(episodes)))
table = pd.DataFrame(rows, columns=["split", "steps", "task", "wins", "episodes"])
arguments.out.mkdir(parents=True, exist_ok=True)
table.to_csv(arguments.out / f"{method}_{seed}.csv", index=False)
