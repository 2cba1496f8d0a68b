"""Every jump, drop, dash and wall run between two footholds, and what each costs."""

from collections.abc import Iterable
from itertools import chain, repeat
from typing import Final, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogue_env.level.model import Level
from rogue_env.level.motion import HALF_WIDTH, Motion
from rogue_env.level.tuning import Tuning

from . import arcs
from .boards import Area, Boards, bits
from .footholds import Footholds
from .lanes import Lanes, Numbers, View

Move = Literal["walk", "ride", "jump", "drop", "dash", "climb"]

_SAFE_SLACK: Final = 1.3  # tiles gained at the two rims, without using the last moment
_COMFORT: Final = 0.8  # of the longest flight, the share that leaves room to spare

# In tiles of running. A leap is dearer than walking the same way, and much dearer near its limit.
_BASE_COST: Final = {"drop": 0.6, "jump": 2.0, "dash": 7.0, "climb": 7.0}
_COLUMN_COST: Final = 1.15
_ROW_COST: Final = 0.4
_TIGHT_COST: Final = 5.0  # for each tile by which a jump is longer than a comfortable one


class Leaps(NamedTuple):
    """Columns of one table. Two cells are joined once, by the simplest move that does it."""

    starts: Numbers
    ends: Numbers
    costs: NDArray[np.float64]
    moves: NDArray[np.object_]
    landed: NDArray[np.bool_]  # if not, its end is where it passes the horizon, still falling


def longest_leap(tuning: Tuning) -> int:
    """In columns."""
    return int(2 * tuning.jump_length + tuning.dash_length)


def leap_cost(motion: Motion, move: Move, across: int, down: int) -> float:
    if move == "drop":
        airtime = motion.ticks_to_fall(down)
    else:
        airtime = motion.rise_ticks + motion.ticks_to_fall(max(0.0, motion.height + down))
    tight = max(0.0, across - max(1.0, _COMFORT * motion.speed * airtime))
    return _BASE_COST[move] + _COLUMN_COST * across + _ROW_COST * abs(down) + _TIGHT_COST * tight


def find_leaps(footholds: Footholds, starts: Area, flights: Area, risky: bool) -> Leaps:
    """Those from the footholds in `starts`. `flights` must hold all that they can pass through."""
    level, machinery = footholds.terrain.level, footholds.machinery
    boards = Boards(footholds.terrain, flights)
    beams = _board_of(machinery.beams, footholds, boards)
    standing = boards.floor | _board_of(machinery.decks, footholds, boards) & boards.open
    cells = bits(standing & boards.of_area(starts))
    if not cells:
        none = np.zeros(0, np.intp)
        return Leaps(none, none, np.zeros(0), np.zeros(0, object), np.zeros(0, bool))
    lanes = Lanes(cells, boards.stride, longest_leap(level.tuning))
    known = {0: _strolls(lanes, boards.floor & ~(boards.spikes | beams))}
    found: dict[tuple[Move, int], int] = {}
    for move, dy, landed in _attempts(level, boards, standing, beams, risky, lanes):
        if fresh := landed ^ landed & known.get(dy, 0):
            known[dy] = known.get(dy, 0) | fresh
            found[move, dy] = found.get((move, dy), 0) | fresh
    group, origins, dx = lanes.read(list(found.values()))
    rows, cols = np.divmod(origins, boards.stride)
    nodes = footholds.node(flights[0], flights[1]) + rows * footholds.stride + cols
    depths = np.array([dy for _, dy in found], np.intp)[group]
    motion, spans = Motion(level.tuning), range(int(abs(dx).max(initial=0)) + 1)
    costs = [leap_cost(motion, move, across, dy) for move, dy in found for across in spans]
    return Leaps(
        nodes,
        nodes + np.minimum(depths, arcs.HORIZON) * footholds.stride + dx,
        np.array(costs)[group * len(spans) + abs(dx)],
        np.array([move for move, _ in found], object)[group],
        depths <= arcs.HORIZON,
    )


def _board_of(nodes: Iterable[int], footholds: Footholds, boards: Boards) -> int:
    left, top, right, bottom = boards.area
    cells = [footholds.cell(node) for node in nodes]
    inside = [(col, row) for col, row in cells if left <= col < right and top <= row < bottom]
    return boards.of_cells(inside) if inside else 0


def _strolls(lanes: Lanes, safe_floor: int) -> int:
    """The places that can as well be walked to: no jump need lead there."""
    safe = View(lanes, safe_floor)[0]
    walked = lanes.middles & safe
    for _ in range(lanes.reach):
        walked |= (walked << 1 | walked >> 1) & safe
    return walked | lanes.middles


def _attempts(
    level: Level, boards: Boards, footholds: int, beams: int, risky: bool, lanes: Lanes
) -> list[tuple[Move, int, int]]:
    """(the move, rows down, the places landed on), the simplest moves first."""
    motion, starts = Motion(level.tuning), lanes.middles
    slack = 1 + 2 * HALF_WIDTH + motion.coyote * motion.speed if risky else _SAFE_SLACK
    air = boards.open if risky else boards.open & ~((boards.spikes | beams) & ~boards.floor)
    space, solid = arcs.Airspace(lanes, boards, air, footholds, beams), View(lanes, boards.solid)
    top = int(motion.height)
    through_floor = starts & View(lanes, boards.one_way & air)[1]
    tries: list[tuple[Move, int, int, Iterable[int]]] = [
        ("drop", starts, 0, arcs.arc(motion, 0, slack)),
        ("drop", through_floor, 1, chain([arcs.TOP], repeat(arcs.DOWN))),
    ]
    tries += [("jump", starts, 0, arcs.arc(motion, peak, slack)) for peak in range(1, top + 1)]
    # Under a ceiling, a jump starts from beyond the rim.
    if roofed := starts & solid[-1]:
        for peak in range(1, top + 1):
            tries.append(("jump", roofed, 0, chain([arcs.SIDE], arcs.arc(motion, peak, slack - 1))))
    if "dash" in level.skills:
        dash = int(level.tuning.dash_length)
        tries += [("dash", starts, 0, arcs.arc(motion, p, slack, dash)) for p in (0, 1, top)]
        tries.append(("dash", starts, 0, [arcs.TOP] + [arcs.DASH] * dash))
    attempts = [
        (move, dy, landed)
        for move, sources, sunk, moves in tries
        for dy, landed in space.landings(sources, sunk, moves)
    ]
    if "wall_run" in level.skills:
        for side in (1, -1):
            climbing = starts & space.floor[0]
            for rise in range(1, int(motion.height + level.tuning.wall_run_height) + 1):
                if rise > top:
                    climbing &= solid[1 - rise] >> 1 if side > 0 else solid[1 - rise] << 1
                climbing &= space.air[-rise]
                over = climbing << 1 if side > 0 else climbing >> 1
                attempts.append(("climb", -rise, over & space.floor[-rise]))
    return attempts
