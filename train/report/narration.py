"""A replay in words: a label for each thing that happens, and how it all ended."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rogue_env import Replay
from rogue_env.level.units import TICK_RATE

from ..search.scenario import SEARCH
from ..support.words import count, xy
from .wording import cause_name

Event = Mapping[str, Any]  # as a replay stores it

_PLAYERS = {SEARCH: "search", "probe": "a probe of the playtester"}
_LOSSES = {
    "buried": "was buried in concrete",
    "burnt_out": "burnt out in the air",
    "pit": "fell into a pit",
}
_PLAIN = {
    "LockedIn": ("hit", "locked in"),
    "LockInCleared": ("gain", "room clear"),
    "Reclaimed": ("gain", "round reclaimed"),
    "CheckpointReached": ("gain", "checkpoint"),
    "Exploded": ("kill", "canister goes off"),
    "SupplyReturned": ("gain", "supply back"),
    "CountdownBegan": ("hit", "countdown begins"),
    "BystanderRescued": ("gain", "bystander saved"),
    "BystanderHelped": ("gain", "bystander helps"),
    "AntimatterFired": ("fired", "fires anti-matter"),
}


def label(event: Event) -> tuple[str, str] | None:
    """The kind of mark that it leaves on the map, and its words. None if it leaves none."""
    match event:
        case {"type": "Fired"}:
            return "fired", "fires"
        case {"type": "Clicked"}:
            return "fired", "no round to fire"
        case {"type": "RoundLost", "cause": cause}:
            return "lost", f"round lost: {cause_name(cause)}"
        case {"type": "RoundPocketed"}:
            return "lost", "round carried off"
        case {"type": "RoundRecovered"}:
            return "gain", "round back"
        case {"type": "PickedUp", "item": item}:
            return "gain", f"takes the {cause_name(item)}"
        case {"type": "SwitchedOn"}:
            return "gain", "switch on"
        case {"type": "Killed", "kind": kind}:
            return "kill", f"kill: {kind}"
        case {"type": "Hit", "target": "player"}:
            return "hit", f"hit: {_harm(event)}"
        case {"type": "Died"}:
            return "death", f"dies: {_harm(event)}"
        case {"type": "Won"}:
            return "gain", "wins"
        case {"type": "PlateChanged", "on": True}:
            return "gain", "plate on"
        case {"type": "WaveAnnounced", "wave": wave}:
            return "hit", f"wave {wave}"
        case {"type": "BystanderKilled", "executed": executed}:
            return "death", "bystander executed" if executed else "bystander killed"
    return _PLAIN.get(event["type"])


def who_played(replay: Replay, edited: bool) -> str:
    who = _PLAYERS.get(replay.player, replay.player or "an unnamed player")
    start = f", from {xy(*replay.start)}" if replay.start else ""
    return f"Played by {who}{start}{', on an edited copy of the level' * edited}."


def fate_of_round(events: Sequence[Event], end: Sequence[float], alone: bool) -> str:
    """`events` are those of one round, from its shot on; `end` is where it was last seen."""
    bounces = sum(event["type"] == "Bounced" for event in events)
    match events[-1]:
        case {"type": "RoundLost", "cause": cause}:
            fate = f"{_LOSSES[cause]} at"
        case {"type": "RoundRecovered"}:
            fate = "was got back at"
        case {"type": "RoundPocketed"}:
            fate = "was carried off to"
        case {"type": "RoundDropped"}:
            fate = "was left lying at"
        case _:
            fate = "was still on its way at"
    if bounces:
        fate = f"bounced {'once' if bounces == 1 else count(bounces, 'time')} and {fate}"
    which = "The" if alone else "One"
    return f"{which} round fired at {_seconds(events[0]['tick'])} {fate} {xy(*end)}."


def ending(replay: Replay, rounds: tuple[int, int] | None = None) -> str:
    """`rounds` are those in the magazine and those out, if that is known."""
    times = Counter(event["type"] for event in replay.events)
    when = f"The replay ends at {_seconds(replay.ticks)}"
    if replay.outcome == "won":
        return f"{when} with a win."
    deaths = [event for event in replay.events if event["type"] == "Died"]
    if deaths and deaths[-1]["tick"] == replay.ticks:  # an earlier one was undone by a retry
        return f"{when} with the player killed by the {_harm(deaths[-1])}."
    state = "out of time" if replay.outcome == "timed_out" else "alive"
    text = f"{when} with the player {state} at {xy(*replay.path[-1])}"
    if not replay.settings.magazine:
        return f"{text}."
    spent = times["Fired"] - times["RoundRecovered"]
    held, loose = rounds or (replay.settings.magazine - spent, spent - times["RoundLost"])
    stock = f"{count(held, 'round')} in the magazine" if held else "an empty magazine"
    return f"{text}, {stock} and {count(loose, 'round') if loose else 'no round'} left to fetch."


def _harm(event: Event) -> str:
    return cause_name(event["kind"] if event["attacker"] == "world" else event["attacker"])


def _seconds(tick: int) -> str:
    return f"{tick / TICK_RATE:.1f} s"
