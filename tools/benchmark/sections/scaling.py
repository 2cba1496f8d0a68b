"""What ten times as much of one thing costs."""

import math
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import count, pairwise

from rogue_env.level.load import load_level
from rogue_env.level.source import Source
from rogue_env.sim.buttons import RELEASED, RIGHT, press
from train.preview.picture import draw_preview
from train.search.solve import solve

from .. import large_levels
from ..race import Contender, game, race, random_play
from ..result import Result

_IN_PROPORTION = 12.5  # "about ten times"
_NO_DEARER = 1.5
_CROWDS = 20, 200, 1_996  # a level may have 2,000 objects
_FIRST_STEPS = 45


def measure(levels: list[str]) -> Iterator[Result]:
    """`levels` play no part: it makes its own."""
    streets = large_levels.street(1), large_levels.street(10)
    yield _step("a random step", streets, lambda level: random_play(game(level)), _NO_DEARER)
    doors = large_levels.doors(50), large_levels.doors(500)
    yield _step("a random step", doors, lambda level: random_play(game(level)), _NO_DEARER)
    for few, many in pairwise(_CROWDS):
        crowds = large_levels.crowd(few), large_levels.crowd(many)
        yield _step("a step once settled", crowds, _settled, _IN_PROPORTION, turns=12)
        heaps = large_levels.crates(few), large_levels.crates(many)
        yield _step("a step at first", heaps, _standing_by, _IN_PROPORTION, turns=4)
    heaps = large_levels.crates(20, depth=2), large_levels.crates(200, depth=20)
    yield _step("a step once settled", heaps, _settled, _IN_PROPORTION)
    # No target: a higher pile takes longer to come down, so a greater share of it is moving.
    for piles in (crowds, heaps):
        yield _step("a step at first", piles, _standing_by, None, turns=4)
    yield from _once("first reset", large_levels.tower, 1_000, lambda level: game(level).reset())
    yield from _once("a run through", large_levels.doors, 50, _run_through)
    yield from _once(
        "preview", large_levels.doors, 50, lambda level: draw_preview(load_level(level))
    )
    yield from _once("solve, out of time", large_levels.flat, 200, solve, repeats=1)


def _step(
    name: str,
    pair: tuple[Source, Source],
    play: Callable[[Source], Contender],
    limit: float | None,
    turns: int = 40,
) -> Result:
    small, large = race({level.file: play(level) for level in pair}, turns).values()
    figures = f"{large:,.1f} µs; {pair[0].file} {small:,.1f} µs"
    return Result(f"{name}, {pair[1].file}", figures, large / small, at_most=limit)


def _standing_by(level: Source) -> Contender:
    """The first seconds, over and over, since a heap settles and a crowd thins out."""
    env = game(level, invulnerable=True)

    def turn() -> int:
        env.reset(seed=0)
        for _ in range(_FIRST_STEPS):
            env.step(RELEASED)
        return _FIRST_STEPS

    return turn


def _settled(level: Source) -> Contender:
    env = game(level, invulnerable=True, time_limit=math.inf)
    env.reset(seed=0)

    def turn() -> int:
        for _ in range(_FIRST_STEPS):
            env.step(RELEASED)
        return _FIRST_STEPS

    return turn  # it settles in the race's warm-up


def _run_through(level: Source) -> None:
    env, over = game(level), False
    env.reset(seed=0)
    while not over:
        _, _, terminated, truncated, _ = env.step(press(RIGHT))
        over = terminated or truncated


def _once(
    name: str,
    make: Callable[[int], Source],
    size: int,
    work: Callable[[Source], object],
    repeats: int = 4,
) -> Iterator[Result]:
    """Work that caches would cheapen, so that each try gets a level of its own."""

    def afresh(size: int, use: str) -> Source:
        return Source(use, make(size).text)

    def contender(size: int, repeats: int) -> Contender:
        def turn() -> int:
            for _ in range(repeats):
                work(afresh(size, f"{name}: {next(tries)}"))
            return repeats

        return turn

    def megabytes(size: int) -> float:
        level = afresh(size, f"{name}: memory")
        tracemalloc.start()
        work(level)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return peak / 1e6

    tries, few, many = count(), make(size).file, make(10 * size).file
    contenders = {few: contender(size, repeats), many: contender(10 * size, 1)}
    small, large = race(contenders, turns=repeats).values()
    figures = f"{large / 1e6:.2f} s; {few} {small / 1e6:.2f} s"
    yield Result(f"time of {name}, {many}", figures, large / small, at_most=_IN_PROPORTION)
    small, large = megabytes(size), megabytes(10 * size)
    figures = f"{large:.0f} MB; {few} {small:.0f} MB"
    yield Result(f"memory of {name}, {many}", figures, large / small, at_most=_IN_PROPORTION)
