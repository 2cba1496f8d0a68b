"""All that stands on a level's map, each with a name of its own and a word on what it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rogue_env.level.barrels import BARRELS
from rogue_env.level.model import Box, Door, Item, Laser, Level, Spawn, Switch, indices
from rogue_env.level.track import Point, Track
from rogue_env.level.units import TICK_RATE

from ..playtest.report import Backstop
from ..playtest.statistics import count
from ..preview.level_map import platform_box, platform_icon
from .keyframes import Keyframe, keyframes

Key = tuple[str, int]  # the group, and the index within the level's list of those

_BODIES = {
    "flesh": "Flesh: a round strikes it and flies on.",
    "metal": "Metal: a round strikes it and rebounds.",
    "armour": "Armour: a plain shot does it no harm.",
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
    wired: Sequence[str] = ()  # the names of a switch's doors, or of a door's switches
    loop: Sequence[Keyframe] = ()  # one round trip of its centre
    pulse: Sequence[int] = ()  # a laser's ticks on, period and offset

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
    for one, other in wires + [wire[::-1] for wire in wires]:
        found[one] = found[one]._replace(wired=[*found[one].wired, found[other].name])
    return {key: _with_wiring(thing) for key, thing in found.items()}


def whose_backstops(backstops: Sequence[Backstop], things: Sequence[Thing]) -> list[str]:
    """The enemy's name for each. Its post is below where it is placed, if it falls."""
    free, names = [thing for thing in things if thing.group == "enemy"], []
    for stop in backstops:
        alike = [(abs(t.centre[0] - stop.x), t) for t in free if t.icon == stop.enemy]
        if alike:
            free.remove(enemy := min(alike, key=lambda entry: entry[0])[1])
        names.append(enemy.name if alike else stop.enemy)
    return names


def _unnumbered(level: Level) -> Iterator[tuple[Key, Thing]]:
    crates = [("metal crate" if c.metal else "crate", _tile(c.x, c.y)) for c in level.crates]
    lists = [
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
        [Thing("crate", name, name, box, "It can be pushed and stood on.") for name, box in crates],
        [_enemy(level, spawn) for spawn in level.spawns],
    ]
    for things in lists:
        yield from (((thing.group, index), thing) for index, thing in enumerate(things))


def _tile(x: float, y: float) -> Box:
    return x - 0.5, y - 0.5, x + 0.5, y + 0.5


def _with_wiring(thing: Thing) -> Thing:
    if not thing.wired:
        return thing
    verb = "It opens with" if thing.group == "door" else "It is wired to"
    return thing._replace(note=f"{thing.note} {verb} {' and '.join(thing.wired)}.")


def _door(level: Level, door: Door) -> Thing:
    note = "Metal." if door.metal else "Concrete."
    if level.arena and door.index == level.arena.gate.index:
        return Thing("door", "arena gate", "door", door.box, f"{note} It shuts for the fight.")
    return Thing("door", "door", "door", door.box, note)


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
    if item.kind in BARRELS:
        return Thing("pickup", f"{name} barrel", name, item.box, "It feeds from the one magazine.")
    notes = {
        "small_medkit": f"It gives back {tuning.small_medkit} health.",
        "large_medkit": f"It gives back {tuning.large_medkit} health.",
        "stim": f"Faster running and higher jumps for {tuning.stim_time:g} s.",
    }
    return Thing("pickup", name, name, item.box, notes.get(item.kind, ""))


def _enemy(level: Level, spawn: Spawn) -> Thing:
    row = level.tuning.enemies[spawn.kind]
    note = _BODIES[row.body] if row.killable else "It cannot be killed."
    if row.killable and row.health > 1:
        note += f" It takes {count(row.health, 'hit')}."
    # The hunter enters where the player starts, and would hide that mark.
    y = spawn.y - 1.2 * ((spawn.x, spawn.y) == level.start)
    return Thing("enemy", spawn.kind, spawn.kind, _tile(spawn.x, y), note)


def _round_trip(track: Track) -> str:
    return f"A round trip takes {track.period / TICK_RATE:.1f} s." if track.period > 1 else ""


def _loop(track: Track, right: float, down: float) -> list[Keyframe]:
    places = ((tick, *track.at(tick)[:2]) for tick in range(track.period + 1))
    return keyframes((tick, x + right, y + down) for tick, x, y in places)
