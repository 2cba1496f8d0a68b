"""The wall run: up a wall, down it again slowly, or off it with a jump."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.motion import Motion
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE, ticks

from ...events import Event, SkillUsed
from ...state import Player
from ...traits import Traits
from .skill import Skill

if TYPE_CHECKING:
    from ...cache import LevelCache


_PUSH_OFF_TICKS: Final = 8  # steered away from a wall after jumping off it


class WallRun(Skill):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(lifts=True)

    def cooldown(self, tuning: Tuning, player: Player) -> tuple[int, float]:
        return player.wall_ready, tuning.wall_run_cooldown

    def landed(self, player: Player) -> None:
        player.wall = player.wall_spent = player.wall_until = 0


def hold_wall(
    cache: LevelCache, player: Player, dy: float, tick: int, events: list[Event]
) -> float:
    """Run up the wall being pressed against, then slide down it. Returns this tick's move."""
    tuning, side = cache.tuning, player.pushing
    run_speed = tuning.wall_run_speed / TICK_RATE
    if player.vy < -run_speed:
        return dy  # the jump is still the faster way up
    if side != player.wall and tick >= player.wall_ready:
        jump_left = math.pow(min(player.vy, 0.0), 2) / (2 * cache.motion.rise_gravity) - min(
            dy, 0.0
        )
        player.wall, player.climb_left = side, tuning.wall_run_height + jump_left
        player.wall_ready = tick + ticks(tuning.wall_run_cooldown)
        player.can_cut_jump = False
        events.append(SkillUsed(tick, player.x, player.y, "wall_run"))
    if side != player.wall:
        return dy
    player.wall_until = tick + cache.motion.coyote + 1
    if player.climb_left > 0:
        climb = min(run_speed, player.climb_left)
        player.climb_left -= climb
        player.vy = 0.0
        return -climb
    player.vy = min(player.vy, tuning.wall_slide_speed / TICK_RATE)
    return min(dy, player.vy) if dy > 0 else dy


def push_off_wall(motion: Motion, player: Player, tick: int) -> bool:
    """Turn a jump away from the wall just held, if there is one to jump off."""
    if tick >= player.wall_until or player.wall == player.wall_spent:
        return False
    player.wall_spent, player.climb_left, player.wall_until = player.wall, 0.0, 0
    player.facing = player.steering = -player.wall
    player.steered_until = tick + _PUSH_OFF_TICKS
    player.vx = player.facing * motion.speed
    return True


SKILL: Final = WallRun("wall_run")
