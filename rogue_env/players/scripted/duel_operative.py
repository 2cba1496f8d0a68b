"""The pilot in a duel, where PULSE follows no pattern and shuns the pit.

It waits under a ledge, so that one jump takes it over a low charge and a high one misses it.
"""

from typing import Final

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.model import Arena
from rogue_env.level.tiles import ONE_WAY
from rogue_env.level.track import Point
from rogue_env.planning.manoeuvre import Manoeuvre
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.objectives import BossFight
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy, Player
from rogue_env.sim.world import World

from ..human.habits import Habits
from .pilot import Pilot

_MARGIN: Final = 0.15  # with its usual berth it would find no way between the blast's pellets
_BERTH: Final = 7.0  # tiles from PULSE, at which shots can be dodged
_SURE_RANGE: Final = 6.0  # from which a round comes back off its armour
_UNDER: Final = 1.4  # from the middle of a ledge, from where a jump lands on it
_RUN_UP: Final = 0.8  # short of the pit, from where it jumps


class Duellist:
    def __init__(self, seed: int, habits: Habits) -> None:
        self._pilot = Pilot(seed, habits._replace(margin=_MARGIN, slip=0.0))

    def __call__(self, env: RogueEnv, scene: Scene) -> Buttons:
        world, errand = env.world, None
        fight = world.objectives.fight_under_way(world.state)
        if fight is not None:
            seen = [enemy for enemy in scene.enemies if enemy.index == fight.arena.boss]
            errand = _errand(world, fight, seen[0] if seen else None)
        return self._pilot.act(world, env.guide, scene, errand)


def _errand(world: World, fight: BossFight, boss: Enemy | None) -> Manoeuvre | None:
    """None leaves it to the pilot, which fetches rounds, banks shots and throws the switches."""
    state, player, arena = world.state, world.state.player, fight.arena
    ledges, weakness = _ledges(world, arena), fight.weakness(state)
    if not ledges:
        return None
    if state.doors_open >> arena.floor.index & 1:
        return _to_the_perch(player, arena, _nearest(ledges, arena.floor.centre[0]))
    if boss is None:
        return None
    if boss.mode in ("windup", "attack") and world.behaviour(boss).intent(boss) == "rush":
        if boss.mode == "windup" or (player.x - boss.x) * boss.facing > -boss.half_width:
            return _out_of_its_way(player, boss, _nearest(ledges, player.x))
    if weakness == "pit" or not state.ammo:
        return None
    if boss.mode == "stunned" and weakness == "stun":
        side = 1 if player.x > boss.x else -1
        if player.grounded and player.y < boss.y - boss.half_height:
            return Manoeuvre(boss.x + side * _SURE_RANGE, "through")
        return Manoeuvre(boss.x + side * min(_SURE_RANGE, abs(player.x - boss.x)))
    if weakness == "ricochet" and boss.mode in ("stunned", "rest"):
        return None
    roomy = [ledge for ledge in ledges if abs(ledge[0] - boss.x) > _BERTH]
    return Manoeuvre(_nearest(roomy or ledges, player.x)[0])


def _out_of_its_way(player: Player, boss: Enemy, ledge: Point) -> Manoeuvre:
    x, top = ledge
    is_high, is_up = boss.y - boss.half_height < top, player.y < top
    if is_high:
        return Manoeuvre(player.x, "through" if is_up and player.grounded else "none")
    if not is_up and player.grounded and abs(player.x - x) < 2 * _UNDER:
        return Manoeuvre(x, "jump")
    return Manoeuvre(x)


def _to_the_perch(player: Player, arena: Arena, perch: Point) -> Manoeuvre:
    """Any charge at one who stands over the pit ends in it."""
    left, floor_y, right, _ = arena.floor.box
    if left < player.x < right and (player.y < perch[1] or not player.grounded):
        return Manoeuvre(perch[0])
    edge = left - _RUN_UP if player.x < perch[0] else right + _RUN_UP
    if player.grounded and player.y > floor_y - 1 and abs(player.x - edge) < _RUN_UP:
        return Manoeuvre(perch[0], "jump")
    return Manoeuvre(edge)


def _ledges(world: World, arena: Arena) -> list[Point]:
    """The middle of the top of each one that a jump from the floor reaches."""
    row = int(arena.floor.box[1] - world.tuning.jump_height)
    line, found, width = world.terrain.rows[row], [], 0
    for col in range(int(arena.box[0]), int(arena.box[2]) + 1):
        if line[col] == ONE_WAY:
            width += 1
        elif width:
            found.append((col - width / 2, float(row)))
            width = 0
    return found


def _nearest(ledges: list[Point], x: float) -> Point:
    gaps = [abs(ledge[0] - x) for ledge in ledges]
    return ledges[gaps.index(min(gaps))]
