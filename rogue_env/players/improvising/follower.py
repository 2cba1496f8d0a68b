"""Follows a playbook: the pilot does the travel and the routine, and a tracker each trick."""

import math
from random import Random
from typing import Final

from rogue_env.level.model import CallPoint, indices
from rogue_env.level.units import SCREEN_COLS, ticks
from rogue_env.planning.goals import Goal, Plan
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP, Manoeuvre
from rogue_env.planning.planner import planner_of
from rogue_env.planning.supplies import supplies_of
from rogue_env.sim.buttons import GADGET, Buttons
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Enemy
from rogue_env.sim.world import World

from ..human.habits import Habits
from ..scripted.pilot import Pilot
from ..scripted.restraint import NO_RESTRAINT, Restraint
from .berths import berth
from .stepping import NOWHERE, footing
from .targets import Target, is_attained, misplacement, plan_for
from .tracker import Care, Tracker
from .tricks import Entry, Playbook, Pose, Stage, Trick, locate

_IN_REACH: Final = 2.5  # tiles along the graph, from which a trick is tried
_NUDGE: Final = 0.3  # tiles
_ASTRAY: Final = 0.8
_IN_PLACE: Final = 0.7
_PERCH_STEPS: Final = 30  # the longest that it waits in the middle of a trick
_LONGEST_WAIT: Final = ticks(90) // STEP  # for the partner of one try
_PARTNER_NEAR: Final = 4.0  # tiles
_IN_SIGHT: Final = SCREEN_COLS / 2 - 2  # from further off, an enemy may fall asleep on its way


class Follower:
    def __init__(self, playbook: Playbook, seed: int, habits: Habits, care: Care) -> None:
        self.playbook, self.pilot = playbook, Pilot(seed, habits)
        self.detour: Playbook = []  # followed first, until it is done
        self.stage = Stage(0, None)  # in the playbook
        self.trick: Trick | None = None  # the next, unless that is routine
        self.tries = 0  # at that trick
        self.has_done_it = False  # the last of those worked, and yet it is still the next
        self.is_waiting = False  # for an enemy or a decoy that the trick needs
        self.steps_imagined = self.steps_waited = 0
        self._awaited: Enemy | None = None
        self._waited = 0  # steps, for this try
        self._care, self._random = care, Random(seed)
        self._entry: Entry | None = None
        self._tracker: Tracker | None = None
        self._sandbox: World | None = None
        self._perched = 0
        self._start = NOWHERE  # the node from which that trick is to be taken up

    @property
    def is_in_a_trick(self) -> bool:
        return self._tracker is not None and self._tracker.is_under_way

    @property
    def needs_crates(self) -> bool:
        return self.stage.entry is not None and bool(self.stage.entry.target.crates)

    def is_at_a_trick(self, heading: Guide) -> bool:
        return self.trick is not None and heading.distance <= _IN_REACH

    def heading(self, world: World, guide: Guide) -> Guide:
        """Where to make for. Ask before each `act`."""
        if not self._is_busy(world):
            self._locate(world, guide.node)
        trick, entry = self.trick, self._entry
        if trick is None or entry is None:
            goal = guide.plan.goal
            # It may have been chosen for want of a better, before a trick opened the way on.
            is_stale = self.stage.number > 0 and goal.kind in ("switch", "target", "pickup")
            is_sure = guide.distance < math.inf and not (goal.risky or is_stale)
            return guide if is_sure else guide.reconsidered()
        self._start, x = _starting_place(world, trick.poses[entry.step], entry, guide.node)
        node = self._start
        if self._awaited is not None:
            node, x = _lookout(world, self._awaited, node, x)
        plan = plan_for(world.cache, world.state.ways_open, node)
        return guide.toward(Plan(plan.goal, x, plan.y, plan.routes, {}))

    def act(
        self, world: World, heading: Guide, scene: Scene, errand: Manoeuvre | None = None
    ) -> Buttons:
        """With an `errand` it does that instead, unless it is in the middle of a trick."""
        trick, entry, tracker = self.trick, self._entry, self._tracker
        was_under_way = self.is_in_a_trick
        is_early = self._awaited is not None or (
            trick is not None and _awaits_a_decoy(world, trick)
        )
        self.is_waiting = is_early and self.is_at_a_trick(heading)
        self._waited += self.is_waiting
        self.steps_waited += self.is_waiting
        player, has_come = world.state.player, self._has_come_to(heading)
        barrel = trick.barrel if trick is not None and has_come else ""
        self.pilot.barrel = barrel if barrel in player.barrels else ""
        is_ready = player.grounded and self.pilot.barrel in ("", player.barrel)
        begins = errand is None and has_come and is_ready and self.pilot.call is None
        if trick is not None and entry is not None and (begins or self._is_busy(world)):
            if tracker is None or not (was_under_way or self._perched or tracker.trick is trick):
                tracker = self._tracker = self._new_tracker(world, trick, entry)
            imagined = tracker.steps_imagined
            is_pointless = not was_under_way and is_attained(tracker.target, world)
            buttons = None if is_pointless else tracker.step(world, scene)
            self.steps_imagined += tracker.steps_imagined - imagined
            if buttons is not None:
                self.tries += not (was_under_way or self._perched)
                self._perched = self._waited = 0
                self.pilot.forget()
                return buttons
            is_perched = footing(world) == NOWHERE and (was_under_way or self._perched > 0)
            self._perched = self._perched + 1 if is_perched else 0
            if self._perched or (begins and _awaits_a_platform(world, heading, trick)):
                errand = Manoeuvre(player.x)
        return self.pilot.act(world, heading, scene, errand)

    def _has_come_to(self, heading: Guide) -> bool:
        if self._start not in heading.plan.routes.goals:
            return False  # it is being led somewhere else
        return self.is_at_a_trick(heading) and self._awaited is None

    def _is_busy(self, world: World) -> bool:
        tracker = self._tracker
        if tracker is None or not (tracker.is_under_way or 0 < self._perched < _PERCH_STEPS):
            return False
        if is_attained(tracker.target, world):
            self._tracker, self._perched, self.has_done_it = None, 0, True
            return False
        return True

    def _locate(self, world: World, node: int) -> None:
        book = self.playbook
        stage = self.stage = locate(book, world, node)
        if self.detour:
            aside = locate(self.detour, world, node)
            if aside.entry is None:
                self.detour = []
            else:
                book, stage = self.detour, aside
        entry = stage.entry
        trick = None if entry is None or book[stage.number].routine else book[stage.number]
        if trick is not self.trick:
            self.tries, self._tracker, self.has_done_it, self._waited = 0, None, False, 0
        is_patient = self._waited < _LONGEST_WAIT
        self._awaited = _absent_partner(world, trick) if trick is not None and is_patient else None
        if entry is not self._entry:
            self.pilot.restraint = (
                NO_RESTRAINT
                if entry is None
                else restraint(_kept(book[stage.number], entry), world)
            )
        self.pilot.call = None if entry is None else _call_point(world, entry.target, node)
        self.trick, self._entry, self._perched = trick, entry, 0

    def _new_tracker(self, world: World, trick: Trick, entry: Entry) -> Tracker:
        if self._sandbox is None:
            self._sandbox = world.fork()
        return Tracker(trick, entry, world, self._sandbox, self._care, self._random)


def _awaits_a_platform(world: World, heading: Guide, trick: Trick) -> bool:
    """Then it is the moment that is wrong, and to shuffle about may push a crate over the edge."""
    player = world.state.player
    is_in_place = bool(trick.poses[0].crates) and abs(player.x - heading.plan.x) < _IN_PLACE
    return is_in_place and bool(world.cache.in_view.at(player.x, player.y).platforms)


def _awaits_a_decoy(world: World, trick: Trick) -> bool:
    """The last try's is still out, or there is not yet another."""
    state = world.state
    is_spent = state.decoy is not None or state.tick < state.player.decoy_ready
    return is_spent and any(buttons.skill == GADGET for buttons in trick.actions)


def _kept(trick: Trick, entry: Entry) -> Target:
    """The pilot does a routine trick itself, so it is free to use up whatever that trick does."""
    before, after = entry.target, trick.target
    if not trick.routine:
        return before
    return before._replace(untaken=before.untaken & after.untaken, alive=before.alive & after.alive)


def _starting_place(world: World, pose: Pose, entry: Entry, node: int) -> tuple[int, float]:
    """A node and an x. A push begins beside its crate, wherever on its floor that has got to."""
    doors = world.state.ways_open
    near = [index for index, x, _ in pose.crates if abs(pose.x - x) < _IN_REACH]
    for index, x, y in entry.target.crates:
        at_x, at_y = berth(world.cache, world.state, index)
        if index in near and abs(at_x - x) > _NUDGE > abs(at_y - y):
            graph, moved = world.cache.graph(doors, False), pose.x + at_x - x
            beside = graph.under(moved, pose.y)
            if beside is not None and abs(graph.position(beside)[1] - pose.y) < 1:
                if plan_for(world.cache, doors, beside).routes.distance(node) < math.inf:
                    return beside, moved
    return entry.target.node, pose.x


def _call_point(world: World, target: Target, node: int) -> CallPoint | None:
    """Where to send for a crate that has come to rest far from where it is needed."""
    for point in world.level.call_points:
        crate = world.state.crates[point.supply.which]
        places = tuple([place for place in target.crates if place[0] == crate.index])
        if crate.resting and misplacement(Target(crates=places), world) > _ASTRAY:
            is_coming = world.cache.crate_supplies[crate.index].ticks_left(world) > 0
            is_home = abs(crate.x - point.supply.centre[0]) < _NUDGE
            if not (is_home or is_coming):
                plan = planner_of(world.cache).plan(
                    Goal("place"), world.state.ways_open, point.centre
                )
                if plan.routes.distance(node) < math.inf:
                    return point
    return None


def _absent_partner(world: World, trick: Trick) -> Enemy | None:
    """One that is on its beat, and nowhere near its place in the trick."""
    for index, x, y in trick.partners:
        enemy = world.state.enemies[index]
        if enemy.mode == "patrol" and abs(enemy.x - x) > _PARTNER_NEAR > abs(enemy.y - y):
            return enemy
    return None


def _lookout(world: World, enemy: Enemy, start: int, x: float) -> tuple[int, float]:
    """Where to wait for an enemy: as near to the start of the trick as keeps it in sight."""
    if abs(enemy.x - x) > _IN_SIGHT:
        doors, there = world.state.ways_open, enemy.x + (_IN_SIGHT if x > enemy.x else -_IN_SIGHT)
        node = world.cache.graph(doors, False).under(there, enemy.y)
        if (
            node is not None
            and plan_for(world.cache, doors, start).routes.distance(node) < math.inf
        ):
            if plan_for(world.cache, doors, node).routes.distance(start) < math.inf:
                return node, there
    return start, x


def restraint(target: Target, world: World) -> Restraint:
    """What must not be used up on the way to a target."""
    perishable = target.untaken and target.untaken & supplies_of(world.cache).fleeting(world)
    boxes = [world.level.items[index].box for index in indices(perishable)]
    return Restraint(target.alive, target.rounds, boxes, [crate[0] for crate in target.crates])
