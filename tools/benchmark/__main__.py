"""`python -m tools.benchmark [SECTION...]`: exits with 1 if a target is missed."""

import pkgutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Column, Table

import rogue_env
from train.support.progress import warn_if_uncompiled

from . import sections
from .result import Result

SECTIONS = [module.name for module in pkgutil.iter_modules(sections.__path__)]


def main(
    names: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(SECTIONS)}. Default: all.")
    ] = None,
    level: Annotated[
        list[str] | None, typer.Option(help="A level's name or path. Default: the campaign.")
    ] = None,
) -> None:
    """Measure speed and memory against their targets."""
    if unknown := set(names or ()) - set(SECTIONS):
        raise typer.BadParameter(f"no section {min(unknown)!r}; choose from {', '.join(SECTIONS)}")
    levels = level or rogue_env.campaign()
    warn_if_uncompiled()
    table = Table("Measure", "Figures", Column("Ratio", justify="right"), "Target", "Met")
    missed = False
    for name in names or SECTIONS:
        typer.echo(f"measuring {name}", err=True)
        for result in _measure(name, levels):
            missed |= not result.met
            verdict = "yes" if result.met else "NO"
            table.add_row(
                result.name, result.figures, f"{result.ratio:.2f}", result.target, verdict
            )
        table.add_section()
    Console(markup=False, width=120).print(table)
    raise typer.Exit(int(missed))


def _measure(name: str, levels: list[str]) -> list[Result]:
    """In a new process: memory that an earlier section has freed would hide this one's growth."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(sections.rows_of, name, levels).result()


typer.run(main)
