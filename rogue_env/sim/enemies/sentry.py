"""The sentry is fixed to a wall, and pulses or sweeps a beam away from it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Spawn
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE

from ..damage import enemy_hits_player
from ..physics.rays import enter_box, ray_end
from ..state import Enemy, Entity
from ..traits import Traits
from .behaviour import Behaviour, Intent, attack, rest, time_is_up, wind_up

if TYPE_CHECKING:
    from ..world import World


def extend_beam(world: World, enemy: Enemy, angle: float, length: float) -> None:
    enemy.beam = ray_end(world.scene(), enemy.x, enemy.y, angle, length)


def beam_touches(enemy: Enemy, body: Entity) -> bool:
    if enemy.beam is None:
        return False
    left, top = body.x - body.half_width, body.y - body.half_height
    right, bottom = body.x + body.half_width, body.y + body.half_height
    dx, dy = enemy.beam[0] - enemy.x, enemy.beam[1] - enemy.y
    return enter_box(enemy.x, enemy.y, dx, dy, left, top, right, bottom) <= 1


def beam_angle(enemy: Enemy, sweeps: bool, progress: float) -> float:
    """Where the beam points, `progress` of the way through an attack."""
    if not sweeps:
        return enemy.gaze
    return enemy.gaze + math.radians(enemy.row.view_angle) * (2 * progress - 1)


class Sentry(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def place(self, world: World, enemy: Enemy, spawn: Spawn) -> None:
        ways = [(spawn.facing, 0), (-spawn.facing, 0), (0, 1), (0, -1)]
        mounted = [w for w in ways if world.terrain.is_solid(enemy.x - w[0], enemy.y - w[1])]
        dx, dy = (mounted or ways)[0]
        enemy.gaze, enemy.facing = math.atan2(dy, dx), dx or spawn.facing

    def intent(self, enemy: Enemy) -> Intent:
        return "beam"

    def act(self, world: World, enemy: Enemy) -> None:
        row, sweeps = enemy.row, world.level.spawns[enemy.index].sweeps
        if enemy.mode == "attack":
            # A steady beam is cast again only now and then, in case a crate has moved.
            if sweeps or not enemy.timer % 8:
                progress = 1 - enemy.timer / max(1.0, row.attack_time * TICK_RATE)
                extend_beam(world, enemy, beam_angle(enemy, sweeps, progress), row.sight)
            player = world.state.player
            if not player.dashing and beam_touches(enemy, player):
                enemy_hits_player(world, enemy, "beam", row.attack_damage, enemy.x)
            if time_is_up(enemy):
                rest(enemy)
        elif time_is_up(enemy):
            if enemy.mode == "windup":
                attack(world, enemy)
            else:
                wind_up(world, enemy)
                extend_beam(world, enemy, beam_angle(enemy, sweeps, 0.0), row.sight)


BEHAVIOUR: Final = Sentry()
