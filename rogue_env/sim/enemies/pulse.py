"""PULSE cycles through spray, blast and charge, in three stages that each yield to one thing.

In a duel it is under orders instead, which choose where it goes and which attack comes when.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Spawn
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE, ticks

from ..buttons import HEADING
from ..damage import destroy
from ..duel import SPRAYING_PACE, Reins
from ..events import BossStage, Stunned, Won
from ..objectives import LAST_STAGE, BossFight
from ..physics.sweep import descend, slide, sweep_y
from ..pieces.doors import move_door
from ..pieces.lock_in import stand_down
from ..state import Enemy, Memory
from ..traits import Traits
from ..weapons.rounds import recover
from .behaviour import Behaviour, Intent, attack, enter, rest, time_is_up, wind_up
from .footwork import face, hop
from .shots import shoot
from .vision import bearing

if TYPE_CHECKING:
    from ..world import World

SPRAY: Final = 0
BLAST: Final = 1
CHARGE: Final = 2
SECOND_CHARGE: Final = 3


class PulseMemory(Memory):
    def __init__(self) -> None:
        self.attack = CHARGE  # the current one, or the last: the spray comes first
        self.charge_landed = False
        self.reins: Reins | None = None  # in a duel

    def copy(self) -> Memory:
        twin = PulseMemory()
        twin.attack, twin.charge_landed = self.attack, self.charge_landed
        twin.reins = None if self.reins is None else self.reins.copy()
        return twin


def _memory(enemy: Enemy) -> PulseMemory:
    assert isinstance(enemy.memory, PulseMemory)
    return enemy.memory


def is_charging(enemy: Enemy) -> bool:
    return enemy.mode == "attack" and _memory(enemy).attack >= CHARGE


def has_landed_its_charge(enemy: Enemy) -> bool:
    return is_charging(enemy) and _memory(enemy).charge_landed


def is_exposed(world: World) -> bool:
    """Whether the right shot would hurt it now, or the pit is open for it."""
    fight, state = _fight(world), world.state
    if fight.weakness(state) == "pit":
        return state.doors_open >> fight.arena.floor.index & 1 > 0
    boss = fight.boss(state)
    return world.behaviour(boss).is_open(world, boss, True)


def begin_duel(world: World) -> None:
    """Put PULSE under orders, and start the fight."""
    enemy = _fight(world).boss(world.state)
    reins = _memory(enemy).reins = Reins(enemy.row, enemy.row._replace(touch_damage=0))
    enemy.row = reins.harmless
    face(enemy, world.state.player.x)
    _begin_fight(world, enemy)


def reins_of(world: World) -> Reins | None:
    """None unless the world is a duel's."""
    fight = world.objectives.fight
    return None if fight is None else _memory(fight.boss(world.state)).reins


def pellet_turns(tuning: Tuning) -> list[float]:
    """Of the blast, in radians from its aim."""
    middle, spread = tuning.pulse_pellets // 2, math.radians(tuning.pulse_spread)
    return [spread * (pellet - middle) for pellet in range(tuning.pulse_pellets)]


def _fight(world: World) -> BossFight:
    assert world.objectives.fight  # a level with PULSE and no arena does not load
    return world.objectives.fight


def _begin_fight(world: World, enemy: Enemy) -> None:
    move_door(world, _fight(world).arena.gate, opened=False)
    # No round is left on the far side of the gate.
    for round_ in world.state.rounds.copy():
        recover(world, round_, "returned")
    enemy.alert = True
    _begin_stage(world, enemy, 1)
    rest(enemy)


def _begin_stage(world: World, enemy: Enemy, stage: int) -> None:
    world.state.boss_stage = stage
    world.emit(BossStage, enemy, stage)
    _change_the_room(world)
    for hatch in world.cache.hatches:
        if hatch.hatch.lock_in < 0:
            hatch.announce(world, stage)


def _change_the_room(world: World) -> None:
    for door in world.level.doors:
        if door.shut_in:
            world.cache.doors[door.index].settle(world)


class Pulse(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def place(self, world: World, enemy: Enemy, spawn: Spawn) -> None:
        super().place(world, enemy, spawn)
        enemy.memory = PulseMemory()

    def patrols(self) -> bool:
        return False

    def aims_as_it_winds_up(self) -> bool:
        return False

    def rushes_to_the_wall(self) -> bool:
        return True

    def draws_fire(self, enemy: Enemy) -> bool:
        return True

    def phase(self, enemy: Enemy) -> int:
        return _memory(enemy).attack

    def intent(self, enemy: Enemy) -> Intent:
        move = _memory(enemy).attack
        return "shot" if move == SPRAY else "volley" if move == BLAST else "rush"

    def act(self, world: World, enemy: Enemy) -> None:
        reins = _memory(enemy).reins
        if not world.state.boss_stage:
            self._await_player(world, enemy)
        elif enemy.mode == "attack" and _memory(enemy).attack == SPRAY:
            self._spray(world, enemy)
        elif enemy.mode == "attack":
            self._charge(world, enemy)
        elif reins is not None and enemy.mode == "patrol":
            self._obey(world, enemy, reins)
        else:
            enemy.vx = 0.0
            self._move(world, enemy)
            if time_is_up(enemy) and enemy.health:
                if enemy.mode == "windup":
                    self._unleash(world, enemy)
                elif reins is not None:
                    enter(enemy, "patrol")
                else:
                    last = _memory(enemy).attack
                    self._prepare(world, enemy, SPRAY if last >= CHARGE else last + 1)
        if reins is not None:
            enemy.row = reins.harmful if is_charging(enemy) else reins.harmless

    def reel(self, world: World, enemy: Enemy) -> None:
        if time_is_up(enemy):
            rest(enemy)

    def is_open(self, world: World, enemy: Enemy, bounced: bool) -> bool:
        weakness = _fight(world).weakness(world.state)
        exposed = (
            enemy.mode == "stunned" if weakness == "stun" else weakness == "ricochet" and bounced
        )
        return exposed and world.state.tick >= enemy.invulnerable_until

    def wounded(self, world: World, enemy: Enemy) -> None:
        enemy.invulnerable_until = world.state.tick + ticks(world.tuning.pulse_mercy)
        if enemy.mode == "stunned":
            rest(enemy)
        full = enemy.row.health
        stage = LAST_STAGE if enemy.health == 1 else 1 + (full - enemy.health) * LAST_STAGE // full
        if stage != world.state.boss_stage:
            _begin_stage(world, enemy, stage)

    def died(self, world: World, enemy: Enemy) -> None:
        world.state.boss_stage = 0
        world.state.shots.clear()
        move_door(world, _fight(world).arena.gate, opened=True)
        floor, player = _fight(world).arena.floor, world.state.player
        move_door(world, floor, opened=False)
        if player.overlaps_box(floor.box):  # scooped up, not walled in
            player.y = floor.box[1] - player.half_height
        _change_the_room(world)
        stand_down(world)
        if _memory(enemy).reins is not None and world.state.outcome == "playing":
            world.state.outcome = "won"
            world.emit(Won, player)

    def landed_hit(self, world: World, enemy: Enemy) -> None:
        if is_charging(enemy) and abs(enemy.x - world.state.player.x) < 2 * enemy.half_width:
            _memory(enemy).charge_landed = True

    def can_be_stunned(self) -> bool:
        return False

    def parried(self, world: World, enemy: Enemy) -> None:
        if _memory(enemy).attack < CHARGE and enemy.mode != "stunned":
            enter(enemy, "stalled", world.tuning.pulse_stagger)

    def _await_player(self, world: World, enemy: Enemy) -> None:
        arena, player = _fight(world).arena, world.state.player
        left, top, right, bottom = arena.box
        if left + 1 < player.x < right - 1 and top < player.y < bottom:
            if not player.overlaps_box(arena.gate.box):
                _begin_fight(world, enemy)

    def _obey(self, world: World, enemy: Enemy, reins: Reins) -> None:
        """One tick of being free to move, or to attack."""
        move = reins.play()
        if move < 0:
            self._steer(world, enemy, reins, 1.0)
            self._move(world, enemy)
            face(enemy, world.state.player.x)
            return
        # In the last stage a charge has to keep to the floor, or it could fly over the pit.
        reins.aloft = move == CHARGE and not enemy.grounded and world.state.boss_stage < LAST_STAGE
        enemy.vx = 0.0
        self._prepare(world, enemy, move)

    def _steer(self, world: World, enemy: Enemy, reins: Reins, share: float) -> None:
        enemy.vx = HEADING[reins.orders.move] * share * enemy.row.speed * enemy.pace / TICK_RATE
        if reins.orders.hop and enemy.grounded:
            hop(world, enemy, world.tuning.pulse_leap)

    def _prepare(self, world: World, enemy: Enemy, move: int) -> None:
        player, memory = world.state.player, _memory(enemy)
        memory.attack, memory.charge_landed = move, False
        enemy.target_x, enemy.target_y = player.x, player.y
        face(enemy, player.x)
        wind_up(world, enemy)

    def _unleash(self, world: World, enemy: Enemy) -> None:
        tuning, player = world.tuning, world.state.player
        attack(world, enemy)
        if _memory(enemy).attack == BLAST:
            on_target = bearing(enemy, player.x, player.y)
            for turn in pellet_turns(tuning):
                shoot(world, enemy, on_target + turn, tuning.pulse_shot_speed)
            rest(enemy)

    def _spray(self, world: World, enemy: Enemy) -> None:
        tuning, state = world.tuning, world.state
        reins = _memory(enemy).reins
        if reins is not None:
            self._steer(world, enemy, reins, SPRAYING_PACE)
        elif enemy.grounded:
            left, _, right, _ = _fight(world).arena.box
            side = 1 if left + (right - left) * state.roll() > enemy.x else -1
            enemy.vx = side * enemy.row.speed * enemy.pace / TICK_RATE
            hop(world, enemy, tuning.pulse_leap * (0.3 + 0.7 * state.roll()))
        self._move(world, enemy)
        face(enemy, state.player.x)
        if not enemy.timer % ticks(tuning.pulse_spray_gap):
            error = math.radians(tuning.aim_error) * 3 * (2 * state.roll() - 1)
            angle = bearing(enemy, state.player.x, state.player.y) + error
            shoot(world, enemy, angle, tuning.pulse_shot_speed)
        if time_is_up(enemy):
            rest(enemy)

    def _charge(self, world: World, enemy: Enemy) -> None:
        enemy.vx = enemy.facing * enemy.row.attack_speed * enemy.pace / TICK_RATE
        clear = self._move(world, enemy)
        if enemy.y - enemy.half_height > _fight(world).arena.floor.box[3]:
            destroy(world, enemy, "pit")
        elif not clear and enemy.grounded:
            enemy.vx = 0.0
            again = world.hard and _memory(enemy).attack == CHARGE
            if again and world.state.roll() < world.tuning.pulse_double_charge:
                self._prepare(world, enemy, SECOND_CHARGE)
            elif _memory(enemy).charge_landed:
                rest(enemy)
            else:
                enter(enemy, "stunned", world.tuning.pulse_stun)
                world.emit(Stunned, enemy, enemy.index, enemy.kind)

    def _move(self, world: World, enemy: Enemy) -> bool:
        """It hovers over the open floor, except in a charge. False if it met a wall."""
        terrain = world.terrain
        if not is_charging(enemy):
            terrain = world.cache.terrain(
                terrain.open_doors & ~(1 << _fight(world).arena.floor.index)
            )
        clear = not enemy.vx or slide(terrain.rows, [], enemy, enemy.vx)
        reins = _memory(enemy).reins
        if reins is not None and reins.aloft:
            enemy.vy, reins.aloft = 0.0, clear
            return clear
        enemy.vy += world.cache.gravity
        if enemy.vy > 0:
            descend(terrain.rows, [], enemy, enemy.vy, through=True)
        elif enemy.vy < 0:
            enemy.y += sweep_y(terrain.rows, [], enemy, enemy.vy)
        return clear


BEHAVIOUR: Final = Pulse()
