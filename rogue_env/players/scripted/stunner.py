"""Gets through armour that drops only for a stun, with whatever the level gives for that."""

from typing import Final, NamedTuple

from rogue_env.planning.manoeuvre import Manoeuvre
from rogue_env.sim.buttons import FIRE, GADGET, KICK, NONE, SWAP
from rogue_env.sim.physics.rays import in_sight, is_within
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy
from rogue_env.sim.weapons.barrels import BEHAVIOURS
from rogue_env.sim.world import World

_SAME_FLOOR: Final = 0.6  # tiles
_WITHIN_REACH: Final = 0.2  # kept in hand, of a kick's range
_BURST_MARGIN: Final = 0.7
_PARRY_LEAD: Final = 0.9  # beyond a kick's range, at which a shot is met
_TURN: Final = 0.6


class Approach(NamedTuple):
    errand: Manoeuvre
    skill: int  # to press now
    parries: bool  # so its shots are not to be dodged
    gun: int = NONE


def approach(world: World, scene: Scene, enemy: Enemy) -> Approach | None:
    """None if there is nothing to do from here but to go on to a firing spot."""
    player, skills, tuning = world.state.player, world.level.skills, world.tuning
    gap, side = abs(enemy.x - player.x), 1 if enemy.x > player.x else -1
    is_level = player.grounded and abs(enemy.y - player.y) < _SAME_FLOOR
    if not (is_level and gap < enemy.row.sight and _is_in_sight(scene, enemy)):
        return None
    can_walk_up = enemy.span_left - _TURN < player.x < enemy.span_right + _TURN
    if "kick" in skills:
        reach = tuning.kick_range + enemy.half_width - _WITHIN_REACH
        # A shot from close by comes too soon to parry, so it lets one be fired first.
        is_aiming = enemy.mode == "windup" and enemy.facing != side
        is_too_late = (gap - reach) / world.cache.motion.speed > enemy.timer - 8
        walks = can_walk_up and not (is_aiming and is_too_late) and not _is_shot_at(scene, enemy)
        x = enemy.x - side * reach if walks and gap > reach else player.x
        return Approach(_facing(player.x, player.facing, side, x), NONE, True)
    if "decoy" in skills and can_walk_up:
        decoy, reach = world.state.decoy, tuning.burst_radius - _BURST_MARGIN
        if decoy is not None:
            is_due = is_within(enemy.x - decoy.x, enemy.y - decoy.y, tuning.burst_radius)
        else:
            is_due = gap < reach + _TURN and world.state.tick >= player.decoy_ready
        if decoy is not None or world.state.tick >= player.decoy_ready:
            skill = GADGET if is_due and not player.held.skill else NONE
            return Approach(
                _facing(player.x, player.facing, side, enemy.x - side * reach), skill, False
            )
    for name in player.barrels if can_walk_up else ():
        if reach := BEHAVIOURS[tuning.barrels[name].behaviour].stuns_within(tuning):
            shot = FIRE if gap < reach and player.facing == side else NONE
            gun = shot if player.barrel == name else SWAP
            x = enemy.x - side * (reach - _BURST_MARGIN) if gap >= reach else player.x
            errand = _facing(player.x, player.facing, side, x)
            return Approach(errand, NONE, False, NONE if gun == player.held.gun else gun)
    return None


def kick_for(world: World, scene: Scene, enemies: list[Enemy]) -> int:
    """The kick, if it would stun one of `enemies` or parry a shot now."""
    state, player, reach = world.state, world.state.player, world.tuning.kick_range
    if "kick" not in world.level.skills or state.tick < player.kick_ready:
        return NONE
    is_due = any(
        0 < (enemy.x - player.x) * player.facing < reach + enemy.half_width
        and abs(enemy.y - player.y) < 0.8
        and enemy.mode != "stunned"
        and world.behaviour(enemy).can_be_stunned()
        for enemy in enemies
    ) or any(
        shot.vx * player.facing < 0 < (shot.x - player.x) * player.facing < reach + _PARRY_LEAD
        and abs(shot.y - player.y) < 0.7
        for shot in scene.shots
    )
    return KICK if is_due and player.held.skill != KICK else NONE


def _is_in_sight(scene: Scene, enemy: Enemy) -> bool:
    return in_sight(scene, scene.x, scene.y, enemy.x, enemy.y)


def _is_shot_at(scene: Scene, enemy: Enemy) -> bool:
    return any(
        shot.owner == enemy.index and not shot.parried and (scene.x - shot.x) * shot.vx > 0
        for shot in scene.shots
    )


def _facing(x: float, facing: int, side: int, to_x: float) -> Manoeuvre:
    """To a place, but with a step toward the enemy if that is what it takes to face it."""
    return Manoeuvre(x + side * _TURN if facing != side and abs(to_x - x) < _TURN else to_x)
