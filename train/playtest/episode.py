"""One episode, boiled down from its path and events. Played and recorded ones look the same."""

import math
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from rogue_env.env.replay import PATH_TICKS
from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE
from rogue_env.players.first_timer.blind_falls import Fall
from rogue_env.sim.buttons import COMBINATIONS, Buttons

from .reference_route import ReferenceRoute, Waypoint

# "stuck" is the player's own failing: it stopped getting anywhere in a state that can be won.
Outcome = Literal["won", "died", "locked_out", "trapped", "stuck", "timed_out", "gave_up"]
BOTS_FAULT: tuple[Outcome, ...] = "stuck", "timed_out"

BINS = 20  # along the route
KEPT_EVENTS = frozenset(
    {"Hit", "Died", "Fired", "RoundLost", "RoundRecovered", "SwitchedOn", "Jumped", "Killed"}
    | {"Reclaimed", "BystanderHelped", "MeterFilled"}
)

_CULPRITS = {"toll": "reclaimer", "explosion": "canister"}
_CODES = {buttons: code for code, buttons in enumerate(COMBINATIONS)}


class Wound(NamedTuple):
    x: float
    y: float
    share: float  # of the route
    cause: str
    amount: int
    fatal: bool


class LostRound(NamedTuple):
    fired_x: float
    fired_y: float
    x: float
    y: float
    cause: str


class LastShot(NamedTuple):
    """The last round that never came back."""

    x: float  # where it was fired
    y: float
    tick: int
    fate: str  # why it was lost; empty if it was only left behind
    end: Point


class BlindHarm(NamedTuple):
    edge: Point
    tick: int
    cause: str


class Episode(Struct):
    seed: int
    outcome: Outcome
    seconds: float
    end: Point
    progress: float  # the share of the route covered
    wounds: list[Wound]
    jumps: int
    kills: int
    fired: int
    recovered: int
    lost: list[LostRound]
    last_shot: LastShot | None
    dry: bool  # at some time, every round was lost
    most_spent: int  # rounds out of the magazine at one time, lost ones included
    rounds_left: list[int | None]  # not yet lost, on entering each bin of the route
    file: str = ""  # of a recorded one
    path: list[Point] | None = None  # kept for a player's first few episodes
    actions: bytes = b""  # packed, of one that was played here
    retries: "list[Episode] | None" = None  # for a person who was followed past its first attempt
    blind_harm: BlindHarm | None = None
    reclaimed: int = 0
    meter_fills: int = 0
    resumed_at: float = 0.0  # seconds: a retry from a checkpoint is the same episode up to there

    @property
    def damage(self) -> int:
        return sum(wound.amount for wound in self.wounds if wound.cause != "pit")

    @property
    def ending(self) -> str:
        """What killed the player, or else the outcome."""
        return self.wounds[-1].cause if self.outcome == "died" else self.outcome

    @property
    def last_place(self) -> Point:
        return self.wounds[-1][:2] if self.outcome == "died" else self.end


def largest_crowd(episodes: Sequence[Episode], radius: float) -> list[Episode]:
    """The most that end near one of them."""
    crowds = (
        [other for other in episodes if math.dist(other.last_place, heart.last_place) <= radius]
        for heart in episodes
    )
    return max(crowds, key=len, default=[])


def typical_of(episodes: Sequence[Episode]) -> Episode:
    """The first with the commonest ending."""
    ending = Counter(episode.ending for episode in episodes).most_common(1)[0][0]
    return next(episode for episode in episodes if episode.ending == ending)


def summarise(
    seed: int,
    outcome: Outcome,
    ticks: int,
    magazine: int,
    path: list[Point],
    events: Iterable[Mapping[str, Any]],
    reference: ReferenceRoute,
) -> Episode:
    """`path` has a point for every `PATH_TICKS` ticks; `events` are as a replay stores them."""
    by_type: dict[str, list[Mapping[str, Any]]] = {name: [] for name in KEPT_EVENTS}
    spent = most_spent = 0
    losses = [(0, 0)]  # the rounds that are lost, from each tick on
    for event in events:
        if event["type"] in by_type:
            by_type[event["type"]].append(event)
            found = bool(event.get("was_lost") or event.get("found_a_round"))
            spent += (event["type"] == "Fired") - (event["type"] == "RoundRecovered") - found
            most_spent = max(most_spent, spent)
            if change := (event["type"] == "RoundLost") - found:
                losses.append((event["tick"], losses[-1][1] + change))

    def switches_at(tick: int) -> int:
        return sum(1 << e["switch"] for e in by_type["SwitchedOn"] if e["tick"] <= tick)

    shares = reference.shares(
        Waypoint(x, y, switches_at(step * PATH_TICKS)) for step, (x, y) in enumerate(path)
    )
    death = by_type["Died"][0]["tick"] if by_type["Died"] else None
    wounds = [
        Wound(
            *_spot(hit, path),
            shares[min(hit["tick"] // PATH_TICKS, len(shares) - 1)],
            _cause(hit),
            hit["amount"],
            hit["tick"] == death,
        )
        for hit in by_type["Hit"]
        if hit["target"] == "player"
    ]
    shots = {
        shot["serial"]: (round(shot["x"], 2), round(shot["y"], 2)) for shot in by_type["Fired"]
    }
    lost = [
        LostRound(*shots[loss["serial"]], round(loss["x"], 2), round(loss["y"], 2), loss["cause"])
        for loss in by_type["RoundLost"]
    ]
    gone = shots.keys() - {event["serial"] for event in by_type["RoundRecovered"]}
    rounds_left: list[int | None] = []
    for step, share in enumerate(shares):
        while len(rounds_left) < BINS and share * BINS >= len(rounds_left):
            tick = step * PATH_TICKS
            rounds_left.append(magazine - next(n for at, n in reversed(losses) if at <= tick))
    return Episode(
        seed=seed,
        outcome=outcome,
        seconds=ticks / TICK_RATE,
        end=(round(path[-1][0], 2), round(path[-1][1], 2)),
        progress=1.0 if outcome == "won" else max(shares),
        wounds=wounds,
        jumps=len(by_type["Jumped"]),
        kills=len(by_type["Killed"]),
        fired=len(shots),
        recovered=len(by_type["RoundRecovered"]),
        lost=lost,
        last_shot=_last_shot(by_type, max(gone)) if gone else None,
        dry=0 < magazine == max(count for _, count in losses),
        most_spent=most_spent,
        rounds_left=rounds_left + [None] * (BINS - len(rounds_left)),
        reclaimed=len(by_type["Reclaimed"]),
        meter_fills=len(by_type["MeterFilled"]),
        path=[(round(x, 1), round(y, 1)) for x, y in path],
    )


def pack(actions: Iterable[Buttons]) -> bytes:
    return zlib.compress(array("H", [_CODES[buttons] for buttons in actions]))


def unpack(actions: bytes) -> list[Buttons]:
    return [COMBINATIONS[code] for code in array("H", zlib.decompress(actions))]


def blind_harm(falls: Sequence[Fall], events: Sequence[Mapping[str, Any]]) -> BlindHarm | None:
    """The first wound that came at the end of a blind fall."""
    for hit in events if falls else ():
        if hit["type"] == "Hit" and hit["target"] == "player":
            for fall in falls:
                if fall.ends_in(hit["tick"], hit["y"]):
                    return BlindHarm(fall.edge, fall.began, _cause(hit))
    return None


def _cause(hit: Mapping[str, Any]) -> str:
    cause = str(hit["kind"] if hit["attacker"] == "world" else hit["attacker"])
    return _CULPRITS.get(cause, cause)


def _last_shot(by_type: Mapping[str, Sequence[Mapping[str, Any]]], serial: int) -> LastShot:
    shot = next(event for event in by_type["Fired"] if event["serial"] == serial)
    loss = next((event for event in by_type["RoundLost"] if event["serial"] == serial), shot)
    x, y = round(shot["x"], 2), round(shot["y"], 2)
    return LastShot(x, y, shot["tick"], loss.get("cause", ""), (loss["x"], loss["y"]))


def _spot(hit: Mapping[str, Any], path: list[Point]) -> Point:
    """A fall is placed at the height of the jump that failed, not at the bottom of the map."""
    y = hit["y"]
    if hit["kind"] == "pit":
        step = min(hit["tick"] // PATH_TICKS, len(path) - 1)
        while step and path[step - 1][1] < path[step][1]:
            step -= 1
        y = min(y, path[step][1] + 3)
    return round(hit["x"], 2), round(y, 2)
