"""A loaded level: checked, with markers resolved to positions. Nothing here ever changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal

from .schema import ExitRule, Lesson, Mod, SkillName, SupplyKind, Theme
from .source import Source
from .track import Point, Track
from .tuning import Tuning

Box = tuple[float, float, float, float]  # left, top, right, bottom


SAW_RADIUS: Final = 0.45
ALARM_TOP: Final = 4  # the level of the alarm at which the hunter enters


@dataclass(frozen=True, eq=False)
class Piece:
    """Something placed on the map. `box` covers all the room that it can ever take up."""

    index: int  # within its own list of the level
    box: Box

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    def overlaps(self, left: float, top: float, right: float, bottom: float) -> bool:
        box = self.box
        return box[0] < right and box[2] > left and box[1] < bottom and box[3] > top


@dataclass(frozen=True, eq=False)
class Exit(Piece):
    pass


@dataclass(frozen=True, eq=False)
class Item(Piece):
    kind: str  # a name in `ITEMS` or in `BARRELS`
    pickup: bool
    returns: bool = False  # it is a supply


@dataclass(frozen=True, eq=False)
class Door(Piece):
    metal: bool
    switches: int  # bit mask: it opens once all of these are on
    plates: int = 0  # and all of these
    closes_after: int = 0  # ticks; 0 for never
    by_hand: bool = False
    shut_in: int = 0  # bit mask of the stages of the fight
    lock_in: int = -1

    @property
    def is_wired(self) -> bool:
        return bool(self.switches or self.plates)

    @property
    def can_close(self) -> bool:
        return bool(self.plates or self.closes_after or self.by_hand or self._has_a_master)

    @property
    def stands_open(self) -> bool:
        """At the start."""
        return (self.by_hand or self._has_a_master) and not (self.is_wired or self.shut_in & 1)

    @property
    def _has_a_master(self) -> bool:
        return self.shut_in > 0 or self.lock_in >= 0

    def opens_with(self, switches_on: int) -> bool:
        return self.switches != 0 and self.switches & switches_on == self.switches


@dataclass(frozen=True, eq=False)
class ThinWall(Piece):
    metal: bool


@dataclass(frozen=True, eq=False)
class Switch(Piece):
    shot_only: bool


@dataclass(frozen=True, eq=False)
class Plate(Piece):
    pass


@dataclass(frozen=True, eq=False)
class Crumble(Piece):
    """One tile of crumbling floor. Among the level's tiles it is a one-way platform."""


@dataclass(frozen=True, eq=False)
class Hatch(Piece):
    lock_in: int  # -1 in the arena
    waves: tuple[tuple[int, ...], ...]  # indices among the spawns


@dataclass(frozen=True, eq=False)
class LockIn(Piece):
    doors: int  # bit mask
    hatches: tuple[Hatch, ...]
    waves: int
    size: int  # its enemies: those posted in it, and its waves

    def holds(self, x: float, y: float, leeway: float = 0.0) -> bool:
        left, top, right, bottom = self.box
        return left - leeway < x < right + leeway and top - leeway < y < bottom + leeway


@dataclass(frozen=True, eq=False)
class Supply(Piece):
    kind: SupplyKind
    which: int  # its index among the items if it is a stim, or else among the crates


@dataclass(frozen=True, eq=False)
class CallPoint(Piece):
    supply: Supply


@dataclass(frozen=True, eq=False)
class Respawn(Piece):
    enemy: int  # its index among the spawns


@dataclass(frozen=True, eq=False)
class Execution(Piece):
    """Its box is where the countdown begins."""

    bystander: int  # indices among the spawns
    captor: int
    ticks: int


@dataclass(frozen=True, eq=False)
class Platform(Piece):
    track: Track  # of its top left corner
    width: int
    height: float
    solid: bool
    metal: bool

    def box_at(self, tick: int) -> Box:
        x, y, _, _ = self.track.at(tick)
        return x, y, x + self.width, y + self.height


@dataclass(frozen=True, eq=False)
class Saw(Piece):
    track: Track  # of its centre


@dataclass(frozen=True, eq=False)
class Laser(Piece):
    emitter: Point
    on: int  # ticks
    period: int
    offset: int

    def is_on(self, tick: int) -> bool:
        return (tick + self.offset) % self.period < self.on

    def ticks_to_change(self, tick: int) -> int:
        clock = (tick + self.offset) % self.period
        return (self.on if clock < self.on else self.period) - clock


@dataclass(frozen=True, eq=False)
class Sign(Piece):
    text: str


@dataclass(frozen=True, eq=False)
class Terminal(Piece):
    text: str


@dataclass(frozen=True, eq=False)
class Prompt(Piece):
    text: str
    until: Lesson


@dataclass(frozen=True)
class CrateSpawn:
    x: float
    y: float
    metal: bool
    explosive: bool = False  # a canister


@dataclass(frozen=True)
class Spawn:
    """Where an enemy starts: the centre of its tile."""

    kind: str
    x: float
    y: float
    facing: int = -1
    path: tuple[Point, ...] = ()  # begins at the spawn itself
    squad: str = ""
    sweeps: bool = False
    delay: float = 0.0
    still: bool = False  # it does not patrol
    # Only a posted one is on the map at first. An alarm's drone starts anywhere, and may again.
    origin: Literal["post", "hatch", "alarm"] = "post"
    returns: bool = False  # once it is killed
    waits: bool = False  # a hunter whose delay begins as the player comes by
    text: str = ""  # a bystander's
    gives_fragment: bool = False

    @property
    def counts(self) -> bool:
        """One that can be killed over and over counts for nothing."""
        return self.origin != "alarm" and not self.returns


@dataclass(frozen=True)
class Par:
    """What a good run comes to."""

    time: float  # seconds
    rounds: int
    style: int


@dataclass(frozen=True)
class Arena:
    box: Box
    gate: Door  # stands open, except during the fight
    floor: Door  # its switches work only in the last stage
    retry: Point | None
    boss: int  # its index among the spawns


@dataclass(frozen=True, eq=False, kw_only=True)
class Level:
    source: Source
    name: str
    theme: Theme | Literal["overclock"]
    magazine: int
    exit_rule: ExitRule
    time_limit: float
    skills: frozenset[SkillName]
    barrels: tuple[str, ...]  # that the player starts with
    mods: tuple[Mod, ...]  # in force: they are in the magazine, skills, barrels and tuning
    tuning: Tuning
    width: int
    height: int
    tiles: tuple[bytes, ...]  # rows of tile codes, without the doors
    start: Point  # the centre of the start tile
    facing: int
    exits: tuple[Exit, ...]
    spawns: tuple[Spawn, ...]
    crates: tuple[CrateSpawn, ...]
    items: tuple[Item, ...]
    doors: tuple[Door, ...]
    thin_walls: tuple[ThinWall, ...]
    switches: tuple[Switch, ...]
    plates: tuple[Plate, ...]
    crumbles: tuple[Crumble, ...]
    lock_ins: tuple[LockIn, ...]
    hatches: tuple[Hatch, ...]
    supplies: tuple[Supply, ...]
    call_points: tuple[CallPoint, ...]
    respawns: tuple[Respawn, ...]
    executions: tuple[Execution, ...]
    platforms: tuple[Platform, ...]
    saws: tuple[Saw, ...]
    lasers: tuple[Laser, ...]
    signs: tuple[Sign, ...]
    terminals: tuple[Terminal, ...]
    prompts: tuple[Prompt, ...]
    arena: Arena | None
    par: Par | None
    warnings: tuple[str, ...]  # what in its file may not be meant


def foes(spawns: Iterable[Spawn], tuning: Tuning) -> list[int]:
    """The indices of those whose death is a kill."""
    return [
        index
        for index, spawn in enumerate(spawns)
        if tuning.enemies[spawn.kind].killable and spawn.counts
    ]


def barrels_in(level: Level) -> list[str]:
    """All that the player has or can find."""
    found = [item.kind for item in level.items if item.kind in level.tuning.barrels]
    return list(dict.fromkeys([*level.barrels, *found]))


def cells_of(box: Box) -> list[tuple[int, int]]:
    """The (column, row) of every tile that a box on the map overlaps."""
    left, top, right, bottom = box
    return [
        (col, row)
        for row in range(int(top), int(bottom - 1e-6) + 1)
        for col in range(int(left), int(right - 1e-6) + 1)
    ]


def indices(mask: int) -> list[int]:
    """Those of the doors or switches that a bit mask holds, in order."""
    return [index for index, bit in enumerate(reversed(bin(mask))) if bit == "1"]
