"""Last Magazine. Importing this registers its gymnasium environments."""

import importlib
import os
from types import ModuleType
from typing import TYPE_CHECKING

from . import engine

# Before pygame is first imported: it would print a banner, swallow SIGTERM, and let Windows
# stretch its pixels.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")

COMPILED = engine.select()

import warnings

import gymnasium

from .env.discrete import DiscreteActions
from .env.replay import Recorder, Replay, ReplayError
from .level.errors import LevelError, LevelWarning
from .level.load import campaign

__all__ = [
    "COMPILED",
    "DiscreteActions",
    "LevelError",
    "LevelWarning",
    "Recorder",
    "Replay",
    "ReplayError",
    "campaign",
]

gymnasium.register("Rogue-v0", entry_point="rogue_env.env.rogue:RogueEnv")
gymnasium.register("RogueRandom-v0", entry_point="rogue_env.env.generated:RogueRandomEnv")
# v1 is another generator, and not v0 mended.
warnings.filterwarnings("ignore", ".*RogueRandom-v0 is out of date", DeprecationWarning)
gymnasium.register("RogueRandom-v1", entry_point="rogue_env.env.generated:RogueRandomEnvV1")
gymnasium.register("RogueDescent-v0", entry_point="rogue_env.env.descent:DescentEnv")
gymnasium.register("RogueEndless-v0", entry_point="rogue_env.env.endless:EndlessEnv")

if not TYPE_CHECKING:  # or any misspelt name would pass for a module

    def __getattr__(name: str) -> ModuleType:
        """`duel` needs an extra, so it is imported only when it is asked for."""
        if name == "duel":
            return importlib.import_module(".duel", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
