"""One episode, boiled down from its path and events. Played and recorded ones look the same."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from rogue_env.env.replay import PATH_TICKS
from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE

from .reference_route import ReferenceRoute, Waypoint

# "stuck" is the player's own failing: it stopped getting anywhere in a state that can be won.
Outcome = Literal["won", "died", "locked_out", "trapped", "stuck", "timed_out", "gave_up"]

BINS = 20  # along the route
KEPT_EVENTS = frozenset(
    {"Hit", "Died", "Fired", "RoundLost", "RoundRecovered", "SwitchedOn", "Jumped", "Killed"}
)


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
    last_shot: Point | None  # where the last round that never came back was fired
    dry: bool  # every round was lost
    most_spent: int  # rounds out of the magazine at one time, lost ones included
    rounds_left: list[int | None]  # not yet lost, on entering each bin of the route
    file: str = ""  # of a recorded one
    path: list[Point] | None = None  # kept for a player's first few episodes

    @property
    def damage(self) -> int:
        return sum(wound.amount for wound in self.wounds if wound.cause != "pit")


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
    for event in events:
        if event["type"] in by_type:
            by_type[event["type"]].append(event)
            spent += (event["type"] == "Fired") - (event["type"] == "RoundRecovered")
            most_spent = max(most_spent, spent)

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
            hit["kind"] if hit["attacker"] == "world" else hit["attacker"],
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
            rounds_left.append(magazine - sum(e["tick"] <= tick for e in by_type["RoundLost"]))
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
        last_shot=shots[max(gone)] if gone else None,
        dry=0 < magazine == len(lost),
        most_spent=most_spent,
        rounds_left=rounds_left + [None] * (BINS - len(rounds_left)),
        path=[(round(x, 1), round(y, 1)) for x, y in path],
    )


def _spot(hit: Mapping[str, Any], path: list[Point]) -> Point:
    """A fall is placed at the height of the jump that failed, not at the bottom of the map."""
    y = hit["y"]
    if hit["kind"] == "pit":
        step = len(path) - 1
        while step and path[step - 1][1] < path[step][1]:
            step -= 1
        y = min(y, path[step][1] + 3)
    return round(hit["x"], 2), round(y, 2)
