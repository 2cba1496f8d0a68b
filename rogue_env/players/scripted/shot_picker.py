"""Picks shots: what is lined up, and whether it is worth the round."""

from random import Random
from typing import Final, NamedTuple

from rogue_env.level.units import TICK_RATE
from rogue_env.planning.forecast import forecast
from rogue_env.planning.goals import Goal
from rogue_env.planning.threats import visible_enemies
from rogue_env.sim.physics.rays import is_within
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import CRATE_HALF, Crate, Enemy, Round
from rogue_env.sim.weapons.flight import Contact, fly
from rogue_env.sim.world import World

from ..human.habits import Habits
from .restraint import NO_RESTRAINT

_POINT_BLANK: Final = 4.5
_BLAST_MARGIN: Final = 0.6
_SPARE_RANGE: Final = 0.8  # tiles, for unsteady hands
_SLANT: Final = 1.4  # the length of a slanting shot, over the columns that it crosses


class Aim(NamedTuple):
    facing: int
    aim: int


ALL_AIMS: Final = [Aim(facing, aim) for aim in (0, 1, -1) for facing in (1, -1)]


class ShotPicker:
    def __init__(self, random: Random, habits: Habits) -> None:
        self._random, self._habits = random, habits
        self.restraint = NO_RESTRAINT
        self._careless: dict[int, bool] = {}  # by enemy: it did not look at what stands behind

    def lined_up(self, world: World, enemies: list[Enemy]) -> list[Aim]:
        """The aims along which some enemy roughly stands."""
        player, aims = world.state.player, []
        for enemy in enemies:
            dx, dy = enemy.x - player.x, enemy.y - player.y
            facing = 1 if dx > 0 else -1
            if not enemy.row.killable or abs(dx) > self._habits.range:
                continue
            if facing != player.facing and abs(dx) > _POINT_BLANK and not self._habits.clears:
                continue
            if abs(dy) < enemy.half_height + 0.1:
                aims.append(Aim(facing, 0))
            elif abs(abs(dx) - abs(dy)) < 1 and enemy.row.sight:
                aims.append(Aim(facing, 1 if dy > 0 else -1))
        for crate in world.awake_crates:
            dx = crate.x - player.x
            if (
                crate.explosive
                and abs(crate.y - player.y) < CRATE_HALF
                and abs(dx) < self._habits.range
            ):
                aims.append(Aim(1 if dx > 0 else -1, 0))
        return aims

    def is_worth_it(
        self, world: World, scene: Scene, aim: Aim, goal: Goal, must: bool, cornered: bool
    ) -> bool:
        """`must`: the plan says to shoot from here. `cornered`: an enemy bars the way."""
        habits, state = self._habits, world.state
        enemies = visible_enemies(scene)
        aimed_at = _with_lead(scene, enemies) if aim.aim else scene
        shot = forecast(aimed_at, state.player.barrel, aim.facing, aim.aim)
        comes_back = shot.is_safe(world.tuning, _SPARE_RANGE if habits.slip else 0.0)
        seen = {enemy.index: enemy for enemy in enemies}
        victims = [
            enemy
            for contact in shot.contacts
            if contact.what == "enemy"
            and (enemy := seen.get(contact.which))
            and world.behaviour(enemy).is_open(world, enemy, contact.bounced)
        ]
        if any(not world.state.enemies[index].row.hostile for index in shot.meets("enemy")):
            return False
        for index in shot.meets("canister"):
            caught = _caught_in_the_blast(scene, state.crates[index], enemies)
            if caught is None or index in self.restraint.crates:
                return False
            victims += [e for e in caught if world.behaviour(e).is_open_to_explosions(world, e)]
        switches = [i for i in shot.meets("switch") if world.is_live(world.level.switches[i])]
        if goal.kind == "target":
            on_goal = goal.which in switches
        else:
            on_goal = goal.kind in ("enemy", "boss") and any(e.index == goal.which for e in victims)
        if any(self.restraint.spares(enemy) for enemy in victims):
            return False
        if on_goal and (must or comes_back):
            return True
        if not victims:
            return False
        victim = victims[0]
        if victim.index not in self._careless:
            self._careless[victim.index] = self._random.random() < habits.carelessness
        needed = max(_reserve(world), self.restraint.rounds)
        if aim.aim and state.ammo <= min(needed, 1) and not cornered:
            return False  # a slanting shot may well miss what was to send it back
        if comes_back and (shot.ending == "caught" or state.ammo > 1 or cornered):
            return habits.fights or cornered or world.behaviour(victim).draws_fire(victim)
        if self._careless[victim.index] and habits.fights:
            return True
        return (cornered or habits.clears) and state.ammo > needed


def is_at_work(world: World, scene: Scene, round_: Round) -> bool:
    """Whether a round in flight has yet to reach a switch or an enemy, so recall would spoil it."""
    if round_.mode != "flying":
        return False
    contacts: list[Contact] = []
    fly(scene, round_.copy(), 2 * world.tuning.round_range, contacts)
    return any(
        contact.what in ("enemy", "canister")
        or (contact.what == "switch" and world.is_live(world.level.switches[contact.which]))
        for contact in contacts
    )


def _caught_in_the_blast(scene: Scene, canister: Crate, enemies: list[Enemy]) -> list[Enemy] | None:
    """None if the player or a bystander might be."""
    radius = scene.cache.tuning.canister_radius
    if is_within(scene.x - canister.x, scene.y - canister.y, radius + _BLAST_MARGIN):
        return None
    caught = [e for e in enemies if is_within(e.x - canister.x, e.y - canister.y, radius)]
    return caught if all(enemy.row.hostile for enemy in caught) else None


def _reserve(world: World) -> int:
    """The rounds that it will not knowingly throw away."""
    level = world.level
    if level.exit_rule == "clear":
        return world.state.enemies_left - 1
    if world.state.lock_in >= 0:
        return world.objectives.kills_owed(world.state) - 1
    if world.state.lock_ins_cleared.bit_count() < len(level.lock_ins):
        return world.magazine
    return int(any(switch.shot_only and world.is_live(switch) for switch in level.switches))


def _with_lead(scene: Scene, enemies: list[Enemy]) -> Scene:
    """With each enemy where it will be when a slanting round gets there."""
    ahead = [enemy.copy() for enemy in enemies]
    for enemy in ahead:
        flight = _SLANT * abs(enemy.x - scene.x) / scene.cache.tuning.round_speed * TICK_RATE
        enemy.x += enemy.vx * flight
        enemy.y += enemy.vy * flight
    return scene.showing(ahead, scene.shots)
