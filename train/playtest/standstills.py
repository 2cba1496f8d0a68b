"""Sorts out episodes that stopped with the player alive: locked out, trapped, or merely stuck."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial

from ..support.jobs import Workers
from .ammo import LOCK_SPACING, ammo_lock
from .episode import Episode
from .probes import can_win_from
from .report import SoftLock
from .rollouts import EpisodeSetup, Standstill

_MAX_SEARCHES = 12


@dataclass
class Case:
    standstill: Standstill
    members: list[tuple[EpisodeSetup, Episode]] = field(default_factory=list)
    hopeless: bool = False


class Standstills:
    def __init__(self) -> None:
        self._cases: dict[Hashable, Case] = {}

    def add(self, setup: EpisodeSetup, episode: Episode, standstill: Standstill) -> None:
        self._cases.setdefault(standstill.key, Case(standstill)).members.append((setup, episode))

    def judge(self, workers: Workers, steps: int, seed: int, winnable: bool) -> None:
        """Set each episode's outcome. The commonest cases that have no proof go to search."""
        cases = sorted(self._cases.values(), key=lambda case: -len(case.members))
        for case in cases:
            case.hopeless = not winnable or case.standstill.proof is not None
        doubtful = [case for case in cases if not case.hopeless][:_MAX_SEARCHES]
        jobs = (partial(can_win_from, case.standstill.snapshot, steps, seed) for case in doubtful)
        for case, won in zip(doubtful, workers.run(jobs), strict=True):
            case.hopeless = not won
        for case in cases:
            for setup, episode in case.members:
                if case.hopeless:
                    episode.outcome = "locked_out" if _is_for_rounds(case) else "trapped"
                elif case.standstill.needs_a_round and not setup.player.fetches:
                    episode.outcome = "locked_out"  # by its own style: no fault of the level

    def soft_locks(self) -> list[tuple[SoftLock, EpisodeSetup, Episode]]:
        """One for each place, the commonest first, each with an episode that shows it."""
        found: list[tuple[SoftLock, EpisodeSetup, Episode]] = []
        for case in (case for case in self._cases.values() if case.hopeless):
            for setup, episode in case.members:
                lock = _soft_lock(case, episode)
                if not (known := same_place(lock, [entry[0] for entry in found])):
                    found.append((known := lock, setup, episode))
                known.episodes += 1
        return sorted(found, key=lambda entry: -entry[0].episodes)


def same_place(lock: SoftLock, others: list[SoftLock]) -> SoftLock | None:
    near = (o for o in others if math.hypot(o.x - lock.x, o.y - lock.y) < LOCK_SPACING / 2)
    return next((other for other in near if other.kind == lock.kind), None)


def _is_for_rounds(case: Case) -> bool:
    proof = case.standstill.proof
    return proof.kind == "ammo" if proof else case.standstill.needs_a_round


def _soft_lock(case: Case, episode: Episode) -> SoftLock:
    proof = case.standstill.proof
    if _is_for_rounds(case):
        return ammo_lock(*episode.last_shot or episode.end, proof, "Losing the round fired from")
    x, y = episode.end
    why = proof.reason if proof else "search found no way on from there"
    text = f"Players end up at ({x:.0f}, {y:.0f}), alive and unable to win: {why}."
    return SoftLock(kind="trap", x=x, y=y, proven=bool(proof), text=text)
