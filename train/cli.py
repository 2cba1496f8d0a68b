"""`python -m train` and `rogue-train`."""

import sys

import typer

from rogue_env import LevelError, ReplayError
from rogue_env.exits import as_a_command
from rogue_env.outputs import OutputError
from rogue_env.players.neural.agent import WeightsError
from rogue_env.version import VersionOption

from .commands import (
    balance,
    convert,
    dataset,
    evaluate,
    fit,
    generate,
    playtest,
    preview,
    solve,
    tune,
    watch,
)
from .support.errors import UsageError

app = typer.Typer(
    help="Solve, learn and playtest levels of Last Magazine. "
    "Exit status: 0 fine, 1 a level was not won or missed a threshold, "
    "2 bad input or a broken player or cluster.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _options(version: VersionOption = False) -> None:
    pass


for command in (
    solve.solve,
    fit.fit,
    evaluate.evaluate,
    dataset.dataset,
    playtest.playtest,
    balance.balance,
    preview.preview,
    generate.generate,
    watch.watch,
    tune.tune,
    convert.convert,
    convert.kit,
):
    app.command()(command)


def _check_encoding(arguments: list[str]) -> None:
    """Names go into JSON and replays, which hold only UTF-8."""
    for argument in arguments:
        try:
            argument.encode()
        except UnicodeEncodeError:
            raise UsageError(f"the name {argument!a} is not UTF-8; rename it") from None


def main() -> None:
    with as_a_command(LevelError, OutputError, ReplayError, UsageError, WeightsError):
        _check_encoding(sys.argv[1:])
        app()
