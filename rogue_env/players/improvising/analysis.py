"""Makes a playbook of a route, by goal regression.

It works back from the end. All that lies after the first moment from which a target can simply be
travelled to is dropped, however the route wandered. The moves just before that moment are a trick,
and what they need is the next target.
"""

import math
from functools import partial
from random import Random
from typing import Final, NamedTuple

from rogue_env.level.model import Plate
from rogue_env.planning.manoeuvre import STEP
from rogue_env.planning.supplies import supplies_of
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.state import Crate, State
from rogue_env.sim.world import World

from .berths import berths, carrier, is_half_aboard
from .dependencies import Dependencies
from .polish import Polisher
from .search import Aim, Budget, Search
from .shortcuts import is_routine, one_push, with_posts_manned, with_rounds_fetched, without_powers
from .stepping import NOWHERE, armed_rounds, footing, has_a_round_in_flight
from .takes import Take, record_take
from .targets import WIN, Target, is_attained, milestones
from .tricks import Entry, Playbook, Trick, deeds

_RUN_UP: Final = 2  # steps before a trick that are taken to be part of it
_STILL: Final = 0.01  # tiles a tick
_LONGEST_STIR: Final = 60  # steps, after which a thing is taken never to come to rest
_RIVAL_BUDGET: Final = Budget(12_000)
_RIVALS_IN_NEED: Final = 8  # for a trick that will not work as it is

# What makes one way of doing a thing worse than another.
_TRICK: Final = 0.1
_STEP: Final = 0.002
_WOUND: Final = 1.0
_LOST_ROUND: Final = 0.5
_POWER: Final = 0.3  # for depending on a pickup
_LURE: Final = 0.4  # for meeting a lured enemy, whose pace differs from run to run
_GOOD_ENOUGH: Final = 0.38


class Thoroughness(NamedTuple):
    polish_steps: int
    rivals: int  # other ways that are searched for, of doing a trick that is poor


THOROUGH: Final = Thoroughness(3_000, 4)
HASTY: Final = Thoroughness(1_200, 0)


def learn(
    world: World,
    actions: list[Buttons],
    ticks: int = STEP,
    end: Target = WIN,
    thoroughness: Thoroughness = THOROUGH,
) -> Playbook:
    """`actions`, each `ticks` long, lead from the world's state to `end`."""
    sandbox, state, objectives = world.fork(), world.state, world.objectives
    if end is WIN and is_routine(sandbox, state, WIN):
        return []
    to_kill = sum(1 << enemy.index for enemy in objectives.enemies_to_kill(state))
    dependencies = Dependencies(sandbox, to_kill, objectives.switches_to_throw(state))
    regression = _Regression(sandbox, dependencies, thoroughness, Random(0))
    regression.leaves_fights = end is WIN  # a detour is for a fight that the pilot has failed at
    route = record_take(sandbox, state, actions, ticks)
    return regression.playbook(route, Target() if end is WIN else end)


class _Regression:
    def __init__(
        self, sandbox: World, dependencies: Dependencies, thoroughness: Thoroughness, random: Random
    ) -> None:
        self._world, self._thoroughness, self._random = sandbox, thoroughness, random
        self._polisher = Polisher(sandbox, random, thoroughness.polish_steps)
        self.dependencies = dependencies
        self.leaves_fights = True  # to the pilot, since a lock-in goes differently every time
        self.is_a_rival = False
        self.is_sound = True  # no trick needs an enemy to have been drawn from its post beforehand

    def playbook(self, route: Take, target: Target) -> Playbook:
        self.dependencies.add_target(target)
        book: Playbook = []
        anchors, last = self._anchors(route), len(route.actions)
        rewritten = last  # the step from which the route is no longer the one that was given
        while end := self._first_to_attain(route, target, last):
            first = 0 if target.within < math.inf else self._start_before(route, anchors, end)
            take = route.part(first, end)
            if not first and not take.states[0].player.grounded and not take.states[0].tick:
                break  # it only falls to the floor
            self.dependencies.add_travel(take.states[-1], target)
            push = self._one_push(take, target, book) if first < rewritten else None
            if push is not None:
                route, target = route.part(0, first).followed_by(push[0]), push[1]
                anchors, rewritten = self._anchors(route), first
                lean = push[0].until_a_crate_moves(_last_change(push[0].actions))
                first = self._start_before(route, anchors, first + lean)
                take = route.part(first, len(route.actions))
            before = self.dependencies.copy()
            way = self._best_way(take, target, self._is_pilots(take, target))
            if way[0].routine and not self._is_routine_on_arrival(route, first, way[0]):
                self.dependencies = before
                way = self._best_way(take, target, False)
            book[:0] = way
            if push is not None and first > rewritten:
                self._overlook_a_nudge(book[0], route.part(rewritten, first))
            target, last = book[0].entries[0].target, first
        return book

    def _is_pilots(self, take: Take, target: Target) -> bool:
        start = take.states[0]
        if start.lock_in >= 0:
            return self.leaves_fights
        is_a_chore = self._has_deeds(take) or take.states[-1].ammo > start.ammo
        return is_a_chore and is_routine(self._world, start, target)

    def _is_routine_on_arrival(self, route: Take, first: int, trick: Trick) -> bool:
        """Nobody is led to the start of a routine trick: the pilot sets about it from afar."""
        arrival = self._first_to_attain(route, trick.entries[0].target, first)
        is_a_fight = route.states[first].lock_in >= 0
        return (
            arrival == first
            or is_a_fight
            or is_routine(self._world, route.states[arrival], trick.target)
        )

    def _best_way(self, take: Take, target: Target, is_pilots: bool) -> Playbook:
        before, start = self.dependencies.copy(), take.states[0]
        best = [self._trick(take, target, is_pilots)]
        hasty = self._thoroughness._replace(rivals=0)
        least, rivals = _badness(best, target), self._thoroughness.rivals
        posted = None if is_pilots else with_posts_manned(self._at(start))
        if posted is not None and not self._works_from(posted, best[0], target):
            start, least = posted, math.inf  # it owes something to the wandering before it
            rivals = 0 if self.is_a_rival else max(rivals, _RIVALS_IN_NEED)
        for rival in range(rivals):
            if least <= _GOOD_ENOUGH * len(best):
                break
            world = self._at(
                start.copy() if rival % 2 else without_powers(self._world.level, start)
            )
            origin, aim = world.state, Aim(partial(is_attained, target))
            actions = Search(world, self._random.getrandbits(32), aim).run(_RIVAL_BUDGET, None)
            if actions:
                other = _Regression(self._world, before.short_of(target), hasty, self._random)
                other.leaves_fights, other.is_a_rival = self.leaves_fights, True
                book = other.playbook(record_take(self._world, origin, actions), target)
                if book and other.is_sound and _badness(book, target) < least:
                    best, least = book, _badness(book, target)
                    self.dependencies = other.dependencies
        self.is_sound = self.is_sound and least < math.inf
        return best

    def _works_from(self, start: State, trick: Trick, target: Target) -> bool:
        take = record_take(self._world, start, trick.actions)
        return any(is_attained(target, self._at(state)) for state in take.states)

    def _trick(self, take: Take, target: Target, is_pilots: bool) -> Trick:
        start, forgiveness = take.states[0], 1.0
        if not is_pilots:
            has_powers = supplies_of(self._world.cache).held(self._at(start)) > 0
            is_spare = has_powers and not target.held
            plain = without_powers(self._world.level, start) if is_spare else None
            take, forgiveness = self._polisher.polish(take, target, plain)
        trick = take.as_trick(self._world, target)
        partners = self.dependencies.add_trick(take, target, is_pilots)
        trick = trick._replace(partners=tuple([(each.index, each.x, each.y) for each in partners]))
        rounds = max(int(any(take.barrels)), target.rounds + trick.rounds_lost)
        entries = self.dependencies.entries(take, rounds)
        return trick._replace(entries=entries, routine=is_pilots, forgiveness=forgiveness)

    def _one_push(self, take: Take, target: Target, book: Playbook) -> tuple[Take, Target] | None:
        """One plain push in place of a take that moves a crate, and of as many of the tricks after
        it as can be. Those are taken out of `book`."""
        start = with_rounds_fetched(take.states[0])
        for crate in take.moved_crates():
            count = 0
            while count < len(book) and any(c[0] == crate for c in book[count].poses[0].crates):
                count += 1
            aims = [target] + [trick.target for trick in book[:count]]
            if (push := one_push(self._world, start, crate, aims)) is not None:
                del book[: push[0]]
                return record_take(self._world, start, push[1]), aims[push[0]]
        return None

    def _overlook_a_nudge(self, trick: Trick, approach: Take) -> None:
        """A push can as well begin with its crate as it was before the player brushed past it."""
        if approach.moved_crates():
            step, target = trick.entries[0]
            crates = berths(self._world.cache, approach.states[0], [c[0] for c in target.crates])
            trick.entries.insert(0, Entry(step, target._replace(crates=crates)))

    def _at(self, state: State) -> World:
        self._world.adopt(state)
        return self._world

    def _anchors(self, route: Take) -> list[int]:
        """The steps at which the player stands on a floor, with nothing set going."""
        anchors, stirring, telling = [], 0, self._telling_rounds(route)
        for step, state in enumerate(route.states):
            world = self._at(state)
            stirs = any(_is_unsettled(world, crate) for crate in world.awake_crates)
            stirs = stirs or any(r.mode == "loose" and not r.resting for r in state.rounds)
            stirring = stirring + 1 if stirs and not state.player.pushing else 0
            is_primed = any(round_.serial in telling for round_ in armed_rounds(state))
            is_primed = is_primed or _is_about_to_tell(world)
            is_poised = any(is_half_aboard(world, crate) for crate in world.awake_crates)
            if (not stirs or stirring > _LONGEST_STIR) and not (is_primed or is_poised):
                if footing(world) != NOWHERE and not has_a_round_in_flight(world):
                    anchors.append(step)
        return anchors

    def _telling_rounds(self, route: Take) -> list[int]:
        """The serials of armed rounds that achieve something, however long they lie first."""
        telling: list[int] = []
        for step in range(len(route.actions)):
            lying = [r.serial for r in armed_rounds(route.states[step + 1])]
            gone = [r.serial for r in armed_rounds(route.states[step]) if r.serial not in lying]
            if gone and self._has_deeds(route.part(step, step + 1)):
                telling += gone
        return telling

    def _first_to_attain(self, route: Take, target: Target, last: int) -> int:
        for step in range(last):
            if is_attained(target, self._at(route.states[step])):
                return step
        return last

    def _start_before(self, route: Take, anchors: list[int], end: int) -> int:
        earlier = [step for step in anchors if step < end]
        if not earlier:
            return 0
        first = earlier.pop()
        for _ in range(_RUN_UP):
            if earlier and earlier[-1] == first - 1:
                run_up = route.part(first - 1, first)
                if not (self._has_deeds(run_up) or run_up.moved_crates()):
                    first = earlier.pop()
        return first

    def _has_deeds(self, take: Take) -> bool:
        before = deeds(self._at(take.states[0])) + milestones(self._world)
        return deeds(self._at(take.states[-1])) + milestones(self._world) > before


def _is_about_to_tell(world: World) -> bool:
    """A fuse is burning, a decoy is out, or an enemy is being sent to where a plate may be."""
    state, player = world.state, world.state.player
    if state.decoy is not None or any(crate.fuse for crate in world.awake_crates):
        return True
    sensors = world.cache.in_range.at(player.x, player.y).sensors
    is_near_a_plate = any(isinstance(each.piece, Plate) for each in sensors)
    return is_near_a_plate and any(enemy.shoved for enemy in world.awake)


def _is_unsettled(world: World, crate: Crate) -> bool:
    is_moving = abs(crate.vx) + abs(crate.vy) > _STILL
    return is_moving and carrier(world.cache, world.state, crate) is None


def _last_change(actions: list[Buttons]) -> int:
    """The step from which the buttons stay as they are."""
    step = len(actions) - 1
    while step and actions[step - 1] is actions[-1]:
        step -= 1
    return step


def _badness(book: Playbook, target: Target) -> float:
    total = _POWER * (book[0].entries[0].target.held & ~target.held > 0)
    for trick in book:
        if not trick.routine:
            total += _TRICK + 1 - trick.forgiveness + _STEP * len(trick.actions)
            is_lured = any(pose.decoy is not None for pose in trick.poses)
            total += _LURE * (is_lured and bool(trick.partners))
            total += _WOUND * trick.damage + _LOST_ROUND * trick.rounds_lost
    return total
