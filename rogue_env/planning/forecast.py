"""What would become of a round fired now, if nothing moved: the aim marker."""

import math

from mypy_extensions import mypyc_attr

from rogue_env.level.terrain import Terrain
from rogue_env.level.tiles import ONE_WAY
from rogue_env.level.track import Point
from rogue_env.level.tuning import Tuning
from rogue_env.sim.buttons import HEADING
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Player
from rogue_env.sim.weapons.antimatter import Beam
from rogue_env.sim.weapons.flight import Contact, Ending, fly
from rogue_env.sim.weapons.gun import chamber


@mypyc_attr(acyclic=True)
class Forecast:
    def __init__(
        self, start: Point, end: Point, ending: Ending, contacts: list[Contact], comes_back: bool
    ) -> None:
        self.start, self.end, self.contacts = start, end, contacts
        self.ending: Ending = ending
        self.comes_back = comes_back  # caught, or dropped where there is a floor

    @property
    def marker(self) -> Point:
        """Where the outward flight ends."""
        for contact in self.contacts:
            if contact.what == "bounce":
                return contact.x, contact.y
        return self.end

    @property
    def path(self) -> list[Point]:
        bounces = [(contact.x, contact.y) for contact in self.contacts if contact.what == "bounce"]
        return [self.start, *bounces, self.end]

    def is_safe(self, tuning: Tuning, spare: float) -> bool:
        """Whether it would come back with `spare` tiles less range."""
        if not (self.comes_back and spare and tuning.burn_out):
            return self.comes_back
        return math.dist(self.start, self.marker) < tuning.round_range - spare

    def meets(self, what: str) -> list[int]:
        return [contact.which for contact in self.contacts if contact.what == what]


def forecast(scene: Scene, barrel: str, facing: int, aim: int) -> Forecast:
    """`aim` is -1 for up, 0 or 1. A fan is shown by its first round, and a roller by the straight
    line along which it is bowled."""
    tuning = scene.cache.tuning
    round_ = chamber(scene, barrel, facing, aim, 0.0)
    start = round_.x, round_.y
    contacts: list[Contact] = []
    if tuning.barrels[barrel].erases:
        return Forecast(start, Beam(scene, round_).end, "burnt_out", contacts, False)
    ending = fly(scene, round_, 3 * tuning.round_range, contacts) or "dropped"
    if tuning.barrels[barrel].rolls:
        ending = "dropped"
    comes_back = ending == "caught" or (
        ending == "dropped" and _has_floor(scene.terrain, round_.x, round_.y)
    )
    return Forecast(start, (round_.x, round_.y), ending, contacts, comes_back)


def forecast_aim(scene: Scene, player: Player) -> Forecast:
    """For the gun as the player holds it."""
    return forecast(scene, player.barrel, player.facing, HEADING[player.held.aim])


def _has_floor(terrain: Terrain, x: float, y: float) -> bool:
    rows, col, height = terrain.rows, int(x), terrain.level.height
    if rows[height - 1][col] > ONE_WAY:
        return True
    return any(rows[row][col] > ONE_WAY for row in range(max(0, int(y)), height))
