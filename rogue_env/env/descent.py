"""`RogueDescent-v0`: a whole Descent as one episode."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from rogue_env.level.descent import FLOORS, Run, first_run, floor_source, offer, with_mod
from rogue_env.level.load import build_level, load_level
from rogue_env.level.model import Level
from rogue_env.level.mods import shipped_mods
from rogue_env.level.source import Source
from rogue_env.level.track import Point
from rogue_env.level.tuning import tuning_table
from rogue_env.level.units import Count, Several
from rogue_env.planning.guide import GuideState
from rogue_env.sim.buttons import LEFT, NONE, RIGHT
from rogue_env.sim.pieces.alarm import alarm_level, alarm_share
from rogue_env.sim.scene import Scene
from rogue_env.sim.world import World

from . import entity_layout, layout
from .playthrough import Info, as_buttons
from .rogue import Observation, RogueEnv, Snapshot

CHOICES = LEFT, NONE, RIGHT  # the move that picks each of the mods on offer

_AN_HOUR = 3600.0
_ALARM = layout.index_of("player", "time_used")
_FLOOR = layout.index_of("player", "swept")
_OFFER = layout.SLICES["enemies"]  # between floors there are none to show
_OFFER_SLOT = 30  # values for each mod on offer
_FLOOR_AND_OFFER = entity_layout.PLAYER.index("floor")  # four values, of the entities' player
_OFFER_ROWS = 4  # the first, of the picture


class Floor(msgspec.Struct, frozen=True):
    """As a replay keeps it: whole, so that no change to the generator or to a mod matters."""

    number: int
    level: str
    level_text: str
    tuning: dict[str, Any]
    magazine: Count
    health: Several  # at its start


class DescentSnapshot(Snapshot, frozen=True):
    run: Run
    episode_seed: int  # from which the enemies of later floors vary
    carried: tuple[float, ...]


class DescentEnv(RogueEnv):
    """Ten floors on one stock of health, with PULSE at the bottom.

    The step that clears a floor puts three mods in `info["offer"]`. The next action's move picks
    one (left, none or right), and is played on the next floor.
    End: terminated on death or at the last exit; truncated at `time_limit`, by default an hour.
    Reset options: `state`, from `clone_state`; `level_seed`, the Descent's; `run`, one to take up.
    """

    reset_options = frozenset({"state", "level_seed", "run"})
    is_revised = True

    run: Run

    def __init__(self, **arguments: Any) -> None:
        if "level" in arguments:
            raise ValueError("RogueDescent-v0 makes its own levels; for one level, use Rogue-v0")
        super().__init__(floor_source(first_run(0)), **arguments)
        self.recorded_floors: dict[int, Floor] = {}  # a replay's, in place of generated ones
        self._carried: tuple[float, ...] = ()  # what the floors before add to the reward's terms

    @property
    def offer(self) -> tuple[str, ...]:
        """The mods that the next action chooses among, if it does."""
        return offer(self.run)

    @property
    def seconds_allowed(self) -> float:
        return self.time_limit or _AN_HOUR

    step = RogueEnv._advance_and_observe

    def advance(self, action: Any) -> tuple[float, bool, bool]:
        if not self._playthrough.is_out_of_time and (offered := self.offer):
            self._go_down(offered[CHOICES.index(as_buttons(action).move)])
        state = self.world.state
        was_playing = state.outcome == "playing"
        reward, terminated, truncated = super().advance(action)
        if was_playing and state.outcome == "won" and self.run.floor < FLOORS:
            floor, kills = self.run.floor + 1, self.run.kills + state.kills
            health, score = state.player.health, state.meter.score
            self.run = Run(self.run.seed, floor, health, self.run.mods, state.clock, score, kills)
        if self.offer:
            return reward, False, self._playthrough.is_out_of_time
        return reward, terminated, truncated

    def observe(self, scene: Scene | None = None) -> Observation:
        observation, offered = super().observe(scene), self.offer
        if self.obs_type == "pixels":
            for place, number in enumerate(mod_numbers(offered)):
                observation[_OFFER_ROWS + 4 * place :, :][:3] = 0
                observation[_OFFER_ROWS + 4 * place :, 4 * number : 4 * number + 4][:3] = 255
            return observation
        if self.obs_type == "entities":
            shown = [self.run.floor / FLOORS, *((n + 1) / 10 for n in mod_numbers(offered))]
            observation["player"][_FLOOR_AND_OFFER:][: len(shown)] = shown
            return observation
        observation[_ALARM] = alarm_share(self.world)
        observation[_FLOOR] = self.run.floor / FLOORS
        if offered:
            observation[_OFFER] = 0.0
            for place, number in enumerate(mod_numbers(offered)):
                observation[_OFFER.start + _OFFER_SLOT * place + number] = 1.0
        return observation

    def floor_in_play(self) -> Floor:
        world, source = self.world, self.world.level.source
        rules = tuning_table(world.tuning)
        return Floor(
            self.run.floor, source.file, source.text, rules, world.magazine, self.run.health
        )

    def reward_terms(self) -> dict[str, float]:
        weights = self.reward_weights
        return {
            term: weights[term] * total for term, total in zip(weights, self._totals(), strict=True)
        }

    def clone_state(self) -> DescentSnapshot:
        plain = super().clone_state()
        more = self.run, self.episode_seed, self._carried
        return DescentSnapshot(plain.source, plain.state, plain.guide, *more)

    def rewind(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, DescentSnapshot):
            raise ValueError("a state must come from clone_state() of RogueDescent-v0")
        self.run, self.episode_seed = snapshot.run, snapshot.episode_seed
        super().rewind(snapshot)
        self._carried = snapshot.carried

    def _next_level(self, options: dict[str, Any]) -> Level:
        if "run" in options and "level_seed" in options:
            raise ValueError("a run has its own seed: give no level_seed with it")
        if "run" in options:
            self.run = _checked_run(options["run"])
        else:
            self.run = first_run(options.get("level_seed", self.episode_seed % 2**32))
        return self._level_of(self.run)

    def _level_of(self, run: Run) -> Level:
        if floor := self.recorded_floors.get(run.floor):
            return load_level(Source(floor.level, floor.level_text), floor.tuning)
        return build_level(replace(floor_source(run), tuning=self.source.tuning))

    def _make_world(self, level: Level, start: Point | None) -> World:
        run, seed = self.run, self.episode_seed * FLOORS + self.run.floor
        floor = self.recorded_floors.get(run.floor)
        magazine, health = (floor.magazine, floor.health) if floor else (self.magazine, run.health)
        world = World(level, seed, magazine, self.hard, self.invulnerable)
        state = world.state
        state.player.health = min(health, level.tuning.max_health)
        state.ticks_undone, state.meter.score = run.ticks, run.score
        return world

    def _begin(self, guide: GuideState | None) -> None:
        super()._begin(guide)
        self._playthrough.sticky_from = 1  # a floor's first buttons chose its mod
        self._carried = tuple(-total for total in self._playthrough.totals())

    def _go_down(self, mod: str) -> None:
        """A mod that adds to the most health that one can have adds as much to what one has."""
        run, so_far = with_mod(self.run, mod), self._totals()
        level = self._level_of(run)
        gained = max(0, level.tuning.max_health - self.world.tuning.max_health)
        self.run = replace(run, health=min(run.health + gained, level.tuning.max_health))
        achievements = self.world.state.achievements
        self.world = self._make_world(level, None)
        self.world.state.achievements = achievements
        self._begin(None)
        self._carried = tuple(map(sum, zip(self._carried, so_far, strict=True)))

    def _totals(self) -> list[float]:
        return list(map(sum, zip(self._carried, self._playthrough.totals(), strict=True)))

    def _info(self) -> Info:
        info, run, offered = super()._info(), self.run, self.offer
        info["is_success"] &= not offered
        if offered and not self._playthrough.is_out_of_time:
            info.pop("achievements", None)  # only the floor is over
        info["level_seed"], info["floor"] = run.seed, run.floor
        info["alarm"] = alarm_level(self.world)
        info["mods"], info["offer"] = ",".join(run.mods), ",".join(offered)
        return info


def mod_numbers(names: Sequence[str]) -> list[int]:
    """Their places in the table of mods."""
    return [list(shipped_mods()).index(name) for name in names]


def _checked_run(run: object) -> Run:
    try:
        return msgspec.convert(msgspec.to_builtins(run), Run)
    except (TypeError, msgspec.ValidationError) as error:
        raise ValueError(f"run must come from the `run` of a RogueDescent-v0: {error}") from None
