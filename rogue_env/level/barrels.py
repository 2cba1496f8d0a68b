"""The barrel table. All barrels feed from the one magazine."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from .units import Count, Degrees, Several

AltFire = Literal["", "steer", "slow", "air_blast"]
RoundPace = Annotated[float, Meta(ge=0.25, le=2)]


class BarrelRow(NamedTuple):
    char: str  # its pickup on a map
    rounds: Several = 1  # per shot, at most
    spread: Degrees = 0.0  # between neighbouring rounds
    speed: RoundPace = 1.0  # times `round_speed`
    pierces: bool = False  # flies on through metal enemies
    thin_walls: Count = 0  # how many it passes through
    rolls: bool = False  # leaves as a rigid-body bomb
    erases: bool = False  # fires anti-matter, and no rounds
    behaviour: str = ""  # a name in `sim/weapons/barrels.py`, run after each shot
    alt_fire: AltFire = ""  # what it does while fire stays held
    like: str = ""  # the barrel whose look and sound it has


_ROWS = {
    "pistol": BarrelRow(""),
    "scatter": BarrelRow("S", rounds=3, spread=7, behaviour="shockwave"),
    "rail": BarrelRow("R", speed=2, pierces=True, thin_walls=1),
    "roller": BarrelRow("O", rolls=True),
    "antimatter": BarrelRow("", pierces=True, erases=True),
}
BARRELS = {name: row._replace(like=name) for name, row in _ROWS.items()}
