"""A closed-loop player with perfect hands: it follows the guide, fights, and fetches its rounds.

It decides every four ticks from what is on screen, and knows the level's layout as someone
would who has seen the map. The solver explores with it, and agents learn from it.
"""

import math
from random import Random
from typing import Final

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.model import Box
from rogue_env.level.units import SCREEN_COLS, TICK_RATE
from rogue_env.planning.goals import Goal, Plan
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP, Manoeuvre, steer
from rogue_env.planning.shot_finder import FiringSpot
from rogue_env.planning.threats import Threat, foresee, on_screen, visible_enemies
from rogue_env.sim.buttons import (
    AIM_FOR,
    FIRE,
    HEADING,
    KICK,
    MOVE_FOR,
    RECALL,
    SWAP,
    Buttons,
    press,
)
from rogue_env.sim.objectives import BossFight
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy, Player, State
from rogue_env.sim.weapons.rounds import can_recall
from rogue_env.sim.world import World

from ..human.habits import Habits
from .restraint import NO_RESTRAINT
from .route_follower import RouteFollower
from .shot_picker import ALL_AIMS, Aim, ShotPicker, is_at_work

_CORNERED: Final = 10  # steps held up, before it spends a round to get past
_IN_THE_WAY: Final = 7.0  # tiles
_SIDE_TRIP_STEPS: Final = 180  # the longest that one round, medkit or enemy may take
_SHUN_STEPS: Final = 110  # at a spot that does not work, before it tries another
_TURN: Final = 0.6  # tiles: the least step that is sure to be taken
_BOSS_BERTH: Final = 8
_BANK_SHOT_RANGE: Final = 3.6
_BANK_SHOT_SLACK: Final = 0.9
_BESIDE_THE_PIT: Final = 2.5
_LONGEST_WAIT: Final = 300  # steps
_WATCH_STEPS: Final = 25  # the longest that it waits for a shot to come back
_USUAL_HABITS: Final = Habits()


class Pilot:
    def __init__(self, seed: int, habits: Habits = _USUAL_HABITS) -> None:
        self._random, self._habits = Random(seed), habits
        self._follower = RouteFollower(self._random, habits.margin, habits.slip)
        self._picker = ShotPicker(self._random, habits)
        self._spent: dict[tuple[str, int], int] = {}  # steps, by side trip
        self._waited: dict[tuple[str, int], int] = {}  # steps in position, by goal
        self.restraint = NO_RESTRAINT
        self.barrel = ""  # one that it is to have in hand, if any
        self.plan: Plan | None = None  # the one last followed: the guide's, or a side trip
        self._lingered = 0  # steps at a goal that has not yielded

    def __call__(self, env: RogueEnv, scene: Scene | None = None) -> Buttons:
        """`scene` has the enemies and shots to go by, if they are not to be the true ones."""
        return self.act(env.world, env.guide, scene or env.world.scene(), None)

    @property
    def is_biding_its_time(self) -> bool:
        """It has a way on, and waits for that to be safe."""
        return self._follower.held_up > 0

    def forget(self) -> None:
        """Something else has had the controls, so the manoeuvre in hand is void."""
        self._follower.forget()

    def act(self, world: World, guide: Guide, scene: Scene, errand: Manoeuvre | None) -> Buttons:
        """An `errand` is done in place of following the guide, for as long as that is safe."""
        state, player, node = world.state, world.state.player, guide.node
        enemies = visible_enemies(scene)
        plan = self.plan = self._side_trip(world, guide, enemies) or guide.plan
        self._picker.restraint = self.restraint
        routes = self._follower.routes_for(plan)
        arrived = routes.step(node) is None and node in routes.goals
        self._lingered = self._lingered + 1 if arrived else 0
        if self._lingered > _SHUN_STEPS and len(routes.goals) > 1 and plan.goal.kind != "boss":
            self._follower.shun(node)
            self._lingered = 0
        spot = plan.spots.get(node) if arrived else None

        shot = self._pick_shot(world, scene, plan, spot) if state.ammo else None
        if shot and player.grounded:
            errand = Manoeuvre(player.x + (shot.facing != player.facing) * shot.facing * _TURN)
        elif self._awaits_round(world, scene) and player.grounded:
            errand = Manoeuvre(player.x + player.vx)
        elif arrived and errand is None:
            errand = self._at_goal(world, plan, node, spot)
        threats = foresee(world, scene) + _keep_out(player, self.restraint.places)
        move, aim, jump, gun, skill = self._follower.step(world, threats, plan, node, errand)

        intended = shot or (spot and Aim(spot.facing, spot.aim))
        if not aim and intended:
            aim = 0 if jump and not player.held.jump else AIM_FOR[intended.aim]
        if shot and (HEADING[move] or player.facing) == shot.facing == player.facing:
            # On the ground it sees the marker on target before it fires.
            settled = not player.grounded or (player.held.aim == aim and (not aim or not player.vx))
            if settled and HEADING[aim] == shot.aim and player.held.gun != FIRE:
                gun = FIRE
        elif shot and not move:
            move = MOVE_FOR[shot.facing]
        if not gun and not shot:
            gun = self._handle_gun(world, scene, plan)
        if not skill and self._should_kick(world, scene, enemies):
            skill = KICK
        return press(move, aim, jump, gun, skill)

    def _side_trip(self, world: World, guide: Guide, enemies: list[Enemy]) -> Plan | None:
        """A round, a medkit or an enemy that is worth leaving the route for."""
        state, habits, node = world.state, self._habits, guide.node
        trips: list[tuple[tuple[str, int], Plan, float]] = []
        for round_ in state.rounds if habits.fetch else []:
            if plan := guide.way_to(round_):
                trips.append(
                    (("round", round_.serial), plan, habits.fetch if state.ammo else math.inf)
                )
        if state.player.health < world.tuning.max_health:
            detour = 24.0 * (1 - state.player.health / world.tuning.max_health) + 3
            for pickup in world.cache.in_view.at(state.player.x, state.player.y).items:
                if pickup.kind.endswith("medkit") and not state.taken >> pickup.index & 1:
                    plan = guide.planner.plan(Goal("pickup", pickup.index), state.ways_open, None)
                    trips.append((("medkit", pickup.index), plan, detour))
        for enemy in enemies if state.ammo and not world.objectives.fight_under_way(state) else []:
            thief = habits.fetch > 0 and any(
                round_.carrier == enemy.index for round_ in state.rounds
            )
            key = "enemy", enemy.index
            wanted = thief or (habits.clears and state.ammo > 1)
            near = abs(enemy.x - state.player.x) + abs(enemy.y - state.player.y) < _IN_THE_WAY
            in_the_way = near and (self._follower.held_up > _CORNERED // 2 or key in self._spent)
            if (wanted or in_the_way) and enemy.row.body != "armour" and not self._spares(enemy):
                if plan := guide.hunt(enemy, Goal("enemy", enemy.index, state.player.barrel)):
                    trips.append((key, plan, 30.0 if wanted else 7.5))
        # With nothing to fire at what has to be shot, even a way with no known way back will do.
        is_desperate = not state.ammo and bool(self.restraint.rounds or guide.plan.spots)
        best, nearest = None, math.inf
        for key, plan, detour in trips:
            distance = plan.routes.distance(node)
            patience = _SIDE_TRIP_STEPS if detour < math.inf else 4 * _SIDE_TRIP_STEPS
            if distance <= detour and distance < nearest and self._spent.get(key, 0) < patience:
                if guide.leads_on(plan):
                    best, nearest = (key, plan), distance
                elif best is None and is_desperate and key[0] == "round":
                    best = key, plan
        if best is None:
            return None
        self._spent[best[0]] = self._spent.get(best[0], 0) + 1
        return best[1]

    def _awaits_round(self, world: World, scene: Scene) -> bool:
        """A round is still in the air or tumbling nearby, and may yet come back."""
        if not self._habits.fetch or world.objectives.fight_under_way(world.state):
            return False
        for round_ in world.state.rounds:
            if round_.mode != "carried" and not round_.resting and on_screen(scene, round_):
                key = "watch", round_.serial
                self._spent[key] = self._spent.get(key, 0) + 1
                if self._spent[key] < _WATCH_STEPS:
                    return True
        return False

    def _pick_shot(
        self, world: World, scene: Scene, plan: Plan, spot: FiringSpot | None
    ) -> Aim | None:
        player = world.state.player
        if world.tuning.barrels[player.barrel].rolls or (
            plan.goal.barrel != player.barrel
            and plan.goal.barrel in player.barrels
            and spot is not None
        ):
            return None
        fight = world.objectives.fight_under_way(world.state)
        if plan.goal.kind == "boss" and fight:
            aims = [] if fight.weakness(world.state) == "pit" else ALL_AIMS
        elif not player.grounded:
            aims = []
        elif any(round_.mode == "flying" for round_ in world.state.rounds):
            return None
        else:
            aims = self._picker.lined_up(world, visible_enemies(scene))
        planned = spot and Aim(spot.facing, spot.aim)
        poised = spot is not None and (player.grounded or spot.rise > 0)
        if planned and poised and not any(r.mode == "flying" for r in world.state.rounds):
            aims = [planned, *aims]
        cornered = self._follower.held_up > _CORNERED
        desperate = bool(spot and self._has_waited_enough(world, plan, spot))
        for aim in dict.fromkeys(aims):
            must = desperate and aim == planned
            if self._picker.is_worth_it(world, scene, aim, plan.goal, must, cornered):
                return aim
        return None

    def _has_waited_enough(self, world: World, plan: Plan, spot: FiringSpot) -> bool:
        """Whether to take the planned shot even if the round will not come back."""
        key = plan.goal.kind, plan.goal.which
        waited = self._waited[key] = self._waited.get(key, 0) + 1
        if plan.goal.kind == "enemy" and plan.goal.thrifty:
            # Its patrol may yet take it in front of metal.
            enemy = world.state.enemies[plan.goal.which]
            lap = 2 * (enemy.span_right - enemy.span_left) / enemy.row.speed * TICK_RATE / STEP
            if waited < min(lap, float(_LONGEST_WAIT)):
                return False
        return not spot.comes_back or waited > _SHUN_STEPS - 20

    def _at_goal(self, world: World, plan: Plan, node: int, spot: FiringSpot | None) -> Manoeuvre:
        player, motion = world.state.player, world.cache.motion
        if plan.goal.kind == "boss" and (fight := world.objectives.fight_under_way(world.state)):
            return _fight_boss(world.state, fight)
        # If the obvious spot does not work, it shuffles about.
        nudge = self._random.uniform(-0.6, 0.6) if self._lingered > 12 else 0.0
        if spot is None:
            floor_x, floor_y = plan.routes.graph.position(node)
            if plan.goal.kind == "round" and any(can_recall(world, r) for r in world.state.rounds):
                return Manoeuvre(player.x)
            if plan.goal.kind == "round" and self._lingered < 6:
                return Manoeuvre(floor_x)
            if floor_y - plan.y > 0.8 or abs(plan.x - floor_x) > 1:
                return Manoeuvre(plan.x + nudge, "jump", floor_x)
            return Manoeuvre(plan.x + nudge)
        if player.facing != spot.facing:
            backed_off = (spot.x - player.x) * spot.facing > 0.1 or self._lingered % 8 > 5
            return Manoeuvre(player.x + (_TURN if backed_off else -_TURN) * spot.facing)
        if spot.rise and not steer(motion, player, spot.x):
            hold = math.ceil(motion.ticks_to_rise(min(spot.rise, motion.height)) / STEP)
            return Manoeuvre(player.x, "jump", hold=max(1, hold + self._random.randint(-1, 1)))
        return Manoeuvre(spot.x + nudge)

    def _handle_gun(self, world: World, scene: Scene, plan: Plan) -> int:
        player, rounds = world.state.player, world.state.rounds
        if self._habits.fetch and any(r.mode == "bomb" or can_recall(world, r) for r in rounds):
            return 0 if any(is_at_work(world, scene, round_) for round_ in rounds) else RECALL
        wanted = self.barrel or (plan.goal.barrel if plan.spots else "pistol")
        return SWAP if player.barrel != wanted and player.held.gun != SWAP else 0

    def _spares(self, enemy: Enemy) -> bool:
        return bool(self.restraint.enemies >> enemy.index & 1)

    def _should_kick(self, world: World, scene: Scene, enemies: list[Enemy]) -> bool:
        state, player = world.state, world.state.player
        if not self._habits.kicks or "kick" not in world.level.skills:
            return False
        if state.tick < player.kick_ready or player.held.skill == KICK:
            return False
        reach = world.tuning.kick_range
        return any(
            0 < (enemy.x - player.x) * player.facing < reach + enemy.half_width
            and abs(enemy.y - player.y) < 0.8
            and enemy.mode != "stunned"
            and not self._spares(enemy)
            and world.behaviour(enemy).can_be_stunned()
            for enemy in enemies
        ) or any(
            shot.vx * player.facing < 0 < (shot.x - player.x) * player.facing < reach + 0.9
            and abs(shot.y - player.y) < 0.7
            for shot in scene.shots
        )


def _keep_out(player: Player, places: list[Box]) -> list[Threat]:
    return [
        Threat((left + right) / 2, (top + bottom) / 2, 0.0, 0.0, 0.5, 0.5)
        for left, top, right, bottom in places
        if abs(left - player.x) < SCREEN_COLS / 2
    ]


def _fight_boss(state: State, fight: BossFight) -> Manoeuvre:
    """Keep clear of it, except to get at its weakness."""
    player, boss, weakness = state.player, fight.boss(state), fight.weakness(state)
    left, _, right, _ = fight.arena.box
    side = 1 if player.x > boss.x else -1
    if weakness == "pit":
        pit_left, _, pit_right, _ = fight.arena.floor.box
        return Manoeuvre(
            pit_right + _BESIDE_THE_PIT if player.x > pit_left else pit_left - _BESIDE_THE_PIT
        )
    if weakness == "ricochet" and boss.mode in ("stunned", "rest"):
        # A shot down at the floor from mid-jump comes up under it.
        if abs(abs(player.x - boss.x) - _BANK_SHOT_RANGE) < _BANK_SHOT_SLACK:
            return Manoeuvre(player.x, "jump")
        return Manoeuvre(min(max(boss.x + side * _BANK_SHOT_RANGE, left + 1), right - 1))
    x = boss.x + side * _BOSS_BERTH
    return Manoeuvre(x if left + 1.5 < x < right - 1.5 else boss.x - side * _BOSS_BERTH)
