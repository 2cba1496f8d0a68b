"""`evaluate`."""

from typing import Annotated

import typer

from rogue_env.outputs import Outputs

from ..playtest.roster import files_of
from ..research.evaluate import EPISODES, Protocol, evaluate_player
from ..research.scores import Evaluation
from ..support.jobs import DEFAULT_TIMEOUT, Workers
from .options import JsonFile, ObsType, Scheduler, Seed, Timeout, WorkerCount, json_line, listed


def evaluate(
    player: Annotated[
        str,
        typer.Argument(
            metavar="PLAYER",
            help="A built-in player, solver, random, hold-right, an agent's weights, "
            "or module:callable.",
        ),
    ],
    json: JsonFile = None,
    tasks: Annotated[
        list[str] | None, typer.Option(metavar="NAME,...", help="[default: all]")
    ] = None,
    episodes: Annotated[
        int, typer.Option(min=1, max=10**6, help="Test levels of each task.")
    ] = EPISODES,
    obs_type: ObsType = "state",
    sticky: Annotated[float, typer.Option(help="The chance that a tick repeats the last.")] = 0.0,
    seed: Seed = 0,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Score a player on the test levels of RogueTask-v0."""
    outputs = Outputs([json], files_of(player))
    chosen = listed("--tasks", *tasks) if tasks else None
    protocol = Protocol.checked(chosen, episodes, obs_type, sticky)
    with Workers(workers, scheduler, timeout, isolate=True) as pool:
        result = evaluate_player(player, protocol, seed, pool)
    with outputs:
        if json:
            how = {"episodes": episodes, "obs_type": obs_type, "sticky": sticky, "seed": seed}
            tables = {"tasks": result.task_rows(), "achievements": result.achievement_rows()}
            fields = {"format": 1, "player": player, "score": result.score, **how, **tables}
            outputs.write(json, json_line(fields))
        _show(player, result)


def _show(player: str, result: Evaluation) -> None:
    print(f"{'task':14}{'won':>5}  95% interval")
    for row in result.task_rows():
        interval = f"{row['success_rate_low']:.0%} to {row['success_rate_high']:.0%}"
        print(f"{row['task']:14}{row['success_rate']:5.0%}  {interval}")
    print(f"{player}: score {result.score:.1f} of 100")
