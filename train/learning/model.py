"""The stable-baselines3 model, and its weights as plain arrays."""

from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecMonitor
from torch import nn

from rogue_env.players.neural import close_up
from rogue_env.players.neural.agent import FORMAT, AgentInfo, Network

from ..support.errors import UsageError
from .config import FitConfig, Shape
from .curriculum import Curriculum
from .export import actor_modules
from .hints import Hints
from .lessons import Examples
from .training_envs import TrainingEnvs

Arrays = dict[str, NDArray[Any]]

_SOAP = {"betas": (0.9, 0.99), "weight_decay": 0.0, "precondition_frequency": 40}


class _CloseUp(BaseFeaturesExtractor):
    def __init__(self, space: gymnasium.spaces.Box) -> None:
        super().__init__(space, space.shape[0] + close_up.SIZE)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        return torch.from_numpy(close_up.with_close_up(observations.numpy()))


def make_model(
    curriculum: Curriculum, config: FitConfig, shape: Shape, seed: int, hints: Hints | None = None
) -> PPO:
    torch.set_num_threads(1)
    pixels, width = shape.obs_type == "pixels", shape.width
    policy: dict[str, Any] = {"net_arch": {"pi": [width] * shape.depth, "vf": [width // 2] * 2}}
    if pixels:
        policy = {"net_arch": [], "features_extractor_kwargs": {"features_dim": width}}
    if shape.obs_type == "close-up":
        policy["features_extractor_class"] = _CloseUp
    if config.optimiser == "soap":
        from pytorch_optimizer import SOAP  # only now: it is slow to load

        policy |= {"optimizer_class": SOAP, "optimizer_kwargs": _SOAP}
    return PPO(
        "CnnPolicy" if pixels else "MlpPolicy",
        VecMonitor(TrainingEnvs(curriculum, config.envs, seed, hints)),
        learning_rate=config.learning_rate,
        n_steps=config.rollout,
        batch_size=min(config.batch_size, config.rollout * config.envs),
        n_epochs=config.epochs,
        gamma=config.gamma,
        gae_lambda=config.gae_lambda,
        clip_range=config.clip_range,
        ent_coef=config.entropy,
        policy_kwargs={"activation_fn": nn.ReLU, **policy},
        seed=seed % 2**32,
        device="cpu",
    )


def _actor_layers(model: PPO) -> list[nn.Linear | nn.Conv2d]:
    return [each for each in actor_modules(model.policy) if isinstance(each, nn.Linear | nn.Conv2d)]


def network_of(model: PPO, **info: Any) -> Network:
    """The policy without its critic, for running without torch."""
    layers = _actor_layers(model)
    strides = tuple(layer.stride[0] for layer in layers if isinstance(layer, nn.Conv2d))
    arrays = [tuple(p.detach().numpy().copy() for p in layer.parameters()) for layer in layers]
    obs_type: Any = "pixels" if strides else "state"
    if model.env and model.env.get_attr("is_revised")[0]:
        info |= {"format": FORMAT, "revised": True}
    info["close_up"] = isinstance(model.policy.features_extractor, _CloseUp)
    return Network(
        [(w, b) for w, b in arrays], AgentInfo(obs_type=obs_type, strides=strides, **info)
    )


def start_from(model: PPO, network: Network) -> None:
    layers, given = _actor_layers(model), list(network.layers)
    if isinstance(model.policy.features_extractor, _CloseUp) and not network.info.close_up:
        weights, biases = given[0]  # it ignores the maps at first, and so plays as it did
        given[0] = np.pad(weights, [(0, 0), (0, close_up.SIZE)]), biases
    if [tuple(layer.weight.shape) for layer in layers] != [w.shape for w, _ in given]:
        raise UsageError("the agent to start from must be one that `fit` made")
    with torch.no_grad():
        for layer, arrays in zip(layers, given, strict=True):
            for parameter, array in zip(layer.parameters(), arrays, strict=True):
                parameter.copy_(torch.from_numpy(array))


def new_optimiser(model: PPO, rate: float) -> torch.optim.Optimizer:
    """Of the kind that PPO has."""
    kind: Any = model.policy.optimizer_class
    optimiser: torch.optim.Optimizer = kind(
        model.policy.parameters(), rate, **model.policy.optimizer_kwargs
    )
    return optimiser


def imitation_batch(model: PPO) -> int:
    return max(256, model.batch_size // 2)


def imitate(
    model: PPO,
    optimiser: torch.optim.Optimizer,
    examples: Examples,
    batches: int,
    random: np.random.Generator,
    critic: bool,
    final_rate: float | None = None,
    weight: float = 1.0,
) -> float:
    """Behaviour cloning on random batches. Returns the mean loss of the policy."""
    policy, total = model.policy, 0.0
    group = optimiser.param_groups[0]
    first_rate = group["lr"]
    policy.set_training_mode(True)
    for batch in range(batches):
        if final_rate is not None:
            group["lr"] = first_rate + (final_rate - first_rate) * batch / batches
        rows = random.integers(len(examples.actions), size=imitation_batch(model))
        observations = torch.from_numpy(examples.observations[rows])
        if observations.ndim > 2:
            observations = observations.permute(0, 3, 1, 2)
        actions = torch.from_numpy(examples.actions[rows]).long()
        loss = -policy.get_distribution(observations.float()).log_prob(actions).mean()
        total += loss.item()
        if critic:  # so that PPO's first advantages are not noise
            values = policy.predict_values(observations.float()).flatten()
            returns = torch.from_numpy(examples.returns[rows])
            loss = loss + 0.1 * nn.functional.mse_loss(values, returns)
        optimiser.zero_grad()
        (weight * loss).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    group["lr"] = first_rate
    return total / max(1, batches)


def arrays_of(model: PPO) -> Arrays:
    """The parameters and Adam's moments, for a checkpoint. SOAP soon gathers its own again."""
    arrays = {f"policy/{name}": t.numpy().copy() for name, t in model.policy.state_dict().items()}
    if isinstance(optimiser := model.policy.optimizer, torch.optim.Adam):
        for index, moments in optimiser.state_dict()["state"].items():
            arrays |= {f"adam/{index}/{name}": t.numpy().copy() for name, t in moments.items()}
    return arrays


def load_arrays(model: PPO, arrays: Arrays) -> None:
    parameters: dict[str, torch.Tensor] = {}
    moments: dict[int, dict[str, torch.Tensor]] = {}
    for key, array in arrays.items():
        kind, *names = key.split("/")
        if kind == "policy":
            parameters[names[0]] = torch.from_numpy(array)
        elif kind == "adam":
            moments.setdefault(int(names[0]), {})[names[1]] = torch.from_numpy(array)
    model.policy.load_state_dict(parameters)
    optimiser = model.policy.optimizer
    optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
