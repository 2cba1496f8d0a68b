"""The keys and tables of a level file, as written. `at`, `path` and the like hold map markers."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from .units import Count, Fraction, Seconds

FORMAT = 1

Marker = Annotated[str, Meta(min_length=1, max_length=1)]
Markers = Annotated[str, Meta(max_length=64)]
Text = Annotated[str, Meta(max_length=400)]
Pace = Annotated[float, Meta(ge=0.1, le=20)]
SkillName = Literal["dash", "wall_run", "vault", "kick", "decoy"]
ExitRule = Literal["open", "clear", "switches"]
Theme = Literal["rooftops", "streets", "foundry", "data_centre", "core"]
Lesson = Literal["move", "jump", "drop", "fire", "aim", "bounce", "recall", "lose", "heal"]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A mistyped key is an error in every table."""


class DoorTable(Table, frozen=True):
    at: Marker
    material: Literal["metal", "concrete"] = "metal"


class SwitchTable(Table, frozen=True):
    at: Marker
    opens: Markers = ""
    shot_only: bool = False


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


class SignTable(Table, frozen=True):
    at: Marker
    text: Text


class PromptTable(SignTable, frozen=True):
    until: Lesson


class HunterTable(Table, frozen=True):
    delay: Seconds = 20.0


class ArenaTable(Table, frozen=True):
    corners: Annotated[str, Meta(min_length=2, max_length=2)]
    gate: Marker
    floor: Marker
    retry: Marker


class LevelFile(Table, frozen=True):
    map: str
    format: Annotated[int, Meta(ge=1)] = FORMAT
    name: Text = ""
    theme: Theme = "streets"
    magazine: Count = 6
    exit: ExitRule = "open"
    time_limit: Annotated[float, Meta(gt=0, le=86_400)] = 300.0
    skills: tuple[SkillName, ...] = ()
    tuning: dict[str, Any] = {}
    door: tuple[DoorTable, ...] = ()
    switch: tuple[SwitchTable, ...] = ()
    platform: tuple[PlatformTable, ...] = ()
    saw: tuple[TrackTable, ...] = ()
    laser: tuple[LaserTable, ...] = ()
    enemy: tuple[EnemyTable, ...] = ()
    sign: tuple[SignTable, ...] = ()
    terminal: tuple[SignTable, ...] = ()
    prompt: tuple[PromptTable, ...] = ()
    hunter: HunterTable | None = None
    arena: ArenaTable | None = None
