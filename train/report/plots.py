"""Matplotlib figures, made without pyplot so that they need no display."""

import textwrap

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ..playtest.balance import Balance

_PANELS_IN_A_ROW = 3
_LETTERS_AN_INCH = 9


def balance_figure(result: Balance) -> Figure:
    """A heat map of the clear rate for each player, after their mean if several are judged."""
    magazines = sorted({setting.magazine for setting in result.sweep})
    ranges = sorted({setting.recall_range for setting in result.sweep})
    panels = [
        (name, [setting.players[name].clear_rate or 0.0 for setting in result.sweep])
        for name in result.recommended.players
    ]
    if len(result.judged_by) > 1:
        mean = [setting.clear_rate for setting in result.sweep]
        panels.insert(0, (f"mean of {', '.join(result.judged_by)}", mean))
    columns = min(len(panels), _PANELS_IN_A_ROW)
    rows = -(-len(panels) // columns)
    width, height = max(3.2, 1.2 + 0.6 * len(ranges)), 1.2 + 0.42 * len(magazines)
    figure = Figure((max(6.4, columns * width + 1), rows * height + 0.9), layout="constrained")
    outlines = (
        ("recommended", result.recommended.magazine, result.recommended.recall_range, "-", 0.46),
        ("the level's own", result.magazine, result.recall_range, ":", 0.38),
    )
    for place, (title, rates) in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, place)
        grid = np.reshape(rates, (len(magazines), len(ranges)))
        image = axes.imshow(grid, "viridis", vmin=0, vmax=1, origin="lower", aspect="auto")
        for (row, column), rate in np.ndenumerate(grid):
            ink = "black" if rate > 0.55 else "white"
            axes.text(column, row, f"{rate:.0%}", color=ink, ha="center", va="center")
        for label, magazine, reach, line, half in outlines:
            if magazine in magazines and reach in ranges:
                corner = ranges.index(reach) - half, magazines.index(magazine) - half
                box = Rectangle(corner, 2 * half, 2 * half, fill=False, ec="#ff3b6b", lw=2, ls=line)
                box.set_label(label if place == 1 else "")
                axes.add_patch(box)
        axes.set_xticks(range(len(ranges)), [f"{reach:g}" for reach in ranges])
        axes.set_yticks(range(len(magazines)), map(str, magazines))
        axes.set(xlabel="recall range (tiles)", ylabel="magazine (rounds)")
        axes.set_title(title, parse_math=False, fontsize="medium")
    figure.colorbar(image, ax=figure.axes, format=lambda rate, _: f"{rate:.0%}", shrink=0.8)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    letters = int(figure.get_figwidth() * _LETTERS_AN_INCH)  # its own wrapping reads "$" as maths
    figure.suptitle(textwrap.fill(f"{result.level}: clear rate", letters), parse_math=False)
    return figure
