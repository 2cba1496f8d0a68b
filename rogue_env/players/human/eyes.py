"""The enemies as a person believes them to be: seen a reaction time ago, moved on by guesswork."""

from random import Random

from rogue_env.level.units import ticks
from rogue_env.planning.manoeuvre import STEP
from rogue_env.planning.threats import on_screen, visible_enemies
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy, Shot
from rogue_env.sim.world import World

from .fingers import Limits


class _Glimpse:
    def __init__(self, tick: int, enemies: list[Enemy], shots: list[Shot]) -> None:
        self.tick, self.enemies, self.shots = tick, enemies, shots


class Eyes:
    def __init__(self, limits: Limits, random: Random) -> None:
        self._attention, self._reaction, self._random = (
            limits.attention,
            ticks(limits.reaction),
            random,
        )
        self._glimpses: list[_Glimpse] = []
        self._noticed: dict[int, bool] = {}  # cloaked enemies

    def look(self, world: World) -> Scene:
        """The scene, with only what has had time to sink in."""
        scene, state, glimpses = world.scene(), world.state, self._glimpses
        enemies = [enemy.copy() for enemy in visible_enemies(scene) if self._notices(enemy)]
        shots = [shot.copy() for shot in scene.shots if on_screen(scene, shot)]
        glimpses.append(_Glimpse(state.tick, enemies, shots))
        while len(glimpses) > 1 and state.tick - glimpses[1].tick >= self._reaction - STEP // 2:
            del glimpses[0]
        seen = glimpses[0]
        late = (state.tick - seen.tick) / world.slowdown
        return scene.showing(
            [
                _moved_on(world, enemy, late)
                for enemy in seen.enemies
                if state.enemies[enemy.index].health
            ],
            [_flown_on(shot, late) for shot in seen.shots],
        )

    def _notices(self, enemy: Enemy) -> bool:
        if not enemy.row.cloaked or enemy.mode != "patrol":
            return True
        if enemy.index not in self._noticed:
            self._noticed[enemy.index] = self._random.random() < self._attention
        return self._noticed[enemy.index]


def _moved_on(world: World, seen: Enemy, late: float) -> Enemy:
    enemy = seen.copy()
    enemy.x += enemy.vx * late
    enemy.timer -= round(late)
    if enemy.row.moves == "flies":
        enemy.y += enemy.vy * late
    elif enemy.has_span and world.behaviour(enemy).patrols():
        inside = min(max(enemy.x, enemy.span_left), enemy.span_right)
        if enemy.x != inside:  # it will have turned round
            enemy.x, enemy.vx = 2 * inside - enemy.x, -enemy.vx
    return enemy


def _flown_on(seen: Shot, late: float) -> Shot:
    shot = seen.copy()
    shot.x += shot.vx * late
    shot.y += shot.vy * late
    return shot
