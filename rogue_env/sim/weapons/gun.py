"""The gun channel: fire, recall and swap."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.barrels import BarrelRow
from rogue_env.level.units import TICK_RATE, ticks

from ..buttons import FIRE, HEADING, RECALL, SWAP, Buttons
from ..events import Clicked, Fired, Swapped
from ..scene import Scene
from ..state import Round
from .alt_fires import hold_fire
from .antimatter import fire_antimatter
from .barrels import BEHAVIOURS

if TYPE_CHECKING:
    from ..world import World

# Above the player's centre. Its odd size keeps diagonal shots off the exact corners of tiles.
MUZZLE_RISE: Final = 0.0417
_AIM_ANGLE: Final = math.pi / 4


def use_gun(world: World, before: Buttons) -> None:
    """`before` is what was held on the last tick."""
    player, tick = world.state.player, world.state.tick
    gun = player.held.gun
    if gun != before.gun:
        if gun == FIRE:
            player.fire_wanted_until = tick + ticks(world.tuning.fire_buffer) + 1
        elif gun == RECALL:
            player.recall_served, player.fire_wanted_until = False, 0
        elif gun == SWAP and len(player.barrels) > 1:
            following = player.barrels.index(player.barrel) + 1
            player.barrel = player.barrels[following % len(player.barrels)]
            world.emit(Swapped, player, player.barrel)
    if player.fire_ready <= tick < player.fire_wanted_until:
        player.fire_wanted_until = 0
        player.fire_ready = tick + ticks(world.tuning.fire_interval)
        erases, aim = world.tuning.barrels[player.barrel].erases, HEADING[player.held.aim]
        if erases and player.antimatter:
            player.shooting_until = tick + ticks(world.tuning.shooting_time)
            fire_antimatter(world, chamber(world.scene(), player.barrel, player.facing, aim, 0.0))
        elif world.state.ammo and not erases:
            _fire(world, aim)
        else:
            world.emit(Clicked, player)
    if player.alt_from:
        hold_fire(world)


def chamber(scene: Scene, barrel: str, facing: int, aim: int, turn: float) -> Round:
    """A round as it leaves the gun, `turn` radians below the aim.

    It starts inside the player, so a muzzle pressed into a wall changes nothing.
    """
    tuning, angle = scene.cache.tuning, aim * _AIM_ANGLE + turn
    round_ = Round(scene.x, scene.y - MUZZLE_RISE, barrel)
    round_.vx, round_.vy = facing * math.cos(angle), math.sin(angle)
    round_.range_left = tuning.round_range
    round_.thin_walls_left = tuning.barrels[barrel].thin_walls
    return round_


def fan_turn(barrel: BarrelRow, place: int, aim: int) -> float:
    """Of one round of a shot. A level fan opens upward, or the floor would take one every time."""
    steps = (place + 1) // 2 * (-1 if place % 2 else 1) if aim else -place
    return math.radians(barrel.spread * steps)


def _fire(world: World, aim: int) -> None:
    state, player = world.state, world.state.player
    barrel = world.tuning.barrels[player.barrel]
    player.shooting_until = state.tick + ticks(world.tuning.shooting_time)
    if barrel.alt_fire:
        player.alt_from = state.tick + ticks(world.tuning.hold_time)
        player.last_shot = state.rounds_fired
    for place in range(min(barrel.rounds, state.ammo)):
        turn = fan_turn(barrel, place, aim)
        round_ = chamber(world.scene(), player.barrel, player.facing, aim, turn)
        round_.serial = state.rounds_fired
        if barrel.rolls:
            round_.mode = "bomb"
            round_.vx *= world.tuning.roller_speed / TICK_RATE
            round_.vy *= world.tuning.roller_speed / TICK_RATE
        state.rounds.append(round_)
        state.ammo -= 1
        state.rounds_fired += 1
        world.emit(Fired, player, round_.serial, player.barrel, aim)
    BEHAVIOURS[barrel.behaviour].fire(world)
