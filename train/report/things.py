"""All that stands on a level's map, each with a name of its own and a word on what it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rogue_env.level.model import (
    Box,
    CrateSpawn,
    Door,
    Hatch,
    Item,
    Laser,
    Level,
    LockIn,
    Switch,
    indices,
)
from rogue_env.level.track import Point, Track
from rogue_env.level.units import TICK_RATE

from ..playtest.report import Backstop
from ..preview.level_map import (
    crate_icon,
    door_icon,
    item_icon,
    platform_box,
    platform_icon,
    waves_of,
)
from ..support.words import count
from .keyframes import Keyframe, keyframes

Key = tuple[str, int]  # the group, and the index within the level's list of those

_BODIES = {
    "flesh": "Flesh: a round strikes it and flies on.",
    "metal": "Metal: a round strikes it and rebounds.",
    "armour": "Armour: a plain shot does it no harm.",
}
_STAGES = "before the fight", "in stage 1", "in stage 2", "in stage 3", "after the fight"
_ALARM = "alarm drone"
_LINKS = {
    "door": "It opens with",
    "lock-in": "It shuts",
    "supply": "It is sent for from",
    "call point": "It sends for",
    "enemy": "Its fate is tied to",
}
_EXITS = {
    "open": "Always open.",
    "clear": "It opens once every enemy is dead.",
    "switches": "It opens once every switch is on.",
}


class Thing(NamedTuple):
    group: str
    name: str
    icon: str  # empty if the picture shows it
    box: Box
    note: str = ""
    wired: Sequence[str] = ()  # the names of what it works, or of what works it
    loop: Sequence[Keyframe] = ()  # one round trip of its centre
    pulse: Sequence[int] = ()  # a laser's ticks on, period and offset
    waits: bool = False  # it is not on the map at first

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


def things_of(level: Level) -> dict[Key, Thing]:
    """Namesakes are numbered from left to right."""
    found = dict(_unnumbered(level))
    total, seen = Counter(thing.name for thing in found.values()), Counter[str]()
    for key, thing in sorted(found.items(), key=lambda entry: entry[1].centre):
        seen[thing.name] += 1
        if total[thing.name] > 1:
            found[key] = thing._replace(name=f"{thing.name} {seen[thing.name]}")
    wires = [(("door", d.index), ("switch", s)) for d in level.doors for s in indices(d.switches)]
    wires += [(("door", d.index), ("plate", p)) for d in level.doors for p in indices(d.plates)]
    wires += [(("supply", p.supply.index), ("call point", p.index)) for p in level.call_points]
    wires += [(("enemy", e.bystander), ("enemy", e.captor)) for e in level.executions]
    wires += [(("lock-in", d.lock_in), ("door", d.index)) for d in level.doors if d.lock_in >= 0]
    for one, other in wires + [wire[::-1] for wire in wires]:
        found[one] = found[one]._replace(wired=[*found[one].wired, found[other].name])
    return {key: _with_wiring(thing) for key, thing in found.items()}


def whose_backstops(backstops: Sequence[Backstop], things: Sequence[Thing]) -> list[str]:
    """The enemy's name for each. Its post is below where it is placed, if it falls."""
    free, names = (
        [thing for thing in things if thing.group == "enemy" and _ALARM not in thing.name],
        [],
    )
    for stop in backstops:
        alike = [(abs(t.centre[0] - stop.x), t) for t in free if t.icon == stop.enemy]
        if alike:
            free.remove(enemy := min(alike, key=lambda entry: entry[0])[1])
        names.append(enemy.name if alike else stop.enemy)
    return names


def _unnumbered(level: Level) -> Iterator[tuple[Key, Thing]]:
    tuning = level.tuning
    lists = [
        [_lock_in(level, room) for room in level.lock_ins],
        [Thing("start", "start", "start", _tile(*level.start), "The level begins here.")],
        [Thing("exit", "exit", "exit", e.box, _EXITS[level.exit_rule]) for e in level.exits],
        [_door(level, door) for door in level.doors],
        [_switch(switch) for switch in level.switches],
        [
            Thing("platform", "moving platform", platform_icon(p), platform_box(p))._replace(
                note=_round_trip(p.track), loop=_loop(p.track, p.width / 2, p.height / 2)
            )
            for p in level.platforms
        ],
        [_laser(laser) for laser in level.lasers],
        [
            Thing("saw", "saw", "saw", _tile(*saw.track.points[0]))._replace(
                note=f"It hurts. {_round_trip(saw.track)}".strip(), loop=_loop(saw.track, 0, 0)
            )
            for saw in level.saws
        ],
        *(
            [Thing(name, name, name, piece.box, f"“{piece.text}”") for piece in pieces]
            for name, pieces in (
                ("sign", level.signs),
                ("terminal", level.terminals),
                ("prompt", level.prompts),
            )
        ),
        [_pickup(level, item) for item in level.items],
        [_hatch(level, hatch) for hatch in level.hatches],
        *(
            [Thing(name, name, name, piece.box, note) for piece in pieces]
            for name, pieces, note in (
                (
                    "plate",
                    level.plates,
                    "On while the player, an enemy, a crate or a round rests on it.",
                ),
                (
                    "crumbling floor",
                    level.crumbles,
                    f"It falls {tuning.crumble_time:g} s after it is stood on, and grows back.",
                ),
                ("call point", level.call_points, "It is worked by holding recall."),
            )
        ),
        [
            Thing(
                "supply",
                "supply",
                "supply",
                s.box,
                f"A {s.kind.replace('_', ' ')} comes back here.",
            )
            for s in level.supplies
        ],
        [_crate(level, crate) for crate in level.crates],
        [_enemy(level, index) for index in range(len(level.spawns))],
    ]
    for things in lists:
        yield from (((thing.group, index), thing) for index, thing in enumerate(things))


def _tile(x: float, y: float) -> Box:
    return x - 0.5, y - 0.5, x + 0.5, y + 0.5


def _with_wiring(thing: Thing) -> Thing:
    if not thing.wired:
        return thing
    others = [name for name in thing.wired if thing.group != "door" or "lock-in" not in name]
    if not others:
        return thing._replace(note=f"{thing.note} It shuts for {thing.wired[0]}.")
    verb = _LINKS.get(thing.group, "It is wired to")
    return thing._replace(note=f"{thing.note} {verb} {' and '.join(others)}.")


def _door(level: Level, door: Door) -> Thing:
    note = "Metal." if door.metal else "Concrete."
    if level.arena and door.index == level.arena.gate.index:
        return Thing("door", "arena gate", "door", door.box, f"{note} It shuts for the fight.")
    if door.closes_after:
        note += f" It shuts again after {door.closes_after / TICK_RATE:g} s."
    if door.by_hand:
        note += " It stands open, and can be pulled shut."
    if stages := [_STAGES[stage] for stage in indices(door.shut_in)]:
        note += f" It is shut {' and '.join(stages)}."
    return Thing("door", door_icon(door), door_icon(door), door.box, note)


def _lock_in(level: Level, room: LockIn) -> Thing:
    foes = "1 enemy" if room.size == 1 else f"{room.size} enemies"
    note = f"{foes} against {count(level.magazine, 'round')}."
    return Thing("lock-in", "lock-in", "", room.box, note)


def _hatch(level: Level, hatch: Hatch) -> Thing:
    word = "Wave" if hatch.lock_in >= 0 else "Stage"
    waves = enumerate(waves_of(level, hatch), 1)
    note = " ".join(f"{word} {number}: {', '.join(kinds)}." for number, kinds in waves if kinds)
    return Thing("hatch", "hatch", "hatch", hatch.box, note)


def _crate(level: Level, crate: CrateSpawn) -> Thing:
    name, note = crate_icon(crate), "It can be pushed and stood on."
    if crate.explosive:
        note += f" A round sets it off, and it kills within {level.tuning.canister_radius:g} tiles."
    return Thing("crate", name, name, _tile(crate.x, crate.y), note)


def _switch(switch: Switch) -> Thing:
    if switch.shot_only:
        return Thing("switch", "switch", "shot-only switch", switch.box, "It has to be shot.")
    return Thing("switch", "switch", "switch", switch.box, "It can be touched or shot.")


def _laser(laser: Laser) -> Thing:
    on, period = laser.on / TICK_RATE, laser.period / TICK_RATE
    note = "Always on." if on == period else f"On for {on:.1f} s in every {period:.1f}."
    return Thing(
        "laser", "laser", "", laser.box, note, pulse=(laser.on, laser.period, laser.offset)
    )


def _pickup(level: Level, item: Item) -> Thing:
    name, tuning = item.kind.replace("_", " "), level.tuning
    if item.kind in tuning.barrels:
        return Thing(
            "pickup",
            f"{name} barrel",
            item_icon(level, item),
            item.box,
            "It feeds from the one magazine.",
        )
    notes = {
        "small_medkit": f"It gives back {tuning.small_medkit} health.",
        "large_medkit": f"It gives back {tuning.large_medkit} health.",
        "stim": f"Faster running and higher jumps for {tuning.stim_time:g} s.",
        "reclaimer": f"It sells an empty magazine a round for {tuning.reclaim_price} health.",
        "checkpoint": "Passing it remembers the whole state.",
        "fragment": "A sixth of the anti-matter barrel.",
    }
    return Thing("pickup", name, name, item.box, notes.get(item.kind, ""))


def _bystander_note(level: Level, index: int) -> str:
    spawn, note = level.spawns[index], "It must not be shot, and helps if it is touched."
    for execution in level.executions:
        if execution.bystander == index:
            note += f" It is executed {execution.ticks / TICK_RATE:g} s into its countdown."
    note += " It has a fragment to give." * spawn.gives_fragment
    return f"{note} “{spawn.text}”" if spawn.text else note


def _enemy(level: Level, index: int) -> Thing:
    spawn = level.spawns[index]
    row = level.tuning.enemies[spawn.kind]
    note = _BODIES[row.body] if row.killable else "It cannot be killed."
    if row.killable and row.health > 1:
        note += f" It takes {count(row.health, 'hit')}."
    if spawn.kind == "warden":
        note = "Its shield turns every round back, unless it is stunned."
    elif not row.hostile:
        note = _bystander_note(level, index)
    if spawn.origin != "post":
        name = _ALARM if spawn.origin == "alarm" else f"hatch {spawn.kind}"
        return Thing("enemy", name, spawn.kind, _tile(spawn.x, spawn.y), note, waits=True)
    # The hunter enters where the player starts, and would hide that mark.
    y = spawn.y - 1.2 * ((spawn.x, spawn.y) == level.start)
    return Thing("enemy", spawn.kind, spawn.kind, _tile(spawn.x, y), note)


def _round_trip(track: Track) -> str:
    return f"A round trip takes {track.period / TICK_RATE:.1f} s." if track.period > 1 else ""


def _loop(track: Track, right: float, down: float) -> list[Keyframe]:
    places = ((tick, *track.at(tick)[:2]) for tick in range(track.period + 1))
    return keyframes((tick, x + right, y + down) for tick, x, y in places)
