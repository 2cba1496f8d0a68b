"""The trained agents that come with the game."""

from pathlib import Path

from rogue_env.level.load import campaign, classic, load_level
from rogue_env.level.source import Source

SPECIALIST, GENERALIST = "ppo", "ppo-general"
WEIGHTS_DIR = Path(__file__).parents[1] / "weights"


def shipped_weights(name: str, level: Source | None) -> Path | None:
    """`ppo` plays only the levels that it has weights for, wherever their files lie."""
    stems = ["general"] if name == GENERALIST else _names_of(level) if level else []
    paths = (WEIGHTS_DIR / f"{stem}.npz" for stem in stems)
    return next((path for path in paths if path.is_file()), None)


def _names_of(level: Source) -> list[str]:
    lines, names = level.text.splitlines(), [*classic(), *campaign()]
    return [name for name in names if load_level(name).source.text.splitlines() == lines]
