"""Hurting and killing, for the player and enemies alike."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING, Final

from rogue_env.level.terrain import Rows, Terrain
from rogue_env.level.tiles import SPIKES
from rogue_env.level.units import ticks

from .events import BystanderKilled, Damage, Died, Healed, Hit, Killed
from .pieces.machinery import FORGIVEN
from .player.movement import knock_back
from .state import Enemy, Entity, Player, Round
from .zones import Near

if TYPE_CHECKING:
    from .world import World

_SPIKE_HEIGHT: Final = 0.45


def hazard_at(rows: Rows, near: Near, body: Entity, tick: int, dashing: bool) -> Damage | None:
    """The hazard that a body is touching."""
    x, y, across = body.x, body.y, body.half_width - FORGIVEN
    row = floor(y + body.half_height - 1 + _SPIKE_HEIGHT)
    line = rows[row]
    if (line[floor(x - across)] == SPIKES or line[floor(x + across)] == SPIKES) and (
        y - body.half_height < row + 1
    ):
        return "spikes"
    for piece in near.hazards:
        if harm := piece.hazard(body, tick, dashing):
            return harm
    return None


def hazard_to_player(terrain: Terrain, near: Near, player: Player, tick: int) -> Damage | None:
    return hazard_at(terrain.rows, near, player, tick, player.dashing != 0)


def hurt_player(
    world: World, attacker: str, kind: Damage, amount: int, from_x: float, force: float = 1.0
) -> bool:
    """Returns whether the blow landed."""
    state, player = world.state, world.state.player
    if (
        state.tick < player.invulnerable_until
        or world.invulnerable
        or not (amount and player.health)
    ):
        return False
    player.invulnerable_until = state.tick + ticks(world.tuning.mercy_time)
    if not (player.dashing or player.swept):
        side = -player.facing if player.x == from_x else 1 if player.x > from_x else -1
        knock_back(world.cache, player, side, force, state.tick)
    wound_player(world, attacker, kind, amount)
    return True


def wound_player(world: World, attacker: str, kind: Damage, amount: int) -> None:
    """Damage that nothing wards off."""
    state, player = world.state, world.state.player
    if state.outcome != "playing":
        return
    world.emit(Hit, player, "player", attacker, kind, player.take_damage(amount))
    if not player.health:
        state.outcome = "died"
        world.emit(Died, player, attacker, kind)


def heal(world: World, amount: int) -> None:
    player = world.state.player
    dose = min(amount, world.tuning.max_health - player.health) if player.health else 0
    if dose:
        player.health += dose
        world.emit(Healed, player, dose)


def enemy_hits_player(
    world: World, enemy: Enemy, kind: Damage, amount: int, from_x: float, force: float = 1.0
) -> bool:
    if not hurt_player(world, enemy.kind, kind, amount, from_x, force):
        return False
    if enemy.health:
        world.behaviour(enemy).landed_hit(world, enemy)
    return True


def strike(world: World, enemy: Enemy, kind: Damage, round_: Round, bounced: bool) -> None:
    """A round, or its blast, reaches an enemy."""
    behaviour = world.behaviour(enemy)
    if kind == "explosion":
        is_open = behaviour.is_open_to_explosions(world, enemy)
    else:
        is_open = behaviour.is_open(world, enemy, bounced)
    if not (enemy.health and is_open):
        return
    if not enemy.row.hostile:
        kill_bystander(world, enemy, executed=False)
        return
    world.emit(Hit, enemy, enemy.kind, "player", kind, enemy.take_damage(1))
    if enemy.health:
        behaviour.wounded(world, enemy)
    else:
        round_.kills += 1
        airborne = not world.state.player.grounded
        details = round_.barrel, bounced, airborne, round_.kills
        world.emit(Killed, enemy, enemy.index, enemy.kind, kind, *details)
        world.remove(enemy)


def kill_bystander(world: World, bystander: Enemy, executed: bool) -> None:
    bystander.health = 0
    world.state.bystanders_shot += not executed
    world.emit(BystanderKilled, bystander, bystander.index, executed)
    world.remove(bystander)


def destroy(world: World, enemy: Enemy, kind: Damage) -> None:
    """A pit, or a hazard after a shove."""
    if enemy.health and enemy.row.killable:
        attacker = "player" if enemy.shoved else "world"
        world.emit(Hit, enemy, enemy.kind, attacker, kind, enemy.take_damage(enemy.health))
        world.emit(Killed, enemy, enemy.index, enemy.kind, kind)
        world.remove(enemy)
