"""Starts a fit, or resumes one, for the command and for programs. It loads torch only then."""

import dataclasses
import shlex
from pathlib import Path
from typing import NamedTuple

from rogue_env.choices import match_unless_path
from rogue_env.level.load import LevelRef, load_level
from rogue_env.level.source import Source
from rogue_env.players.neural.agent import FILE_NAME

from ..support.errors import require
from ..support.jobs import Workers
from ..support.progress import say
from . import checkpoint
from .config import GENERATED, FitConfig


class Fitted(NamedTuple):
    agent: Path  # the best one's weights
    best: checkpoint.Evaluation
    exams: list[checkpoint.Evaluation]


def level_to_fit(level: LevelRef) -> Source | None:
    """None for generated levels."""
    is_generated = isinstance(level, str) and match_unless_path(level, [GENERATED])
    return None if is_generated else load_level(level).source


def launch(
    name: str, level: Source | None, out: Path, config: FitConfig, workers: int | None
) -> Fitted:
    checkpoint.check_folder(out)
    for module in ("stable_baselines3", "tensorboard"):
        require(module, "train", "fit")
    from .fit import Fit

    with Workers(workers) as pool:
        training = Fit(level, out, config, pool, _command(name, config))
        try:
            training.run()
        except KeyboardInterrupt:
            say(f"Stopped. Run the same command again to resume from {out}")
            raise
    return Fitted(out / FILE_NAME, training.best, training.status.exams)


def _command(level: str, config: FitConfig) -> str:
    """The command that would make this agent again."""
    words = ["rogue-train", "fit", Path(level).name, "--out", "DIR"]
    for field in dataclasses.fields(config):
        if (value := getattr(config, field.name)) != field.default:
            is_a_path = field.name in ("start_from", "replays")  # weights get shared
            value = Path(value).name if is_a_path else value
            words += f"--{field.name.replace('_', '-')}", str(value)
    return shlex.join(words)
