"""From episodes to rates, curves and the worst spots."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist, fmean, median
from typing import NamedTuple

from ..support.words import count, culprit, xy
from .episode import BINS, BOTS_FAULT, Episode, Wound
from .report import Interval, PlayerStats, Spot
from .retries import persistence, seconds_to_clear
from .roster import Kind

_Z = NormalDist().inv_cdf(0.975)
_SPOT_RADIUS = 3.5
_SPOTS = 3
_LEVELS_FAULT = ("died", "locked_out", "trapped", "gave_up")


def wilson(wins: int, episodes: int) -> Interval:
    """Written out, since loading scipy would cost each process about a second."""
    centre = wins + _Z**2 / 2
    reach = _Z * math.sqrt(wins * (episodes - wins) / episodes + _Z**2 / 4)
    low, high = ((centre + sign * reach) / (episodes + _Z**2) for sign in (-1, 1))
    return low if wins else 0.0, high if wins < episodes else 1.0


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


def _bin(share: float) -> int:
    return min(int(share * BINS), BINS - 1)


def player_stats(kind: Kind, episodes: Sequence[Episode]) -> PlayerStats:
    times = [episode.seconds for episode in episodes if episode.outcome == "won"]
    fired = sum(episode.fired for episode in episodes)
    wounds = [wound for episode in episodes for wound in episode.wounds]
    came = [sum(_bin(e.progress) >= part for e in episodes) for part in range(BINS)]
    ended = Counter(_bin(e.progress) for e in episodes if e.outcome in _LEVELS_FAULT)
    hurt = Counter(_bin(w.share) for w in wounds if w.cause != "pit" for _ in range(w.amount))
    attempts, give_up_rate = persistence(episodes) if kind == "person" else (None, None)
    return PlayerStats(
        kind=kind,
        episodes=len(episodes),
        clear_rate=_mean(e.outcome == "won" for e in episodes),
        clear_rate_ci=wilson(len(times), len(episodes)) if episodes else None,
        recovery_rate=sum(e.recovered for e in episodes) / fired if fired else None,
        dry_rate=_mean(e.dry for e in episodes),
        ammo_lock_rate=_mean(e.outcome == "locked_out" for e in episodes),
        stuck_rate=_mean(e.outcome in BOTS_FAULT for e in episodes),
        attempts_to_clear=attempts,
        give_up_rate=give_up_rate,
        seconds_to_clear=seconds_to_clear(episodes) if kind == "person" else None,
        outcomes=dict(Counter(e.outcome for e in episodes).most_common()),
        median_seconds=median(times) if times else None,
        best_seconds=min(times, default=None),
        mean_damage=_mean(e.damage for e in episodes),
        mean_reclaimed=_mean(e.reclaimed for e in episodes),
        meter_rate=_mean(e.meter_fills > 0 for e in episodes),
        mean_progress=_mean(e.progress for e in episodes),
        deaths_by_cause=dict(Counter(w.cause for w in wounds if w.fatal).most_common()),
        rounds_lost_by_cause=dict(Counter(r.cause for e in episodes for r in e.lost).most_common()),
        hazard_curve=[ended[part] / n if n else None for part, n in enumerate(came)],
        damage_curve=[hurt[part] / n if n else None for part, n in enumerate(came)],
        rounds_curve=[
            _mean(left for e in episodes if (left := e.rounds_left[part]) is not None)
            for part in range(BINS)
        ],
    )


class Harm(NamedTuple):
    wound: Wound
    weight: float  # in lives
    player: str
    episode: Episode


def worst_spots(
    episodes: Mapping[str, Sequence[Episode]], max_health: int
) -> list[tuple[Spot, Harm]]:
    """The places that cost the most lives, a wound being its share of one, each with a case."""
    cells: dict[tuple[int, int], list[Harm]] = {}
    for player, played in episodes.items():
        for episode in played:
            for wound in episode.wounds:
                if wound.cause == "reclaimer":  # paid on purpose, for a round lost elsewhere
                    continue
                harm = Harm(
                    wound, 1.0 if wound.fatal else wound.amount / max_health, player, episode
                )
                cells.setdefault((int(wound.x), math.floor(wound.y)), []).append(harm)
    weights = {cell: sum(harm.weight for harm in harms) for cell, harms in cells.items()}
    total, spots = sum(weights.values()), list[tuple[Spot, Harm]]()
    while weights and len(spots) < _SPOTS:
        around = {a: [b for b in weights if math.dist(a, b) <= _SPOT_RADIUS] for a in weights}
        heart = max(around, key=lambda cell: (sum(map(weights.__getitem__, around[cell])), cell))
        harms = [harm for cell in around[heart] for harm in cells[cell]]
        spots.append(_spot(harms, total))
        weights = {c: w for c, w in weights.items() if math.dist(c, heart) > 1.5 * _SPOT_RADIUS}
    return spots


def _spot(harms: list[Harm], total: float) -> tuple[Spot, Harm]:
    causes: dict[str, float] = {}
    for harm in harms:
        causes[harm.wound.cause] = causes.get(harm.wound.cause, 0.0) + harm.weight
    cause = max(causes, key=causes.__getitem__)
    x, y = median(harm.wound.x for harm in harms), median(harm.wound.y for harm in harms)
    deaths, share = sum(harm.wound.fatal for harm in harms), sum(causes.values()) / total
    text = (
        f"{share:.0%} of all harm is done around {xy(x, y)}, mostly by {culprit(cause)}: "
        f"{count(deaths, 'death')} and {count(len(harms) - deaths, 'lesser hit')}."
    )
    spot = Spot(
        kind=cause,
        x=x,
        y=y,
        text=text,
        deaths=deaths,
        hits=len(harms) - deaths,
        share_of_harm=share,
    )
    typical = (harm for harm in harms if harm.wound.cause == cause)
    return spot, min(typical, key=lambda harm: (not harm.wound.fatal, harm.episode.seconds))
