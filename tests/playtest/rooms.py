"""The rooms of `tests/levels/rooms`, each as drawn, mirrored and resized."""

from pathlib import Path
from typing import NamedTuple

from rogue_env.level.source import Source

FOLDER = Path(__file__).parents[1] / "levels" / "rooms"
COPIES = "drawn", "mirrored", "resized"

# For the resized copy: how many more there are of some columns, and of some rows.
STRETCHES = {
    "blind_drop": ({5: 6, 23: 3}, {10: 5}),
    "chimney": ({5: 7, 12: 4}, {9: 5}),
    "crate_backstop": ({1: 3, 19: 2, 25: 3}, {1: 2}),
    "crate_step_high_jump": ({2: 3, 8: 9}, {0: 3}),
    "crate_wrong_way": ({1: 3, 8: 6}, {0: 3}),
    "door_skip": ({5: 9, 16: 3, 30: 12}, {2: 1}),
    "guarded_pillar": ({5: 10, 20: 14}, {0: 3}),
    "hidden_exit": ({15: 3, 30: 25}, {5: 1}),
    "stim": ({5: 8, 10: 6}, {2: 3}),
    "stim_spent": ({3: 5, 10: 7}, {0: 2}),
    "thugs": ({8: 6, 26: 3, 44: 4, 82: 9}, {0: 2}),
    "vault": ({5: 9, 15: 4}, {2: 3}),
}


class Room(NamedTuple):
    source: Source
    columns: list[int]  # for each of its own, the column of the drawn room

    def drawn_x(self, x):
        """Where in the drawn room a place of this one is, to the nearest tile's centre."""
        return self.columns[int(x)] + 0.5


def room(name, copy="drawn"):
    before, drawing, after = (FOLDER / f"{name}.toml").read_text().split("'''")
    rows = drawing.split()
    columns = list(range(len(rows[0])))
    if copy == "mirrored":
        columns.reverse()
    elif copy == "resized":
        more_columns, more_rows = STRETCHES[name]
        columns, rows = _repeated(columns, more_columns), _repeated(rows, more_rows)
    drawing = "".join("\n" + "".join(row[column] for column in columns) for row in rows)
    return Room(Source(f"{name}_{copy}.toml", f"{before}'''{drawing}\n'''{after}"), columns)


def _repeated(parts, more):
    return [part for index, part in enumerate(parts) for _ in range(1 + more.get(index, 0))]
