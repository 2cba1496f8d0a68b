"""Trying a manoeuvre in the mind: the player's own movement, against the threats foreseen."""

import math
from typing import Final

from mypy_extensions import mypyc_attr

from rogue_env.level.track import Point
from rogue_env.level.units import ticks
from rogue_env.sim.buttons import DASH, press
from rogue_env.sim.damage import hazard_to_player
from rogue_env.sim.events import Damage, Event
from rogue_env.sim.physics.blocks import crate_block
from rogue_env.sim.pieces.crumbling import stands_on
from rogue_env.sim.player.movement import move
from rogue_env.sim.state import Player
from rogue_env.sim.world import World
from rogue_env.sim.zones import Near

from .manoeuvre import APPROACHING, STEP, Manoeuvre, perform
from .threats import Threat

WALK_TICKS: Final = 28  # how far ahead a walk or a wait is imagined
_SETTLE_STEPS: Final = 2  # after a landing
_RUN_UP_STEPS: Final = 24  # allowed on top of two whole jumps
_FALL_PATIENCE: Final = 3  # times the longest manoeuvre, for one that is still in the air
_SLIP_TICKS: Final = 20  # by which timing may be off, for each tile of margin
_EARLY_TICKS: Final = 2  # invulnerability is not counted on to its very end


@mypyc_attr(acyclic=True)
class Outcome:
    def __init__(self, body: Player) -> None:
        self.body = body  # where it ends
        self.ticks = 0
        self.hurt_by = ""  # "enemy", or a hazard
        self.hurt_after = 0
        self.fatal = self.flew = False
        self.is_off_the_edge = False  # when it jumps
        self.slack = math.inf  # ticks by which its timing could be off, and no threat be met
        self.gap = 0.0  # to the nearest threat, at the last look
        self.trail: list[Point] = []  # the position after each step


class Rehearsal:
    """For one step of one world."""

    def __init__(self, world: World, threats: list[Threat], margin: float, settle: int = 0) -> None:
        """It goes on for at least `settle` steps after a landing."""
        self.world, self.threats = world, threats
        player = world.state.player
        self._wide, self._tall = player.half_width + 2 * margin, player.half_height + margin
        self._settle, self._wary_settle = settle, max(settle, _SETTLE_STEPS)
        self._speed = world.cache.motion.speed
        self._slip = round(margin * _SLIP_TICKS)
        self._crates = [crate_block(crate) for crate in world.awake_crates]
        self._longest = 4 * world.cache.motion.rise_ticks // STEP + _RUN_UP_STEPS

    def run(
        self, manoeuvre: Manoeuvre, clock: int = APPROACHING, slip: int = 0, dash_slip: int = 0
    ) -> Outcome:
        """With a `slip` of 1 the take-off comes a step late, and with -1 a step early. In the
        air, any `slip` is a step's delay in changing course. `dash_slip` moves a dash likewise."""
        world = self.world
        cache, terrain = world.cache, world.terrain
        body, start = world.state.player.copy(), world.state.tick
        outcome, tick, flew = Outcome(body), start, not body.grounded
        walks = manoeuvre.launch == "none" and not flew
        steps_left = WALK_TICKS // STEP if walks else self._longest
        unheard: list[Event] = []
        owes_a_dash = False
        gives_way: dict[int, int] = {}  # ticks, by crumbling tile
        while steps_left > 0 or (
            not body.grounded and len(outcome.trail) < _FALL_PATIENCE * self._longest
        ):
            steps_left -= 1
            buttons, clock = perform(manoeuvre, clock, cache.motion, body, tick)
            if slip and not world.state.player.grounded:
                buttons, slip = press(body.held.move, jump=buttons.jump), 0
            elif slip > 0 and clock > 0:
                buttons, clock, slip = press(buttons.move), 0, 0
            elif slip and clock > 0:
                body.x, slip = body.x - body.vx * STEP, 0
                buttons = buttons if body.vx else press(jump=buttons.jump)
            if owes_a_dash:
                buttons, owes_a_dash = press(buttons.move, jump=buttons.jump, skill=DASH), False
            elif dash_slip > 0 and buttons.skill == DASH:
                buttons, owes_a_dash, dash_slip = press(buttons.move, jump=buttons.jump), True, 0
            elif dash_slip and buttons.skill == DASH:
                body.x, dash_slip = body.x - body.vx * STEP, 0
            if buttons.jump and clock == 1 and not body.grounded:
                outcome.is_off_the_edge = True
            near = cache.close.at(body.x, body.y)
            for _ in range(STEP):
                tick += 1
                outcome.ticks += 1
                crates = self._crates.copy() if near.platforms else self._crates
                if not move(cache, terrain, crates, near, body, buttons, tick, unheard):
                    outcome.hurt_by, outcome.hurt_after, outcome.fatal = (
                        "crush",
                        outcome.ticks,
                        True,
                    )
                    return outcome
                if tick & 1 and not outcome.hurt_by:
                    if harm := self._harm(near, outcome, tick):
                        outcome.hurt_by, outcome.hurt_after = harm, outcome.ticks
            if near.crumbles and not outcome.hurt_by and self._lingers(near, body, tick, gives_way):
                outcome.hurt_by, outcome.hurt_after = "crumbling", outcome.ticks
            outcome.trail.append((body.x, body.y))
            if self.threats and not outcome.hurt_by and self._is_at_an_exit(body):
                return outcome
            if body.y > world.level.height:
                outcome.fatal = True
                return outcome
            if not body.grounded or body.dashing:
                flew = outcome.flew = True
            elif flew or clock > 0:
                is_wary = bool(self.threats or near.saws)
                steps_left = min(steps_left, self._wary_settle if is_wary else self._settle)
        return outcome

    def _lingers(self, near: Near, body: Player, tick: int, gives_way: dict[int, int]) -> bool:
        """Whether all that the body stands on is about to crumble."""
        world, latest = self.world, 0
        for tile in near.crumbles:
            if stands_on(body, tile):
                left = world.cache.crumbles[tile.index].ticks_left(world)
                fresh = tick - STEP + ticks(world.tuning.crumble_time)
                latest = max(
                    latest,
                    gives_way.setdefault(tile.index, world.state.tick + left if left else fresh),
                )
        return 0 < latest <= tick + _EARLY_TICKS

    def _is_at_an_exit(self, body: Player) -> bool:
        world = self.world
        return world.state.unlocked and any(
            way_out.overlaps(body.x, body.y, body.x, body.y) for way_out in world.level.exits
        )

    def _harm(self, near: Near, outcome: Outcome, tick: int) -> str | None:
        world, body = self.world, outcome.body
        if world.invulnerable or tick < world.state.player.invulnerable_until - _EARLY_TICKS:
            return None
        hazard = hazard_to_player(world.terrain, near, body, tick)
        if not hazard and near.hazards:
            hazard = self._close_shave(body, tick)
        return hazard or ("enemy" if self._is_hit(outcome) else None)

    def _close_shave(self, body: Player, tick: int) -> Damage | None:
        """A hazard that would hurt if the timing were a little off."""
        near, terrain = self.world.cache.close.at(body.x, body.y), self.world.terrain
        early = hazard_to_player(terrain, near, body, tick - self._slip)
        return early or hazard_to_player(terrain, near, body, tick + self._slip)

    def _is_hit(self, outcome: Outcome) -> bool:
        body, nearest, pace = outcome.body, math.inf, 0.0
        for threat in self.threats:
            gap = threat.gap(body.x, body.y, self._tall, outcome.ticks)
            if gap < nearest:
                nearest, pace = gap, abs(threat.vx)
        if nearest < outcome.gap:  # one that it is leaving behind is no danger
            outcome.slack = min(outcome.slack, (nearest - body.half_width) / (self._speed + pace))
        outcome.gap = nearest
        return nearest < self._wide
