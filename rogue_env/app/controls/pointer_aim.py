"""Aiming at a point, with nothing but the buttons that keys could hold.

The rules turn the player only by a move, and give aiming down two more meanings. So each tick's
move is tried out on a copy of the player first.
"""

import math

from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE, ticks
from rogue_env.sim.buttons import AIM_FOR, DASH, DOWN, FIRE, HEADING, KICK, MOVE_FOR, NONE, Buttons
from rogue_env.sim.events import DroppedThrough, Event
from rogue_env.sim.player.movement import move
from rogue_env.sim.state import Player, Round
from rogue_env.sim.weapons.alt_fires import is_of_last_shot
from rogue_env.sim.weapons.gun import MUZZLE_RISE
from rogue_env.sim.world import World

_LEVEL = math.tan(math.pi / 8)  # half-way between two aims
_OVERHEAD, _ON_THE_BODY = 0.25, 0.5  # tiles within which the side, or the whole aim, stays as it is
_A_STEP = 1.0  # tiles: more than anything moves in a tick


class PointerAim:
    def __init__(self, player: Player) -> None:
        self.facing, self.aim = player.facing, 0  # each -1, 0 or 1
        self._target = player.x, player.y
        self._trigger = player.held.gun == FIRE
        self._shot_until = 0  # a click is waiting for its tick
        self._has_fired = self._trigger  # since the button went down

    def point_at(self, player: Player, target: Point) -> None:
        self._target = target
        across, down = target[0] - player.x, target[1] - player.y + MUZZLE_RISE
        if player.swept:
            self.facing = 1
        elif abs(across) > _OVERHEAD:
            self.facing = 1 if across > 0 else -1
        if math.hypot(across, down) > _ON_THE_BODY:
            self.aim = 0 if abs(down) <= _LEVEL * abs(across) else 1 if down > 0 else -1

    def action(self, world: World, held: Buttons) -> Buttons:
        """What is `held`, with the aim added. Call it once for each tick."""
        player, tick = world.state.player, world.state.tick + 1
        self._follow_trigger(world, held.gun == FIRE)
        is_due = player.fire_ready <= tick < self._shot_until and player.held.gun != FIRE
        steered = None if is_due or held.gun != FIRE else _steered_round(world)
        aim = held.aim or AIM_FOR[self._bend(world, steered) if steered else self.aim]
        action = held._replace(move=self._move(world, held, is_due), aim=aim)
        after, events = _rehearse(world, action)
        drops = not held.aim and any(isinstance(event, DroppedThrough) for event in events)
        if is_due and after.facing == self.facing and not drops:
            self._shot_until, self._has_fired = 0, True
            return action._replace(gun=FIRE)
        if is_due:  # in a dash or thrown by a blow: the round waits, rather than go the wrong way
            self._shot_until = max(self._shot_until, tick + 2)
        if drops or (aim == DOWN and not held.aim and _is_near_a_hand_door(world)):
            action = action._replace(aim=NONE)
        return action._replace(gun=NONE) if self._trigger and not self._has_fired else action

    def _follow_trigger(self, world: World, is_down: bool) -> None:
        """The rules would buffer a click too, but might then fire it while facing away."""
        if is_down and not self._trigger:
            self._shot_until = world.state.tick + ticks(world.tuning.fire_buffer) + 2
            self._has_fired = False
        self._trigger = is_down

    def _bend(self, world: World, round_: Round) -> int:
        """A steered round makes for the pointer, and flies straight once it is past."""
        ahead = (self._target[0] - round_.x) * math.copysign(1, round_.vx)
        off = math.atan2(self._target[1] - round_.y, ahead) - math.atan2(round_.vy, abs(round_.vx))
        is_on_course = math.degrees(abs(off)) < world.tuning.steer_rate / TICK_RATE / 2
        return 0 if ahead < _ON_THE_BODY or is_on_course else 1 if off > 0 else -1

    def _move(self, world: World, held: Buttons, fires: bool) -> int:
        player, toward = world.state.player, MOVE_FOR[self.facing]
        if player.swept or (HEADING[held.move] or player.facing) == self.facing:
            return held.move
        skill = held.skill if held.skill != player.held.skill else NONE
        if skill == DASH:
            return held.move or toward
        if held.move and not (fires or skill == KICK or _must_face(world, held)):
            return held.move
        # A turn is a small step. Where there is no room for it, a step back first makes some.
        away = MOVE_FOR[-self.facing]
        return away if _is_rash(world, toward) and not _is_rash(world, away) else toward


def _rehearse(world: World, action: Buttons) -> tuple[Player, list[Event]]:
    player, events = world.state.player.copy(), list[Event]()
    near, crates = world.cache.close.at(player.x, player.y), world.crates_near(player.x, player.y)
    move(world.cache, world.terrain, crates, near, player, action, world.state.tick + 1, events)
    return player, events


def _is_rash(world: World, step: int) -> bool:
    """Whether it would leave a ledge, or push a crate or a door."""
    after, _ = _rehearse(world, Buttons(move=step))
    return bool(after.pushing) or (world.state.player.grounded and not after.grounded)


def _held_for(world: World) -> str:
    """The alternate fire that acts on the next tick, if fire stays held."""
    player = world.state.player
    begins = player.alt_from and world.state.tick + 1 >= max(player.alt_from, player.alt_ready)
    return player.alt_fire or (world.tuning.barrels[player.barrel].alt_fire if begins else "")


def _steered_round(world: World) -> Round | None:
    rounds = world.state.rounds if _held_for(world) == "steer" else []
    return next((each for each in rounds if is_of_last_shot(world.state.player, each)), None)


def _must_face(world: World, held: Buttons) -> bool:
    """For the start of a gust, or for a shot that a gust or a kick could turn back."""
    player, tuning = world.state.player, world.tuning
    if held.gun == FIRE and _held_for(world) == "air_blast":
        return not player.alt_fire or _has_a_shot_within(world, tuning.gust_range)
    parries = world.state.tick + 1 < player.parry_until
    return parries and _has_a_shot_within(world, tuning.kick_range)


def _has_a_shot_within(world: World, reach: float) -> bool:
    player = world.state.player
    return any(
        not shot.parried and max(abs(shot.x - player.x), abs(shot.y - player.y)) < reach
        for shot in world.state.shots
    )


def _is_near_a_hand_door(world: World) -> bool:
    player, reach = world.state.player, world.tuning.hand_door_reach + _A_STEP
    boxes = (door.box for door in world.level.doors if door.by_hand)
    return any(
        player.overlaps(left - reach, top - _A_STEP, right + reach, bottom + _A_STEP)
        for left, top, right, bottom in boxes
    )
