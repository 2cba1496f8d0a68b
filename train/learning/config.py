"""Everything that decides how an agent is trained. It is also `fit`'s command line."""

import math
import os
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_type_hints

from typer import Option

from rogue_env.choices import choose, match_unless_path
from rogue_env.files import user_path
from rogue_env.players.neural.agent import weights_file
from rogue_env.players.neural.shipped import GENERALIST, shipped_weights

from ..support.errors import UsageError

GENERATED = "generated"  # in place of a level's name

_NUMBERS: dict[type, Any] = {int: Integral, float: Real}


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
    # The agent
    start_from: Annotated[
        str, Option(metavar="AGENT", help="ppo-general, or the folder of another fit.")
    ] = ""
    obs_type: Annotated[
        Literal["state", "pixels"], Option(help="What the agent sees.", case_sensitive=False)
    ] = "state"
    width: Annotated[int, Option(min=8, max=2048, help="Units in each hidden layer.")] = 256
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
