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
        self.stock: list[tuple[int, int]] = []  # ticks, and changes to the magazine
        self.retries: list[Keyframe] = []
        self.held, self.out = world.state.ammo, 0  # rounds, at the last tick
        self._flipped: set[Key] = set()
        self.note(world)

    def note(self, world: World) -> None:
        state, tick = world.state, world.state.clock
        if state.ammo != self.held:
            self.stock.append((tick, state.ammo - self.held))
        self.held, self.out = state.ammo, len(state.rounds)
        if went_back := state.retries > len(self.retries):
            self.retries.append((tick, state.player.x, state.player.y))
            for moves in self.moves.values():  # so that nothing is shown gliding back
                moves.append((tick - 1, *moves[-1][1:]))
        for round_ in state.rounds:
            self.rounds[round_.serial].append((tick, round_.x, round_.y))
        if tick and state.tick == state.player.stim_until:
            self.stim_ends.append((tick, state.player.x, state.player.y))
        everyone = went_back or not tick
        if tick % PATH_TICKS and not (
            everyone or (world.events and world.events[-1].tick == state.tick)
        ):
            return
        for enemy in state.enemies if everyone else world.awake:
            self.moves["enemy", enemy.index].append((tick, enemy.x, enemy.y))
        for crate in state.crates if everyone else world.awake_crates:
            if crate.y <= self.level.height:  # a spent canister fades where it went off
                self.moves["crate", crate.index].append((tick, crate.x, crate.y))
        flipped = {("enemy", enemy.index) for enemy in state.enemies if not enemy.is_present}
        flipped |= {("crate", c.index) for c in state.crates if c.y > self.level.height}
        flipped |= {("hatch", h.hatch.index) for h in world.cache.hatches if h.ticks_left(world)}
        masks = {
            "pickup": state.taken,
            "door": state.doors_open,
            "switch": state.switches_on & ~state.switches_lapsed,
            "plate": state.plates_on,
            "crumbling floor": state.floor_gone,
            "lock-in": 1 << state.lock_in if state.lock_in >= 0 else 0,
        }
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
    for buttons in replay.steps(env):
        env.advance(buttons)
        end = 2 * env.world.state.clock
        if checksum(env.world) != replay.checksums[end - 2 : end]:
            return None
    return notes
