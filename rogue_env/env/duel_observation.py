"""What PULSE observes: the whole room, in the units of the operative's observation."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from rogue_env.level.units import TICK_RATE
from rogue_env.sim.buttons import HEADING, RECALL
from rogue_env.sim.duel import ATTACKS, HUNGER_TICKS, Reins
from rogue_env.sim.enemies.pulse import has_landed_its_charge, is_exposed
from rogue_env.sim.objectives import BossFight
from rogue_env.sim.state import Enemy, Entity, Round, Shot
from rogue_env.sim.world import World

from .layout import BOUND, PER_SPEED, PER_TICK, PER_TILE

_PER_GAP = PER_TILE / 2  # so that the far side of the room is within the bound
_MOTION = "dx", "dy", "vx", "vy"
_MODES = "patrol", "windup", "attack", "rest", "stunned", "stalled"

# fmt: off
SECTIONS: dict[str, tuple[int, tuple[str, ...]]] = {  # slots, and the values in each
    "pulse": (1, (
        "x", "y", "vx", "vy", "facing", "grounded", "health", "mercy", "exposed",
        "free", "winding_up", "attacking", "resting", "stunned", "staggered", "timer",
        "in_spray", "in_blast", "in_charge", "aloft", "charge_landed",
        "holds_spray", "holds_blast", "holds_charge", "hunger",
    )),
    "room": (1, (
        "stage_1", "stage_2", "stage_3", "first_switch", "last_switch", "floor_open",
        "pit_left", "pit_right", "meter", "slowed",
    )),
    "operative": (1, (
        *_MOTION, "facing", "aim", "grounded", "health", "mercy", "ammo", "rounds_lost",
        "gun_wait", "dashing", "dash_wait", "parrying", "kick_wait", "wall",
        "jump_held", "recall_held",
    )),
    "rounds": (4, ("present", *_MOTION, "flying", "bounced")),
    "shots": (10, ("present", *_MOTION, "parried")),
    "drones": (4, ("present", *_MOTION, "winding_up", "attacking", "helpless", "timer")),
}
# fmt: on
_ENDS = [0, *accumulate(slots * len(names) for slots, names in SECTIONS.values())]
SLICES = {name: slice(*_ENDS[at : at + 2]) for at, name in enumerate(SECTIONS)}
SIZE = _ENDS[-1]


def index_of(section: str, value: str, slot: int = 0) -> int:
    names = SECTIONS[section][1]
    return _ENDS[list(SECTIONS).index(section)] + slot * len(names) + names.index(value)


def observe_as_pulse(world: World, fight: BossFight, reins: Reins) -> NDArray[np.float32]:
    state, boss = world.state, fight.boss(world.state)
    rounds = (_round(world, boss, each) for each in state.rounds)
    shots = ([1, *_motion(boss, shot), shot.parried] for shot in state.shots)
    drones = (_drone(boss, e) for e in state.enemies if e is not boss and e.is_present)
    values = [
        *_pulse(world, fight, boss, reins),
        *_room(world, fight, boss),
        *_operative(world, boss),
        *_slots("rounds", rounds),
        *_slots("shots", shots),
        *_slots("drones", drones),
    ]
    return np.array(values, np.float32).clip(-BOUND, BOUND)


def _pulse(world: World, fight: BossFight, boss: Enemy, reins: Reins) -> list[float]:
    left, _, right, floor = fight.arena.box
    is_busy = boss.mode in ("windup", "attack")
    attack = min(world.behaviour(boss).phase(boss), len(ATTACKS) - 1) if is_busy else None
    return [
        2 * (boss.x - left) / (right - left) - 1,
        (boss.y + boss.half_height - floor) * PER_TILE,
        boss.vx * PER_SPEED,
        boss.vy * PER_SPEED,
        boss.facing,
        boss.grounded,
        boss.health / boss.row.health,
        _wait(world, boss.invulnerable_until),
        is_exposed(world),
        *(boss.mode == mode for mode in _MODES),
        max(0, boss.timer) * PER_TICK,
        *(attack == each for each in range(len(ATTACKS))),
        reins.aloft,
        has_landed_its_charge(boss),
        *(reins.holds(each) for each in range(len(ATTACKS))),
        reins.hunger / HUNGER_TICKS,
    ]


def _room(world: World, fight: BossFight, boss: Enemy) -> list[float]:
    state, floor = world.state, fight.arena.floor
    return [
        *(state.boss_stage == stage for stage in (1, 2, 3)),
        state.switches_on & floor.switches & -floor.switches > 0,
        state.switches_on >> floor.switches.bit_length() - 1 & 1,
        state.doors_open >> floor.index & 1,
        (floor.box[0] - boss.x) * _PER_GAP,
        (floor.box[2] - boss.x) * _PER_GAP,
        state.meter.charge,
        _wait(world, state.meter.slow_until),
    ]


def _operative(world: World, boss: Enemy) -> list[float]:
    state, player = world.state, world.state.player
    return [
        *_motion(boss, player),
        player.facing,
        HEADING[player.held.aim],
        player.grounded,
        player.health / world.tuning.max_health,
        _wait(world, player.invulnerable_until),
        state.ammo * 0.2,
        state.rounds_lost * 0.2,
        _wait(world, player.fire_ready),
        player.dashing,
        _wait(world, player.dash_ready) or player.dash_spent,
        state.tick < player.parry_until,
        _wait(world, player.kick_ready),
        player.wall if state.tick < player.wall_until else 0,
        player.held.jump,
        player.held.gun == RECALL,
    ]


def _round(world: World, boss: Enemy, round_: Round) -> list[float]:
    flies = round_.mode == "flying"  # its velocity is then only a direction
    speed = world.tuning.round_speed / TICK_RATE if flies else 1.0
    return [1, *_motion(boss, round_, speed), flies, round_.bounced]


def _drone(boss: Enemy, drone: Enemy) -> list[float]:
    doing = drone.mode == "windup", drone.mode == "attack", drone.is_helpless
    timer = 0.0 if drone.mode == "patrol" else drone.timer * PER_TICK
    return [1, *_motion(boss, drone), *doing, timer]


def _motion(boss: Enemy, thing: Entity | Round | Shot, speed: float = 1.0) -> list[float]:
    gap = (thing.x - boss.x) * _PER_GAP, (thing.y - boss.y) * _PER_GAP
    return [*gap, thing.vx * speed * PER_SPEED, thing.vy * speed * PER_SPEED]


def _wait(world: World, until: int) -> float:
    return max(0, until - world.state.tick) * PER_TICK


def _slots(section: str, things: Iterable[list[float]]) -> list[float]:
    """The nearest first, and then zeros."""
    slots, names = SECTIONS[section]
    nearest = sorted(things, key=lambda thing: abs(thing[1]) + abs(thing[2]))[:slots]
    values = [value for thing in nearest for value in thing]
    return values + [0.0] * (slots * len(names) - len(values))
