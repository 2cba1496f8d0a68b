"""The wrapper that records an episode as a replay."""

import math
from itertools import groupby
from pathlib import PurePath
from typing import Any, Literal, SupportsFloat, cast

import gymnasium
import msgspec

from rogue_env.level.corridor import district_source
from rogue_env.level.descent import Run
from rogue_env.level.tuning import tuning_table
from rogue_env.sim.buttons import COMBINATIONS
from rogue_env.sim.duel import ALL_ORDERS
from rogue_env.sim.endless.overclock import Overclock
from rogue_env.sim.events import Event
from rogue_env.sim.state import Placed
from rogue_env.sim.world import World

from .checksum import checksum
from .descent import DescentEnv, Floor
from .duel import DuelEnv
from .playthrough import Info
from .replay import PATH_TICKS, Replay, ReplayError, Settings
from .rogue import Observation, RogueEnv

_CODES = {buttons: code for code, buttons in enumerate(COMBINATIONS)}
_ORDER_CODES = {orders: code for code, orders in enumerate(ALL_ORDERS)}


def _runs(codes: list[int]) -> list[tuple[int, int]]:
    return [(code, len(list(run))) for code, run in groupby(codes)]


def _position(world: World, thing: Placed | Event) -> tuple[float, float]:
    """Rounded, and in Overclock along the whole corridor."""
    origin = world.district.origin if isinstance(world, Overclock) else 0
    return round(origin + thing.x, 2), round(thing.y, 2)


class Recorder(
    gymnasium.Wrapper[Observation, Any, Observation, Any], gymnasium.utils.RecordConstructorArgs
):
    """Records the current episode; `replay()` gives it so far. It may wrap other wrappers."""

    def __init__(self, env: gymnasium.Env[Observation, Any], player: str = "") -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self, player=player)
        gymnasium.Wrapper.__init__(self, env)
        self._player = player
        self._game = cast("RogueEnv", env.unwrapped)
        self._start: tuple[float, float] | None = None
        self._descent: Run | None = None
        self._begin()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        if (options or {}).get("checkpoint"):
            self._retries.append(len(self._codes))
            self._step_ends = 0  # a death may have cut the last step short
            return observation, info
        self._begin()
        at = (options or {}).get("at")
        self._start = None if at is None else (float(at[0]), float(at[1]))
        self._path.append(_position(self._game.world, self._game.world.state.player))
        self._game.after_tick = self._note_tick
        self._first_clock = self._game.world.state.clock
        self._descent = self._game.run if isinstance(self._game, DescentEnv) else None
        return observation, info

    def step(self, action: Any) -> tuple[Observation, SupportsFloat, bool, bool, Info]:
        result = self.env.step(action)
        self._timed_out = result[3]
        return result

    def replay(self) -> Replay:
        game = self._game
        is_whole = self._path and not game.restored
        if not is_whole or 2 * (game.world.state.clock - self._first_clock) != len(self._checksums):
            raise ReplayError("only an episode played from its start, with no restore, is a replay")
        world, level = game.world, game.world.level
        time_limit, outcome = game.seconds_allowed, world.state.outcome
        if isinstance(game, DescentEnv) and game.offer:
            outcome = "playing"
        corridor = world.district.corridor if isinstance(world, Overclock) else None
        source = level.source if corridor is None else district_source(corridor, 1)
        unended: Literal["timed_out", "unfinished"] = (
            "timed_out" if self._timed_out else "unfinished"
        )
        return Replay(
            player=self._player,
            level=f"descent_{self._descent.seed}" if self._descent else PurePath(source.file).stem,
            level_text=source.text,
            corridor=corridor,
            descent=self._descent,
            floors=self._floors.copy(),
            tuning=tuning_table(level.tuning),
            settings=Settings(
                cast("Any", game.obs_type),
                self._ticks_in_a_step,
                world.magazine,
                time_limit if time_limit < math.inf else None,
                game.hard,
                game.invulnerable,
                game.reward_weights,
                game.guidance,
            ),
            seed=game.episode_seed,
            start=self._start,
            actions=_runs(self._codes),
            orders=_runs(self._orders) if isinstance(game, DuelEnv) else None,
            retries=self._retries.copy(),
            checksums=bytes(self._checksums),
            outcome=unended if outcome == "playing" else outcome,
            score=world.state.meter.score,
            path=self._path.copy(),
            events=[
                msgspec.to_builtins(event) | {"tick": clock, "x": x, "y": y}
                for event, clock, (x, y) in self._events
            ],
        )

    @property
    def _ticks_in_a_step(self) -> int:
        """Of the replay. Sticky buttons may change at any tick."""
        return 1 if self._game.sticky else self._game.frame_skip

    def _begin(self) -> None:
        self._timed_out = False
        self._first_clock = 0  # a Descent may be taken up in the middle
        self._floors: list[Floor] = []
        self._codes: list[int] = []
        self._orders: list[int] = []
        self._retries: list[int] = []
        self._step_ends = 0  # on the clock
        self._checksums = bytearray()
        self._path: list[tuple[float, float]] = []
        self._events: list[tuple[Event, int, tuple[float, float]]] = []

    def _note_tick(self, world: World) -> None:
        tick, player = world.state.tick, world.state.player
        clock = world.state.clock - self._first_clock
        if tick == 1 and isinstance(self._game, DescentEnv):
            self._floors.append(self._game.floor_in_play())
            self._step_ends = 0
        if isinstance(self._game, DuelEnv):
            self._orders.append(_ORDER_CODES[self._game.reins.orders])
        self._checksums += checksum(world)
        if clock > self._step_ends:
            self._step_ends = clock + self._ticks_in_a_step - 1
            self._codes.append(_CODES[player.held])
        if clock % PATH_TICKS == 0 or world.state.outcome != "playing":
            self._path.append(_position(world, player))
        self._events += ((e, clock, _position(world, e)) for e in world.events if e.tick == tick)
