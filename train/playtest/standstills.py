"""Sorts out episodes that stopped with the player alive: locked out, trapped, or merely stuck."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rogue_env.players.improvising.search import Budget

from ..search.scenario import Route
from ..support.jobs import Workers
from .ammo import played_lock
from .diagnosis import Cause, diagnose, needed_enemies, spent_lock
from .episode import Episode
from .precedents import Position
from .report import SoftLock
from .rollouts import EpisodeSetup
from .traps import trap_lock
from .watch import Standstill

_SAME_PLACE = 2.5  # tiles
_AGENTS_CASES = 2  # the commonest, which may be traps


class Member(NamedTuple):
    setup: EpisodeSetup
    episode: Episode
    is_first_attempt: bool

    @property
    def is_a_person(self) -> bool:
        return self.setup.player.kind == "person"


@dataclass
class Case:
    standstill: Standstill
    cause: Cause | None
    members: list[Member] = field(default_factory=list)


class Standstills:
    def __init__(self, has_people: bool) -> None:
        """If people play, agents get only a few searches, and their waste of rounds is no lock."""
        self._cases: dict[Hashable, Case] = {}
        self._has_people = has_people

    def add(self, member: Member, standstill: Standstill) -> None:
        case = self._cases.setdefault(standstill.key, Case(standstill, standstill.cause))
        case.members.append(member)

    def judge(self, workers: Workers, route: Route, budget: Budget, searches: int) -> None:
        """Set each episode's outcome. So many of the cases with no proof get a search: those that
        people ran into, and the commonest."""
        doubtful = sorted((case for case in self._cases.values() if not case.cause), key=_rank)
        if self._has_people:
            peoples = [case for case in doubtful if any(m.is_a_person for m in case.members)]
            others = [case for case in doubtful if not any(m.is_a_person for m in case.members)]
            doubtful = peoples + others[:_AGENTS_CASES]
        if doubtful and searches:
            _find_causes(doubtful, workers, route, budget, searches)
        for case in self._cases.values():
            for setup, episode, _ in case.members:
                if case.cause:
                    episode.outcome = "locked_out" if case.cause.kind == "ammo" else "trapped"
                elif case.standstill.needs_a_round and not setup.player.fetches:
                    episode.outcome = "locked_out"  # by its own style: no fault of the level

    def soft_locks(self) -> Iterator[tuple[SoftLock, Member]]:
        """One for each cause of an ammo lock and for each place of any other, the commonest first.
        Each comes with an episode that shows it."""
        groups: list[list[tuple[SoftLock, Member]]] = []
        for case in self._cases.values():
            for member in case.members if case.cause else ():
                lock = _soft_lock(case, member.episode)
                if lock.kind == "ammo" and self._has_people and not member.is_a_person:
                    continue
                group = next((group for group in groups if is_the_same(lock, group[0][0])), None)
                if group is None:
                    groups.append(group := [])
                group.append((lock, member))
        for group in sorted(groups, key=len, reverse=True):
            lock, member = max(group, key=partial(_typicality, group))
            lock.episodes = sum(member.is_first_attempt for _, member in group)
            yield lock, member


def _find_causes(
    cases: list[Case], workers: Workers, route: Route, budget: Budget, searches: int
) -> None:
    """In waves, so that no search goes to a case that another's may settle."""
    world, needed = route.scenario.begin(0), needed_enemies(route)
    waiting: dict[Position, Case] = {}
    for case in cases:
        world.adopt(case.standstill.state.copy())
        waiting[Position(world, needed)] = case
    while waiting and searches:
        wave: list[Position] = []
        for position in waiting:
            if len(wave) < searches and not any(map(position.is_no_better_than, wave)):
                wave.append(position)
        searches -= len(wave)
        jobs = [partial(diagnose, route, waiting[each].standstill.state, budget) for each in wave]
        causes = dict(zip(wave, workers.run(jobs), strict=True))
        for position, cause in causes.items():
            waiting.pop(position).cause = cause
        for precedent, cause in causes.items():
            for position in list(waiting):
                if cause and position.is_no_better_than(precedent):
                    waiting.pop(position).cause = cause


def is_the_same(lock: SoftLock, other: SoftLock) -> bool:
    if lock.kind != other.kind:
        return False
    return lock.reason == other.reason if lock.kind == "ammo" else _are_near(lock, other)


def _are_near(lock: SoftLock, other: SoftLock) -> bool:
    return math.hypot(other.x - lock.x, other.y - lock.y) < _SAME_PLACE


def _rank(case: Case) -> tuple[int, int]:
    people = [member for member in case.members if member.is_a_person]
    return -sum(member.is_first_attempt for member in people), -len(case.members)


def _typicality(
    group: list[tuple[SoftLock, Member]], entry: tuple[SoftLock, Member]
) -> tuple[bool, int, int]:
    lock, (setup, episode, _) = entry
    alike = sum(_are_near(lock, other) for other, _ in group[:200])
    return setup.player.kind == "person" and setup.player.fetches, alike, -episode.fired


def _soft_lock(case: Case, episode: Episode) -> SoftLock:
    assert case.cause
    if case.cause.kind == "ammo":
        return played_lock(episode, case.cause)
    if case.cause.kind == "spent":
        return spent_lock(case.cause)
    return trap_lock(*episode.end, case.cause, "Players end up at {}, alive and unable to win")
