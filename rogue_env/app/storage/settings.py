"""The contents of settings.json."""

from typing import Annotated, Self

from msgspec import Meta, Struct, field, structs

from ..controls.bindings import Table, completed
from ..controls.inputs import Device

MAX_SCALE = 8
Percent = Annotated[int, Meta(ge=0, le=100)]


class Settings(Struct, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)] = 1
    music: Percent = 70
    effects: Percent = 80
    voice: Percent = 100
    full_screen: bool = False
    scale: Annotated[int, Meta(ge=0, le=MAX_SCALE)] = 0  # 0: the largest that suits the desktop
    shake: bool = True
    flash: bool = True
    hard: bool = False
    game_speed: Annotated[int, Meta(ge=50, le=100)] = 100
    invulnerable: bool = False
    full_aim_line: bool = False
    keys: Table = field(default_factory=dict)
    pad: Table = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.keys, self.pad = completed("keys", self.keys), completed("pad", self.pad)

    def table(self, device: Device) -> Table:
        return self.keys if device == "keys" else self.pad

    def merge(self, saved: Self, theirs: Self) -> Self:
        """Another game's changes are kept, but do not take effect here."""
        before = structs.asdict(saved)
        changes = {key: now for key, now in structs.asdict(self).items() if now != before[key]}
        return structs.replace(theirs, **changes)
