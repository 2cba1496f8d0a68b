"""`fit`."""

import dataclasses
import inspect
import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from rogue_env.level.load import load_level
from rogue_env.players.neural.agent import FILE_NAME

from ..learning.config import GENERATED, FitConfig
from ..support.errors import require
from ..support.jobs import Workers
from ..support.progress import say
from .options import JsonFile, LevelName, WorkerCount, check_writable, write_json

_INTERRUPTED = 130


def fit(
    level: LevelName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="For weights, checkpoints and logs.")],
    json: JsonFile = None,
    workers: WorkerCount = None,
    **settings: Any,
) -> None:
    """Train a PPO agent, helped by search. After Ctrl-C, the same command resumes.

    With "generated" as the level, it trains on the training split of RogueRandom-v0.
    """
    source, config = None if level == GENERATED else load_level(level).source, FitConfig(**settings)
    check_writable(out / FILE_NAME)
    for module in ("stable_baselines3", "tensorboard"):
        require(module, "train", "fit")
    from ..learning.fit import Fit  # only now, since it loads torch

    with Workers(workers) as pool:
        training = Fit(source, out, config, pool, _command(level, config))
        try:
            training.run()
        except KeyboardInterrupt:
            say(f"Stopped. Run the same command again to resume from {out}")
            raise typer.Exit(_INTERRUPTED) from None
    best = training.best
    print(
        f"{out / FILE_NAME}: cleared {best.clear_rate:.0%} of its exam after {best.steps:,} steps"
    )
    if json:
        write_json(
            json, {"format": 1, "level": level, "best": best, "exams": training.status.exams}
        )


def _command(level: str, config: FitConfig) -> str:
    """The command that would make this agent again."""
    words = ["rogue-train", "fit", Path(level).name, "--out", "DIR"]
    for field in dataclasses.fields(config):
        if (value := getattr(config, field.name)) != field.default:
            words += f"--{field.name.replace('_', '-')}", str(value)
    return shlex.join(words)


def _with_config_as_options() -> None:
    """Have typer see each field of `FitConfig` in place of `**settings`."""
    *own, _ = inspect.signature(fit).parameters.values()
    fields = inspect.signature(FitConfig).parameters.values()
    fit.__signature__ = inspect.Signature([*own, *fields])  # type: ignore[attr-defined]


_with_config_as_options()
