"""Who plays: turns the names given to `--players` into players."""

import random
import sys
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.human.fingers import FRAME_SKIP
from rogue_env.players.human.limits import Limited
from rogue_env.players.human.people import PEOPLE, STYLES
from rogue_env.players.neural.agent import FILE_NAME, Agent, Network
from rogue_env.players.neural.shipped import GENERALIST, SPECIALIST, shipped_weights
from rogue_env.players.policy import Policy
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.buttons import COMBINATIONS, Buttons, press
from rogue_env.sim.scene import Scene

from ..support.errors import UsageError

Kind = Literal["person", "agent", "custom", "recorded"]

THE_THREE = tuple(PEOPLE)
DEFAULT_PLAYERS = (*THE_THREE, SPECIALIST, GENERALIST)
BALANCE_PLAYERS = ("regular", SPECIALIST, GENERALIST)
_STYLED = "regular"  # whose hands a style has, unless another is named
_VALID = frozenset(COMBINATIONS)


class PlayerSpec(NamedTuple):
    """A player as plain data, which any worker can bring to life."""

    name: str
    kind: Kind
    person: str = ""  # whose limits it has, if anyone's
    style: str = ""
    network: Network | None = None
    function: str = ""  # module:callable
    folder: Path | None = None  # of replays, or where the module is looked for

    @property
    def frame_skip(self) -> int:
        return FRAME_SKIP if self.person else STEP

    @property
    def fetches(self) -> bool:
        return STYLES.get(self.style, {}).get("fetch") != 0

    def make_policy(self, seed: int) -> Policy:
        player: Agent | _Custom | Pilot
        if self.network:
            player = Agent(self.network, seed)
        elif self.function:
            player = _Custom(self.function, self.folder, seed)
        else:
            player = Pilot(seed, PEOPLE[self.person].habits._replace(**STYLES.get(self.style, {})))
        return Limited(player, PEOPLE[self.person].limits, seed) if self.person else player


def enter(name: str, level: Source | None) -> PlayerSpec | None:
    """None for a shipped agent that does not play this level."""
    base, plus, extra = name.rpartition("+")
    if not (plus and extra in PEOPLE | STYLES):
        base, extra = name, ""
    if base in PEOPLE and extra not in PEOPLE:
        return PlayerSpec(name, "person", person=base, style=extra)
    if base in STYLES and extra not in STYLES:
        return PlayerSpec(name, "person", person=extra or _STYLED, style=base)
    if extra in STYLES or base in PEOPLE:
        raise UsageError(f"{name}: a style goes with a person, and a person's limits with an agent")
    if base in (SPECIALIST, GENERALIST):
        weights = shipped_weights(base, level)
        return (
            PlayerSpec(name, "agent", extra, network=_shipped_network(weights)) if weights else None
        )
    path = Path(base).expanduser()
    if (path / FILE_NAME).is_file() or (path.suffix == ".npz" and path.is_file()):
        return PlayerSpec(name, "agent", extra, network=Network.load(path))
    if base and path.is_dir():
        if extra or not any(path.glob("*.replay")):
            raise UsageError(f"{name}: the folder holds neither {FILE_NAME} nor .replay files")
        return PlayerSpec(name, "recorded", folder=path)
    if ":" in base:
        _import(base, Path.cwd())
        return PlayerSpec(name, "custom", extra, function=base, folder=Path.cwd())
    names = ", ".join([*PEOPLE, *STYLES, SPECIALIST, GENERALIST])
    raise UsageError(
        f"unknown player {name!r}; use {names}, the folder of a fit or of replays, "
        "or module:callable"
    )


@lru_cache(maxsize=8)
def _shipped_network(weights: Path) -> Network:
    return Network.load(weights)


def _import(reference: str, folder: Path | None) -> Callable[..., Any]:
    module, _, name = reference.partition(":")
    if folder and str(folder) not in sys.path:
        sys.path.append(str(folder))  # `python -m` puts it there, but a console script does not
    try:
        function = getattr(import_module(module), name)
    except Exception as error:  # whatever the researcher's module raises as it loads
        raise UsageError(f"the player {reference} cannot be loaded: {error!r}") from None
    if not callable(function):
        raise UsageError(f"the player {reference} is not callable")
    return cast("Callable[..., Any]", function)


class _Custom:
    """A function from the state observation to an action, or a class of such, made afresh for
    each episode. Global random streams are seeded, so that its episodes repeat."""

    def __init__(self, reference: str, folder: Path | None, seed: int) -> None:
        random.seed(seed)
        np.random.seed(seed % 2**32)
        self._reference, function = reference, _import(reference, folder)
        self._act = function() if isinstance(function, type) else function

    def __call__(self, env: RogueEnv, scene: Scene | None = None) -> Buttons:
        try:
            answer = self._act(env.observe(scene))
            action = tuple(np.asarray(answer).ravel().tolist())
        except Exception as error:
            raise UsageError(f"the player {self._reference} failed: {error!r}") from None
        if action not in _VALID:
            raise UsageError(
                f"the player {self._reference} returned {answer!r}, not in {env.action_space}"
            )
        return press(*map(int, action))
