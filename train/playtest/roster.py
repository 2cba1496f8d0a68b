"""Who plays: turns the names given to `--players` into players."""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from rogue_env.choices import match, match_unless_path
from rogue_env.files import user_path
from rogue_env.level.source import Source
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.human.fingers import FRAME_SKIP
from rogue_env.players.human.limits import Limited
from rogue_env.players.human.people import PEOPLE, STYLES, Person
from rogue_env.players.neural.agent import FILE_NAME, Agent, Network
from rogue_env.players.neural.shipped import GENERALIST, SPECIALIST, WEIGHTS_DIR, shipped_weights
from rogue_env.players.policy import Policy

from ..support.errors import UsageError
from .custom import CustomPlayer, source_files

Kind = Literal["person", "agent", "custom", "recorded"]
PEOPLES_KINDS: tuple[Kind, ...] = "person", "recorded"

THE_THREE = tuple(PEOPLE)
DEFAULT_PLAYERS = (*THE_THREE, SPECIALIST, GENERALIST)
BALANCE_PLAYERS = ("regular", SPECIALIST, GENERALIST)
_STYLED = "regular"  # whose hands a style has, unless another is named
_BUILT_IN = (*PEOPLE, *STYLES, SPECIALIST, GENERALIST)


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

    @property
    def character(self) -> Person:
        """Of a simulated person, in its style."""
        person = PEOPLE[self.person]
        return person._replace(habits=person.habits._replace(**STYLES.get(self.style, {})))

    def make_policy(self, seed: int) -> Policy:
        """Of an agent, or of a user's code."""
        player: Agent | CustomPlayer
        if self.network:
            player = Agent(self.network, seed)
        else:
            player = CustomPlayer(self.function, self.folder, seed)
        return Limited(player, PEOPLE[self.person].limits, seed) if self.person else player


def spelt(name: str) -> str:
    """With its built-in parts as reports spell them."""
    return "+".join(filter(None, _parts(name)))


def files_of(name: str) -> list[Path]:
    """All that a player is read from."""
    base, _ = _parts(name)
    if base in _BUILT_IN:
        return list(WEIGHTS_DIR.iterdir())
    path = user_path(base)
    if path.is_dir():
        return [path, *path.glob("*.npz"), *path.glob("*.replay")]
    return [path, *source_files(base, Path.cwd())]


def enter(name: str, level: Source | None, others: Iterable[str] = ()) -> PlayerSpec | None:
    """None for a shipped agent that does not play this level. `others` are the names that the
    caller knows besides, for the message about a mistyped one."""
    base, extra = _parts(name)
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
    path = user_path(base)
    if (path / FILE_NAME).is_file() or (path.suffix == ".npz" and not path.is_dir()):
        return PlayerSpec(name, "agent", extra, network=Network.load(path))
    if base and path.is_dir():
        if extra or not any(path.glob("*.replay")):
            raise UsageError(f"{name}: the folder holds neither {FILE_NAME} nor .replay files")
        return PlayerSpec(name, "recorded", folder=path)
    if ":" in base:
        return PlayerSpec(name, "custom", extra, function=base, folder=Path.cwd())
    known = ", ".join([*others, *_BUILT_IN])
    raise UsageError(
        f"unknown player {name!r}; use {known}, the folder of a fit or of replays, "
        "or module:callable"
    )


@lru_cache(maxsize=8)
def _shipped_network(weights: Path) -> Network:
    return Network.load(weights)


def _parts(name: str) -> tuple[str, str]:
    """The player, and the person or style after a plus sign. A path wins over a built-in name
    that is spelt otherwise."""
    base, plus, extra = name.rpartition("+")
    known = match(extra, PEOPLE | STYLES)
    if not (plus and known) or (known != extra and os.path.exists(user_path(name))):  # noqa: PTH110
        base, known = name, ""
    return match_unless_path(base, _BUILT_IN) or base, known or ""
