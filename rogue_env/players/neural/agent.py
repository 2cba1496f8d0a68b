"""Trained agents as `.npz` weights, run with numpy alone."""

import io
import os
from collections import deque
from collections.abc import Callable
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from rogue_env.arrays import ArraysError, read_arrays
from rogue_env.env import layout
from rogue_env.env.rogue import RogueEnv
from rogue_env.files import user_path, write_whole
from rogue_env.sim.buttons import COMBINATIONS, SIZES, Buttons, press
from rogue_env.sim.scene import Scene
from rogue_env.sim.simple_buttons import SIMPLE_BUTTONS
from rogue_env.view.miniature import PIXELS_SHAPE, draw_miniature

from .close_up import with_close_up

FORMAT = 2
FILE_NAME = "agent.npz"
MAX_BYTES = 200_000_000  # unpacked

Array = NDArray[np.float32]
Layer = tuple[Array, Array]  # weights and biases, as torch lays them out
Activation = Literal["relu", "tanh", "elu", "leaky_relu", "none"]
Actions = Literal["buttons", "discrete", "simple"]
Padding = Literal["zeros", "mean", "first"]

ACTION_TABLES = {"discrete": COMBINATIONS, "simple": list(SIMPLE_BUTTONS.values())}

_KIND = "an agent's weights"
_CHANNELS = list(pairwise([0, *accumulate(SIZES)]))
_ACTIVATIONS: dict[str, Callable[[Array], Array]] = {
    "relu": lambda values: np.maximum(values, 0),
    "tanh": np.tanh,
    "elu": lambda values: np.maximum(values, np.expm1(np.minimum(values, 0))),
    "leaky_relu": lambda values: np.maximum(values, 0.01 * values),
    "none": lambda values: values,
}


class WeightsError(ValueError):
    """An agent's file cannot be used. The message names the cause."""


class AgentInfo(Struct, frozen=True, kw_only=True):
    """What an agent expects, and how it was made."""

    format: int = 1  # unless it sets any of the fields that came with 2
    layout: int = layout.VERSION
    obs_type: Literal["state", "pixels"] = "state"
    strides: tuple[int, ...] = ()  # of the convolutions, which come first
    level: str = ""
    command: str = ""
    seed: int = 0
    steps: int = 0
    seconds: float = 0.0
    # Since format 2
    activations: tuple[Activation, ...] = ()  # after each layer but the last; with none, ReLUs
    actions: Actions = "buttons"
    is_greedy: bool = False  # its outputs are values, as DQN's are, and not logits
    guidance: bool = True
    revised: bool = False  # its observation is that of the newer environments
    close_up: bool = False  # its first layer also takes the maps of `close_up.py`
    frames: Annotated[int, Meta(ge=1, le=64)] = 1  # stacked, the oldest first
    padding: Padding = "zeros"  # what stands for the frames before an episode's first
    clip: Annotated[float, Meta(gt=0)] | None = None  # of the inputs, once they are normalised


class Network:
    """Layers that end in one logit for each button, or for each `Discrete` action."""

    def __init__(self, layers: list[Layer], info: AgentInfo, scaling: Layer | None = None) -> None:
        """`scaling` has the mean and the standard deviation of each input, if `info` clips."""
        self.layers, self.info, self.scaling = layers, info, scaling
        self._activations = [_ACTIVATIONS[name] for name in info.activations]
        self._activations += [_ACTIVATIONS["relu"]] * (len(layers) - 1 - len(info.activations))
        self._table = ACTION_TABLES.get(info.actions)
        self._channels = [(0, len(self._table))] if self._table else _CHANNELS

    @property
    def input_shape(self) -> tuple[int, ...]:
        *others, last = PIXELS_SHAPE if self.info.obs_type == "pixels" else (layout.SIZE,)
        return *others, last * self.info.frames

    def probabilities(self, observation: NDArray[Any]) -> list[Array]:
        """For each channel of the action: five, or one if it is `Discrete`."""
        logits = self.logits(observation)
        channels = [logits[start:end] for start, end in self._channels]
        odds = [np.exp(channel - channel.max()) for channel in channels]
        return [channel / channel.sum() for channel in odds]

    def sample(self, observation: NDArray[Any], random: np.random.Generator) -> Buttons:
        logits = self.logits(observation)
        noisy = (
            logits if self.info.is_greedy else logits + random.gumbel(size=len(logits))
        ).tolist()
        best = [noisy.index(max(noisy[start:end]), start) - start for start, end in self._channels]
        return self._table[best[0]] if self._table else press(*best)

    def save(self, path: Path, precision: type[np.floating[Any]] = np.float16) -> None:
        arrays: dict[str, Any] = {"card": np.frombuffer(msgspec.json.encode(self.info), np.uint8)}
        for index, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights{index}": weights.astype(precision), f"biases{index}": biases}
        if self.scaling:
            arrays["mean"], arrays["deviation"] = self.scaling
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
            info = _checked_info(file, arrays.pop("card").tobytes())
            numbers = {name: array.astype(np.float32) for name, array in arrays.items()}
            scaling = (numbers.pop("mean"), numbers.pop("deviation")) if info.clip else None
            count = (len(numbers) + 1) // 2
            layers = [(numbers[f"weights{i}"], numbers[f"biases{i}"]) for i in range(count)]
        except WeightsError:
            raise
        except (ValueError, TypeError, KeyError, RecursionError, msgspec.DecodeError):
            raise WeightsError(f"{file}: not {_KIND}, or damaged") from None
        network = cls(layers, info, scaling)
        network._check_shapes(file)
        return network

    def logits(self, observation: NDArray[Any]) -> Array:
        strides, values = self.info.strides, observation
        if self.scaling and (clip := self.info.clip):
            values = np.clip((values - self.scaling[0]) / self.scaling[1], -clip, clip)
        if self.info.close_up:
            values = with_close_up(values[None])
        if self.info.obs_type == "pixels":
            values = values.transpose(2, 0, 1).astype(np.float32) / 255
        for index, (weights, biases) in enumerate(self.layers):
            if index < len(strides):
                values = _convolved(values, weights, strides[index]) + biases[:, None, None]
            else:
                values = weights @ values.ravel() + biases
            if index < len(self.layers) - 1:
                values = self._activations[index](values)
        return values

    def _check_shapes(self, file: Path) -> None:
        try:
            logits = self.logits(np.zeros(self.input_shape, np.float32))
        except (ValueError, IndexError):
            logits = np.zeros(0, np.float32)
        if logits.shape != (self._channels[-1][1],) or not np.isfinite(logits).all():
            raise WeightsError(
                f"{file}: the weights do not fit the observation layout {self.input_shape}; "
                "fit the agent again"
            )


class Agent:
    """A network as a player, for one episode. It is shown what it was trained on, in whichever
    environment it plays, but no guidance where that is turned off."""

    def __init__(self, network: Network, seed: int) -> None:
        self._network, self._random = network, np.random.default_rng(seed)
        self._frames = deque[NDArray[Any]](maxlen=network.info.frames)

    def __call__(self, env: RogueEnv, scene: Scene | None = None) -> Buttons:
        info, frames = self._network.info, self._frames
        if info.obs_type == "pixels":
            frame: NDArray[Any] = draw_miniature(env.world, scene, info.revised)
        else:
            frame = env.playthrough.observe_as(scene, info.guidance and env.guidance, info.revised)
        if info.frames > 1:
            frames.extend([frame] if frames else [*[self._padding(frame)] * info.frames, frame])
            frame = np.concatenate(frames, axis=-1)
        return self._network.sample(frame, self._random)

    def _padding(self, first: NDArray[Any]) -> NDArray[Any]:
        padding, scaling = self._network.info.padding, self._network.scaling
        if padding == "mean" and scaling:
            return scaling[0][: len(first)]
        return first if padding == "first" else np.zeros_like(first)


def _convolved(values: Array, kernels: Array, stride: int) -> Array:
    windows = sliding_window_view(values, kernels.shape[2:], axis=(1, 2))
    return np.tensordot(kernels, windows[:, ::stride, ::stride], ((1, 2, 3), (0, 3, 4)))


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
