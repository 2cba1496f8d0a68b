"""A closed-loop player with perfect hands: it follows the guide, fights, and fetches its rounds.

It decides every four ticks from what is on screen, and knows the level's layout as someone
would who has seen the map. The solver explores with it, and agents learn from it.
"""

import math
from random import Random
from typing import Final

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.model import Box, CallPoint
from rogue_env.level.units import SCREEN_COLS, TICK_RATE
from rogue_env.planning.goals import Plan
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP, Manoeuvre, steer
from rogue_env.planning.shot_finder import FiringSpot
from rogue_env.planning.threats import Threat, foresee, on_screen, visible_enemies
from rogue_env.sim.buttons import (
    AIM_FOR,
    DOWN,
    FIRE,
    HEADING,
    MOVE_FOR,
    RECALL,
    SWAP,
    Buttons,
    press,
)
from rogue_env.sim.pieces.doors import HandDoor
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy, Player
from rogue_env.sim.weapons.rounds import can_recall
from rogue_env.sim.world import World

from ..human.habits import Habits
from .boss_fight import fight_boss
from .holding import aim_to_hold
from .restraint import NO_RESTRAINT
from .route_follower import RouteFollower
from .shot_picker import ALL_AIMS, Aim, ShotPicker, is_at_work
from .side_trips import SideTrips
from .stunner import approach, kick_for

_CORNERED: Final = 10  # steps held up, before it spends a round to get past
_SHUN_STEPS: Final = 110  # at a spot that does not work, before it tries another
_TURN: Final = 0.6  # tiles: the least step that is sure to be taken
_AT_HAND: Final = 1.2  # tiles from a machine
_AT_CLOSE_QUARTERS: Final = 4.0
_LONGEST_WAIT: Final = 300  # steps
_WATCH_STEPS: Final = 25  # the longest that it waits for a shot to come back
_USUAL_HABITS: Final = Habits()


class Pilot:
    def __init__(self, seed: int, habits: Habits = _USUAL_HABITS) -> None:
        self._random, self._habits = Random(seed), habits
        self._follower = RouteFollower(self._random, habits.margin, habits.slip)
        self._picker = ShotPicker(self._random, habits)
        self._trips = SideTrips(habits)
        self._watched: dict[int, int] = {}  # steps, by round
        self._waited: dict[tuple[str, int], int] = {}  # steps in position, by goal
        self.restraint = NO_RESTRAINT
        self.barrel = ""  # one that it is to have in hand, if any
        self.call: CallPoint | None = None  # where it is to send for a supply, if anywhere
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
        is_held_up = self._follower.held_up > _CORNERED // 2
        trip = self._trips.choose(guide, enemies, self.restraint, is_held_up, self.call)
        plan = self.plan = trip or guide.plan
        self._picker.restraint = self.restraint
        routes = self._follower.routes_for(plan)
        arrived = routes.step(node) is None and node in routes.goals
        self._lingered = self._lingered + 1 if arrived else 0
        if self._lingered > _SHUN_STEPS and len(routes.goals) > 1 and plan.goal.kind != "boss":
            self._follower.shun(node)
            self._lingered = 0
        spot = plan.spots.get(node) if arrived else None

        shot = self._pick_shot(world, scene, plan, spot) if state.ammo else None
        armoured = None if shot else self._armoured_goal(world, plan, enemies)
        duel = None if armoured is None else approach(world, scene, armoured)
        if shot and player.grounded:
            errand = Manoeuvre(player.x + (shot.facing != player.facing) * shot.facing * _TURN)
        elif self._awaits_round(world, scene) and player.grounded:
            errand = Manoeuvre(player.x + player.vx)
        elif duel is not None:
            errand, self._lingered = duel.errand, 0
        elif arrived and errand is None:
            errand = self._at_goal(world, plan, node, spot)
        parried = armoured if duel is not None and duel.parries else None
        threats = foresee(world, scene, parried) + _keep_out(player, self.restraint.places)
        if state.plates_loaded:  # to walk over a round is to pick it up
            weights = [r for r in state.rounds if guide.holds_the_way_open(r)]
            threats += [Threat(r.x, r.y, 0.0, 0.0, 0.5, 0.5) for r in weights]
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
        if player.alt_from and self._habits.kicks and not gun:
            if (held := aim_to_hold(world, scene, enemies)) is not None:
                gun, aim = FIRE, aim if jump else AIM_FOR[held]
        if not gun and duel is not None:
            gun = duel.gun
        if not gun and not shot:
            gun = self._handle_gun(guide, scene, plan)
            gun = 0 if gun == SWAP and armoured is not None else gun
            aim = DOWN if not (aim or jump) and _pulls_a_door(world, move) else aim
        if not skill and duel is not None:
            skill = duel.skill
        if not skill and (self._habits.kicks or armoured is not None):
            skill = kick_for(world, scene, [e for e in enemies if not self.restraint.spares(e)])
        return press(move, aim, jump, gun, skill)

    def _awaits_round(self, world: World, scene: Scene) -> bool:
        """A round is still in the air or tumbling nearby, and may yet come back."""
        if not self._habits.fetch or world.objectives.fight_under_way(world.state):
            return False
        for round_ in world.state.rounds:
            if round_.mode != "carried" and not round_.resting and on_screen(scene, round_):
                self._watched[round_.serial] = self._watched.get(round_.serial, 0) + 1
                if self._watched[round_.serial] < _WATCH_STEPS:
                    return True
        return False

    def _pick_shot(
        self, world: World, scene: Scene, plan: Plan, spot: FiringSpot | None
    ) -> Aim | None:
        player = world.state.player
        barrel = world.tuning.barrels[player.barrel]
        if (
            barrel.rolls
            or barrel.erases
            or (
                plan.goal.barrel != player.barrel
                and plan.goal.barrel in player.barrels
                and spot is not None
            )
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
            return fight_boss(world.state, fight)
        if self._trips.is_to_a_machine:
            return Manoeuvre(plan.x)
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

    def _handle_gun(self, guide: Guide, scene: Scene, plan: Plan) -> int:
        world = guide.world
        player, rounds = world.state.player, world.state.rounds
        at_hand = [r for r in rounds if r.mode == "bomb" or can_recall(world, r)]
        if self._habits.fetch and at_hand:
            if any(guide.holds_the_way_open(round_) for round_ in at_hand):
                return 0
            return 0 if any(is_at_work(world, scene, round_) for round_ in rounds) else RECALL
        if (
            self._trips.is_to_a_machine
            and abs(plan.x - player.x) + abs(plan.y - player.y) < _AT_HAND
        ):
            return 0 if player.recall_served and player.held.gun == RECALL else RECALL
        wanted = self.barrel or (plan.goal.barrel if plan.spots else "pistol")
        return SWAP if player.barrel != wanted and player.held.gun != SWAP else 0

    def _armoured_goal(self, world: World, plan: Plan, enemies: list[Enemy]) -> Enemy | None:
        """The nearest that has to be stunned, if one of those is the goal."""
        if plan.goal.kind != "enemy" or not world.state.ammo:
            return None
        x, found = world.state.player.x, None
        for enemy in enemies:
            if world.behaviour(enemy).opens_when_stunned() and not self.restraint.spares(enemy):
                gap = abs(enemy.x - x)
                if enemy.index == plan.goal.which or gap < _AT_CLOSE_QUARTERS:
                    found = enemy if found is None or gap < abs(found.x - x) else found
        return None if found is None or found.mode == "stunned" else found


def _pulls_a_door(world: World, move: int) -> bool:
    """Shut, behind it and in front of one who cannot be killed."""
    player = world.state.player
    if not (world.cache.sensors and HEADING[move] == player.facing):
        return False
    is_hunted = any(e.is_present and e.row.hostile and not e.row.killable for e in world.awake)
    return is_hunted and any(
        isinstance(door, HandDoor) and door.can_be_pulled(world)
        for door in world.cache.in_range.at(player.x, player.y).sensors
    )


def _keep_out(player: Player, places: list[Box]) -> list[Threat]:
    return [
        Threat((left + right) / 2, (top + bottom) / 2, 0.0, 0.0, 0.5, 0.5)
        for left, top, right, bottom in places
        if abs(left - player.x) < SCREEN_COLS / 2
    ]
