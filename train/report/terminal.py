"""A playtest and a sweep, summed up on standard output."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rogue_env.level.proofread import printable

from ..playtest.balance import Balance
from ..playtest.report import LevelReport, Report
from .wording import HONESTY, Movement, answers, movements, needs, number, percent, percent_range

_TONES = {"good": "bold green", "warn": "bold yellow", "bad": "bold red", "plain": "bold"}
_HEAT = "#7a2530", "#8a4a22", "#7a6a1e", "#4a722a", "#1d7045"  # by fifths of the clear rate


def plain(text: str, style: str = "") -> Text:
    """A level's name is never markup, nor a terminal's escape code."""
    return Text(printable(text), style)


def _table(first: str, *figures: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def print_report(report: Report) -> None:
    """A level that could not be loaded is left to the command's error message."""
    console, played = Console(), [level for level in report.levels if not level.error]
    for level in played:
        _print_level(console, level)
    if len(played) > 1:
        console.print(_campaign(played), "")
    if report.comparison:
        console.print(plain(f"Against {report.comparison.old}, on the same seeds", "bold"))
        console.print(comparison_table(movements(report.comparison)), "")
    for miss in report.missed:
        console.print(plain(f"Missed: {miss}", _TONES["bad"]), soft_wrap=True)
    if played:
        console.print(plain(HONESTY, "dim"))


def _print_level(console: Console, level: LevelReport) -> None:
    section = " from ({:g}, {:g})".format(*level.start) if level.start else ""
    title = plain(f"{level.level}: {level.verdict}{section} ({level.name})", "bold underline")
    console.print(title, soft_wrap=True)
    questions = Table.grid(padding=(0, 2))
    questions.add_column(no_wrap=True)
    questions.add_column(overflow="fold")
    for answer in answers(level):
        short = plain(f"{answer.short}. ", _TONES[answer.tone])
        questions.add_row(answer.question, Text.assemble(short, plain(answer.detail)))
    for label, notes in (
        ("What it needs", [needs(level)] * bool(level.needs)),
        ("Where people quit", [spot.text for spot in level.quit_spots]),
        ("What to change", level.advice),
        ("Second opinions", level.disagreements),
    ):
        for place, note in enumerate(notes):
            questions.add_row(Text("" if place else label, "bold"), plain(note))
    console.print(questions, "")
    figures = "clear", "95%", "tries", "time", "damage", "recovery", "dry", "stuck"
    players = _table("player", "played", *figures)
    for name, stats in level.players.items():
        players.add_row(
            plain(name),
            str(stats.episodes),
            percent(stats.clear_rate),
            percent_range(stats.clear_rate_ci),
            number(stats.attempts_to_clear, 0),
            number(stats.median_seconds, 0, " s"),
            number(stats.mean_damage),
            *map(percent, (stats.recovery_rate, stats.dry_rate, stats.stuck_rate)),
        )
    if level.players:
        console.print(players, "")


def _campaign(levels: list[LevelReport]) -> Table:
    table = _table("level", "verdict", "difficulty")
    table.add_column(no_wrap=True)
    for level in levels:
        grade = level.difficulty if level.difficulty_reliable else None
        bar = Text("#" * round((grade or 0) / 4), "cyan")
        table.add_row(plain(level.level), level.verdict, number(grade, 0), bar)
    return table


def comparison_table(rows: Iterable[Movement]) -> Table:
    table = _table("figure", "old", "new", "change", "95%", "")
    for row in rows:
        table.add_row(
            plain(f"{row.player} {row.figure}".strip()),
            *(row.old, row.new, row.change, row.interval),
            "moved" if row.raw.is_clear else "",
            style="bold" if row.raw.is_clear else "",
        )
    return table


def print_balance(result: Balance) -> None:
    console = Console()
    title = f"{result.level}: mean clear rate of {', '.join(result.judged_by)}"
    console.print(plain(title, "bold"), soft_wrap=True)
    ranges = sorted({setting.recall_range for setting in result.sweep})
    table = _table("magazine", *(f"recall {reach:g}" for reach in ranges))
    for magazine in sorted({setting.magazine for setting in result.sweep}):
        cells = []
        for setting in (setting for setting in result.sweep if setting.magazine == magazine):
            own = (magazine, setting.recall_range) == (result.magazine, result.recall_range)
            marks = "*" * (setting == result.recommended) + "=" * own
            heat = _HEAT[min(int(setting.clear_rate * len(_HEAT)), len(_HEAT) - 1)]
            cells.append(Text(f" {marks:>2} {setting.clear_rate:>4.0%} ", f"#ffffff on {heat}"))
        table.add_row(str(magazine), *cells)
    console.print(table, Text("* recommended   = the level's own values", "dim"), "")
    console.print(plain(result.advice, "bold"))
    console.print(plain(HONESTY, "dim"))
