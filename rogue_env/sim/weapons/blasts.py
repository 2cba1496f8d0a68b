"""Blasts: the roller's, and a canister's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.units import ticks

from ..damage import hurt_player, strike
from ..events import Damage, Exploded
from ..physics.rays import in_sight, is_within
from ..pieces.supplies import take_out_of_play
from ..pieces.switches import switch_on
from ..scene import Scene
from ..state import CRATE_HALF, Crate, Round
from .shove import shove_crate

if TYPE_CHECKING:
    from ..world import World

_OUTSIDE: Final = CRATE_HALF + 0.01  # from a crate's middle
_FORCE: Final = 1.5  # times the usual knock-back


def reaches(scene: Scene, x: float, y: float, radius: float, to_x: float, to_y: float) -> bool:
    return is_within(to_x - x, to_y - y, radius) and in_sight(scene, x, y, to_x, to_y)


def reaches_crate(scene: Scene, x: float, y: float, radius: float, crate: Crate) -> bool:
    """At its near side; or, for a canister, its top or bottom."""
    if reaches(scene, x, y, radius, crate.x - (_OUTSIDE if crate.x > x else -_OUTSIDE), crate.y):
        return True
    face = crate.y - (_OUTSIDE if crate.y > y else -_OUTSIDE)
    return crate.explosive and reaches(scene, x, y, radius, crate.x, face)


def blast(world: World, round_: Round, x: float, y: float, radius: float, kind: Damage) -> None:
    """`round_` is given the credit."""
    for enemy in world.scene().enemies_around(x, y, radius, radius):
        if enemy.is_present and reaches(world.scene(), x, y, radius, enemy.x, enemy.y):
            strike(world, enemy, kind, round_, bounced=False)
    for switch in world.level.switches:
        at_x, at_y = switch.centre
        if reaches(world.scene(), x, y, radius, at_x, at_y):
            switch_on(world, switch)
    for crate in world.state.crates:
        is_in_play = crate.explosive or crate in world.awake_crates
        if not (is_in_play and reaches_crate(world.scene(), x, y, radius, crate)):
            continue
        if not crate.explosive:
            shove_crate(world, crate, 1 if crate.x > x else -1)
        elif not crate.fuse:
            crate.fuse, crate.lit_by = max(1, ticks(world.tuning.canister_fuse)), round_.serial
            crate.still = world.state.woken_until = 0


def detonate(world: World, canister: Crate, round_: Round, chained: bool) -> None:
    x, y, tuning, player = canister.x, canister.y, world.tuning, world.state.player
    world.emit(Exploded, canister, canister.index, tuning.canister_radius, chained)
    take_out_of_play(world, canister)
    if reaches(world.scene(), x, y, tuning.canister_radius, player.x, player.y):
        hurt_player(world, "world", "explosion", tuning.canister_damage, x, _FORCE)
    blast(world, round_, x, y, tuning.canister_radius, "explosion")


def burn_fuse(world: World, canister: Crate) -> None:
    canister.fuse, canister.still = canister.fuse - 1, 0
    if not canister.fuse:
        lighters = [each for each in world.state.rounds if each.serial == canister.lit_by]
        round_ = lighters[0] if lighters else Round(canister.x, canister.y, "")
        detonate(world, canister, round_, chained=True)
