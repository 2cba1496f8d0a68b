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

from .env.discrete import DiscreteActions, SimpleActions
from .env.public_level import Level
from .env.recorder import Recorder
from .env.replay import Replay, ReplayError
from .env.rogue import RogueEnv, Snapshot
from .level.errors import LevelError, LevelWarning
from .level.load import campaign
from .level.tasks import tasks
from .sim import events
from .sim.achievements import ACHIEVEMENTS
from .sim.events import Event

__all__ = [
    "ACHIEVEMENTS",
    "COMPILED",
    "DiscreteActions",
    "Event",
    "Level",
    "LevelError",
    "LevelWarning",
    "Recorder",
    "Replay",
    "ReplayError",
    "RogueEnv",
    "SimpleActions",
    "Snapshot",
    "campaign",
    "events",
    "tasks",
]

gymnasium.register("Rogue-v0", entry_point="rogue_env.env.rogue:RogueEnv")
gymnasium.register("RogueRandom-v0", entry_point="rogue_env.env.generated:RogueRandomEnv")
# v1 is another generator, and not v0 mended.
warnings.filterwarnings("ignore", ".*RogueRandom-v0 is out of date", DeprecationWarning)
gymnasium.register("RogueRandom-v1", entry_point="rogue_env.env.generated:RogueRandomEnvV1")
gymnasium.register("RogueDescent-v0", entry_point="rogue_env.env.descent:DescentEnv")
gymnasium.register("RogueEndless-v0", entry_point="rogue_env.env.endless:EndlessEnv")
gymnasium.register(
    "RogueTask-v0",
    entry_point="rogue_env.env.task:TaskEnv",
    vector_entry_point="rogue_env.env.task_vector:TaskVectorEnv",
)

if not TYPE_CHECKING:  # or any misspelt name would pass for a module

    def __getattr__(name: str) -> ModuleType:
        """`duel` needs an extra, so it is imported only when it is asked for."""
        if name == "duel":
            return importlib.import_module(".duel", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
