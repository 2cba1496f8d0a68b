"""Any stable-baselines3 MLP or CNN policy as weights that numpy alone can run."""

import math
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import gymnasium
import numpy as np
import torch
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.dqn.policies import DQNPolicy
from torch import nn

from rogue_env.env import layout
from rogue_env.env.rogue import RogueEnv
from rogue_env.files import user_path
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.neural import agent
from rogue_env.players.neural.agent import Actions, Activation, AgentInfo, Layer, Network, Padding
from rogue_env.sim.buttons import SIZES
from rogue_env.view.miniature import HEIGHT, WIDTH

from ..support.errors import UsageError

_ACTIVATIONS: dict[type, Activation] = {
    nn.ReLU: "relu",
    nn.Tanh: "tanh",
    nn.ELU: "elu",
    nn.LeakyReLU: "leaky_relu",
}
_TRAINED_ON = "guidance", "is_revised", "frame_skip"


def save_agent(
    model: BaseAlgorithm, path: str | os.PathLike[str], env: gymnasium.Env[Any, Any] | None
) -> Path:
    if not isinstance(getattr(model, "policy", None), ActorCriticPolicy | DQNPolicy):
        raise UsageError(f"save_agent takes a model such as PPO, A2C or DQN, not {model!r:.60}")
    file = user_path(path)
    file = file if file.suffix == ".npz" else file / agent.FILE_NAME
    obs_type, frames = _inputs(model.observation_space)
    layers, strides, activations = _layers(model)
    guidance, revised = _observation_of(model, env)
    normaliser, scaling, clip = model.get_vec_normalize_env(), None, None
    # gymnasium's stack is a table, and begins full. VecFrameStack's is flat, and begins empty.
    padding: Padding = "first" if len(model.observation_space.shape or ()) == 2 else "zeros"
    if normaliser is not None and normaliser.norm_obs:
        seen: Any = normaliser.obs_rms
        deviation, clip = np.sqrt(seen.var + normaliser.epsilon), float(normaliser.clip_obs)
        repeats = math.prod(model.observation_space.shape or ()) // seen.mean.size
        padding = "mean" if repeats > 1 else padding  # its zeros come after the normaliser
        mean, deviation = (np.tile(a.ravel(), repeats) for a in (seen.mean, deviation))
        scaling = mean.astype(np.float32), deviation.astype(np.float32)
        if obs_type == "pixels":
            raise UsageError("save_agent cannot keep VecNormalize on pixels; use norm_obs=False")
    info = AgentInfo(
        format=agent.FORMAT,
        obs_type=cast("Any", obs_type),
        strides=strides,
        command=f"stable-baselines3 {type(model).__name__}",
        seed=model.seed or 0,
        steps=model.num_timesteps,
        activations=activations,
        actions=_actions(model.action_space),
        is_greedy=isinstance(model.policy, DQNPolicy),
        guidance=guidance,
        revised=revised,
        frames=frames,
        padding=padding,
        clip=clip,
    )
    _check_copy(model, Network(layers, info))
    Network(layers, info, scaling).save(file, np.float32)
    return file


def _inputs(space: gymnasium.Space[Any]) -> tuple[str, int]:
    """The type of observation, and how many are stacked."""
    shape = space.shape or ()
    if len(shape) == 3 and shape[1:] == (HEIGHT, WIDTH) and not shape[0] % 3:
        return "pixels", shape[0] // 3
    if 0 < len(shape) < 3 and not shape[-1] % layout.SIZE:
        return "state", math.prod(shape) // layout.SIZE
    raise UsageError(
        'save_agent needs a model of the "state" or "pixels" observation, which may be stacked '
        f"but not otherwise changed; this one takes {shape or type(space).__name__}"
    )


def _actions(space: gymnasium.Space[Any]) -> Actions:
    if space == gymnasium.spaces.MultiDiscrete(list(SIZES)):
        return "buttons"
    for name, table in agent.ACTION_TABLES.items():
        if space == gymnasium.spaces.Discrete(len(table)):
            return cast("Actions", name)
    raise UsageError(
        f"save_agent knows the game's actions, SimpleActions and DiscreteActions, but not {space}"
    )


def _observation_of(model: BaseAlgorithm, env: gymnasium.Env[Any, Any] | None) -> tuple[bool, bool]:
    """Whether it had guidance, and whether it was the revised one."""
    if env is not None:
        guidance, revised, frame_skip = map(env.get_wrapper_attr, _TRAINED_ON)
    elif (batch := model.get_env()) is not None:
        guidance, revised, frame_skip = (batch.get_attr(name, 0)[0] for name in _TRAINED_ON)
    else:
        warnings.warn(
            "the model has no environment, so it is taken to be for Rogue-v0 with guidance; "
            "if it is not, pass the one that it was trained on as env=",
            stacklevel=4,
        )
        guidance, revised, frame_skip = True, RogueEnv.is_revised, STEP
    if frame_skip != STEP:
        raise UsageError(f"agents play at frame_skip {STEP}, and this one learnt at {frame_skip}")
    return guidance, revised


def actor_modules(policy: Any) -> Iterator[nn.Module]:
    """Those that the actions come from, in order."""
    if isinstance(policy, DQNPolicy):
        parts = [policy.q_net.features_extractor, policy.q_net.q_net]
    else:
        parts = [policy.pi_features_extractor, policy.mlp_extractor.policy_net, policy.action_net]
    leaves = (each for part in parts for each in part.modules() if not any(each.children()))
    return (each for each in leaves if not isinstance(each, nn.Flatten | nn.Sequential))


def _layers(model: BaseAlgorithm) -> tuple[list[Layer], tuple[int, ...], tuple[Activation, ...]]:
    layers: list[Layer] = []
    strides: list[int] = []
    activations: list[Activation] = []
    if any(isinstance(module, nn.RNNBase) for module in model.policy.modules()):
        raise UsageError("save_agent cannot write a recurrent policy")
    for module in actor_modules(model.policy):
        if isinstance(module, nn.Linear | nn.Conv2d):
            weights = module.weight.detach().cpu().numpy()
            biases = torch.zeros(len(weights)) if module.bias is None else module.bias
            layers.append((weights, biases.detach().cpu().numpy()))
            strides += [module.stride[0]] if isinstance(module, nn.Conv2d) else []
            activations.append("none")
        elif type(module) in _ACTIVATIONS and activations:
            activations[-1] = _ACTIVATIONS[type(module)]
        else:
            known = ", ".join(kind.__name__ for kind in (nn.Linear, nn.Conv2d, *_ACTIVATIONS))
            raise UsageError(f"save_agent cannot write a {type(module).__name__}; it knows {known}")
    return layers, tuple(strides), tuple(activations[:-1])


def _check_copy(model: BaseAlgorithm, network: Network) -> None:
    """A `forward` of the user's own may do anything, so the two are tried side by side."""
    random, policy = np.random.default_rng(0), model.policy
    if network.info.obs_type == "pixels":
        ours: Any = random.integers(256, size=network.input_shape, dtype=np.uint8)
        theirs = ours.transpose(2, 0, 1)
    else:
        ours = random.uniform(-1, 1, network.input_shape).astype(np.float32)
        theirs = ours.reshape(model.observation_space.shape)
    with torch.no_grad():
        batch = torch.as_tensor(theirs[None], device=policy.device)
        if isinstance(policy, DQNPolicy):
            outputs = policy.q_net(batch)
        else:
            actor = cast("ActorCriticPolicy", policy)
            features = super(ActorCriticPolicy, actor).extract_features(
                batch, actor.pi_features_extractor
            )
            outputs = actor.action_net(actor.mlp_extractor.forward_actor(features))
    try:
        is_same = np.allclose(network.logits(ours), outputs[0].cpu().numpy(), 1e-3, 1e-4)
    except ValueError:
        is_same = False
    if not is_same:
        raise UsageError(
            "save_agent can write only a plain chain of layers, with no padding and default "
            "activations; this policy does more than that"
        )
