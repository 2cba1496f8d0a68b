"""Turns the buttons that a person means to press into those that are pressed."""

from random import Random
from typing import Final, NamedTuple

from rogue_env.level.units import TICK_RATE
from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import FIRE, NONE, SIZES, Buttons, press

FRAME_SKIP: Final = 2  # of the environment that a limited player plays in
LEAD: Final = 8  # ticks by which a press can come early
_TAP: Final = 2 * STEP  # a press this short is one movement of the finger, with one error


class Limits(NamedTuple):
    timing: float  # seconds: the standard deviation of a press
    reaction: float  # seconds
    press_rate: float  # of one finger, a second
    misaim: float  # the chance of a shot with the wrong aim
    attention: float  # the chance of noticing a cloaked enemy


class _Channel:
    def __init__(self) -> None:
        self.intended = NONE
        self.changes = [(-LEAD, NONE)]  # the real ones, by tick
        self.last_press: dict[int, int] = {}  # by value
        self.pressed_at = -(10**6)
        self.error = 0.0  # of that press

    def at(self, tick: int) -> int:
        change = len(self.changes) - 1
        while change and self.changes[change][0] > tick:
            change -= 1
        return self.changes[change][1]

    def add(self, tick: int, value: int) -> int:
        """Returns when it will be: changes keep their order."""
        tick = max(tick, self.changes[-1][0] + FRAME_SKIP)
        self.changes.append((tick, value))
        return tick


class Fingers:
    def __init__(self, limits: Limits, random: Random) -> None:
        self._limits, self._random = limits, random
        self._move, self._aim, self._jump = _Channel(), _Channel(), _Channel()
        self._gun, self._skill = _Channel(), _Channel()
        self._channels = [self._move, self._aim, self._jump, self._gun, self._skill]

    @property
    def holds_fire(self) -> bool:
        return self._gun.intended == FIRE

    def manage(self, wish: Buttons, tick: int) -> Buttons:
        """Take on as much of a wish for `tick` as the fingers can do, and return that."""
        move, aim = (
            self._take_on(self._move, wish.move, tick),
            self._take_on(self._aim, wish.aim, tick),
        )
        jump, had_fired = self._take_on(self._jump, wish.jump, tick), self.holds_fire
        gun = self._take_on(self._gun, wish.gun, tick)
        if gun == FIRE and not had_fired and self._random.random() < self._limits.misaim:
            at = self._gun.changes[-1][0]
            wrong = self._random.choice([other for other in range(SIZES[1]) if other != wish.aim])
            self._aim.add(at - FRAME_SKIP, wrong)
            self._aim.add(at + STEP, wish.aim)
        return press(move, aim, jump, gun, self._take_on(self._skill, wish.skill, tick))

    def at(self, tick: int) -> Buttons:
        """The real buttons at a tick to come."""
        move, aim, jump = self._move.at(tick), self._aim.at(tick), self._jump.at(tick)
        return press(move, aim, jump, self._gun.at(tick), self._skill.at(tick))

    def is_about_to_fire(self, tick: int) -> bool:
        """Whether a shot that it has taken on comes at a tick, or later."""
        return any(at >= tick and value == FIRE for at, value in self._gun.changes)

    def forget_before(self, tick: int) -> None:
        for channel in self._channels:
            while len(channel.changes) > 1 and channel.changes[1][0] <= tick:
                del channel.changes[0]

    def _take_on(self, channel: _Channel, value: int, tick: int) -> int:
        # Left and right have a finger each, as have fire and recall.
        if value and value != channel.intended and value in channel.last_press:
            if tick - channel.last_press[value] < TICK_RATE / self._limits.press_rate:
                value = NONE
        if value != channel.intended:
            channel.last_press[value], channel.intended = tick, value
            self._schedule(channel, value, tick)
        return value

    def _schedule(self, channel: _Channel, value: int, tick: int) -> None:
        error = self._random.gauss(0, self._limits.timing * TICK_RATE)
        if channel is self._aim:  # taken up in good time, and let go at leisure
            error = float(-LEAD) if value else abs(error) + STEP
        elif not value and tick - channel.pressed_at <= _TAP:
            error = channel.error + error / 3
        if value and (channel is self._gun or channel is self._skill):  # one turns first, then acts
            error = max(error, float(self._move.changes[-1][0] - tick))
        if value:
            channel.pressed_at, channel.error = tick, error
        channel.add(tick + max(-LEAD, round(error / FRAME_SKIP) * FRAME_SKIP), value)
