"""The map being drawn: rooms set into a block of concrete, under a skyline."""

import re
from collections.abc import Iterator, Sequence

from .layout import Plot

_LEAP = 12  # columns within which that open air counts as nearby
_FOOTING = 2  # rows of ground under the lowest room
_OPEN = re.compile(r"\.+")

EMPTY = ord(".")


class Canvas:
    """A cell is an index into `chars`, whose rows each end in a line break."""

    def __init__(self, plots: Sequence[Plot], parapet: int = 4) -> None:
        """A roof stands `parapet` rows above open air nearby, so that no one gets onto it."""
        self.plots = plots
        drawings = [plot.rows() for plot in plots]
        outdoors = [plot for plot, rows in zip(plots, drawings, strict=True) if "." in rows[0]]
        roofs = [
            min([plot.top, *(o.top - parapet for o in outdoors if o.shares_columns(plot, _LEAP))])
            for plot in plots
        ]
        self._left, self._top = min(plot.left for plot in plots), min(roofs)
        self.stride = max(plot.right for plot in plots) - self._left + 1
        self._bottom = max(plot.bottom for plot in plots) + _FOOTING
        self.chars = bytearray((b"." * (self.stride - 1) + b"\n") * (self._bottom - self._top))
        for plot, roof in zip(plots, roofs, strict=True):
            self._fill(b"#", plot.left, plot.right, roof, self._bottom)
        for plot, rows in zip(plots, drawings, strict=True):
            above = (p.bottom for p in plots if p.bottom <= plot.top and p.shares_columns(plot))
            for run in _OPEN.finditer(rows[0]):
                left, right = plot.left + run.start(), plot.left + run.end()
                self._fill(b".", left, right, max(above, default=self._top), plot.top)
        self._drawings = drawings

    def draw(self, index: int, choices: dict[int, int]) -> None:
        """Draw one room, with `choices` in place of its characters."""
        plot = self.plots[index]
        cell, width = self._cell(plot.left, plot.top), plot.right - plot.left
        for line in "\n".join(self._drawings[index]).translate(choices).encode().split():
            self.chars[cell : cell + width] = line
            cell += self.stride

    def find(self, index: int, pattern: re.Pattern[str]) -> Iterator[tuple[str, range]]:
        """Each match in a room's template: its first character, and its cells."""
        plot = self.plots[index]
        corner, stride = self._cell(plot.left, plot.top), plot.right - plot.left + 1
        for match in pattern.finditer("\n".join(self._drawings[index])):
            row, col = divmod(match.start(), stride)
            cell = corner + row * self.stride + col
            yield match[0][0], range(cell, cell + len(match[0]))

    def columns(self, index: int) -> range:
        plot = self.plots[index]
        return range(plot.left - self._left, plot.right - self._left)

    def is_lowest(self, index: int) -> bool:
        """Whether no room lies under this one."""
        plot = self.plots[index]
        return not any(p.top >= plot.bottom and p.shares_columns(plot) for p in self.plots)

    def dig(self, cell: int) -> None:
        """Open a pit from a cell down."""
        self.chars[cell :: self.stride] = b"." * len(range(cell, len(self.chars), self.stride))

    def point(self, cell: int) -> tuple[int, int]:
        return cell % self.stride, cell // self.stride

    def _cell(self, col: int, row: int) -> int:
        return (row - self._top) * self.stride + col - self._left

    def _fill(self, char: bytes, left: int, right: int, top: int, bottom: int) -> None:
        line = char * (right - left)
        for cell in range(self._cell(left, top), self._cell(left, bottom), self.stride):
            self.chars[cell : cell + len(line)] = line
