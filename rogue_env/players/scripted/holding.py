"""Whether to keep fire held after a shot, for the barrel's alternate fire."""

from typing import Final

from rogue_env.level.units import TICK_RATE, ticks
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy, Round
from rogue_env.sim.weapons.alt_fires import is_of_last_shot, steer
from rogue_env.sim.weapons.flight import Contact, fly
from rogue_env.sim.world import World

_DANGER: Final = 5.0  # tiles
_LOST: Final = "buried", "burnt_out", "pit"


def aim_to_hold(world: World, scene: Scene, enemies: list[Enemy]) -> int | None:
    """-1, 0 or 1; or None to let go."""
    player, tuning = world.state.player, world.tuning
    if not player.alt_from or player.alt_ready > max(player.alt_from, world.state.tick):
        return None
    name = tuning.barrels[player.barrel].alt_fire
    if name == "steer":
        return _saving_turn(world, scene)
    foes = [e for e in enemies if e.row.hostile and not e.is_helpless]
    shots = [shot for shot in scene.shots if not shot.parried]
    if name == "slow":
        is_needed = bool(shots) or any(_gap(scene, e.x, e.y) < _DANGER for e in foes)
    else:
        ahead = [(e.x, e.y) for e in foes if not player.alt_fire] + [(s.x, s.y) for s in shots]
        is_needed = any(
            (x - scene.x) * player.facing > 0 and _gap(scene, x, y) < tuning.gust_range + 1
            for x, y in ahead
        )
    return 0 if is_needed else None


def _gap(scene: Scene, x: float, y: float) -> float:
    return abs(x - scene.x) + abs(y - scene.y)


def _saving_turn(world: World, scene: Scene) -> int | None:
    """For a round that has nobody left to strike, and would be lost."""
    for round_ in world.state.rounds:
        if is_of_last_shot(world.state.player, round_) and not round_.bounced:
            contacts: list[Contact] = []
            if fly(scene, round_.copy(), 2 * world.tuning.round_range, contacts) in _LOST:
                if contacts:
                    return 0  # slowed, it leaves the more time to turn once it has struck
                return next((aim for aim in (-1, 1) if _bounces(world, scene, round_, aim)), None)
    return None


def _bounces(world: World, scene: Scene, round_: Round, aim: int) -> bool:
    tuning, twin, wait = world.tuning, round_.copy(), world.state.player.alt_from - world.state.tick
    step = tuning.round_speed * tuning.barrels[round_.barrel].speed / TICK_RATE
    for tick in range(ticks(tuning.alt_fire_time)):
        if tick >= wait:
            steer(tuning, twin, aim)
        ending = fly(scene, twin, step * (tuning.steer_speed if tick >= wait else 1.0), [])
        if ending or twin.bounced:
            return twin.bounced
    return False
