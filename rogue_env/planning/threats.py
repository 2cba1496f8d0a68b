"""Where the enemies and shots on screen look likely to be, as a player would guess it."""

import math
from typing import Final

from mypy_extensions import mypyc_attr

from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS, TICK_RATE, ticks
from rogue_env.sim.enemies.sentry import beam_angle
from rogue_env.sim.enemies.shots import SHOT_RADIUS
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy, Placed
from rogue_env.sim.world import World

_FOREVER: Final = 10_000
_TOO_NEAR: Final = 4.0  # from nearer than this, a shot cannot be dodged once it is fired
# A walker further off than this cannot be met within one manoeuvre.
_MATTERS_X: Final = 9.0
_MATTERS_JUMPS: Final = 1.5  # where that is further
_MATTERS_Y: Final = 7.0
_UNFIRED_SHOT: Final = 0.1  # half its size
# How far above its floor a pounce is taken to reach, on average: on its way, and as it lands.
_POUNCE_RISE: Final = 0.5
_LANDING_RISE: Final = 0.3
_HATCH_DUE: Final = 50  # ticks before it opens, from which nobody stands under a hatch
_SWEEP_TICKS: Final = 6  # for which a sweeping beam is taken to stand still
_LINK: Final = 0.6  # the size of one box in a slanting beam
_BEAM_SLACK: Final = 2  # ticks before and after


@mypyc_attr(acyclic=True)
class Threat:
    """A box that hurts from tick `start` to `end`, counted from now, moving from `start` on."""

    def __init__(
        self,
        x: float,
        y: float,
        vx: float,
        vy: float,
        half_width: float,
        half_height: float,
        start: int = 0,
        end: int = _FOREVER,
    ) -> None:
        self.x, self.y, self.vx, self.vy = x, y, vx, vy
        self.half_width, self.half_height = half_width, half_height
        self.start, self.end = start, end
        self.left, self.right = -math.inf, math.inf  # it turns round at these

    def gap(self, x: float, y: float, half_height: float, tick: int) -> float:
        """From its side to `x`; infinite unless it is at that height then."""
        moved = tick - self.start
        if moved < 0 or tick > self.end:
            return math.inf
        if abs(self.y + self.vy * moved - y) >= self.half_height + half_height:
            return math.inf
        at = self.x + self.vx * moved
        if at > self.right:
            at = max(self.left, 2 * self.right - at)
        elif at < self.left:
            at = min(self.right, 2 * self.left - at)
        return abs(at - x) - self.half_width


def on_screen(scene: Scene, thing: Placed) -> bool:
    return abs(thing.x - scene.x) < SCREEN_COLS / 2 and abs(thing.y - scene.y) < SCREEN_ROWS / 2


def visible_enemies(scene: Scene) -> list[Enemy]:
    return [enemy for enemy in scene.enemies if enemy.mode != "absent" and on_screen(scene, enemy)]


def foresee(world: World, scene: Scene, parried: Enemy | None = None) -> list[Threat]:
    """The shots of one enemy are no threat, if they are to be `parried`."""
    owner = -1 if parried is None else parried.index
    threats = [
        Threat(shot.x, shot.y, shot.vx, shot.vy, SHOT_RADIUS, SHOT_RADIUS)
        for shot in scene.shots
        if not shot.parried and shot.owner != owner and on_screen(scene, shot)
    ]
    for enemy in visible_enemies(scene):
        threats += [_body(enemy, True)] if enemy is parried else _threats_of(world, enemy)
    for hatch in world.cache.hatches if world.state.timers else []:
        if 0 < hatch.ticks_left(world) < _HATCH_DUE:
            x, y = hatch.piece.centre
            threats.append(_column(world, x, y, 0.5))
    slow = world.slowdown
    for threat in threats:
        threat.vx, threat.vy = threat.vx / slow, threat.vy / slow
        threat.start, threat.end = threat.start * slow, threat.end * slow
    return threats


def _column(world: World, x: float, y: float, half_width: float) -> Threat:
    """The way of something that drops from (x, y) to the floor."""
    graph = world.cache.graph(world.state.doors_open, False)
    node = graph.below(x, y)
    floor_y = y if node is None else graph.position(node)[1]
    return Threat(x, (y + floor_y) / 2, 0.0, 0.0, half_width, (floor_y - y) / 2 + 0.5)


def _threats_of(world: World, enemy: Enemy) -> list[Threat]:
    behaviour, player = world.behaviour(enemy), world.state.player
    intent = behaviour.intent(enemy) if enemy.mode in ("windup", "attack") else None
    wait = enemy.timer if enemy.mode == "windup" else 0
    if intent == "beam":
        return _beam(enemy, world.level.spawns[enemy.index].sweeps, wait)
    if intent == "rush":
        return _rush(enemy, behaviour.rushes_to_the_wall(), wait)
    threats: list[Threat] = []
    if not enemy.grounded and enemy.mode == "patrol" and enemy.row.moves == "walks":
        if world.level.spawns[enemy.index].origin == "hatch":
            threats.append(_column(world, enemy.x, enemy.y, enemy.half_width))
    dx, dy = player.x - enemy.x, player.y - enemy.y
    if intent == "shot" and enemy.mode == "windup" and behaviour.aims_as_it_winds_up():
        gap = math.hypot(dx, dy)
        if 0 < gap < _TOO_NEAR and dx * enemy.facing > 0:
            step, half = enemy.row.attack_speed / TICK_RATE / gap, _UNFIRED_SHOT
            threats.append(Threat(enemy.x, enemy.y, dx * step, dy * step, half, half, wait))
    matters = max(_MATTERS_X, _MATTERS_JUMPS * world.tuning.jump_length)
    if enemy.row.touch_damage and abs(dx) < matters and abs(dy) < _MATTERS_Y:
        threats.append(
            _body(enemy, behaviour.patrols() and not world.level.spawns[enemy.index].still)
        )
    return threats


def _body(enemy: Enemy, patrols: bool) -> Threat:
    threat = Threat(enemy.x, enemy.y, enemy.vx, 0.0, enemy.half_width, enemy.half_height)
    if enemy.is_helpless:
        threat.vx, threat.start = 0.0, enemy.timer
    elif enemy.span_left < enemy.span_right and enemy.grounded and patrols:
        if not enemy.vx and enemy.mode == "patrol":
            threat.vx = enemy.facing * enemy.row.speed / TICK_RATE
        threat.left, threat.right = enemy.span_left, enemy.span_right
    elif enemy.row.moves == "flies":
        threat.vy = enemy.vy
    elif not enemy.grounded:
        threat.y += _POUNCE_RISE  # it will come down
    return threat


def _rush(enemy: Enemy, to_the_wall: bool, wait: int) -> list[Threat]:
    """Where it waits, its way, and where it comes to rest."""
    x, y, wide, tall = enemy.x, enemy.y, enemy.half_width, enemy.half_height
    step = enemy.row.attack_speed * enemy.pace / TICK_RATE
    dx, dy = enemy.target_x - x, enemy.target_y - y
    waiting = Threat(x, y, 0.0, 0.0, wide, tall, 0, wait)
    if enemy.row.moves == "flies":
        gap = math.hypot(dx, dy) or 1.0
        arrival = wait + int(gap / step)
        dive = Threat(x, y, dx / gap * step, dy / gap * step, wide, tall, wait, arrival)
        return [waiting, dive, Threat(x + dx, y + dy, 0.0, 0.0, wide, tall, arrival)]
    if to_the_wall:
        return [waiting, Threat(x, y, enemy.facing * step, 0.0, wide, tall, wait)]
    arrival = wait + int(abs(dx) / step)
    return [
        waiting,
        Threat(
            x, y - _POUNCE_RISE, enemy.facing * step, 0.0, wide, tall + _POUNCE_RISE, wait, arrival
        ),
        Threat(x + dx, y - _LANDING_RISE, 0.0, 0.0, wide, tall + _LANDING_RISE, arrival),
    ]


def _beam(enemy: Enemy, sweeps: bool, wait: int) -> list[Threat]:
    """A beam or a lash as a chain of boxes; a sweep as several such chains in turn."""
    duration, length = max(1, ticks(enemy.row.attack_time)), enemy.row.sight
    done = 0 if wait else duration - enemy.timer
    if sweeps:
        rays = [
            (
                beam_angle(enemy, True, (t + _SWEEP_TICKS // 2) / duration),
                t - done,
                t - done + _SWEEP_TICKS,
            )
            for t in range(done, duration, _SWEEP_TICKS)
        ]
    else:
        to_x, to_y = enemy.beam or (enemy.target_x, enemy.target_y)
        rays = [(math.atan2(to_y - enemy.y, to_x - enemy.x), 0, duration - done)]
        if enemy.beam and not enemy.target_x:  # a steady beam, which is as long as it will get
            length = math.hypot(to_x - enemy.x, to_y - enemy.y)
    threats = []
    for angle, start, end in rays:
        dx, dy = math.cos(angle) * length, math.sin(angle) * length
        links = int(min(abs(dx), abs(dy)) / _LINK) + 1
        wide, tall = abs(dx) / links / 2, abs(dy) / links / 2
        first, last = wait + start - _BEAM_SLACK, wait + end + _BEAM_SLACK
        for link in range(links):
            share = (link + 0.5) / links
            threats.append(
                Threat(
                    enemy.x + dx * share, enemy.y + dy * share, 0.0, 0.0, wide, tall, first, last
                )
            )
    return threats
