"""A replay simulated again, for what its file leaves out: how all but the player moved."""

from collections import defaultdict

from rogue_env import LevelError, Replay
from rogue_env.env.checksum import checksum
from rogue_env.env.replay import PATH_TICKS
from rogue_env.level.model import Level, indices
from rogue_env.sim.world import World

from .keyframes import Keyframe
from .things import Key


class Rerun:
    def __init__(self, world: World) -> None:
        self.level: Level = world.level
        self.rounds: dict[int, list[Keyframe]] = defaultdict(list)  # by serial
        self.moves: dict[Key, list[Keyframe]] = defaultdict(list)
        # The ticks at which a thing was taken, killed, opened or switched on, or that was undone.
        self.flips: dict[Key, list[int]] = defaultdict(list)
        self.stim_ends: list[Keyframe] = []
        self._flipped: set[Key] = set()
        self.note(world)

    def note(self, world: World) -> None:
        state, tick = world.state, world.state.tick
        for round_ in state.rounds:
            self.rounds[round_.serial].append((tick, round_.x, round_.y))
        if tick and tick == state.player.stim_until:
            self.stim_ends.append((tick, state.player.x, state.player.y))
        if tick % PATH_TICKS and not (world.events and world.events[-1].tick == tick):
            return
        for enemy in world.awake if tick else state.enemies:
            self.moves["enemy", enemy.index].append((tick, enemy.x, enemy.y))
        for crate in world.awake_crates if tick else state.crates:
            self.moves["crate", crate.index].append((tick, crate.x, crate.y))
        flipped = {("enemy", enemy.index) for enemy in state.enemies if not enemy.is_present}
        masks = {"pickup": state.taken, "door": state.doors_open, "switch": state.switches_on}
        flipped |= {(group, index) for group, mask in masks.items() for index in indices(mask)}
        for key in sorted(flipped ^ self._flipped):
            self.flips[key].append(tick)
        self._flipped = flipped


def rerun(replay: Replay) -> Rerun | None:
    """None for a recording that does not play out as it says."""
    try:
        env = replay.make_env(guidance=False)
    except LevelError:
        return None
    notes = Rerun(env.world)
    env.after_tick = notes.note
    for buttons in replay.buttons():
        env.advance(buttons)
        end = 2 * env.world.state.tick
        if checksum(env.world) != replay.checksums[end - 2 : end]:
            return None
    return notes
