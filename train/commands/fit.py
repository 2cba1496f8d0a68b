"""`fit`."""

import inspect
from pathlib import Path
from typing import Annotated, Any

import typer

from rogue_env.files import user_path
from rogue_env.level.load import level_files
from rogue_env.outputs import Outputs
from rogue_env.players.neural.agent import FILE_NAME

from ..learning import checkpoint
from ..learning.config import FitConfig
from ..learning.launch import launch, level_to_fit
from .options import JsonFile, LevelName, WorkerCount, json_line


def fit(
    level: LevelName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="For weights, checkpoints and logs.")],
    json: JsonFile = None,
    workers: WorkerCount = None,
    **settings: Any,
) -> None:
    """Train a PPO agent, helped by search. After Ctrl-C, the same command resumes.

    With "generated" as the level, it trains on the training splits that --mix names.
    """
    source, config = level_to_fit(level), FitConfig(**settings)
    out, inputs = user_path(out), [*level_files(level), *config.inputs()]
    outputs = Outputs([out / FILE_NAME, out / checkpoint.FILE_NAME, json], inputs)
    _, best, exams = launch(level, source, out, config, workers)
    with outputs:
        if json:
            result = {"format": 1, "level": level, "best": best, "exams": exams}
            outputs.write(json, json_line(result))
        cleared = f"cleared {best.clear_rate:.0%} of its exam after {best.steps:,} steps"
        print(f"{out / FILE_NAME}: {cleared}")


def _with_config_as_options() -> None:
    """Have typer see each field of `FitConfig` in place of `**settings`."""
    *own, _ = inspect.signature(fit).parameters.values()
    fields = inspect.signature(FitConfig).parameters.values()
    fit.__signature__ = inspect.Signature([*own, *fields])  # type: ignore[attr-defined]


_with_config_as_options()
