"""`Rogue-v0`: one level of the game as a gymnasium environment."""

from __future__ import annotations

import dataclasses
import json
import math
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from msgspec import Struct

from rogue_env.choices import choose, suggest
from rogue_env.level.load import LevelRef, build_level, load_level
from rogue_env.level.model import Level
from rogue_env.level.source import Source
from rogue_env.level.tiles import ONE_WAY
from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE
from rogue_env.planning.guide import Guide, GuideState
from rogue_env.sim.buttons import SIZES
from rogue_env.sim.cache import cache_of
from rogue_env.sim.events import Event
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import State
from rogue_env.sim.world import World
from rogue_env.view.miniature import PIXELS_SHAPE, draw_miniature

from . import entity_layout, layout, public_level, rewards
from .arguments import from_json, to_json
from .entities import observe_entities
from .playthrough import Info, Playthrough

if TYPE_CHECKING:
    from rogue_env.view.monitor import Monitor

Observation = Any  # an array, or for "entities" a dict of them
OBS_TYPES = "state", "pixels", "entities"
_WHOLE = int, np.integer
_NUMBER = int, float, np.integer, np.floating


class Snapshot(Struct, frozen=True):
    """What `clone_state` returns. Its insides may change from one version to the next."""

    source: Source
    state: State
    guide: GuideState | None


class RogueEnv(gymnasium.Env[Observation, Any]):
    """Reach the exit alive, with one magazine.

    Action: `MultiDiscrete([3, 3, 2, 4, 4])`: move, aim, jump, gun, skill.
    Observation: `"state"`, a flat `float32` vector; `"pixels"`, 72x128x3 `uint8`; or
    `"entities"`, a `Dict` of the player, the tiles and a table of things.
    Reward: `"shaped"`, `"sparse"`, or a mapping of terms to weights.
    End: terminated at an unlocked exit or on death; truncated at `time_limit` seconds.
    Reset options: `state`, from `clone_state`; `at`, an (x, y) to start from; `checkpoint`,
    true to go back to the last one; `level`, to play another for one episode.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "render_modes": ["rgb_array", "human"],
        "render_fps": TICK_RATE / 4,
    }
    reset_options = frozenset({"state", "at", "checkpoint", "level"})
    reward_presets = rewards.PRESETS
    playthrough_type = Playthrough
    # Its observations hide the time limit, and show the objective, the boss and enemies' health.
    is_revised = False

    world: World
    _playthrough: Playthrough
    _spec: EnvSpec | None = None

    def __init__(
        self,
        level: LevelRef | None = None,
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
        level = "1_streets" if level is None else _checked_level(level)
        for name, flag in (("hard", hard), ("invulnerable", invulnerable), ("guidance", guidance)):
            if flag not in (True, False):
                raise ValueError(f"{name} must be True or False, not {flag!r}")
        obs_type = choose(obs_type, OBS_TYPES, "obs_type")
        if render_mode is not None:
            render_mode = choose(render_mode, self.metadata["render_modes"], "render_mode")
        if not isinstance(frame_skip, _WHOLE) or frame_skip < 1:
            raise ValueError(f"frame_skip must be a whole number from 1 up, not {frame_skip!r}")
        if magazine is not None and not (isinstance(magazine, _WHOLE) and 0 <= magazine <= 99):
            raise ValueError(f"magazine must be a whole number from 0 to 99, not {magazine!r}")
        if time_limit is not None and not (isinstance(time_limit, _NUMBER) and time_limit > 0):
            raise ValueError(f"time_limit must be seconds above 0, or math.inf, not {time_limit!r}")
        if not (isinstance(sticky, _NUMBER) and 0 <= sticky <= 1):
            raise ValueError(f"sticky must be a chance, from 0 to 1, not {sticky!r}")
        self.source, self.sticky = load_level(level, tuning).source, float(sticky)
        self.obs_type, self.frame_skip, self.render_mode = obs_type, int(frame_skip), render_mode
        self.magazine = None if magazine is None else int(magazine)
        self.time_limit = None if time_limit is None else float(time_limit)
        self.hard, self.invulnerable, self.guidance = bool(hard), bool(invulnerable), bool(guidance)
        self.reward_weights = rewards.reward_weights(reward, self.reward_presets)
        self.metadata = self.metadata | {"render_fps": TICK_RATE / self.frame_skip}
        self.action_space = gymnasium.spaces.MultiDiscrete(list(SIZES))
        self.observation_space = _observation_space(obs_type)
        self.episode_seed = 0
        self.restored = False  # the episode did not come from `episode_seed` alone
        self.after_tick: Callable[[World], None] | None = None
        self._monitor: Monitor | None = None

    @property
    def spec(self) -> EnvSpec | None:
        """As `gymnasium.make` sets it, but with arguments that `spec.to_json()` can write."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        self._spec = spec and dataclasses.replace(spec, kwargs=to_json(spec.kwargs))

    @property
    def events(self) -> list[Event]:
        """What happened in the last step."""
        return self.world.events

    @property
    def level(self) -> public_level.Level:
        """The one in play."""
        source = self.world.level.source if hasattr(self, "world") else self.source
        return public_level.Level.of(source)

    @property
    def playthrough(self) -> Playthrough:
        return self._playthrough

    @property
    def seconds_allowed(self) -> float:
        return self.time_limit or self.world.level.time_limit

    @property
    def guide(self) -> Guide:
        return self._playthrough.guide

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        options = {
            key: value for key, value in (options or {}).items() if key != "checkpoint" or value
        }
        if unknown := options.keys() - self.reset_options:
            known = suggest(min(unknown), sorted(self.reset_options))
            raise ValueError(f"unknown reset option {min(unknown)!r}; {known}")
        if "state" in options and len(options) > 1:
            raise ValueError("a state is a whole start: give no other reset option with it")
        if "checkpoint" in options and len(options) > 1:
            raise ValueError("a checkpoint is a whole start: give no other reset option with it")
        super().reset(seed=seed)
        if "checkpoint" in options:
            self.return_to_checkpoint()
        elif "state" in options:
            self.rewind(options["state"])
        else:
            self.episode_seed = int(self.np_random.integers(2**32)) if seed is None else seed
            level = self._given_level(options) if "level" in options else self._next_level(options)
            at = options.get("at")
            start = None if at is None else _checked_start(level, at)
            self.world = self._make_world(level, start)
            self.restored = False
            self._begin(None)
        if self.render_mode == "human":
            self.render()
        return self.observe(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        playthrough = self._playthrough
        reward, terminated, truncated = playthrough.advance(
            action, self.frame_skip, self.after_tick
        )
        if self.render_mode == "human":
            self.render()
        observation = playthrough.observe() if self.obs_type == "state" else self.observe()
        return observation, reward, terminated, truncated, self._info()

    def _advance_and_observe(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """The `step` of a subclass that overrides `advance`, which `step` skips for speed."""
        reward, terminated, truncated = self.advance(action)
        if self.render_mode == "human":
            self.render()
        return self.observe(), reward, terminated, truncated, self._info()

    def advance(self, action: Any) -> tuple[float, bool, bool]:
        """`step` without the observation and info, for searches that need neither."""
        return self._playthrough.advance(action, self.frame_skip, self.after_tick)

    def observe(self, scene: Scene | None = None) -> Observation:
        """`scene` has the enemies and shots to show, if they are not to be the true ones."""
        if self.obs_type == "pixels":
            return draw_miniature(self.world, scene, self.is_revised)
        if self.obs_type == "entities":
            return observe_entities(self.world, scene)
        return self._playthrough.observe(scene)

    def reward_terms(self) -> dict[str, float]:
        """The episode's return so far, term by term."""
        weights, totals = self.reward_weights, self._playthrough.totals()
        return {term: weights[term] * total for term, total in zip(weights, totals, strict=True)}

    def clone_state(self) -> Snapshot:
        if not hasattr(self, "world"):
            raise gymnasium.error.ResetNeeded("call reset() before clone_state()")
        world = self.world
        return Snapshot(world.level.source, world.state.copy(), self._playthrough.guide_state())

    def restore_state(self, state: Snapshot) -> Observation:
        self.rewind(state)
        return self.observe()

    def rewind(self, snapshot: Snapshot) -> None:
        """`restore_state` without the observation."""
        if not isinstance(snapshot, Snapshot):
            raise ValueError(f"a state must come from clone_state(), not be a {type(snapshot)}")
        if not hasattr(self, "world") or self.world.level.source != snapshot.source:
            self.world = self._make_world(build_level(snapshot.source), None)
        self.world.adopt(snapshot.state.copy())
        self.world.events = []
        self.restored = True
        self._begin(snapshot.guide and snapshot.guide.copy())

    def return_to_checkpoint(self) -> None:
        """`reset(options={"checkpoint": True})` without the observation."""
        if not hasattr(self, "world") or self.world.state.checkpoint is None:
            raise ValueError("there is no checkpoint to go back to: this episode has passed none")
        self.world.return_to_checkpoint()
        self.world.events = []
        self._begin(None)

    def render(self) -> Any:
        if self.render_mode is None:
            gymnasium.logger.warn("render() needs a render_mode: pass one to gymnasium.make")
            return None
        if self._monitor is None:
            from rogue_env.view.monitor import Monitor  # pygame is loaded only when it is needed

            self._monitor = Monitor()
        if self.render_mode == "rgb_array":
            return self._monitor.picture(self.world)
        self._monitor.show(self.world, self.metadata["render_fps"])
        return None

    def close(self) -> None:
        if self._monitor:
            self._monitor.close()
            self._monitor = None

    def __getstate__(self) -> dict[str, Any]:
        fields = self.__dict__ | {"_monitor": None}
        if fields.pop("world", None):
            del fields["_playthrough"]
            fields["_snapshot"] = self.clone_state()
        return fields

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)
        if snapshot := self.__dict__.pop("_snapshot", None):
            self.rewind(snapshot)
            self.restored = fields["restored"]

    def _next_level(self, options: dict[str, Any]) -> Level:
        return build_level(self.source)

    def _given_level(self, options: dict[str, Any]) -> Level:
        """Under this environment's `tuning`, if it has any."""
        return load_level(_checked_level(options["level"]), json.loads(self.source.tuning))

    def _make_world(self, level: Level, start: Point | None) -> World:
        return World(level, self.episode_seed, self.magazine, self.hard, self.invulnerable, start)

    def _begin(self, guide: GuideState | None) -> None:
        playthrough = self._playthrough = self._make_playthrough(guide)
        playthrough.is_revised, playthrough.sticky = self.is_revised, self.sticky

    def _make_playthrough(self, guide: GuideState | None) -> Playthrough:
        shows_guidance = self.guidance and self.obs_type == "state"
        return self.playthrough_type(
            self.world, self.seconds_allowed, self.reward_weights, shows_guidance, guide
        )

    def _info(self) -> Info:
        return self._playthrough.info()


def _observation_space(obs_type: str) -> gymnasium.Space[Any]:
    if obs_type == "state":
        return gymnasium.spaces.Box(-layout.BOUND, layout.BOUND, (layout.SIZE,), np.float32)
    if obs_type == "pixels":
        return gymnasium.spaces.Box(0, 255, PIXELS_SHAPE, np.uint8)
    return entity_layout.space()


def _checked_level(level: Any) -> LevelRef:
    level = from_json(level)
    if not isinstance(level, str | os.PathLike | Source):
        raise ValueError(
            f"level must be a campaign level's name, a path or a rogue_env.Level, not {level!r}"
        )
    return level


def _checked_start(level: Level, at: Any) -> Point:
    try:
        x, y = (math.floor(value) + 0.5 for value in at)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"a starting spot must be two numbers, x and y, not {at!r}") from None
    if not (0 < x < level.width and 0 < y < level.height):
        raise ValueError(
            f"the spot {at} is outside the map, which is {level.width} by {level.height}"
        )
    if cache_of(level).terrain(0).rows[int(y)][int(x)] > ONE_WAY:
        raise ValueError(f"the spot {at} is inside a wall")
    return x, y
