"""The state observation, written value by value in the order of `layout`."""

import math
from math import floor
from typing import Final, Generic, TypeVar

import numpy as np
from librt.strings import BytesWriter, write_f32_le
from numpy.typing import NDArray

from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS
from rogue_env.planning.forecast import forecast_aim
from rogue_env.planning.goals import Goal
from rogue_env.planning.guidance import Guidance
from rogue_env.sim.buttons import FIRE, HEADING, RECALL, SWAP
from rogue_env.sim.pieces.behaviour import Appearance
from rogue_env.sim.pieces.crates import crate_appearance
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy, Round, Shot
from rogue_env.sim.weapons.rounds import can_recall
from rogue_env.sim.world import World

from . import layout
from .layout import BOUND, PER_SPEED, PER_TICK, PER_TILE
from .terrain_window import TerrainWindow, window_of

T = TypeVar("T")

# A little more than the screen shows.
_VIEW_X: Final = SCREEN_COLS / 2 + 1
_VIEW_Y: Final = SCREEN_ROWS / 2 + 0.5
_INTENT: Final = {"shot": 0.5, "volley": 1.0, "rush": -1.0, "beam": -0.5}
_SKILLS: Final = list(layout.RULES[-5:])
_FLOAT32: Final = np.dtype("<f4")
_as_array: Final = np.frombuffer  # looked up once
_ZEROS: Final = bytes(4 * layout.SIZE)


class _Section:
    def __init__(self, name: str) -> None:
        self.slots: int = layout.SECTIONS[name][0]
        self._end: int = 4 * layout.SLICES[name].stop

    def fill_up(self, out: BytesWriter) -> None:
        """With zeros, from wherever the values have got to."""
        out.write(_ZEROS[: self._end - len(out)])


_GUIDANCE: Final = _Section("guidance")
_ENEMIES: Final = _Section("enemies")
_SHOTS: Final = _Section("shots")
_ROUNDS: Final = _Section("rounds")
_FIXTURES: Final = _Section("fixtures")


class _Nearest(Generic[T]):
    """The nearest few of the things offered to it; of equals, the first."""

    def __init__(self, slots: int) -> None:
        self.things: list[T] = []
        self._distances: list[float] = []
        self._slots = slots

    def offer(self, thing: T, distance: float) -> None:
        place = len(self.things)
        while place and self._distances[place - 1] > distance:
            place -= 1
        if place < self._slots:
            self.things.insert(place, thing)
            self._distances.insert(place, distance)
            if len(self.things) > self._slots:
                self.things.pop()
                self._distances.pop()


def observe(
    world: World, scene: Scene, guidance: Guidance | None, goal: Goal | None, time_used: float
) -> NDArray[np.float32]:
    """`scene` has the enemies and shots to show. Without guidance, its section is all zeros."""
    out = BytesWriter()
    _player(out, world, time_used)
    _rules(out, world)
    _aim(out, world, scene, goal)
    if guidance is not None:
        _guidance(out, guidance)
    _GUIDANCE.fill_up(out)
    _enemies(out, world, scene)
    _shots(out, scene)
    _rounds(out, world, scene)
    _fixtures(out, world, scene)
    window: TerrainWindow = window_of(world.terrain)
    out.write(window.around(floor(scene.x), floor(scene.y)))
    return _as_array(bytearray(out.getvalue()), _FLOAT32)


def _put(out: BytesWriter, value: float) -> None:
    write_f32_le(out, value if -BOUND <= value <= BOUND else math.copysign(BOUND, value))


def _flag(out: BytesWriter, value: bool) -> None:
    write_f32_le(out, 1.0 if value else 0.0)


def _offset(out: BytesWriter, dx: float, dy: float) -> None:
    _put(out, dx * PER_TILE)
    _put(out, dy * PER_TILE)


def _velocity(out: BytesWriter, vx: float, vy: float) -> None:
    _put(out, vx * PER_SPEED)
    _put(out, vy * PER_SPEED)


def _wait(out: BytesWriter, until: int, tick: int) -> None:
    _put(out, (until - tick) * PER_TICK if until > tick else 0.0)


def _player(out: BytesWriter, world: World, time_used: float) -> None:
    state, player = world.state, world.state.player
    tick, held, barrel = state.tick, player.held, world.tuning.barrels[player.barrel]
    _put(out, (player.x - floor(player.x)) * 2 - 1)
    _put(out, (player.y - floor(player.y)) * 2 - 1)
    _velocity(out, player.vx, player.vy)
    _put(out, player.facing)
    _flag(out, player.grounded)
    _flag(out, player.grounded or tick + 1 < player.coyote_until)
    _put(out, player.pushing)
    _put(out, HEADING[held.aim])

    _put(out, held.jump)
    _flag(out, held.gun == FIRE)
    _flag(out, held.gun == RECALL)
    _flag(out, held.gun == SWAP)
    _flag(out, held.skill != 0)

    _put(out, player.health / world.tuning.max_health)
    _put(out, player.health * 0.2)
    _wait(out, player.invulnerable_until, tick)
    _flag(out, state.ammo > 0)
    _put(out, state.ammo * 0.2)
    _put(out, len(state.rounds) * 0.5)
    _put(out, state.rounds_lost * 0.2)
    _wait(out, player.fire_ready, tick)

    _put(out, player.dashing)
    _put(out, player.wall if tick < player.wall_until else 0)
    _flag(out, tick < player.stim_until)
    if player.dash_ready > tick:
        _wait(out, player.dash_ready, tick)
    else:
        _flag(out, player.dash_spent)
    _wait(out, player.kick_ready, tick)
    _wait(out, player.decoy_ready, tick)
    _flag(out, state.decoy is not None)

    _put(out, len(player.barrels) * 0.5 - 0.5)
    _put(out, barrel.rounds * 0.5 - 0.5)
    _flag(out, barrel.pierces)
    _flag(out, barrel.rolls)

    _put(out, state.meter.charge)
    _flag(out, tick < state.meter.slow_until or player.alt_fire == "slow")
    _flag(out, state.unlocked)
    _put(out, state.enemies_left * 0.1)
    _put(out, state.boss_stage * 0.5)
    _put(out, time_used)
    _put(out, player.swept * PER_SPEED)


def _rules(out: BytesWriter, world: World) -> None:
    level, tuning = world.level, world.tuning
    _put(out, tuning.run_speed * 0.1)
    _put(out, tuning.jump_height * PER_TILE)
    _put(out, tuning.jump_length * PER_TILE)
    _put(out, tuning.recall_range * PER_TILE)
    _flag(out, tuning.burn_out)
    _flag(out, world.hard)
    _flag(out, level.exit_rule == "clear")
    for skill in _SKILLS:
        _flag(out, skill in level.skills)


def _aim(out: BytesWriter, world: World, scene: Scene, goal: Goal | None) -> None:
    shot = forecast_aim(scene, world.state.player)
    enemies, switch, hits_goal = 0, False, False
    for contact in shot.contacts:
        is_goal = goal is not None and contact.which == goal.which
        if contact.what == "enemy":
            enemies += 1
            hits_goal |= is_goal and goal is not None and goal.kind in ("enemy", "boss")
        elif contact.what == "switch":
            switch |= world.is_live(world.level.switches[contact.which])
            hits_goal |= is_goal and goal is not None and goal.kind == "target"
    (x, y), (end_x, end_y) = shot.marker, shot.end
    _offset(out, x - scene.x, y - scene.y)
    _flag(out, shot.comes_back)
    _flag(out, shot.ending == "caught")
    _put(out, enemies)
    _flag(out, switch)
    _flag(out, hits_goal)
    _offset(out, end_x - scene.x, end_y - scene.y)


def _guidance(out: BytesWriter, shown: Guidance) -> None:
    _offset(out, shown.goal[0], shown.goal[1])
    _put(out, math.log1p(shown.distance) * 0.25 if shown.distance < math.inf else 0.0)
    _flag(out, shown.distance == math.inf)
    _flag(out, shown.kind in ("target", "enemy"))
    _flag(out, shown.kind == "round")
    _flag(out, shown.kind == "boss")
    _flag(out, shown.swap)
    _put(out, shown.heading)
    _offset(out, shown.takeoff[0], shown.takeoff[1])
    _offset(out, shown.landing[0], shown.landing[1])
    _flag(out, shown.move == "jump")
    _flag(out, shown.drops)
    _flag(out, shown.move == "dash")
    _flag(out, shown.move == "climb")
    _flag(out, shown.rides)
    _flag(out, shown.arrived)
    if spot := shown.spot:
        _put(out, spot.facing)
        _put(out, spot.aim)
        _put(out, spot.rise * PER_TILE)


def _enemies(out: BytesWriter, world: World, scene: Scene) -> None:
    nearest: _Nearest[Enemy] = _Nearest(_ENEMIES.slots)
    for enemy in scene.enemies:
        dx, dy = enemy.x - scene.x, enemy.y - scene.y
        if abs(dx) < _VIEW_X and abs(dy) < _VIEW_Y and enemy.mode != "absent":
            nearest.offer(enemy, dx * dx + 4 * dy * dy)
    for enemy in nearest.things:
        row, mode = enemy.row, enemy.mode
        _flag(out, True)
        _offset(out, enemy.x - scene.x, enemy.y - scene.y)
        _velocity(out, enemy.vx, enemy.vy)
        _put(out, enemy.facing)
        _put(out, enemy.half_height)
        _flag(out, row.body != "flesh")
        _flag(out, row.body == "armour")
        _put(out, row.touch_damage)
        _put(out, row.sight * 0.1)
        _flag(out, row.cloaked)
        _flag(out, mode == "windup")
        _flag(out, mode == "attack")
        _flag(out, enemy.is_helpless)
        _put(out, 0.0 if mode == "patrol" else enemy.timer * PER_TICK)
        if mode in ("windup", "attack"):
            to_x, to_y = enemy.beam or (enemy.target_x, enemy.target_y)
            _put(out, _INTENT[world.behaviour(enemy).intent(enemy)])
            _offset(out, to_x - scene.x, to_y - scene.y)
        else:
            _put(out, 0.0)
            _offset(out, 0.0, 0.0)
    _ENEMIES.fill_up(out)


def _shots(out: BytesWriter, scene: Scene) -> None:
    if scene.shots:
        nearest: _Nearest[Shot] = _Nearest(_SHOTS.slots)
        for shot in scene.shots:
            if not shot.parried:
                nearest.offer(shot, abs(shot.x - scene.x) + abs(shot.y - scene.y))
        for shot in nearest.things:
            _flag(out, True)
            _offset(out, shot.x - scene.x, shot.y - scene.y)
            _velocity(out, shot.vx, shot.vy)
    _SHOTS.fill_up(out)


def _rounds(out: BytesWriter, world: World, scene: Scene) -> None:
    if world.state.rounds:
        nearest: _Nearest[Round] = _Nearest(_ROUNDS.slots)
        for round_ in world.state.rounds:
            nearest.offer(round_, abs(round_.x - scene.x) + abs(round_.y - scene.y))
        for round_ in nearest.things:
            _flag(out, True)
            _offset(out, round_.x - scene.x, round_.y - scene.y)
            _flag(out, round_.mode == "flying")
            _flag(out, can_recall(world, round_))
            _flag(out, round_.mode == "carried")
            _flag(out, round_.mode == "bomb")
    _ROUNDS.fill_up(out)


def _fixtures(out: BytesWriter, world: World, scene: Scene) -> None:
    nearest: _Nearest[Appearance] = _Nearest(_FIXTURES.slots)
    for piece in world.cache.in_view.at(scene.x, scene.y).pieces:
        if appearance := piece.appearance(world):
            _offer_fixture(nearest, scene, appearance)
    for crate in scene.crates:
        _offer_fixture(nearest, scene, crate_appearance(crate))
    for shown in nearest.things:
        _flag(out, True)
        _offset(out, shown.x - scene.x, shown.y - scene.y)
        _velocity(out, shown.vx, shown.vy)
        _offset(out, shown.half_width, shown.half_height)
        _put(out, shown.hurts)
        _put(out, shown.ticks_to_change * PER_TICK)
        _put(out, 1.0 if shown.blocks else 0.4 if shown.supports else 0.0)
        _flag(out, shown.metal)
        _flag(out, shown.heals)
        _put(out, shown.useful)
    _FIXTURES.fill_up(out)


def _offer_fixture(nearest: _Nearest[Appearance], scene: Scene, shown: Appearance) -> None:
    dx, dy = shown.x - scene.x, shown.y - scene.y
    if abs(dx) < _VIEW_X and abs(dy) < _VIEW_Y:
        nearest.offer(shown, dx * dx + 2 * dy * dy)
