"""The state observation, written value by value in the order of `layout`."""

import math
from math import floor
from typing import Final

from librt.strings import BytesWriter

from rogue_env.level.model import Exit
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS
from rogue_env.planning.forecast import forecast_aim
from rogue_env.planning.goals import Goal
from rogue_env.planning.guidance import Guidance
from rogue_env.sim.buttons import FIRE, HEADING, RECALL, SWAP
from rogue_env.sim.objectives import foes_left
from rogue_env.sim.pieces.behaviour import Appearance
from rogue_env.sim.pieces.crates import crate_appearance
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy, Round, Shot
from rogue_env.sim.weapons.rounds import can_recall
from rogue_env.sim.world import World

from . import layout
from .layout import PER_SPEED, PER_TICK, PER_TILE
from .packing import Nearest, flag, offset, put, velocity, wait
from .terrain_window import TerrainWindow, window_of

# A little more than the screen shows.
_VIEW_X: Final = SCREEN_COLS / 2 + 1
_VIEW_Y: Final = SCREEN_ROWS / 2 + 0.5
INTENT: Final = {"shot": 0.5, "volley": 1.0, "rush": -1.0, "beam": -0.5}
_SKILLS: Final = list(layout.RULES[-5:])
_BYTES: Final = 4 * layout.SIZE
_ZEROS: Final = bytes(_BYTES)
_PER_HEALTH: Final = 0.2
_AN_EXIT: Final = 2.0  # how useful it is


class _Section:
    def __init__(self, name: str) -> None:
        self.slots: int = layout.SECTIONS[name][0]
        self._end: int = 4 * layout.SLICES[name].stop

    def fill_up(self, out: BytesWriter) -> None:
        """With zeros, from wherever the values have got to."""
        out.write(_ZEROS[: self._end - len(out) % _BYTES])


_GUIDANCE: Final = _Section("guidance")
_ENEMIES: Final = _Section("enemies")
_SHOTS: Final = _Section("shots")
_ROUNDS: Final = _Section("rounds")
_FIXTURES: Final = _Section("fixtures")


def write_state(
    out: BytesWriter,
    world: World,
    scene: Scene,
    guidance: Guidance | None,
    goal: Goal | None,
    time_used: float,
    revised: bool,
) -> None:
    """After any others that `out` holds. `scene` has the enemies and shots to show. Without
    guidance, its section is all zeros. The `revised` one adds what released ids may not."""
    write_player(out, world, time_used, revised)
    write_rules(out, world, revised)
    write_aim(out, world, scene, goal)
    if guidance is not None:
        _guidance(out, guidance)
    _GUIDANCE.fill_up(out)
    _enemies(out, world, scene, revised)
    _shots(out, scene)
    _rounds(out, world, scene)
    _fixtures(out, world, scene, revised)
    window: TerrainWindow = window_of(world.terrain)
    out.write(window.around(floor(scene.x), floor(scene.y)))


def write_player(out: BytesWriter, world: World, time_used: float, revised: bool) -> None:
    state, player = world.state, world.state.player
    tick, held, barrel = state.tick, player.held, world.tuning.barrels[player.barrel]
    put(out, (player.x - floor(player.x)) * 2 - 1)
    put(out, (player.y - floor(player.y)) * 2 - 1)
    velocity(out, player.vx, player.vy)
    put(out, player.facing)
    flag(out, player.grounded)
    flag(out, player.grounded or tick + 1 < player.coyote_until)
    put(out, player.pushing)
    put(out, HEADING[held.aim])

    put(out, held.jump)
    flag(out, held.gun == FIRE)
    flag(out, held.gun == RECALL)
    flag(out, held.gun == SWAP)
    flag(out, held.skill != 0)

    put(out, player.health / world.tuning.max_health)
    put(out, player.health * _PER_HEALTH)
    wait(out, player.invulnerable_until, tick)
    flag(out, state.ammo > 0)
    put(out, state.ammo * 0.2)
    put(out, len(state.rounds) * 0.5)
    put(out, state.rounds_lost * 0.2)
    wait(out, player.fire_ready, tick)

    put(out, player.dashing)
    put(out, player.wall if tick < player.wall_until else 0)
    flag(out, tick < player.stim_until)
    if player.dash_ready > tick:
        wait(out, player.dash_ready, tick)
    else:
        flag(out, player.dash_spent)
    wait(out, player.kick_ready, tick)
    wait(out, player.decoy_ready, tick)
    flag(out, state.decoy is not None)

    put(out, len(player.barrels) * 0.5 - 0.5)
    put(out, barrel.rounds * 0.5 - 0.5)
    flag(out, barrel.pierces)
    flag(out, barrel.rolls)

    put(out, state.meter.charge)
    flag(out, tick < state.meter.slow_until or player.alt_fire == "slow")
    flag(out, state.unlocked)
    if revised and state.lock_in >= 0:
        put(out, foes_left(state, world.level.lock_ins[state.lock_in]) * 0.1)
    else:
        put(out, state.enemies_left * 0.1)
    put(out, state.boss_stage * 0.5)
    put(out, time_used)
    put(out, player.swept * PER_SPEED)


def write_rules(out: BytesWriter, world: World, revised: bool) -> None:
    level, tuning = world.level, world.tuning
    put(out, tuning.run_speed * 0.1)
    put(out, tuning.jump_height * PER_TILE)
    put(out, tuning.jump_length * PER_TILE)
    put(out, tuning.recall_range * PER_TILE)
    flag(out, tuning.burn_out)
    flag(out, world.hard)
    if level.exit_rule == "clear" or (revised and world.state.lock_in >= 0):
        flag(out, True)
    elif revised and level.exit_rule == "switches":
        put(out, (world.state.switches_on.bit_count() - len(level.switches)) * 0.5)
    else:
        flag(out, False)
    for skill in _SKILLS:
        flag(out, skill in level.skills)


def write_aim(out: BytesWriter, world: World, scene: Scene, goal: Goal | None) -> None:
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
    offset(out, x - scene.x, y - scene.y)
    flag(out, shot.comes_back)
    flag(out, shot.ending == "caught")
    put(out, enemies)
    flag(out, switch)
    flag(out, hits_goal)
    offset(out, end_x - scene.x, end_y - scene.y)


def _guidance(out: BytesWriter, shown: Guidance) -> None:
    offset(out, shown.goal[0], shown.goal[1])
    put(out, math.log1p(shown.distance) * 0.25 if shown.distance < math.inf else 0.0)
    flag(out, shown.distance == math.inf)
    flag(out, shown.kind in ("target", "enemy"))
    flag(out, shown.kind == "round")
    flag(out, shown.kind == "boss")
    flag(out, shown.swap)
    put(out, shown.heading)
    offset(out, shown.takeoff[0], shown.takeoff[1])
    offset(out, shown.landing[0], shown.landing[1])
    flag(out, shown.move == "jump")
    flag(out, shown.drops)
    flag(out, shown.move == "dash")
    flag(out, shown.move == "climb")
    flag(out, shown.rides)
    flag(out, shown.arrived)
    if spot := shown.spot:
        put(out, spot.facing)
        put(out, spot.aim)
        put(out, spot.rise * PER_TILE)


def boss_in_play(world: World) -> int:
    """Its index among the enemies, or -1. It attacks from anywhere in its arena."""
    arena = world.level.arena
    return arena.boss if arena is not None and world.state.boss_stage else -1


def _enemies(out: BytesWriter, world: World, scene: Scene, revised: bool) -> None:
    nearest: Nearest[Enemy] = Nearest(_ENEMIES.slots)
    boss = boss_in_play(world) if revised else -1
    for enemy in scene.enemies:
        dx, dy = enemy.x - scene.x, enemy.y - scene.y
        if enemy.index == boss:
            nearest.offer(enemy, -1.0)
        elif abs(dx) < _VIEW_X and abs(dy) < _VIEW_Y and enemy.mode != "absent":
            nearest.offer(enemy, dx * dx + 4 * dy * dy)
    for enemy in nearest.things:
        row, mode = enemy.row, enemy.mode
        put(out, 1 + (enemy.health - 1) * _PER_HEALTH if revised else 1.0)
        offset(out, enemy.x - scene.x, enemy.y - scene.y)
        velocity(out, enemy.vx, enemy.vy)
        put(out, enemy.facing)
        put(out, enemy.half_height)
        flag(out, row.body != "flesh")
        flag(out, row.body == "armour")
        put(out, row.touch_damage)
        put(out, row.sight * 0.1)
        flag(out, row.cloaked)
        flag(out, mode == "windup")
        flag(out, mode == "attack")
        flag(out, enemy.is_helpless)
        put(out, 0.0 if mode == "patrol" else enemy.timer * PER_TICK)
        if mode in ("windup", "attack"):
            to_x, to_y = enemy.beam or (enemy.target_x, enemy.target_y)
            put(out, INTENT[world.behaviour(enemy).intent(enemy)])
            offset(out, to_x - scene.x, to_y - scene.y)
        else:
            put(out, 0.0)
            offset(out, 0.0, 0.0)
    _ENEMIES.fill_up(out)


def _shots(out: BytesWriter, scene: Scene) -> None:
    if scene.shots:
        nearest: Nearest[Shot] = Nearest(_SHOTS.slots)
        for shot in scene.shots:
            if not shot.parried:
                nearest.offer(shot, abs(shot.x - scene.x) + abs(shot.y - scene.y))
        for shot in nearest.things:
            flag(out, True)
            offset(out, shot.x - scene.x, shot.y - scene.y)
            velocity(out, shot.vx, shot.vy)
    _SHOTS.fill_up(out)


def _rounds(out: BytesWriter, world: World, scene: Scene) -> None:
    if world.state.rounds:
        nearest: Nearest[Round] = Nearest(_ROUNDS.slots)
        for round_ in world.state.rounds:
            nearest.offer(round_, abs(round_.x - scene.x) + abs(round_.y - scene.y))
        for round_ in nearest.things:
            flag(out, True)
            offset(out, round_.x - scene.x, round_.y - scene.y)
            flag(out, round_.mode == "flying")
            flag(out, can_recall(world, round_))
            flag(out, round_.mode == "carried")
            flag(out, round_.mode == "bomb")
    _ROUNDS.fill_up(out)


def exit_appearance(world: World, exit_: Exit) -> Appearance:
    x, y = exit_.centre
    shown = Appearance(x, y, 0.5, 0.5)
    shown.useful = _AN_EXIT if world.state.unlocked else -_AN_EXIT
    return shown


def _fixtures(out: BytesWriter, world: World, scene: Scene, revised: bool) -> None:
    nearest: Nearest[Appearance] = Nearest(_FIXTURES.slots)
    # The released zones may miss a piece at the screen's edge.
    near = (world.cache.in_range if revised else world.cache.in_view).at(scene.x, scene.y)
    for piece in near.pieces:
        if appearance := piece.appearance(world):
            _offer_fixture(nearest, scene, appearance)
    for crate in scene.crates:
        _offer_fixture(nearest, scene, crate_appearance(crate))
    if revised:
        for exit_ in near.exits:
            _offer_fixture(nearest, scene, exit_appearance(world, exit_))
    for shown in nearest.things:
        flag(out, True)
        offset(out, shown.x - scene.x, shown.y - scene.y)
        velocity(out, shown.vx, shown.vy)
        offset(out, shown.half_width, shown.half_height)
        put(out, shown.hurts)
        put(out, shown.ticks_to_change * PER_TICK)
        put(out, 1.0 if shown.blocks else 0.4 if shown.supports else 0.0)
        flag(out, shown.metal)
        flag(out, shown.heals)
        put(out, shown.useful)
    _FIXTURES.fill_up(out)


def _offer_fixture(nearest: Nearest[Appearance], scene: Scene, shown: Appearance) -> None:
    dx, dy = shown.x - scene.x, shown.y - scene.y
    if abs(dx) < _VIEW_X and abs(dy) < _VIEW_Y:
        nearest.offer(shown, dx * dx + 2 * dy * dy)
