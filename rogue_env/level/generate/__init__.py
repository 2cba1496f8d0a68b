"""Levels joined from room templates. `docs/generator.md` is the manual."""

from ..source import Source
from .floors import Brief, generate_floor
from .recipe import generate_sector
from .seeds import LEVEL_SEEDS, Split, checked_difficulty, checked_seed, split_of

__all__ = ["LEVEL_SEEDS", "VERSIONS", "Split", "generate_level", "split_of"]

VERSIONS = range(2)


def generate_level(
    level_seed: int, difficulty: float, version: int = 0, mods: tuple[str, ...] = ()
) -> Source:
    """A level file. `difficulty` is from 0 to 1, and only version 1 takes `mods`."""
    level_seed, difficulty = checked_seed(level_seed), checked_difficulty(difficulty)
    if version not in VERSIONS:
        raise ValueError(f"the generator's version must be 0 or 1, not {version!r}")
    if version:
        return generate_floor(level_seed, Brief.drawn(level_seed, difficulty), mods)
    if mods:
        raise ValueError("only the generator's version 1 takes mods")
    return generate_sector(level_seed, difficulty)
