"""Trained agents as `.npz` weights, run with numpy alone."""

import io
import os
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Struct
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from rogue_env.arrays import ArraysError, read_arrays
from rogue_env.env import layout
from rogue_env.env.rogue import RogueEnv
from rogue_env.files import user_path, write_whole
from rogue_env.sim.buttons import SIZES, Buttons, press
from rogue_env.sim.scene import Scene
from rogue_env.view.miniature import PIXELS_SHAPE, draw_miniature

FORMAT = 1
FILE_NAME = "agent.npz"
MAX_BYTES = 200_000_000  # unpacked

Array = NDArray[np.float32]
Layer = tuple[Array, Array]  # weights and biases, as torch lays them out

_KIND = "an agent's weights"
_CHANNELS = list(pairwise([0, *accumulate(SIZES)]))


class WeightsError(ValueError):
    """An agent's file cannot be used. The message names the cause."""


class AgentInfo(Struct, frozen=True, kw_only=True):
    """What an agent expects, and how it was made."""

    format: int = FORMAT
    layout: int = layout.VERSION
    obs_type: Literal["state", "pixels"] = "state"
    strides: tuple[int, ...] = ()  # of the convolutions, which come first
    level: str = ""
    command: str = ""
    seed: int = 0
    steps: int = 0
    seconds: float = 0.0


class Network:
    """Layers with a ReLU between each and the next, ending in one logit for each button."""

    def __init__(self, layers: list[Layer], info: AgentInfo) -> None:
        self.layers, self.info = layers, info

    def probabilities(self, observation: NDArray[Any]) -> list[Array]:
        """For each of the five channels of the action."""
        logits = self._logits(observation)
        odds = [np.exp(logits[start:end] - logits[start:end].max()) for start, end in _CHANNELS]
        return [channel / channel.sum() for channel in odds]

    def sample(self, observation: NDArray[Any], random: np.random.Generator) -> Buttons:
        noisy = (self._logits(observation) + random.gumbel(size=sum(SIZES))).tolist()
        return press(
            *[noisy.index(max(noisy[start:end]), start) - start for start, end in _CHANNELS]
        )

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"card": np.frombuffer(msgspec.json.encode(self.info), np.uint8)}
        for index, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights{index}": weights.astype(np.float16), f"biases{index}": biases}
        data = io.BytesIO()
        np.savez_compressed(data, **arrays)
        write_whole(path, data.getvalue())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Network":
        """From an `.npz` file, or from the folder that `fit` wrote."""
        file = weights_file(path)
        try:
            arrays = read_arrays(file, _KIND, MAX_BYTES)
        except ArraysError as error:
            raise WeightsError(f"{file}: {error}") from None
        try:
            info = _checked_info(file, arrays["card"].tobytes())
            layers = [
                (arrays[f"weights{i}"].astype(np.float32), arrays[f"biases{i}"].astype(np.float32))
                for i in range(len(arrays) // 2)
            ]
        except WeightsError:
            raise
        except (ValueError, TypeError, KeyError, RecursionError, msgspec.DecodeError):
            raise WeightsError(f"{file}: not {_KIND}, or damaged") from None
        network = cls(layers, info)
        network._check_shapes(file)
        return network

    def _check_shapes(self, file: Path) -> None:
        shape = PIXELS_SHAPE if self.info.obs_type == "pixels" else (layout.SIZE,)
        try:
            logits = self._logits(np.zeros(shape, np.float32))
        except (ValueError, IndexError):
            logits = np.zeros(0, np.float32)
        if logits.shape != (sum(SIZES),) or not np.isfinite(logits).all():
            raise WeightsError(
                f"{file}: the weights do not fit the observation layout {shape}; "
                "fit the agent again"
            )

    def _logits(self, observation: NDArray[Any]) -> Array:
        strides, values = self.info.strides, observation
        if strides:
            values = observation.transpose(2, 0, 1).astype(np.float32) / 255
            for (kernels, biases), stride in zip(self.layers, strides, strict=False):
                windows = sliding_window_view(values, kernels.shape[2:], axis=(1, 2))
                values = np.tensordot(
                    kernels, windows[:, ::stride, ::stride], ((1, 2, 3), (0, 3, 4))
                )
                values = np.maximum(values + biases[:, None, None], 0)
            values = values.ravel()
        for weights, biases in self.layers[len(strides) : -1]:
            values = np.maximum(weights @ values + biases, 0)
        weights, biases = self.layers[-1]
        logits: Array = weights @ values + biases
        return logits


class Agent:
    """A network as a player: it samples its actions."""

    def __init__(self, network: Network, seed: int) -> None:
        self._network, self._random = network, np.random.default_rng(seed)

    def __call__(self, env: RogueEnv, scene: Scene | None = None) -> Buttons:
        pixels = self._network.info.obs_type == "pixels"
        return self._network.sample(
            draw_miniature(env.world, scene) if pixels else env.observe(scene), self._random
        )


def weights_file(path: str | os.PathLike[str]) -> Path:
    """The file itself, or the one in the folder that `fit` wrote."""
    place = user_path(path)
    return place / FILE_NAME if place.is_dir() else place


def _checked_info(file: Path, text: bytes) -> AgentInfo:
    info = msgspec.json.decode(text, type=AgentInfo)
    if info.format > FORMAT:
        raise WeightsError(
            f"{file}: format {info.format} is newer than this version reads ({FORMAT}); "
            "upgrade rogue-env"
        )
    if info.layout != layout.VERSION:
        raise WeightsError(
            f"{file}: trained on observation layout {info.layout}, but this version has layout "
            f"{layout.VERSION}; fit the agent again"
        )
    return info
