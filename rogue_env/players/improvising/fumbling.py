"""Random play with some shape to it, for a search to explore with."""

import math
from random import Random
from typing import Final

from rogue_env.level.track import Point
from rogue_env.planning.forecast import forecast
from rogue_env.sim.buttons import (
    AIM_FOR,
    DOWN,
    FIRE,
    HEADING,
    LEFT,
    MOVE_FOR,
    NONE,
    RECALL,
    RIGHT,
    SWAP,
    Buttons,
    press,
)
from rogue_env.sim.world import World

_AIMS: Final = [0, -1, 1]
_MOVES: Final = [LEFT, RIGHT, LEFT, RIGHT, LEFT, RIGHT, NONE]
_PLATE_RANGE: Final = 20.0
_LONGEST_DROP: Final = 6.0  # tiles, of a round onto a plate
_SWITCH_RANGE: Final = 30.0  # tiles: no shot is looked for with nothing this near to shoot at


class Fumbler:
    """Each has a temper of its own, drawn at random, and holds its buttons for a while."""

    def __init__(self, world: World, random: Random, heading: int) -> None:
        """Given a `heading`, it sets off that way, and as likely as not just keeps going."""
        player, roll = world.state.player, random.random
        self._random = random
        self._skills = [skill.button() for skill in world.cache.skills if skill.button()]
        self._fickle = random.choice([0.0, 0.05, 0.15, 0.25])
        self._jumpy = random.choice([0.0, 0.1, 0.3, 0.6])
        self._rebounds = roll() < 0.5  # it turns round with a jump off whatever it has run into
        self._showy = random.choice([0.0, 0.05, 0.15]) if self._skills else 0.0
        self._takes_aim = roll() < 0.6 and _has_targets(world)
        self._trigger_happy = roll() < 0.12
        self._holds = 0.0  # the chance, each step, that it keeps fire held
        self._steering = NONE
        if world.tuning.barrels[player.barrel].alt_fire:
            self._holds = random.choice([0.0, 0.9, 1.0])
            self._trigger_happy = self._trigger_happy or (roll() < 0.4 and _has_targets(world))
        self._recalls = random.choice([0.0, 0.3, 1.0, 1.0])
        self._wait = random.randint(1, 25) if player.grounded and roll() < 0.15 else 0
        keeps_on = roll() < (0.3 if player.grounded else 0.6)
        self._move = player.held.move if keeps_on else random.choice(_MOVES)
        if heading:
            self._move, self._wait = MOVE_FOR[heading], 0
            if roll() < 0.5:
                self._fickle = self._jumpy = self._showy = 0.0
                self._takes_aim = self._trigger_happy = False
        self._jump, self._recalling = player.held.jump > 0, False

    def __call__(self, world: World) -> Buttons:
        state, player, random = world.state, world.state.player, self._random
        roll = random.random
        if self._wait:
            self._wait -= 1
            return press()
        if roll() < self._fickle:
            self._move = random.choice(_MOVES)
        aim, gun = NONE, NONE
        if self._jump:
            self._jump = roll() < (0.92 if player.vy < 0 else 0.3)
        elif player.pushing and not player.grounded and self._rebounds:
            self._jump = roll() < 0.35
            if self._jump:
                self._move = MOVE_FOR[-player.pushing]
        else:
            self._jump = roll() < self._jumpy
            aim = DOWN if self._jump and roll() < 0.1 else NONE
        if player.alt_from and roll() < self._holds:
            if roll() < 0.25:
                self._steering = AIM_FOR[random.choice(_AIMS)]
            aim, gun = self._steering, FIRE
        elif (state.ammo or player.antimatter) and player.held.gun != FIRE:
            if self._takes_aim and (shot := self._telling_shot(world)) is not None:
                aim, gun = AIM_FOR[shot], FIRE
                if roll() < 0.5:
                    self._move = NONE
            elif self._trigger_happy and roll() < 0.12:
                aim, gun = AIM_FOR[random.choice(_AIMS)], FIRE
            elif len(player.barrels) > 1 and roll() < 0.04:
                gun = SWAP
        self._recalling = bool(state.rounds) and (self._recalling or roll() < self._recalls / 2)
        if self._recalling and not gun:
            gun = RECALL
        skill = random.choice(self._skills) if roll() < self._showy else NONE
        return press(self._move, aim, int(self._jump), gun, skill)

    def _telling_shot(self, world: World) -> int | None:
        """An aim at which the marker shows a switch, or an enemy that has to die."""
        player, scene = world.state.player, world.scene()
        wanted = (
            world.level.exit_rule == "clear"
            or world.state.boss_stage > 0
            or world.state.lock_in >= 0
        )
        for aim in _AIMS:
            shot = forecast(scene, player.barrel, HEADING[self._move] or player.facing, aim)
            if shot.ending == "dropped" and _is_over_a_plate(world, shot.end):
                if self._random.random() < 0.5:
                    self._recalls = 0.0
                    return aim
            for contact in shot.contacts:
                if contact.what == "switch":
                    tells = world.is_live(world.level.switches[contact.which])
                elif contact.what == "enemy":
                    tells = wanted or shot.comes_back
                else:
                    tells = contact.what == "canister"
                if tells and self._random.random() < (0.8 if shot.comes_back else 0.3):
                    return aim
        return None


def _is_over_a_plate(world: World, place: Point) -> bool:
    """One that is off."""
    x, y = place
    return any(
        plate.overlaps(x - 1, y - 1, x + 1, y + _LONGEST_DROP)
        for plate in world.level.plates
        if not world.state.plates_loaded >> plate.index & 1
    )


def _has_targets(world: World) -> bool:
    player = world.state.player
    if any(math.dist(p.centre, (player.x, player.y)) < _PLATE_RANGE for p in world.level.plates):
        return True
    return (
        bool(world.awake)
        or any(crate.explosive for crate in world.awake_crates)
        or any(
            world.is_live(switch) and abs(switch.box[0] - player.x) < _SWITCH_RANGE
            for switch in world.cache.in_range.at(player.x, player.y).switches
        )
    )
