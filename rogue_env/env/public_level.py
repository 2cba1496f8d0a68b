"""`rogue_env.Level`: a level in memory, for programs that make and change levels."""

import math
import os
from itertools import islice
from numbers import Integral
from random import Random
from typing import Self

from rogue_env.files import write_whole
from rogue_env.level.errors import LevelError
from rogue_env.level.load import LevelRef, build_level, load_level, parse_level, text_source
from rogue_env.level.mutations import changes
from rogue_env.level.retouch import with_cells
from rogue_env.level.source import Source
from rogue_env.planning.guide import Guide
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.sim.world import World

_TRIES = 200


class Level(Source, frozen=True):
    """Good wherever a level is. `text` is its whole file. It never changes, and can be compared,
    hashed and pickled."""

    @classmethod
    def from_text(cls, text: str, name: str = "level") -> Self:
        """Raises `LevelError` as a file would. `name` stands for the file's in messages."""
        return cls.of(text_source(name, text))

    @classmethod
    def load(cls, level: LevelRef) -> Self:
        """A shipped level by name, a level file, or an editor's map."""
        return cls.of(load_level(level).source)

    @classmethod
    def of(cls, source: Source) -> Self:
        return cls(source.file, source.text, source.tuning)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_whole(path, self.text.encode())

    def mutate(self, seed: int) -> Self:
        """A neighbour, which differs in up to three tiles. It is not provably unwinnable, and has
        a plain route to its first goal, unless this one fails in the same way."""
        if not isinstance(seed, Integral):
            raise ValueError(f"seed must be a whole number, not {seed!r}")
        text, soundness = self.text.replace("\r\n", "\n"), _soundness(self)
        proposed = changes(parse_level(text), Random(f"mutate {seed}"))
        for change in filter(None, islice(proposed, _TRIES)):
            neighbour = type(self)(self.file, with_cells(text, change), self.tuning)
            try:
                if _soundness(neighbour) >= soundness:
                    return neighbour
            except LevelError:  # such as a lock-in with nobody left in it
                continue
        raise LevelError(f"{self.file}: the map has no room for a change")

    def __repr__(self) -> str:
        level = build_level(self)
        return f"<Level {level.name!r}, {level.width} by {level.height} tiles>"


def _soundness(source: Source) -> int:
    """0 if it cannot be won, 1 if no plain route is known, and otherwise 2."""
    world = World(build_level(source), 0)
    if why_unwinnable(world):
        return 0
    return 1 if Guide(world).distance == math.inf else 2
