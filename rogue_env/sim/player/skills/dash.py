"""The dash: a level burst that passes through thin walls and lasers."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING, Final

from rogue_env.level.motion import Motion
from rogue_env.level.terrain import Rows, Terrain
from rogue_env.level.tiles import THIN_CONCRETE
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import ticks

from ...buttons import DASH, Buttons
from ...events import Event, SkillUsed
from ...physics.blocks import Block
from ...physics.sweep import GRIP, slide, sweep_y
from ...state import Player
from ...traits import Traits
from .skill import Skill

if TYPE_CHECKING:
    from ...cache import LevelCache


class Dash(Skill):
    def traits(self, tuning: Tuning) -> Traits | None:
        # One may be begun on the ground, and another in the flight that it leads into.
        return Traits(carries=2 * tuning.dash_length, passes_thin_walls=True)

    def button(self) -> int:
        return DASH

    def cooldown(self, tuning: Tuning, player: Player) -> tuple[int, float]:
        return player.dash_ready, tuning.dash_cooldown

    def is_spent(self, player: Player) -> bool:
        return player.dash_spent

    def landed(self, player: Player) -> None:
        player.dash_spent = False

    def begin_move(
        self, cache: LevelCache, player: Player, buttons: Buttons, tick: int, events: list[Event]
    ) -> None:
        pressed = buttons.skill == DASH and player.held.skill != DASH
        if pressed and tick >= player.dash_ready and not (player.dash_spent or player.dashing):
            player.dashing = player.facing
            player.dash_until = tick + cache.motion.dash_ticks
            player.dash_ready = tick + ticks(cache.tuning.dash_cooldown)
            player.vy, player.can_cut_jump = 0.0, False
            events.append(SkillUsed(tick, player.x, player.y, self.name))


def dash_on(
    motion: Motion, terrain: Terrain, blocks: list[Block], player: Player, tick: int
) -> None:
    """One tick of a dash. It never ends inside a thin wall."""
    player.vx = player.dashing * motion.dash_speed
    clear = slide(terrain.without_thin_walls().rows, blocks, player, player.vx)
    if _in_thin_wall(terrain.rows, player):
        if not clear:
            player.dashing = -player.dashing
    elif not clear or tick + 1 >= player.dash_until:
        player.vx = player.dashing * motion.speed * int(clear)
        player.dashing = 0
        player.grounded = sweep_y(terrain.rows, blocks, player, GRIP) < GRIP
        player.dash_spent = not player.grounded


def _in_thin_wall(rows: Rows, player: Player) -> bool:
    across, down = player.half_width - GRIP, player.half_height - GRIP
    left, right = floor(player.x - across), floor(player.x + across)
    top, bottom = rows[floor(player.y - down)], rows[floor(player.y + down)]
    return max(max(top[left], top[right]), max(bottom[left], bottom[right])) >= THIN_CONCRETE


SKILL: Final = Dash("dash")
