"""The five channels of an action."""

from itertools import product
from typing import Final, NamedTuple


class Buttons(NamedTuple):
    move: int = 0
    aim: int = 0
    jump: int = 0
    gun: int = 0
    skill: int = 0


SIZES: Final = (3, 3, 2, 4, 4)
# In the order of the `Discrete` actions.
COMBINATIONS: Final = [Buttons(*values) for values in product(*[range(size) for size in SIZES])]
RELEASED: Final = COMBINATIONS[0]

NONE: Final = 0
LEFT: Final = 1
RIGHT: Final = 2
UP: Final = 1
DOWN: Final = 2
FIRE: Final = 1
RECALL: Final = 2
SWAP: Final = 3
DASH: Final = 1
KICK: Final = 2
GADGET: Final = 3

HEADING: Final = [0, -1, 1]  # of a move along x, and of an aim along y
MOVE_FOR: Final = [NONE, RIGHT, LEFT]  # indexed by a heading: 0, 1 or -1
AIM_FOR: Final = [NONE, DOWN, UP]  # likewise


def press(move: int = 0, aim: int = 0, jump: int = 0, gun: int = 0, skill: int = 0) -> Buttons:
    """`Buttons`, without the cost of making new ones."""
    code = ((move * SIZES[1] + aim) * SIZES[2] + jump) * SIZES[3] + gun
    return COMBINATIONS[code * SIZES[4] + skill]
