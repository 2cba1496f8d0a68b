"""Human limits, as a wrapper that fits any player.

The wrapped player acts in a copy of the game, its mind, which runs a moment ahead of the real
one and in which its hands are perfect. Each press then reaches the real game a little early or
late. The mind is put right only a reaction time after the two have parted, and the enemies that
it shows are those seen a reaction time ago, moved on by guesswork.
"""

import copy
from random import Random

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.units import ticks
from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import FIRE, NONE, Buttons, press
from rogue_env.sim.state import State

from ..policy import SightedPolicy
from .eyes import Eyes
from .fingers import FRAME_SKIP, LEAD, Fingers, Limits


class Limited:
    def __init__(self, player: SightedPolicy, limits: Limits, seed: int) -> None:
        self._player, self._random = player, Random(f"hands {seed}")
        self._fingers, self._eyes = Fingers(limits, self._random), Eyes(limits, self._random)
        self._reaction = ticks(limits.reaction)
        self._mind: RogueEnv | None = None
        self._imagined: dict[int, tuple[float, float, int, int, int]] = {}  # by tick
        self._parted_at: int | None = None

    def __call__(self, env: RogueEnv) -> Buttons:
        state = env.world.state
        self._fingers.forget_before(state.tick)
        if state.tick % STEP == 0:
            self._think(env)
        return self._fingers.at(state.tick)

    def _think(self, env: RogueEnv) -> None:
        state = env.world.state
        now = _noticeable(state)
        if self._imagined.pop(state.tick, now) != now and self._parted_at is None:
            self._parted_at = state.tick - STEP
        overdue = self._parted_at is not None and state.tick - self._parted_at >= self._reaction
        mind, is_firing = self._mind, False
        if mind is None or overdue or mind.world.state.tick != state.tick + LEAD:
            mind = self._take_stock(env)
            # A late shot is not in the fresh copy, and must not be taken for one never fired.
            is_firing = self._fingers.is_about_to_fire(state.tick + LEAD)
        if mind.world.state.outcome != "playing":
            return
        move, aim, jump, gun, skill = self._player(mind, self._eyes.look(mind.world))
        body = mind.world.state.player
        if gun == FIRE and body.held.gun == FIRE:
            is_firing = is_firing or not self._fingers.holds_fire  # or they would press it again
        elif gun == FIRE and self._parted_at is not None and body.grounded:
            if aim or not state.player.grounded:
                gun = NONE  # it waits for a look at the marker
        wish = press(move, aim, jump, NONE if is_firing else gun, skill)
        move, aim, jump, gun, skill = self._fingers.manage(wish, mind.world.state.tick)
        self._imagine(mind, press(move, aim, jump, FIRE if is_firing else gun, skill), STEP)

    def _take_stock(self, env: RogueEnv) -> RogueEnv:
        if self._mind is None:
            self._mind = copy.copy(env)
            self._mind.after_tick = None
        mind = self._mind
        mind.rewind(env.clone_state())
        mind.world.state.random = self._random.getrandbits(64)
        self._imagined.clear()
        self._parted_at = None
        tick = env.world.state.tick
        for ahead in range(0, LEAD, FRAME_SKIP):
            self._imagine(mind, self._fingers.at(tick + ahead), FRAME_SKIP)
        return mind

    def _imagine(self, mind: RogueEnv, buttons: Buttons, duration: int) -> None:
        if mind.world.state.outcome != "playing":
            return  # or in a Descent it would go on to the next floor
        mind.frame_skip = duration
        mind.advance(buttons)
        state = mind.world.state
        self._imagined[state.tick] = _noticeable(state)


def _noticeable(state: State) -> tuple[float, float, int, int, int]:
    """What tells a player that things have not gone as it meant them to."""
    return state.player.x, state.player.y, state.ammo, len(state.rounds), state.switches_on
