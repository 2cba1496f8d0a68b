"""Replays: one episode in a small file, readable as it is and checkable by simulating it."""

import gzip
import math
import os
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from rogue_env.files import user_path, write_whole
from rogue_env.level.descent import Run
from rogue_env.level.load import load_level
from rogue_env.level.source import Source
from rogue_env.level.tables import explain
from rogue_env.sim.buttons import COMBINATIONS, Buttons
from rogue_env.sim.duel import ALL_ORDERS

from .checksum import checksum
from .descent import DescentEnv, Floor
from .duel import DuelEnv
from .endless import EndlessEnv
from .rogue import RogueEnv

FORMAT = 2
SUFFIX = ".replay"
MAX_BYTES = 64_000_000  # unpacked
PATH_TICKS = 6  # between the points of the path

_RULES_OF_FORMAT_1 = {"firm_crates": False}
_Code = Annotated[int, Meta(ge=0, lt=len(COMBINATIONS))]
_OrderCode = Annotated[int, Meta(ge=0, lt=len(ALL_ORDERS))]
_DAMAGE = gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, UnicodeError, RecursionError


class ReplayError(ValueError):
    """A replay cannot be read or made. The message names the cause."""


class Settings(Struct, frozen=True):
    """The environment's arguments, other than the level and its tuning."""

    obs_type: Literal["state", "pixels", "entities"]
    frame_skip: Annotated[int, Meta(ge=1)]
    magazine: Annotated[int, Meta(ge=0, le=99)]
    time_limit: Annotated[float, Meta(gt=0)] | None  # None: no limit
    hard: bool
    invulnerable: bool
    reward: dict[str, float]
    guidance: bool


class Replay(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    player: str  # who played, in free words
    level: str
    level_text: str  # in Overclock, the first district's; in a Descent, the last floor's
    corridor: Annotated[int, Meta(ge=0)] | None = None  # Overclock's level seed
    descent: Run | None = None  # as it stood at the start
    floors: list[Floor] = []  # those of it that were played
    tuning: dict[str, Any]  # the whole table, so that a later change of a default does not matter
    settings: Settings
    seed: Annotated[int, Meta(ge=0)]
    start: tuple[float, float] | None
    actions: list[tuple[_Code, Annotated[int, Meta(ge=1)]]]  # a `Discrete` action, and its steps
    # In a duel, PULSE's action and its ticks. `actions` and `outcome` are then the operative's.
    orders: list[tuple[_OrderCode, Annotated[int, Meta(ge=1)]]] | None = None
    retries: list[int] = []  # the steps before which it went back to its checkpoint, from 0
    checksums: bytes  # two bytes for each tick
    outcome: Literal["won", "died", "timed_out", "unfinished"]
    score: int
    path: list[tuple[float, float]]
    events: list[dict[str, Any]]

    @property
    def ticks(self) -> int:
        return len(self.checksums) // 2

    def buttons(self) -> Iterator[Buttons]:
        """The action of each step."""
        for code, steps in self.actions:
            for _ in range(steps):
                yield COMBINATIONS[code]

    def steps(self, env: RogueEnv) -> Iterator[Buttons]:
        """The action of each step, for one who plays them in `env`. Where the run went back to its
        checkpoint, `env` is taken back first."""
        retries = Counter(self.retries)
        for step, buttons in enumerate(self.buttons()):
            for _ in range(retries[step] if env.world.state.checkpoint else 0):
                env.return_to_checkpoint()
            yield buttons

    def without_retries(self) -> list[Buttons]:
        """The buttons of each tick, less the tries that a return to a checkpoint undid."""
        env, kept = self.make_env(), list[Buttons]()
        env.after_tick = lambda world: kept.append(world.state.player.held)
        for buttons in self.steps(env):
            del kept[env.world.state.tick :]
            env.advance(buttons)
        return kept

    def make_env(self, **changes: Any) -> RogueEnv:
        """An environment that stands at the episode's first tick. In a duel's, PULSE follows its
        recorded orders."""
        arguments = msgspec.structs.asdict(self.settings)
        arguments["time_limit"] = self.settings.time_limit or math.inf
        tuning = _RULES_OF_FORMAT_1 | self.tuning if self.format == 1 else self.tuning
        env: RogueEnv
        if self.corridor is not None:
            env = EndlessEnv(tuning=tuning, **arguments | changes)
            env.reset(seed=self.seed, options={"level_seed": self.corridor})
            return env
        if self.descent is not None:
            env = DescentEnv(**arguments | changes)
            env.recorded_floors = {floor.number: floor for floor in self.floors}
            env.reset(seed=self.seed, options={"run": self.descent})
            return env
        level = load_level(Source(self.level, self.level_text), tuning)
        if self.orders is None:
            env = RogueEnv(level.source, **arguments | changes)
        else:
            env = DuelEnv(level.source, **arguments | changes)
            env.recorded_orders = [ALL_ORDERS[c] for c, ticks in self.orders for _ in range(ticks)]
        env.reset(seed=self.seed, options={"at": self.start} if self.start else None)
        return env

    def first_difference(self) -> int | None:
        """Simulate it again: the first tick that differs from the recording, or None."""
        env, sums = self.make_env(), bytearray()
        env.after_tick = lambda world: sums.extend(checksum(world))
        for buttons in self.steps(env):
            env.advance(buttons)
            if len(sums) > len(self.checksums):
                break
        pairs = enumerate(zip_longest(sums, self.checksums))
        return next((at // 2 + 1 for at, (now, then) in pairs if now != then), None)

    def to_bytes(self) -> bytes:
        """The content of its file."""
        return gzip.compress(msgspec.json.encode(self), mtime=0)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_whole(path, self.to_bytes())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Replay":
        try:
            with gzip.open(user_path(path)) as file:
                data = file.read(MAX_BYTES + 1)
            if len(data) > MAX_BYTES:
                raise ReplayError(f"{path}: too large; the limit is 64 MB unpacked")
            version = msgspec.json.decode(data, type=_Header).format
            if version > FORMAT:
                raise ReplayError(
                    f"{path}: format {version} is newer than this version reads ({FORMAT}); "
                    "upgrade rogue-env"
                )
            replay = msgspec.json.decode(data, type=cls)
        except msgspec.ValidationError as error:
            raise ReplayError(f"{path}: not a valid replay: {explain(error)}") from None
        except _DAMAGE:
            raise ReplayError(f"{path}: not a replay, or a damaged one") from None
        except OSError as error:
            raise ReplayError(f"{path}: cannot be read: {error.strerror}") from None
        if sum(steps for _, steps in replay.actions) > replay.ticks:
            raise ReplayError(f"{path}: not a valid replay: it has more steps than ticks")
        if replay.orders is not None and sum(ticks for _, ticks in replay.orders) != replay.ticks:
            raise ReplayError(f"{path}: not a valid replay: PULSE's orders do not fill its ticks")
        return replay


class _Header(Struct):
    format: int
