"""A `module:callable` player: a user's function from the state observation to an action."""

import os
import random
import reprlib
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from rogue_env.env.rogue import RogueEnv
from rogue_env.sim.buttons import COMBINATIONS, Buttons, press
from rogue_env.sim.scene import Scene

from ..support.errors import PlayerError
from ..support.user_code import call

_VALID = frozenset(COMBINATIONS)


class CustomPlayer:
    """A class is made afresh for each episode. Global random streams are seeded, so that its
    episodes repeat."""

    def __init__(self, reference: str, folder: Path | None, seed: int) -> None:
        self._who, function = title(reference), load(reference, folder)
        random.seed(seed)
        np.random.seed(seed % 2**32)
        self._act = call(self._who, function) if isinstance(function, type) else function

    def __call__(self, env: RogueEnv, scene: Scene | None = None) -> Buttons:
        answer = call(self._who, self._act, env.observe(scene))
        action = call(self._who, _as_action, answer)
        if action is None:
            raise PlayerError(
                f"{self._who} returned {' '.join(reprlib.repr(answer).split())}, "
                f"not in {env.action_space}"
            )
        return action


def title(reference: str) -> str:
    return f"the player {reference}"


def load(reference: str, folder: Path | None) -> Callable[..., Any]:
    """`folder` is searched after all the usual places."""
    module, _, name = reference.partition(":")
    if folder and str(folder) not in sys.path:
        sys.path.append(str(folder))  # `python -m` puts it there, but a console script does not
    who = title(reference)
    found = call(who, getattr, call(who, import_module, module, loading=True), name, loading=True)
    if not callable(found):
        raise PlayerError(f"{who} is not callable")
    function: Callable[..., Any] = found
    return function


def check(reference: str, folder: Path | None) -> None:
    """A job, whose result must be able to travel."""
    load(reference, folder)


def source_files(reference: str, folder: Path | None) -> list[Path]:
    """Where its module may lie, found without running it."""
    module = reference.partition(":")[0].replace(".", "/")
    roots = map(Path, [*sys.path, folder or "."])
    places = (root / f"{module}{end}" for root in roots for end in (".py", "/__init__.py"))
    return list(filter(os.path.isfile, places))


def _as_action(answer: object) -> Buttons | None:
    try:
        numbers = tuple(np.asarray(answer).ravel().tolist())
        return press(*map(int, numbers)) if numbers in _VALID else None
    except (TypeError, ValueError):  # ragged, or not numbers
        return None
