"""Sets rooms side by side, doorway to doorway, in one storey or two."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import LevelError
from .rooms import Room

MAX_STRETCH = 2  # extra copies of a column
_MAX_STOREYS = 3  # extra copies of a turn's rows
_MIRROR = str.maketrans("/\\JLFT", "\\/LJTF")


class Pick(NamedTuple):
    """A room, and how it is used."""

    room: Room
    backward: bool = False  # entered by its way out
    stretch: tuple[int, ...] = ()  # extra copies of each column that may repeat


class Plot(NamedTuple):
    """A room's place on the map. `right` and `bottom` lie just outside it."""

    pick: Pick
    left: int
    top: int
    right: int
    bottom: int
    mirrored: bool
    storeys: int = 0

    def rows(self) -> Sequence[str]:
        room = self.pick.room
        rows = list(room.rows)
        rows[room.storey.stop : room.storey.stop] = [rows[at] for at in room.storey] * self.storeys
        for col, extra in reversed(list(zip(room.columns, self.pick.stretch, strict=False))):
            if extra:
                rows = [line[:col] + line[col] * extra + line[col:] for line in rows]
        return "\n".join(rows).translate(_MIRROR)[::-1].split("\n")[::-1] if self.mirrored else rows

    def shares_columns(self, other: "Plot", margin: int = 0) -> bool:
        return self.left < other.right + margin and other.left < self.right + margin


def lay_out(picks: Sequence[Pick], heading: int) -> list[Plot]:
    """`heading` is 1 for a level that sets off to the right, and -1 to the left."""
    for storeys in range(_MAX_STOREYS + 1):
        plots = _chain(picks, heading, storeys)
        if not (clash := _first_clash(plots)):
            return plots
    raise LevelError(f"the rooms {clash} would overlap")


def extent(plots: Sequence[Plot]) -> tuple[int, int]:
    """The width and height of the rooms together."""
    width = max(plot.right for plot in plots) - min(plot.left for plot in plots)
    return width, max(plot.bottom for plot in plots) - min(plot.top for plot in plots)


def _chain(picks: Sequence[Pick], heading: int, storeys: int) -> list[Plot]:
    plots: list[Plot] = []
    edge = floor = 0
    for pick in picks:
        room = pick.room
        width = len(room.rows[0]) + sum(pick.stretch)
        added = storeys * len(room.storey)
        way_in, way_out = (
            row + added * (row >= room.storey.stop) for row in (room.way_in, room.way_out)
        )
        if pick.backward:
            way_in, way_out = way_out, way_in
        left, top = edge if heading > 0 else edge - width, floor - way_in
        turns = room.kind == "turn"
        mirrored = (heading < 0) != (pick.backward and not turns)
        bottom = top + len(room.rows) + added
        plots.append(Plot(pick, left, top, left + width, bottom, mirrored, storeys * turns))
        floor = top + way_out
        if turns:
            heading = -heading
        else:
            edge += heading * width
    return plots


def _first_clash(plots: list[Plot]) -> str | None:
    for index, plot in enumerate(plots):
        for other in plots[index + 2 :]:
            if plot.top < other.bottom and other.top < plot.bottom and plot.shares_columns(other):
                return f"{plot.pick.room.name!r} and {other.pick.room.name!r}"
    return None
