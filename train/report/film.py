"""All that the page needs to play one replay on its map."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rogue_env import Replay
from rogue_env.env.replay import PATH_TICKS
from rogue_env.level.model import Box

from ..playtest.report import Finding, LevelReport
from . import narration
from .keyframes import Keyframe, keyframes
from .narration import Event
from .rerun import Rerun, rerun
from .things import Key, Thing, things_of

# Kinds of finding that are about no one moment.
_WHOLE_RUNS = "no_shots", "skipped_section", "exploit", "shortcut"
_STOCK = {"Fired": -1, "RoundRecovered": 1}


def film(
    owner: LevelReport | Finding, level: LevelReport, things: Sequence[Thing]
) -> dict[str, Any]:
    """Of the replay of a level's win, or of one of its findings. `things` are those on the map."""
    replay, finding = owner.replay, owner if isinstance(owner, Finding) else None
    assert replay and level.source
    again, moment = rerun(replay), _moment(replay, finding, level) if finding else 0
    rounds = _rounds(replay)
    flights = {number: _flight(events, again, rounds) for number, events in rounds.items()}
    shot = _shot_at(moment, rounds) if finding and finding.kind == "ammo" else []
    in_sight = [key[1:] for serial in shot for key in flights[serial]]
    if finding and finding.kind == "spent":
        in_sight.append((finding.x, finding.y))
    steps = ((min(n * PATH_TICKS, replay.ticks), x, y) for n, (x, y) in enumerate(replay.path))
    story = [
        narration.who_played(replay, edited=replay.level_text != level.source.text),
        *(narration.fate_of_round(rounds[n], flights[n][-1][1:], len(shot) == 1) for n in shot),
        narration.ending(replay, (again.held, again.out) if again else None),
    ]
    return {
        "ticks": replay.ticks,
        "moment": moment,
        "path": keyframes(steps),
        "in_sight": in_sight,
        "rounds": [
            {
                "flight": flights[serial],
                "blamed": serial in shot,
                "ends": events[-1]["type"] in ("RoundLost", "RoundRecovered"),
            }
            for serial, events in rounds.items()
        ],
        "magazine": replay.settings.magazine,
        "stock": again.stock
        if again
        else [(e["tick"], _STOCK[e["type"]]) for e in replay.events if e["type"] in _STOCK],
        "beats": _beats(replay, again),
        "things": _changes(again, things) if again else {},
        "story": " ".join(story),
    }


def _rounds(replay: Replay) -> dict[int, list[Event]]:
    """The events of each, numbered as they were fired: after a retry, serials are used again."""
    rounds: dict[int, list[Event]] = {}
    latest: dict[int, list[Event]] = {}
    for event in replay.events:
        if "serial" in event:
            if event["type"] == "Fired" or event["serial"] not in latest:
                rounds[len(rounds)] = latest[event["serial"]] = []
            latest[event["serial"]].append(event)
    return rounds


def _moment(replay: Replay, finding: Finding, level: LevelReport) -> int:
    """A finding that does not say when it happens is looked for near its place."""
    if finding.tick is not None:
        return max(0, min(finding.tick, replay.ticks))
    if finding.kind in _WHOLE_RUNS or any(finding is win for win in level.won_without):
        return 0
    is_harm = any(finding is harm for harm in (*level.worst_spots, *level.unfair))
    wanted = ("Hit", "player") if is_harm else ("Fired", None) if finding.kind == "ammo" else None
    events = [e for e in reversed(replay.events) if (e["type"], e.get("target")) == wanted]
    moments = [(e["tick"], (e["x"], e["y"])) for e in events] or [
        (step * PATH_TICKS, place) for step, place in enumerate(replay.path)
    ]
    away = [(int(tick), math.dist(place, (finding.x, finding.y))) for tick, place in moments]
    nearest = min(distance for _, distance in away)
    return next(tick for tick, distance in away if distance <= nearest + 1)


def _shot_at(tick: int, rounds: dict[int, list[Event]]) -> list[int]:
    """The numbers of its rounds, since one shot may be of several."""
    fired = {serial: events[0]["tick"] for serial, events in rounds.items()}
    nearest = min(fired.values(), key=lambda at: abs(at - tick), default=None)
    return [serial for serial, at in fired.items() if at == nearest]


def _flight(
    events: list[Event], again: Rerun | None, rounds: dict[int, list[Event]]
) -> list[Keyframe]:
    # A round is fired, and bounces, before it gets to where that tick leaves it.
    early = {"Fired": 1, "Bounced": 0.5}
    known = [(e["tick"] - early.get(e["type"], 0), e["x"], e["y"]) for e in events]
    serial, first = events[0]["serial"], events[0]["tick"]
    reused = (other[0]["tick"] for other in rounds.values() if other[0]["serial"] == serial)
    end = min((tick for tick in reused if tick > first), default=math.inf)
    between = [key for key in again.rounds[serial] if first <= key[0] < end] if again else []
    return keyframes(sorted(known + between, key=lambda key: key[0]))


def _beats(replay: Replay, again: Rerun | None) -> list[tuple[Any, ...]]:
    """Rows of a tick, a place, a kind of mark and its words."""
    labels = ((event, narration.label(event)) for event in replay.events)
    beats = [(e["tick"], e["x"], e["y"], *label) for e, label in labels if label]
    for tick, x, y in again.stim_ends if again else ():
        beats.append((tick, round(x, 2), round(y, 2), "hit", "the stim wears off"))
    for tick, x, y in again.retries if again else ():
        beats.append((tick, round(x, 2), round(y, 2), "gain", "back at the checkpoint"))
    return sorted(beats, key=lambda beat: beat[0])


def _changes(again: Rerun, things: Sequence[Thing]) -> dict[int, dict[str, Any]]:
    """By the place in `things`. What an edited level lacks is gone from the first tick."""
    keys: dict[tuple[str, Box], list[Key]] = defaultdict(list)  # a hatch's enemies share a place
    for key, thing in things_of(again.level).items():
        keys[thing.icon, thing.box].append(key)
    changes: dict[int, dict[str, Any]] = {}
    for place, thing in enumerate(things):
        if alike := keys[thing.icon, thing.box]:
            key = alike.pop(0)
            moves, flips = keyframes(again.moves[key]), again.flips[key]
            moves = moves if len({move[1:] for move in moves}) > 1 else []
        else:
            moves, flips = [], [0]
        if moves or flips:
            changes[place] = {"moves": moves, "flips": flips}
    return changes
