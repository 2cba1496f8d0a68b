"""What `tune` did: in the terminal, on a page and as JSON."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.text import Text

from rogue_env.level.drawing import Cell, rows_of
from rogue_env.level.load import build_level, parse_level

from ..playtest.compare import compare
from ..playtest.report import FORBIDDABLE, FORMAT, LevelReport, Report, findings_of, to_json
from ..preview.changes import draw_changes
from ..support.words import count
from ..tune.edits import changed_cells
from ..tune.search import Outcome
from ..tune.targets import Targets
from .overlays import png_address
from .page import render_page
from .terminal import comparison_table, plain
from .wording import HONESTY, Movement, movements

_AROUND = 9, 3  # columns and rows that are printed beyond a change
_NARROWEST = 22


class Tuned:
    def __init__(self, outcome: Outcome, targets: Targets) -> None:
        before, after = outcome.before, outcome.after
        assert before.source and after.source
        self._outcome, self._targets, self._sources = (
            outcome,
            targets,
            (before.source, after.source),
        )
        self._cells = changed_cells(*self._sources)
        self._report = Report(seed=outcome.seed, levels=[after], missed=outcome.missed)
        if outcome.edits:
            self._report.baseline = before
            self._report.comparison = compare(before, after, outcome.seed)

    @property
    def headline(self) -> str:
        outcome = self._outcome
        edits = f"{count(len(outcome.edits), 'edit')} ({count(len(self._cells), 'tile')})"
        if outcome.missed:
            nearest = f" The nearest has {edits}." if outcome.edits else ""
            return (
                f"No edits that meet the targets turned up in {outcome.playtests} tries.{nearest}"
            )
        return (
            f"The targets are met with {edits}."
            if outcome.edits
            else "The targets are met as it stands."
        )

    def json(self, written: str | None) -> dict[str, Any]:
        outcome = self._outcome
        return {
            "format": FORMAT,
            "level": outcome.before.level,
            "out": written,
            "targets": {
                key: getattr(self._targets, key) for key in ("difficulty", "min_clear", "forbid")
            },
            "met": not outcome.missed,
            "missed": outcome.missed,
            "edits": [edit.text for edit in outcome.edits],
            "tiles": [
                {"x": x, "y": y, "old": old, "new": new}
                for (x, y), (old, new) in self._cells.items()
            ],
            "playtests": outcome.playtests,
            "seed": outcome.seed,
            "before": to_json(outcome.before),
            "after": to_json(outcome.after),
            "comparison": to_json(self._report.comparison),
        }

    def page(self) -> str:
        old, new = map(build_level, self._sources)
        edits = [edit.text for edit in self._outcome.edits]
        picture = png_address(draw_changes(old, new, self._cells))
        return render_page(
            self._report, {"headline": self.headline, "edits": edits, "picture": picture}
        )

    def print(self) -> None:
        console, outcome = Console(), self._outcome
        title = plain(f"{outcome.before.level}: {self.headline}", "bold")
        console.print(title, soft_wrap=True)
        for edit in outcome.edits:
            console.print(plain(f"  - {edit.text}"), soft_wrap=True)
        for line in self._excerpts():
            console.print(line, soft_wrap=True)
        if comparison := self._report.comparison:
            episodes = max(stats.episodes for stats in outcome.after.players.values())
            console.print("", plain(f"On fresh seeds, {episodes} episodes each", "bold"), sep="\n")
            table = comparison_table(row for row in movements(comparison) if _matters(row))
            for figure, old, new in _counts(outcome.before, outcome.after):
                table.add_row(figure, old, new, style="bold" if old != new else "")
            console.print(table, "")
        for miss in outcome.missed:
            console.print(plain(f"Missed: {miss}", "bold red"), soft_wrap=True)
        console.print(plain(HONESTY, "dim"))

    def _excerpts(self) -> Iterator[Text]:
        """The map around each group of changes, before and after."""
        drawings = [rows_of(parse_level(source.text).map) for source in self._sources]
        for group in _groups(sorted(self._cells)):
            cols, rows = zip(*group, strict=True)
            left, top = max(0, min(cols) - _AROUND[0]), max(0, min(rows) - _AROUND[1])
            width = max(max(cols) + 1 + _AROUND[0] - left, _NARROWEST)
            yield Text(f"\n  {f'before, from ({left}, {top})':{width + 4}}after", "dim")
            for row in range(top, min(len(drawings[0]), max(rows) + 1 + _AROUND[1])):
                line = Text("  ")
                for drawing in drawings:
                    part = plain(drawing[row][left : left + width].ljust(width + 4))
                    for col in (col for col, y in group if y == row):
                        part.stylize("bold reverse", col - left, col - left + 1)
                    line += part
                line.rstrip()
                yield line


def _matters(row: Movement) -> bool:
    return row.figure in ("difficulty", "clear rate") or row.raw.is_clear


def _groups(cells: list[Cell]) -> list[list[Cell]]:
    groups: list[list[Cell]] = []
    for col, row in cells:
        near = (
            g
            for g in groups
            if col - g[0][0] <= 2 * _AROUND[0] and abs(row - g[-1][1]) <= 2 * _AROUND[1]
        )
        if group := next(near, None):
            group.append((col, row))
        else:
            groups.append([(col, row)])
    return groups


def _counts(before: LevelReport, after: LevelReport) -> Iterator[tuple[str, str, str]]:
    if before.verdict != after.verdict:
        yield "verdict", str(before.verdict), str(after.verdict)
    for kind in FORBIDDABLE:
        old, new = (len(findings_of(report, kind)) for report in (before, after))
        if old or new:
            yield f"findings: {kind}", str(old), str(new)
