"""Jumps and falls as strings of one-cell moves, tried from every floor cell at once.

A jump passes each row at a known time, which sets how many cells sideways it may have gone by
then. A sideways move is an allowance: it may be taken either way, or not at all.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Final

from rogue_env.level.motion import Motion

from .boards import Boards
from .lanes import Lanes, View

UP, SIDE, DASH, TOP, DOWN = range(5)  # TOP moves nothing: from there on the arc can land
# Deeper than this a fall goes straight down, or a shaft would join each ledge to all below it.
_STEERED_FALL: Final = 32
HORIZON: Final = _STEERED_FALL + 1  # rows down, to which a flight is followed here


def arc(motion: Motion, peak: int, slack: float, dash: int = 0) -> Iterator[int]:
    """The moves of a jump `peak` rows high (0 walks off an edge), and of the fall after it.

    `slack` is the reach gained by leaving from the rim of one cell and landing on another's.
    """
    spent = 0

    def sideways(tick: float, at_least: int = 0) -> list[int]:
        nonlocal spent
        moves = max(at_least, int(motion.speed * tick + slack) - spent)
        spent += moves
        return [SIDE] * moves

    for row in range(1, peak + 1):
        yield UP
        if row < peak:
            yield from sideways(motion.ticks_to_rise(row + 1))
    # A lower jump is timed as if it met a ceiling, which is the shortest that it can be.
    height = motion.height if peak == int(motion.height) else peak + 0.1 if peak else 0.0
    top_tick = motion.ticks_to_rise(min(height, motion.height))
    yield TOP
    yield from sideways(top_tick + motion.ticks_to_fall(height - peak), at_least=1)
    yield from [DASH] * dash
    for depth in count(1):
        yield DOWN
        if depth <= _STEERED_FALL:
            yield from sideways(top_tick + motion.ticks_to_fall(height - peak + depth))


class Airspace:
    """What lies around each foothold, as far as a body in flight is concerned."""

    def __init__(self, lanes: Lanes, boards: Boards, air: int, footholds: int, beams: int) -> None:
        self.air, self.floor = View(lanes, air), View(lanes, boards.floor)
        self.footholds = self.floor if footholds == boards.floor else View(lanes, footholds)
        self._below = View(lanes, air & ~boards.one_way)
        through = air | boards.thin | beams
        self._through = self.air if through == air else View(lanes, through)

    def landings(self, flying: int, dy: int, moves: Iterable[int]) -> Iterator[tuple[int, int]]:
        """Follow `moves` from `dy` rows below the footholds: (dy, the places landed on).

        What is still falling at the horizon comes last, with a `dy` of one more.
        """
        air, start, falling = self.air, dy, False
        for move in moves:
            if move == UP:
                dy -= 1
                flying &= air[dy]
            elif move == DOWN:
                flying &= air[dy] & self._below[dy + 1]
                dy += 1
            elif move == TOP:
                falling = True
                if dy == start:
                    continue
            else:
                flying |= (flying << 1 | flying >> 1) & (self._through if move == DASH else air)[dy]
            if not flying:
                return
            if falling and (landed := flying & self.footholds[dy]):
                # A dash carries on through a beam that stands on the floor.
                if move != DASH:
                    flying ^= landed & self.floor[dy]
                yield dy, landed
            if dy == HORIZON:
                yield dy + 1, flying
                return
