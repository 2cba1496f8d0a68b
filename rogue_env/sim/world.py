"""One episode of one level: the state, and the order in which a tick changes it."""

from __future__ import annotations

from collections.abc import Callable
from math import floor, inf
from random import Random
from typing import Final

from rogue_env.level import tiles
from rogue_env.level.erasure import with_holes
from rogue_env.level.model import Box, Level, Switch, indices
from rogue_env.level.motion import HALF_HEIGHT
from rogue_env.level.track import Point

from . import achievements, meter, pits
from .buttons import RECALL, Buttons
from .cache import LevelCache, cache_of
from .damage import destroy, enemy_hits_player, hazard_to_player, heal, hurt_player, wound_player
from .enemies.behaviour import Behaviour
from .enemies.factory import make_enemies
from .enemies.shots import move_shots, parry_shots
from .enemies.squads import Squads
from .events import Event
from .objectives import Objectives
from .physics.blocks import Block, crate_block, platform_block
from .physics.sweep import GRIP
from .pieces.alarm import raise_alarm
from .pieces.checkpoint import remember
from .pieces.crates import make_crates, move_crates
from .pieces.exit import unlock_exit_if_earned
from .player.movement import move
from .scene import STRAY, WAKE_X, WAKE_Y, Scene
from .state import (
    CRATE_HALF,
    ROUND_RADIUS,
    Crate,
    Enemy,
    Meter,
    Placed,
    Player,
    PlayerState,
    RigidBody,
    State,
)
from .weapons.gun import use_gun
from .weapons.rounds import move_rounds, release_rounds

_WAKE_TICKS: Final = 60
_SUNK: Final = 0.01  # more than a rigid body sinks into what it touches
_TOUCH_RANGE: Final = 2.0  # an enemy further off than this is not looked at for a touch


class World:
    def __init__(
        self,
        level: Level,
        seed: int,
        magazine: int | None = None,
        hard: bool = False,
        invulnerable: bool = False,
        start: Point | None = None,
    ) -> None:
        self.level, self.tuning = level, level.tuning
        self.whole_level = level  # `level` has the holes that anti-matter has left
        self._holes: tuple[tuple[int, int], ...] = ()
        self.cache: LevelCache = cache_of(level)
        self.magazine = level.magazine if magazine is None else magazine
        self.hard, self.invulnerable = hard, invulnerable
        self.pace = level.tuning.enemy_pace * (level.tuning.hard_pace if hard else 1.0)
        self._has_alarm = level.tuning.alarm_interval > 0
        self.passes_checkpoint = False  # in this tick, at whose end the state is remembered
        self.events: list[Event] = []  # whoever reads them clears them

        stream = Random(seed)
        x, y = start or level.start
        player = Player(x, floor(y) + 1 - HALF_HEIGHT, level.tuning.max_health)
        player.facing, player.antimatter = level.facing, level.tuning.antimatter_shots
        player.barrels = (*level.barrels, "antimatter") if player.antimatter else level.barrels
        self.state = state = State(player, Meter(), stream.getrandbits(64), self.magazine)
        state.doors_open = state.ways_open = self.cache.doors_open_at_first
        state.waves = (0,) * len(level.lock_ins)
        self.terrain = self.cache.terrain(state.doors_open)
        self.awake: list[Enemy] = []
        self.awake_crates: list[Crate] = []
        self.squads = Squads()

        player.grounded = self.terrain.rows[int(y) + 1][int(x)] >= tiles.ONE_WAY
        state.crates = make_crates(level)
        state.enemies = make_enemies(self, stream)
        state.enemies_left = sum(enemy.counts for enemy in state.enemies)
        state.unlocked = self.objectives.is_met(state)
        self._sort_out_sleepers()

    def adopt(self, state: State) -> None:
        """Carry on from a state of the same level, which this world now owns."""
        self.state = state
        self.renew_terrain()
        self.awake = [state.enemies[index] for index in state.awake]
        self.awake_crates = [state.crates[index] for index in state.awake_crates]
        self.squads.forget()

    def fork(self) -> World:
        """An independent copy."""
        twin = self._another()
        twin.adopt(self.state.copy())
        return twin

    def return_to_checkpoint(self) -> None:
        """There must be one. The state is replaced, not changed."""
        now, then = self.state, self.state.checkpoint
        assert then is not None
        state = then.copy()
        state.checkpoint = then
        state.retries, state.ticks_undone = now.retries + 1, now.clock - then.tick
        self.adopt(state)

    def tick(self, buttons: Buttons) -> None:
        state, events = self.state, self.events
        if state.outcome != "playing":
            return
        player, heard = state.player, len(events)
        tick = state.tick = state.tick + 1
        if (
            tick >= state.woken_until
            or abs(player.x - state.woken_x) >= STRAY
            or abs(player.y - state.woken_y) >= STRAY
        ):
            self.wake()
        if state.timers:
            self._ring_timers()
        if self._has_alarm:
            raise_alarm(self)

        near, before = self.cache.close.at(player.x, player.y), player.held
        crates = self.crates_near(player.x, player.y)
        if not move(self.cache, self.terrain, crates, near, player, buttons, tick, events):
            wound_player(self, "world", "crush", player.health)
        use_gun(self, before)
        if buttons.skill and buttons.skill != before.skill:
            for skill in self.cache.skills:
                if skill.button() == buttons.skill:
                    skill.press(self)

        if self.awake_crates:
            move_crates(self)
        if state.rounds:
            move_rounds(self)
        if state.shots and tick < player.parry_until:
            parry_shots(self, self.tuning.kick_range)
        self._move_enemies()
        for skill in self.cache.skills:
            skill.end_tick(self)

        if hazard := hazard_to_player(self.terrain, near, player, tick):
            hurt_player(self, "world", hazard, self.tuning.hazard_damage, player.x)
        for piece in near.triggers:
            piece.visit(self)
        if self.cache.sensors:
            # Only a round goes on moving out of range, and may come to rest on a plate there.
            has_landed = any(round_.still == 1 for round_ in state.rounds)
            in_range = self.cache.in_range.at(player.x, player.y)
            for piece in self.cache.sensors if has_landed else in_range.sensors:
                piece.sense(self)
        if state.doors_closing:
            for index in indices(state.doors_closing):
                self.cache.doors[index].move(self)
        if pits.has_fallen_out(self.level, player.y, pits.PLAYER):
            wound_player(self, "world", "pit", player.health)
        if len(events) > heard:
            news = events[heard:]
            meter.listen(self, news)
            achievements.listen(self, news)
        if state.meter.charge:
            meter.drain(self)
        if self.level.par is not None:
            meter.follow(self)
        if self.passes_checkpoint:
            remember(self)

    @property
    def objectives(self) -> Objectives:
        return self.cache.objectives

    @property
    def player_state(self) -> PlayerState:
        player = self.state.player
        if not player.health:
            return "dying"
        if self.state.tick < player.shooting_until:
            return "shooting"
        if player.held.gun == RECALL and not player.recall_served:
            return "retrieving"
        if not player.grounded:
            return "jumping"
        return "running" if player.vx else "idle"

    @property
    def slowdown(self) -> int:
        """Enemies and their shots move once in this many ticks."""
        state = self.state
        is_slowed = state.tick < state.meter.slow_until or state.player.alt_fire == "slow"
        return self.tuning.slow_factor if is_slowed else 1

    def scene(self) -> Scene:
        state, player = self.state, self.state.player
        return Scene(
            self.cache,
            self.terrain,
            state,
            player.x,
            player.y,
            self.awake,
            state.shots,
            self.awake_crates,
        )

    def emit(self, kind: Callable[..., Event], where: Placed, *details: object) -> None:
        self.events.append(kind(self.state.tick, where.x, where.y, *details))

    def behaviour(self, enemy: Enemy) -> Behaviour:
        return self.cache.behaviours[enemy.index]

    def is_live(self, switch: Switch) -> bool:
        return self.objectives.is_live(self.state, switch)

    def remove(self, enemy: Enemy) -> None:
        """Take a dead enemy out of play."""
        state = self.state
        if enemy.counts:
            state.enemies_left -= 1
            state.kills += 1
            state.lock_in_kills += state.lock_in >= 0
            if self.tuning.kills_to_heal and not state.kills % self.tuning.kills_to_heal:
                heal(self, 1)
        elif (respawn := self.cache.respawns.get(enemy.index)) is not None:
            respawn.set_timer(self, self.tuning.supply_delay)
        self._take_away(enemy)
        self.behaviour(enemy).died(self, enemy)
        unlock_exit_if_earned(self)

    def renew_terrain(self) -> None:
        """A door has moved, or a floor has crumbled or been erased."""
        state = self.state
        if state.holes != self._holes:
            self._holes, self.level = state.holes, with_holes(self.whole_level, state.holes)
            self.cache = cache_of(self.level)
        self.terrain = self.cache.terrain(state.doors_open)
        if state.floor_gone:
            self.terrain = self.cache.crumbled(self.terrain, state.floor_gone)

    def is_clear(self, box: Box, but_for: Crate | None = None) -> bool:
        """Whether something solid could appear there, and hold no body."""
        state, (left, top, right, bottom) = self.state, box
        inner = left + GRIP, top + GRIP, right - GRIP, bottom - GRIP
        return not (
            state.player.overlaps_box(inner)
            or any(enemy.is_present and enemy.overlaps_box(inner) for enemy in state.enemies)
            or any(c is not but_for and _reaches_into(c, CRATE_HALF, box) for c in state.crates)
            or any(_reaches_into(round_, ROUND_RADIUS, box) for round_ in state.rounds)
        )

    def crates_near(self, x: float, y: float) -> list[Block]:
        """Those that an actor there could meet within a tick."""
        return [
            crate_block(crate)
            for crate in self.awake_crates
            if abs(crate.x - x) < 3 and abs(crate.y - y) < 4
        ]

    def moving_solids(self, x: float, y: float) -> list[Block]:
        solids = self.crates_near(x, y)
        for platform in self.cache.close.at(x, y).solid_platforms:
            solids.append(platform_block(platform, self.state.tick))
        return solids

    def unsettle(self, x: float, y: float, reach: float, crates: list[Crate]) -> None:
        """Something solid has changed here: what rested on it or beside it must look again."""
        for round_ in self.state.rounds:
            _unsettle(round_, x, y, reach)
        for crate in crates:
            _unsettle(crate, x, y, reach)
        for enemy in self.state.enemies:
            if abs(enemy.y - y) < reach and enemy.span_left - reach < x < enemy.span_right + reach:
                enemy.forget_span()

    def wake(self) -> None:
        """Decide anew who is awake."""
        self._sort_out_sleepers()

    def touch(self, enemy: Enemy) -> None:
        """The player and a living enemy overlap."""
        if enemy.mode == "absent" or not enemy.row.hostile:
            return
        for skill in self.cache.skills:
            if skill.wards_off(self, enemy):
                return
        if not enemy.is_helpless:
            enemy_hits_player(self, enemy, "touch", enemy.row.touch_damage, enemy.x)

    def _another(self) -> World:
        """A world under the same rules, to be given a state."""
        return World(self.whole_level, 0, self.magazine, self.hard, self.invulnerable)

    def _ring_timers(self) -> None:
        timers, tick = self.state.timers, self.state.tick
        for number in [number for number, due in timers.items() if due <= tick]:
            if timers.get(number, tick + 1) <= tick:  # an earlier one may have stopped it
                del timers[number]
                self.cache.pieces[number].ring(self)

    def _sort_out_sleepers(self) -> None:
        state, x, y = self.state, self.state.player.x, self.state.player.y
        state.woken_x, state.woken_y, state.woken_until = x, y, state.tick + _WAKE_TICKS
        wide, tall = (WAKE_X, WAKE_Y) if self.tuning.sleep else (inf, inf)
        left, right, top, bottom = x - wide, x + wide, y - tall, y + tall
        # A walker with no span is falling or riding, and would be left hanging if it slept.
        self._keep_awake(
            [
                enemy
                for enemy in state.enemies
                if enemy.health
                and (enemy.alert or enemy.mode != "absent")
                and (
                    (left < enemy.x < right and top < enemy.y < bottom)
                    or enemy.alert
                    or (not enemy.has_span and enemy.row.moves == "walks")
                )
            ]
        )
        if state.crates:
            self.awake_crates = [
                crate
                for crate in state.crates
                if not pits.has_fallen_out(self.level, crate.y, pits.CRATE)
                and (not crate.resting or (left < crate.x < right and abs(crate.y - y) < wide))
            ]
            state.awake_crates = tuple([crate.index for crate in self.awake_crates])

    def _keep_awake(self, enemies: list[Enemy]) -> None:
        self.awake = enemies
        self.state.awake = tuple([enemy.index for enemy in enemies])
        self.squads.forget()

    def _lose(self, enemy: Enemy) -> None:
        """It has fallen out of the map. One that nothing kills is gone all the same."""
        destroy(self, enemy, "pit")
        if enemy.health:
            enemy.health = 0
            self._take_away(enemy)

    def _take_away(self, enemy: Enemy) -> None:
        self._keep_awake([other for other in self.awake if other is not enemy])
        enemy.beam = None
        release_rounds(self, enemy)

    def _move_enemies(self) -> None:
        player, behaviours = self.state.player, self.cache.behaviours
        if self.state.tick % self.slowdown:
            for enemy in self.awake:
                if enemy.health and player.touches(enemy):
                    self.touch(enemy)
            return
        x = player.x
        for enemy in self.awake:
            height = enemy.y
            if enemy.mode == "stunned":
                behaviours[enemy.index].reel(self, enemy)
            else:
                behaviours[enemy.index].act(self, enemy)
            if enemy.y != height:
                self.squads.note_move(enemy, height)
                if pits.has_fallen_out(self.level, enemy.y, pits.ENEMY):
                    self._lose(enemy)
            if abs(enemy.x - x) < _TOUCH_RANGE and enemy.health and player.touches(enemy):
                self.touch(enemy)
        if self.state.shots:
            move_shots(self)


def _reaches_into(body: RigidBody, half: float, box: Box) -> bool:
    left, top, right, bottom = box
    half -= _SUNK
    return left - half < body.x < right + half and top - half < body.y < bottom + half


def _unsettle(body: RigidBody, x: float, y: float, reach: float) -> None:
    if body.resting and abs(body.x - x) < reach and abs(body.y - y) < reach:
        body.still = 0
