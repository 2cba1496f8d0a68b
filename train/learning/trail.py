"""A win as a measure of progress, for the stretches in which the guide knows no way."""

from collections.abc import Iterable

from rogue_env.sim.state import State

Cell = tuple[int, int, int, int]

CELL_TILES = 3


class Trail:
    """The cells that the win stands in, less its loops. A cell is a place and what has been done,
    so a hall that is crossed twice is two stretches."""

    def __init__(self, states: Iterable[State]) -> None:
        along = [state for state in states if state.player.grounded]
        self._switches = along[-1].switches_on if along else 0
        self._numbers: dict[Cell, int] = {}
        for cell in map(self._cell, along):
            number = self._numbers.setdefault(cell, len(self._numbers))
            while len(self._numbers) > number + 1:
                self._numbers.popitem()

    def number(self, state: State) -> int | None:
        """Of the cell that the player is in, counted from the start; None off the trail."""
        return self._numbers.get(self._cell(state))

    def _cell(self, state: State) -> Cell:
        col, row = int(state.player.x) // CELL_TILES, int(state.player.y) // CELL_TILES
        return col, row, state.switches_on & self._switches, state.lock_ins_cleared
