"""Everything that decides how an agent is trained. It is also `fit`'s command line."""

import math
import os
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

from typer import Option

from rogue_env.choices import choose, match_unless_path
from rogue_env.files import user_path
from rogue_env.players.neural.agent import Network, weights_file
from rogue_env.players.neural.shipped import GENERALIST, shipped_weights

from ..support.errors import UsageError
from .curriculum import REWARD

GENERATED = "generated"  # in place of a level's name

_MAKERS = "v0", "v1", "tasks", "drills"  # two generators, the benchmark, and random rooms
_NUMBERS: dict[type, Any] = {int: Integral, float: Real}


class Shape(NamedTuple):
    """Of a network."""

    obs_type: str
    width: int
    depth: int

    @property
    def observed(self) -> str:
        """What the environment has to give it."""
        return "revised" if self.obs_type == "close-up" else self.obs_type


@dataclass(frozen=True)
class FitConfig:
    # What to learn from
    steps: Annotated[int, Option(min=0, help="Steps of PPO.")] = 500_000
    routes: Annotated[
        int, Option(min=0, help="Wins to search for, one for each seed. 0: no help from search.")
    ] = 6
    search_steps: Annotated[int, Option(min=1, help="The budget of each search.")] = 400_000
    route_starts: Annotated[
        float, Option(min=0, max=1, help="The share of episodes that start along a route.")
    ] = 0.6
    lessons: Annotated[
        int, Option(min=0, help="Steps played before PPO, with the pilot correcting the agent.")
    ] = 240_000
    imitation_epochs: Annotated[
        int, Option(min=0, help="Passes over the examples in each round. 0: no imitation.")
    ] = 3
    replays: Annotated[
        str, Option(metavar="DIR", help="A folder of recorded wins to imitate as well.")
    ] = ""
    difficulty: Annotated[
        float, Option(min=0, max=1, help="For generated levels: where the curriculum ends.")
    ] = 1.0
    easiest: Annotated[
        float, Option(min=0, max=1, help="For generated levels: the lowest difficulty drawn.")
    ] = 0.0
    mix: Annotated[
        str, Option(help=f"For generated levels: weights of {', '.join(_MAKERS)}, as v0=2,tasks=1.")
    ] = "v0=1"
    unguided: Annotated[
        float, Option(min=0, max=1, help="The share of episodes that have no guidance.")
    ] = 0.0
    retries: Annotated[
        int, Option(min=0, max=100, help="Tries from just before a failure; not in plain PPO.")
    ] = 3
    wound_retries: Annotated[
        int, Option(min=0, max=100, help="Short tries from just before each wound.")
    ] = 0
    revision: Annotated[
        float, Option(min=0, max=4, help="Examples imitated for each PPO step; none from halfway.")
    ] = 0.4
    hints: Annotated[
        float, Option(min=0, max=1, help="The weight of the pilot's advice where PPO stalls.")
    ] = 0.0
    health_reward: Annotated[
        float, Option(min=0, max=10, help="For each point of health kept. A win earns 4.")
    ] = REWARD["health"]
    # The agent
    start_from: Annotated[
        str, Option(metavar="AGENT", help="ppo-general, or the folder of another fit.")
    ] = ""
    obs_type: Annotated[
        Literal["state", "revised", "close-up", "pixels"],
        Option(help="What the agent sees.", case_sensitive=False),
    ] = "state"
    width: Annotated[int, Option(min=8, max=2048, help="Units in each hidden layer.")] = 256
    depth: Annotated[int, Option(min=1, max=8, help="Hidden layers, but not for pixels.")] = 2
    optimiser: Annotated[
        Literal["adam", "soap"], Option(help="soap wants large batches.", case_sensitive=False)
    ] = "adam"
    # PPO
    envs: Annotated[int, Option(min=1, max=256, help="Environments stepped together.")] = 16
    rollout: Annotated[int, Option(min=2, help="Steps of each between updates.")] = 256
    batch_size: Annotated[int, Option(min=2, help="Steps in a minibatch.")] = 512
    epochs: Annotated[int, Option(min=1, help="Passes over each rollout.")] = 3
    learning_rate: Annotated[
        float, Option(min=1e-8, max=1, help="At the start; it falls to a tenth.")
    ] = 1e-4
    gamma: Annotated[float, Option(min=0, max=1, help="The discount for each step.")] = 0.99
    gae_lambda: Annotated[float, Option(min=0, max=1, help="For advantage estimates.")] = 0.9
    clip_range: Annotated[float, Option(min=0.01, max=1, help="PPO's clipping.")] = 0.15
    entropy: Annotated[float, Option(min=0, max=1, help="The weight of the entropy bonus.")] = 0.001
    # Keeping the best
    exam_every: Annotated[
        int, Option(min=1, help="PPO steps between exams from the real start, and checkpoints.")
    ] = 100_000
    exam_episodes: Annotated[int, Option(min=1, help="Episodes in an exam.")] = 40
    seed: Annotated[
        int, Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")
    ] = 0

    @classmethod
    def checked(cls, settings: dict[str, Any]) -> "FitConfig":
        """From a program's keywords, held to the limits of the command line."""
        hints, values = get_type_hints(cls, include_extras=True), {}
        for typed, value in settings.items():
            name = choose(typed, hints, "setting of fit", UsageError)
            kind, option = get_args(hints[name])
            if choices := get_args(kind):
                value = choose(value, choices, name, UsageError)
            elif kind is str:
                value = os.fspath(value)
            else:
                least, most = option.min, option.max or math.inf
                if not (isinstance(value, _NUMBERS[kind]) and least <= value <= most):
                    what = "a whole number" if kind is int else "a number"
                    raise UsageError(f"{name} is {what} from {least} to {most}, not {value!r}")
                value = kind(value)
            values[name] = value
        return cls(**values)

    def shares(self) -> dict[str, float]:
        """Of `mix`."""
        parts = (part.partition("=") for part in self.mix.split(","))
        given = {choose(n.strip(), _MAKERS, "part of a mix", UsageError): w for n, _, w in parts}
        try:
            shares = {name: float(weight or 1) for name, weight in given.items()}
        except ValueError:
            shares = {}
        if not (0 < sum(shares.values()) < math.inf and min(shares.values()) >= 0):
            raise UsageError(f"mix needs weights from 0 up, as in v0=2,tasks=1, not {self.mix!r}")
        return shares

    def shape(self, parent: Network | None) -> Shape:
        """An agent that starts from another has that one's."""
        given = Shape(self.obs_type, self.width, self.depth)
        if parent is None:
            return given
        info, hidden = parent.info, parent.layers[len(parent.info.strides) : -1]
        is_plain = (info.actions, info.frames, info.clip) == ("buttons", 1, None)
        if not (hidden and is_plain and set(info.activations) <= {"relu"}):
            raise UsageError("the agent to start from must be one that `fit` made")
        depth = self.depth if info.strides else len(hidden)
        obs_type: str = info.obs_type
        if info.revised:
            obs_type = "close-up" if info.close_up or self.obs_type == "close-up" else "revised"
        shape = Shape(obs_type, len(hidden[0][1]), depth)
        for name, own, its in zip(Shape._fields, given, shape, strict=True):
            if own not in (its, getattr(FitConfig, name)):
                raise UsageError(f"the agent to start from needs --{name.replace('_', '-')} {its}")
        return shape

    def parent(self) -> Path | None:
        """The weights to start from."""
        if not (name := self.start_from):
            return None
        shipped = match_unless_path(name, [GENERALIST])
        return shipped_weights(GENERALIST, None) if shipped else weights_file(name)

    def inputs(self) -> list[Path]:
        """The files that it names."""
        recorded = user_path(self.replays).glob("*.replay") if self.replays else ()
        return [*recorded, *filter(None, [self.parent()])]
