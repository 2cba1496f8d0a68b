"""What a replay keeps of each tick, to tell whether it still plays out the same."""

import zlib
from typing import Final

from librt.strings import BytesWriter, write_i64_le

from rogue_env.sim.state import Placed
from rogue_env.sim.world import World

_STEPS_IN_A_TILE: Final = 1024


def checksum(world: World) -> bytes:
    """Of what a viewer would see, to a thousandth of a tile."""
    state, out = world.state, BytesWriter()
    counts = [state.player.health, state.ammo, state.rounds_lost, state.enemies_left]
    for count in [
        *counts,
        state.switches_on.bit_count(),
        state.taken.bit_count(),
        state.meter.score,
    ]:
        write_i64_le(out, count)
    things: list[Placed] = [
        state.player,
        *state.enemies,
        *state.rounds,
        *state.shots,
        *state.crates,
    ]
    for thing in things:
        write_i64_le(out, round(thing.x * _STEPS_IN_A_TILE))
        write_i64_le(out, round(thing.y * _STEPS_IN_A_TILE))
    return (zlib.crc32(out.getvalue()) & 0xFFFF).to_bytes(2, "big")
