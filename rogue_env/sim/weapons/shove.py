"""Shoving enemies and crates: the kick, the scatter's shockwave and the roller's blast."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rogue_env.level.units import TICK_RATE

from ..physics.rays import in_sight
from ..state import CRATE_HALF, Crate

if TYPE_CHECKING:
    from ..world import World


def shove_ahead(world: World, reach: float, height: float) -> None:
    """Shove whatever the player can see within `reach` ahead and `height` above or below."""
    player = world.state.player
    side = player.facing
    for enemy in world.awake:
        ahead = (enemy.x - player.x) * side
        if (
            -player.half_width < ahead < reach + enemy.half_width
            and abs(enemy.y - player.y) < height + enemy.half_height
            and in_sight(world.scene(), player.x, player.y, enemy.x, enemy.y)
        ):
            world.behaviour(enemy).stun(world, enemy, side)
    for crate in world.awake_crates:
        face = crate.x - side * (CRATE_HALF + 0.01)
        if (
            0 < (face - player.x) * side < reach
            and abs(crate.y - player.y) < height + CRATE_HALF
            and in_sight(world.scene(), player.x, player.y, face, crate.y)
        ):
            shove_crate(world, crate, side)


def shove_crate(world: World, crate: Crate, side: int) -> None:
    crate.vx, crate.still = side * world.tuning.shove_speed / TICK_RATE, 0
