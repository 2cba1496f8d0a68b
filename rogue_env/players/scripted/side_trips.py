"""What is worth leaving the route for: a round, a reclaimer, help, an enemy, or a supply."""

import math
from typing import Final

from rogue_env.level.items import is_a_medkit
from rogue_env.level.model import CallPoint
from rogue_env.planning.goals import Goal, Plan
from rogue_env.planning.guide import Guide
from rogue_env.sim.enemies.bystander import memory_of
from rogue_env.sim.state import Enemy
from rogue_env.sim.world import World

from ..human.habits import Habits
from .restraint import Restraint

_IN_THE_WAY: Final = 7.0  # tiles
_PATIENCE: Final = 180  # steps: the longest that one round, medkit or enemy may take
_LONG_ERRAND: Final = 4  # times that, for a round when the gun is empty
_CLOSE_BY: Final = 12.0  # tiles

# The detours that these are worth, in tiles.
_FOR_A_LOST_ROUND: Final = 15.0  # from a bystander
_FOR_A_PRIZE: Final = 30.0  # an enemy that it wants
_FOR_AN_OBSTACLE: Final = 7.5  # one that is in the way
_FOR_A_SCRATCH: Final = 3.0
_FOR_ALL_HEALTH: Final = 24.0  # on top of that

_Key = tuple[str, int]
_Trip = tuple[_Key, Plan, float]  # and the longest detour that it is worth


class SideTrips:
    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self._spent: dict[_Key, int] = {}  # steps
        self.is_to_a_machine = False  # the last one chosen ends in holding recall

    def choose(
        self,
        guide: Guide,
        enemies: list[Enemy],
        restraint: Restraint,
        is_held_up: bool,
        call: CallPoint | None,
    ) -> Plan | None:
        """`call` is where a supply is to be sent for, if one is."""
        world, state = guide.world, guide.world.state
        # While one of its rounds holds a door, to recall any is to risk that one too.
        may_recall = not (state.plates_loaded and any(map(guide.holds_the_way_open, state.rounds)))
        may_recall = may_recall or (guide.needs_a_round and not state.ammo)
        trips = (self._to_rounds(guide) if may_recall else []) + _to_help(guide, enemies)
        trips += self._to_enemies(guide, enemies, restraint, is_held_up)
        # With nothing to fire at what has to be shot, even a way with no known way back will do.
        is_desperate = (
            may_recall and not state.ammo and bool(restraint.rounds or guide.needs_a_round)
        )
        best = self._nearest(guide, trips, is_desperate)
        self.is_to_a_machine = False
        if best is None and is_desperate and not _is_one_on_its_way(world, self._habits):
            best = guide.way_to_reclaimer()
            self.is_to_a_machine = best is not None
        if best is None and call is not None:
            best = guide.planner.plan(Goal("place"), state.ways_open, call.centre)
            self.is_to_a_machine = True
        return best

    def _nearest(self, guide: Guide, trips: list[_Trip], is_desperate: bool) -> Plan | None:
        best, nearest = None, math.inf
        for key, plan, detour in trips:
            distance = plan.routes.distance(guide.node)
            patience = _PATIENCE if detour < math.inf else _LONG_ERRAND * _PATIENCE
            if distance <= detour and distance < nearest and self._spent.get(key, 0) < patience:
                if guide.leads_on(plan):
                    best, nearest = (key, plan), distance
                elif best is None and is_desperate and key[0] == "round":
                    if guide.way_to_reclaimer() is None:
                        best = key, plan
        if best is None:
            return None
        # A long way may be worth its time, but what does not come from close by never will.
        is_in_vain = best[0][0] == "round" and nearest < _CLOSE_BY and not guide.world.state.ammo
        self._spent[best[0]] = self._spent.get(best[0], 0) + (_LONG_ERRAND if is_in_vain else 1)
        return best[1]

    def _to_rounds(self, guide: Guide) -> list[_Trip]:
        state, fetch, trips = guide.world.state, self._habits.fetch, list[_Trip]()
        for round_ in state.rounds if fetch else []:
            if plan := guide.way_to(round_):
                trips.append((("round", round_.serial), plan, fetch if state.ammo else math.inf))
        return trips

    def _to_enemies(
        self, guide: Guide, enemies: list[Enemy], restraint: Restraint, is_held_up: bool
    ) -> list[_Trip]:
        world, habits, trips = guide.world, self._habits, list[_Trip]()
        state, player = world.state, world.state.player
        for enemy in enemies if state.ammo and not world.objectives.fight_under_way(state) else []:
            key = "enemy", enemy.index
            thief = habits.fetch > 0 and any(r.carrier == enemy.index for r in state.rounds)
            wanted = thief or (habits.clears and state.ammo > 1)
            near = abs(enemy.x - player.x) + abs(enemy.y - player.y) < _IN_THE_WAY
            in_the_way = near and (is_held_up or key in self._spent)
            is_game = enemy.row.hostile and enemy.row.body != "armour"
            if (wanted or in_the_way) and is_game and not restraint.spares(enemy):
                if plan := guide.hunt(enemy, Goal("enemy", enemy.index, player.barrel)):
                    trips.append((key, plan, _FOR_A_PRIZE if wanted else _FOR_AN_OBSTACLE))
        return trips


def _to_help(guide: Guide, enemies: list[Enemy]) -> list[_Trip]:
    """Medkits, and bystanders."""
    world, trips = guide.world, list[_Trip]()
    state, player = world.state, world.state.player
    wounds = 1 - player.health / world.tuning.max_health
    detour = _FOR_ALL_HEALTH * wounds + _FOR_A_SCRATCH if wounds else 0.0
    for pickup in world.cache.in_view.at(player.x, player.y).items if wounds else []:
        if is_a_medkit(pickup.kind) and not state.taken >> pickup.index & 1:
            plan = guide.planner.plan(Goal("pickup", pickup.index), state.ways_open, None)
            trips.append((("medkit", pickup.index), plan, detour))
    for person in enemies if wounds or state.rounds_lost else []:
        if not person.row.hostile and memory_of(person).is_willing:
            plan = guide.planner.plan(Goal("place"), state.ways_open, (person.x, person.y))
            worth = detour + _FOR_A_LOST_ROUND * bool(state.rounds_lost)
            trips.append((("bystander", person.index), plan, worth))
    return trips


def _is_one_on_its_way(world: World, habits: Habits) -> bool:
    """A round, back to the hand or down to where it can be fetched."""
    return any(
        round_.mode == "flying"
        or (habits.fetch > 0 and round_.mode != "carried" and not round_.resting)
        for round_ in world.state.rounds
    )
