"""The trained agents that come with the game."""

from pathlib import Path

from rogue_env.level.load import campaign, load_level
from rogue_env.level.source import Source

SPECIALIST, GENERALIST = "ppo", "ppo-general"
WEIGHTS_DIR = Path(__file__).parents[1] / "weights"


def shipped_weights(name: str, level: Source | None) -> Path | None:
    """`ppo` plays only the campaign's levels, wherever their files lie."""
    stem = "general" if name == GENERALIST else level and _campaign_name(level)
    path = WEIGHTS_DIR / f"{stem}.npz"
    return path if path.is_file() else None


def _campaign_name(level: Source) -> str | None:
    lines = level.text.splitlines()
    return next((n for n in campaign() if load_level(n).source.text.splitlines() == lines), None)
