"""A player who can do whatever the rules allow.

It follows a playbook, if it has one. Where that and the pilot get nowhere, it searches from where
it stands, and follows what it finds as a detour.
"""

import math
from random import Random
from typing import Final

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.units import ticks
from rogue_env.planning.goals import Goal, Plan
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP, Manoeuvre
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.scene import Scene
from rogue_env.sim.world import World

from ..human.habits import Habits
from .analysis import HASTY, learn
from .breakthrough import ANYTHING, NOTHING, ROUNDS, Breakthrough
from .follower import Follower
from .search import Aim, Budget, Search
from .stepping import longest_round_trip, stock
from .targets import holds, is_attained, misplacement
from .tracker import Care
from .tricks import Playbook, deeds

_PATIENCE: Final = ticks(3)  # without getting on, before it thinks again
_FIGHT_PATIENCE: Final = ticks(40)  # a boss is open only now and then
_LOCK_IN_PATIENCE: Final = ticks(15)  # for an enemy to walk in front of metal
_BIDING: Final = ticks(4)  # on top, for danger to pass
_LONGEST_WAIT: Final = ticks(60)  # for a platform
_LAST_PATIENCE: Final = ticks(25)  # after its last search, while the graph shows a way
_BUDGETS: Final = [Budget(12_000, 3_000), Budget(60_000, 12_000)]  # of its searches at one place
_MOST_DETOURS: Final = 8  # without getting on
_NEAR_A_DETOUR: Final = 10.0  # tiles
_TRIES: Final = 8  # at a trick, before it looks for another way

_USUAL_HABITS: Final = Habits()
_USUAL_CARE: Final = Care()


class Improviser:
    def __init__(
        self,
        seed: int,
        playbook: Playbook,
        detours: list[Playbook],
        habits: Habits = _USUAL_HABITS,
        care: Care = _USUAL_CARE,
    ) -> None:
        """`detours` are ways past places where a player may be held up. It adds to them."""
        self.follower, self._detours = Follower(playbook, seed, habits, care), detours
        self._random = Random(seed)
        self._fetches = habits.fetch > 0
        self.may_search = True
        self.is_only_curious = False  # where it is heading is not worth a search
        self.is_lost = False  # it has run out of ideas
        self.advances = 0  # how often it has got on
        self.failures = 0  # tries at tricks, since it last achieved anything
        self._records: dict[tuple[Goal, int, int, int], float] = {}
        self._standing = -1, -1, -1
        self._idle = self._tries = self._searches = self._detours_taken = 0
        self._tried: list[int] = []  # of the detours, since it last got on

    def __call__(self, env: RogueEnv, scene: Scene | None = None) -> Buttons:
        world = env.world
        return self.act(
            world, self.follower.heading(world, env.guide), scene or world.scene(), None
        )

    def act(self, world: World, heading: Guide, scene: Scene, errand: Manoeuvre | None) -> Buttons:
        follower = self.follower
        buttons = follower.act(world, heading, scene, errand)
        plan = follower.pilot.plan or heading.plan
        if follower.is_in_a_trick:
            plan = heading.plan
        if self._gets_on(world, plan, heading.node):
            self._idle = self._searches = 0
            self.advances += 1
        elif errand is None and not (follower.is_in_a_trick or follower.is_waiting):
            self._idle += STEP
        if follower.tries != self._tries:
            # A trick that works and leads nowhere is the playbook's failure, not the player's.
            self.failures += follower.tries > self._tries and not follower.has_done_it
            self._tries = follower.tries
            is_fed_up = self._tries > 0 and self._tries % _TRIES == 0
            self._idle = self._patience(world) + 1 if is_fed_up else 0
        if self.is_held_up(world) and not (self.is_lost or self.is_only_curious):
            self._think_again(world, heading.toward(plan))
        return buttons

    def is_held_up(self, world: World) -> bool:
        if self._idle <= _PATIENCE or self.follower.is_in_a_trick:
            return False
        return world.state.player.grounded and self._idle > self._patience(world)

    def take_heart(self) -> None:
        self._idle = 0

    def _gets_on(self, world: World, plan: Plan, node: int) -> bool:
        state, follower = world.state, self.follower
        standing = deeds(world), world.objectives.milestones(state), follower.stage.number
        place = int(plan.x) * world.level.height + int(plan.y) if plan.goal.kind != "enemy" else 0
        key = plan.goal, state.ways_open, place, follower.stage.number
        distance = plan.routes.distance(node)
        is_nearer = distance < self._records.get(key, math.inf)
        if is_nearer:
            self._records[key] = distance
        if standing > self._standing or (is_nearer and not follower.detour):
            if standing > self._standing:
                self._standing, self.failures = standing, 0
            self._detours_taken, self._tried = 0, []
            return True
        return is_nearer and self._searches == 0

    def _patience(self, world: World) -> int:
        if world.objectives.fight_under_way(world.state):
            return _FIGHT_PATIENCE
        if world.state.lock_in >= 0:
            return _LOCK_IN_PATIENCE
        is_biding = self.follower.pilot.is_biding_its_time
        return _PATIENCE + min(longest_round_trip(world), _LONGEST_WAIT) + _BIDING * is_biding

    def _think_again(self, world: World, heading: Guide) -> None:
        follower = self.follower
        is_unarmed = world.magazine > 0 and not (self._fetches or world.state.ammo)
        is_futile = not self.may_search or (is_unarmed and bool(heading.plan.spots))
        is_spent = world.magazine > 0 and not stock(world) and heading.way_to_reclaimer() is None
        if self._searches and heading.plan.spots and is_spent:
            self.is_lost = True  # no waiting will bring a round
        elif is_futile or self._searches >= len(_BUDGETS) or self._detours_taken >= _MOST_DETOURS:
            has_a_way = heading.distance < math.inf and follower.trick is None
            self.is_lost = not has_a_way or self._idle > self._patience(world) + _LAST_PATIENCE
        else:
            follower.detour = self._known_detour(world) or self._new_detour(world, heading)
            self._detours_taken += bool(follower.detour)
            if follower.detour or self._searches < len(_BUDGETS):
                self._idle = 0

    def _known_detour(self, world: World) -> Playbook:
        player = world.state.player
        for number, detour in enumerate(self._detours):
            start, target = detour[0].poses[0], detour[0].entries[0].target
            if abs(start.x - player.x) + abs(start.y - player.y) < _NEAR_A_DETOUR:
                if number not in self._tried and holds(target, world):
                    if not (misplacement(target, world) or is_attained(detour[-1].target, world)):
                        self._tried.append(number)
                        return detour
        return []

    def _new_detour(self, world: World, heading: Guide) -> Playbook:
        detour = self._search(world, heading, ROUNDS if self._searches else NOTHING)
        if not detour and self._searches and self.follower.needs_crates:
            detour = self._search(world, heading, ANYTHING)
        if detour:
            self._tried.append(len(self._detours))
            self._detours.append(detour)
        else:
            self._searches += 1
        return detour

    def _search(self, world: World, heading: Guide, licence: int) -> Playbook:
        playbook = self.follower.playbook
        goal = Breakthrough(world, heading, playbook, licence)
        search = Search(world, self._random.getrandbits(32), Aim(goal.is_met, playbook))
        actions = search.run(_BUDGETS[self._searches], None)
        return learn(world, actions, STEP, goal.target(actions), HASTY) if actions else []
