"""The barrel table. All barrels feed from the one magazine."""

from typing import NamedTuple

from .units import Count, Degrees, Factor, Several


class BarrelRow(NamedTuple):
    char: str  # its pickup on a map
    rounds: Several = 1  # per shot, at most
    spread: Degrees = 0.0  # between neighbouring rounds
    speed: Factor = 1.0  # times `round_speed`
    pierces: bool = False  # flies on through metal enemies
    thin_walls: Count = 0  # how many it passes through
    rolls: bool = False  # leaves as a rigid-body bomb
    erases: bool = False  # fires anti-matter, and no rounds
    behaviour: str = ""  # a name in `sim/weapons/barrels.py`, run after each shot


BARRELS = {
    "pistol": BarrelRow(""),
    "scatter": BarrelRow("S", rounds=3, spread=7, behaviour="shockwave"),
    "rail": BarrelRow("R", speed=2, pierces=True, thin_walls=1),
    "roller": BarrelRow("O", rolls=True),
    "antimatter": BarrelRow("", pierces=True, erases=True),
}
