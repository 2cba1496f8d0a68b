"""A step on a level ten times as large, with ten times the enemies."""

from collections.abc import Iterator

from rogue_env.level.source import Source

from ..race import game, race, random_play
from ..result import Result

_BLOCK = (
    "..............................d...........................................d.....",
    "................===......................e..................===.................",
    "..........M..........................=========.........................M........",
    "......e...M.....r......^^....+....e...........r.....C....e.....^^...r..M...e....",
    "################################################################################",
)


def measure(levels: list[str]) -> Iterator[Result]:
    cost = race({f"{n}x": random_play(game(_street(n))) for n in (1, 10)})
    figures = f"{cost['10x']:.1f} µs; the small one {cost['1x']:.1f} µs"
    yield Result("step cost, level 10x as large", figures, cost["10x"] / cost["1x"], at_most=1.5)


def _street(blocks: int) -> Source:
    ends = zip("...P#", "...X#", strict=True)
    rows = (first + row * blocks + last for row, (first, last) in zip(_BLOCK, ends, strict=True))
    return Source(f"{blocks} blocks", "map = '''\n" + "\n".join(rows) + "\n'''")
