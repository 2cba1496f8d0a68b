"""What the game asks of a piece. Each hook does nothing until it is overridden."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from rogue_env.level.model import Item, Piece
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import ticks

from ..events import Damage, PickedUp, SupplyReturned
from ..state import Entity
from ..traits import Traits

if TYPE_CHECKING:
    from ..world import World

_ARM: Final = 0.5  # tiles


@mypyc_attr(acyclic=True)
class Appearance:
    """How a piece or a crate shows in an observation, which tells traits and never kinds."""

    def __init__(self, x: float, y: float, half_width: float, half_height: float) -> None:
        self.x, self.y, self.half_width, self.half_height = x, y, half_width, half_height
        self.vx = self.vy = 0.0
        self.hurts = 0  # -1 for a hazard that is off
        self.ticks_to_change = 0
        self.supports = self.blocks = self.metal = self.heals = False
        self.useful = 0.0  # 0.5 to be touched; 1 a switch, and -1 one that must be shot


class PieceBehaviour:
    """One for each piece of a level. It holds no state: that is in the `State`."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.number = 0  # among all the level's pieces
        self._is_hazard: bool | None = None

    def traits(self, tuning: Tuning) -> Traits | None:
        return None

    def is_trigger(self) -> bool:
        """Whether `visit` is to be called."""
        return True

    def is_sensor(self) -> bool:
        """Whether `sense` is to be called."""
        return False

    def is_hazard(self, tuning: Tuning) -> bool:
        """Whether `hazard` is to be called."""
        if self._is_hazard is None:
            traits = self.traits(tuning)
            self._is_hazard = traits is None or traits.hurts > 0
        return self._is_hazard

    def visit(self, world: World) -> None:
        """Once a tick while the player is near."""
        if world.state.player.overlaps_box(self.piece.box):
            self.touch(world)

    def touch(self, world: World) -> None:
        """Once a tick while the player overlaps it."""

    def sense(self, world: World) -> None:
        """Once a tick while it is in view, or nearly."""

    def ring(self, world: World) -> None:
        """Its timer has run out, wherever the player is."""

    def set_timer(self, world: World, seconds: float) -> None:
        world.state.timers[self.number] = world.state.tick + max(1, ticks(seconds))

    def stop_timer(self, world: World) -> None:
        world.state.timers.pop(self.number, 0)

    def ticks_left(self, world: World) -> int:
        """On its timer; 0 if that is not running."""
        state = world.state
        return state.timers.get(self.number, state.tick) - state.tick if state.timers else 0

    def time_a_hold(self, world: World, is_held: bool, seconds: float) -> None:
        """Has the timer ring once a button has been held for so long."""
        if not is_held:
            self.stop_timer(world)
        elif not self.ticks_left(world):
            self.set_timer(world, seconds)

    def is_at_hand(self, world: World) -> bool:
        """Whether the player stands near enough to work it."""
        left, top, right, bottom = self.piece.box
        return world.state.player.overlaps(left - _ARM, top, right + _ARM, bottom)

    def hazard(self, body: Entity, tick: int, dashing: bool) -> Damage | None:
        """The harm that it would do to a body at a tick. This may change nothing."""
        return None

    def appearance(self, world: World) -> Appearance | None:
        """None if it does not show."""
        return None


class ItemBehaviour(PieceBehaviour):
    """For a piece that one character places. It shows by its traits until it is taken."""

    def __init__(self, item: Item) -> None:
        super().__init__(item)
        self.item = item
        self._appearance: Appearance | None = None

    def is_taken(self, world: World) -> bool:
        return bool(world.state.taken >> self.item.index & 1)

    def lasts(self) -> bool:
        """Whether taking it gives the player a power, for a while or for good."""
        return self.item.pickup

    def has_worn_off(self, world: World) -> bool:
        """Asked of one that lasts, once it has been taken."""
        return False

    def take(self, world: World) -> None:
        x, y = self.item.centre
        world.state.taken |= 1 << self.item.index
        world.events.append(PickedUp(world.state.tick, x, y, self.item.kind))

    def visit(self, world: World) -> None:
        if world.state.player.overlaps_box(self.item.box) and not self.is_taken(world):
            self.touch(world)

    def appearance(self, world: World) -> Appearance | None:
        if self.is_taken(world):
            return None
        if self._appearance is None:
            x, y = self.item.centre
            shown = Appearance(x, y, 0.5, 0.5)
            self.describe(shown, self.traits(world.tuning) or Traits())
            self._appearance = shown
        return self._appearance

    def ring(self, world: World) -> None:
        """A supply comes back."""
        x, y = self.item.centre
        world.state.taken &= ~(1 << self.item.index)
        world.events.append(SupplyReturned(world.state.tick, x, y, self.item.kind))

    def describe(self, shown: Appearance, traits: Traits) -> None:
        shown.hurts = int(traits.hurts > 0)
        shown.supports, shown.blocks = traits.supports, traits.blocks
        shown.useful = 0.0 if traits.hurts else 0.5
