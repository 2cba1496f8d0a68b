"""`RogueEndless-v0`: Overclock as a gymnasium environment."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rogue_env.level.corridor import build_district, district_source
from rogue_env.level.model import Level
from rogue_env.level.track import Point
from rogue_env.sim.endless.overclock import Overclock
from rogue_env.sim.world import World

from . import rewards
from .playthrough import EndlessPlaythrough
from .rogue import RogueEnv, Snapshot


class EndlessEnv(RogueEnv):
    """Score as much as you can in a corridor that sweeps you along, faster and faster.

    Action and observation: as in `Rogue-v0`.
    Reward: `"shaped"`, `"sparse"` (the score / 100), or a mapping of terms to weights.
    End: terminated on death; truncated at `time_limit` seconds, by default an hour.
    Reset options: `state`, from `clone_state`; `level_seed`, which picks the corridor.
    """

    reset_options = frozenset({"state", "level_seed"})
    reward_presets = rewards.ENDLESS_PRESETS
    playthrough_type = EndlessPlaythrough

    world: Overclock

    def __init__(
        self,
        obs_type: str = "state",
        frame_skip: int = 4,
        render_mode: str | None = None,
        tuning: Mapping[str, Any] | None = None,
        magazine: int | None = None,
        time_limit: float | None = None,
        hard: bool = False,
        invulnerable: bool = False,
        reward: str | Mapping[str, float] = "shaped",
        guidance: bool = True,
        sticky: float = 0.0,
    ) -> None:
        super().__init__(
            district_source(0, 1),
            obs_type,
            frame_skip,
            render_mode,
            tuning,
            magazine,
            time_limit,
            hard,
            invulnerable,
            reward,
            guidance,
            sticky,
        )
        self._corridor = 0

    def rewind(self, snapshot: Snapshot) -> None:
        if not (isinstance(snapshot, Snapshot) and (run := snapshot.state.run)):
            raise ValueError("a state must come from clone_state() of RogueEndless-v0")
        if not hasattr(self, "world") or self.world.level.source != snapshot.source:
            district = build_district(run.corridor, run.district, snapshot.source.tuning)
            self.world = Overclock(district, 0, self.magazine, self.hard, self.invulnerable)
        super().rewind(snapshot)

    def _next_level(self, options: dict[str, Any]) -> Level:
        corridor = options.get("level_seed", self.episode_seed)
        if not isinstance(corridor, int | np.integer) or corridor < 0:
            raise ValueError(f"level_seed must be a whole number from 0 up, not {corridor!r}")
        self._corridor = int(corridor)
        return build_district(self._corridor, 1, self.source.tuning).level

    def _make_world(self, level: Level, start: Point | None) -> World:
        district = build_district(self._corridor, 1, self.source.tuning)
        return Overclock(district, self.episode_seed, self.magazine, self.hard, self.invulnerable)
