"""The keys and tables of a level file, as written. `at`, `path` and the like hold map markers."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from .barrels import AltFire, RoundPace
from .errors import LevelError
from .units import Count, Degrees, Fraction, Points, Seconds, Several

FORMAT = 1

Marker = Annotated[str, Meta(min_length=1, max_length=1)]
Markers = Annotated[str, Meta(max_length=64)]
Text = Annotated[str, Meta(max_length=400)]
Name = Annotated[str, Meta(min_length=1, max_length=24)]
Caption = Annotated[str, Meta(min_length=1, max_length=100)]
Corners = Annotated[str, Meta(min_length=2, max_length=2)]
Stage = Annotated[int, Meta(ge=0, le=4)]
Duration = Annotated[float, Meta(ge=0.1, le=600)]
Pace = Annotated[float, Meta(ge=0.1, le=20)]
SkillName = Literal["dash", "wall_run", "vault", "kick", "decoy"]
ExitRule = Literal["open", "clear", "switches"]
Theme = Literal["rooftops", "streets", "foundry", "data_centre", "core"]
SupplyKind = Literal["stim", "crate", "metal_crate", "canister"]
Lesson = Literal["move", "jump", "drop", "fire", "aim", "bounce", "recall", "lose", "heal"]


def check_format(version: object) -> None:
    """Before all else, since a newer file may well have keys that are unknown here."""
    if isinstance(version, int) and version > FORMAT:
        raise LevelError(
            f"format {version} is newer than this version reads ({FORMAT}); upgrade rogue-env"
        )


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A mistyped key is an error in every table."""


class DoorTable(Table, frozen=True):
    at: Marker
    material: Literal["metal", "concrete"] = "metal"
    closes_after: Duration | None = None
    by_hand: bool = False
    shut_in: tuple[Stage, ...] | None = None


class SwitchTable(Table, frozen=True):
    at: Marker
    opens: Markers = ""
    shot_only: bool = False


class PlateTable(Table, frozen=True):
    at: Marker
    opens: Markers = ""


class TrackTable(Table, frozen=True):
    at: Marker
    path: Markers = ""
    speed: Pace = 3.0
    pause: Seconds = 0.5
    phase: Fraction = 0.0
    loop: bool = False


class PlatformTable(TrackTable, frozen=True):
    material: Literal["one_way", "metal", "concrete"] = "one_way"


class LaserTable(Table, frozen=True):
    at: Marker
    direction: Literal["down", "up", "left", "right"] = "down"
    on: Annotated[float, Meta(ge=0.05, le=600)] = 1.0
    off: Seconds = 1.5
    phase: Fraction = 0.0


class EnemyTable(Table, frozen=True):
    at: Marker
    kind: str
    path: Markers = ""
    facing: Literal["left", "right"] = "left"
    squad: Text = ""
    sweeps: bool = False
    still: bool = False
    returns: bool = False


class BystanderTable(Table, frozen=True):
    at: Marker
    text: Text = ""
    gives_fragment: bool = False
    captor: Marker | None = None
    seconds: Duration = 20.0
    countdown_from: Marker | None = None


class LockInTable(Table, frozen=True):
    corners: Corners
    doors: Annotated[str, Meta(min_length=1, max_length=64)]


class HatchTable(Table, frozen=True):
    at: Marker
    waves: Annotated[tuple[Markers, ...], Meta(min_length=1, max_length=32)]


class SupplyTable(Table, frozen=True):
    at: Marker
    kind: SupplyKind
    call: Marker | None = None


class ParTable(Table, frozen=True):
    time: Annotated[float, Meta(gt=0, le=86_400)]
    rounds: Count | None = None
    style: Points | None = None


class SignTable(Table, frozen=True):
    at: Marker
    text: Text


class PromptTable(SignTable, frozen=True):
    until: Lesson


class HunterTable(Table, frozen=True):
    delay: Seconds = 20.0
    at: Marker | None = None


class ArenaTable(Table, frozen=True):
    corners: Corners
    gate: Marker
    floor: Marker
    retry: Marker | None = None


class BarrelTable(Table, frozen=True):
    """What it leaves out is as in the barrel that it is like."""

    name: Name
    like: Literal["pistol", "scatter", "rail", "roller"] = "pistol"
    at: Marker | None = None
    carried: bool = False
    rounds: Several | None = None
    spread: Degrees | None = None
    speed: RoundPace | None = None
    pierces: bool | None = None
    thin_walls: Count | None = None
    rolls: bool | None = None
    alt_fire: AltFire | None = None


class Mod(Table, frozen=True):
    """`set`, `times` and `plus` have the keys of `[tuning]`, and `magazine`."""

    name: Name
    gain: Caption
    price: Caption
    title: Annotated[str, Meta(max_length=24)] = ""
    set: dict[str, Any] = {}
    times: dict[str, Any] = {}
    plus: dict[str, Any] = {}
    skills: tuple[SkillName, ...] = ()
    barrels: tuple[Name, ...] = ()


class LevelFile(Table, frozen=True):
    map: str
    format: Annotated[int, Meta(ge=1)] = FORMAT
    name: Text = ""
    theme: Theme = "streets"
    magazine: Count = 6
    exit: ExitRule = "open"
    time_limit: Annotated[float, Meta(gt=0, le=86_400)] = 300.0
    facing: Literal["left", "right"] = "right"
    skills: tuple[SkillName, ...] = ()
    mods: Annotated[tuple[str, ...], Meta(max_length=32)] = ()
    tuning: dict[str, Any] = {}
    barrel: Annotated[tuple[BarrelTable, ...], Meta(max_length=8)] = ()
    mod: Annotated[tuple[Mod, ...], Meta(max_length=16)] = ()
    door: tuple[DoorTable, ...] = ()
    switch: tuple[SwitchTable, ...] = ()
    plate: tuple[PlateTable, ...] = ()
    platform: tuple[PlatformTable, ...] = ()
    saw: tuple[TrackTable, ...] = ()
    laser: tuple[LaserTable, ...] = ()
    enemy: tuple[EnemyTable, ...] = ()
    bystander: tuple[BystanderTable, ...] = ()
    lock_in: tuple[LockInTable, ...] = ()
    hatch: tuple[HatchTable, ...] = ()
    supply: tuple[SupplyTable, ...] = ()
    sign: tuple[SignTable, ...] = ()
    terminal: tuple[SignTable, ...] = ()
    prompt: tuple[PromptTable, ...] = ()
    hunter: HunterTable | None = None
    arena: ArenaTable | None = None
    par: ParTable | None = None
