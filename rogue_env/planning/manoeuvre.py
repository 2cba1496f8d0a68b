"""A manoeuvre: one run, jump or drop, steered in closed loop a step at a time."""

from typing import Final, Literal

from mypy_extensions import mypyc_attr

from rogue_env.level.model import Platform
from rogue_env.level.motion import Motion
from rogue_env.sim.buttons import DASH, DOWN, MOVE_FOR, NONE, Buttons, press
from rogue_env.sim.state import Player

STEP: Final = 4  # ticks between decisions
APPROACHING: Final = -1  # a manoeuvre's clock before take-off; from then on it counts steps
FULL_JUMP: Final = 99  # steps: jump is held for as long as the player rises
_DEAD_ZONE: Final = 0.52  # of one step's run: any nearer, and a step would only overshoot

Launch = Literal["none", "jump", "fall", "through", "dash"]


@mypyc_attr(acyclic=True)
class Manoeuvre:
    def __init__(
        self,
        to_x: float,
        launch: Launch = "none",
        from_x: float | None = None,
        heading: int = 0,
        hold: int = FULL_JUMP,
        via_x: float = 0.0,
        via_steps: int = 0,
        dash_at: int = -1,
        onto: Platform | None = None,
    ) -> None:
        self.to_x, self.onto = to_x, onto  # from the left end of `onto`, if that is given
        self.launch: Launch = launch
        self.from_x = from_x  # where to take off; None for here and now
        self.heading = heading  # the way to be running at take-off; 0 to stop there first
        self.hold = hold  # steps for which jump stays down
        self.via_x, self.via_steps = via_x, via_steps  # steered for first, and for how long
        self.dash_at = dash_at


def steer(motion: Motion, body: Player, x: float) -> int:
    """The heading that brings a body to rest nearest to x."""
    accel = motion.ground_accel if body.grounded else motion.air_accel
    error = x - body.x - body.vx * abs(body.vx) / (2 * accel)
    dead_zone = motion.speed * STEP * _DEAD_ZONE
    if error * body.vx < 0 and abs(x - body.x) <= dead_zone:
        return 0  # letting go brakes as well as pressing back, and does not turn the player round
    return 1 if error > dead_zone else -1 if error < -dead_zone else 0


def perform(
    way: Manoeuvre, clock: int, motion: Motion, body: Player, tick: int
) -> tuple[Buttons, int]:
    """This step's buttons, and the clock for the next."""
    to_x, launch = way.to_x, way.launch
    if way.onto:
        to_x += way.onto.track.at(tick + 2 * STEP)[0]
    if launch == "none":
        rising = body.vy < 0 and body.held.jump > 0 and way.hold > 0
        skill = DASH if way.dash_at == 0 and not body.held.skill else NONE
        return press(MOVE_FOR[steer(motion, body, to_x)], jump=int(rising), skill=skill), clock
    if clock == APPROACHING:
        if (toward := _approach(way, motion, body)) is not None:
            return press(MOVE_FOR[toward]), clock
        clock = 0
    move = MOVE_FOR[steer(motion, body, way.via_x if clock < way.via_steps else to_x)]
    if launch == "through" and clock == 0:
        return press(move, DOWN, jump=1), 1
    jumps = launch == "jump" and clock < way.hold and (clock == 0 or body.vy < 0)
    dashes = clock == way.dash_at or (launch == "dash" and clock == 0)
    return press(move, jump=int(jumps), skill=DASH if dashes else NONE), clock + 1


def _approach(way: Manoeuvre, motion: Motion, body: Player) -> int | None:
    """The heading to the take-off; None once it is time to leave."""
    heading, from_x = way.heading, way.from_x
    if way.launch == "fall":
        return heading if body.grounded else None
    if from_x is not None:
        if heading and (from_x - body.x) * heading > abs(body.vx) * STEP / 2:
            return heading
        if not heading and (toward := steer(motion, body, from_x)):
            return toward
    # A press needs a release before it.
    return heading if way.launch in ("jump", "through") and body.held.jump else None
