"""Ways to make one edge of the navigation graph, the most natural first.

Lengths are in tiles. A take-off is placed from the rim of its cell: below 0 is short of the rim.
"""

from typing import Final

from rogue_env.level.motion import HALF_WIDTH, Motion
from rogue_env.level.tiles import ONE_WAY, SPIKES
from rogue_env.navigation.routes import Leg, Routes
from rogue_env.planning.manoeuvre import FULL_JUMP, STEP, Launch, Manoeuvre
from rogue_env.sim.world import World

_COMFORT: Final = 0.75  # a moving platform is jumped for, or from, only within this share of a jump

# Where to land.
_FLOOR_LOOKED_AT: Final = 4  # cells past the landing
_MOST_OVERSHOOT: Final = 3.0  # where the way on lies straight ahead
_SAME_FLOOR: Final = 99  # cells: a take-off further on than this is taken to be in another row

# Where to take off.
_SPIKE_BERTH: Final = -0.3  # the latest, before spikes
_TOE_HOLD: Final = 0.3  # the latest otherwise, on top of coyote time
_WIDEST_WINDOW: Final = 1.6  # it leaves no sooner than this before the latest
_SHORT_HOP_LEAD: Final = -1.0  # for a landing in the next column
_OTHER_LEADS: Final = [0.2, -0.4, 0.7, -1.2, -2.0]
_GROUND_DASH_LEADS: Final = [-0.9, -1.7]
_AIR_DASH_LEADS: Final = [-0.2, -1.5]

# Out round a ledge and back, measured from the middle of the take-off's cell.
_CLEAR_OF_LEDGE: Final = 1.1
_CLEAR_OF_OVERHANG: Final = 1.3
_RUNNING_START: Final = 0.9
_STEPS_OUT: Final = [2, 4, 7]

# Moving platforms.
_ROUTE_SLACK_X: Final = 0.3  # by which a jump may be longer than the route's own
_ROUTE_SLACK_Y: Final = 0.1
_LEVEL: Final = 0.1  # a smaller difference in height is none
_STEP_ACROSS: Final = 0.8  # a gap this narrow needs no jump
_DECK_RUN_UP: Final = 0.7
_HOP_STEPS: Final = 2

# Evasions.
_MEDIUM_JUMP: Final = 0.6  # of a full one
_SHORT_JUMP: Final = 0.3
_OTHER_JUMPS: Final = [0.15, 0.22, 0.45, 0.75, 0.88, 1.15, 1.5]
_RUN_UPS: Final = [0.8, 1.8]
_SIDESTEPS: Final = [-1.2, -3.5, 1.2]
_SWERVES: Final = [0.0, 1.0, -1.0, 2.0, -2.0, 3.5, -3.5]
_CUT_SHORT: Final = 2
_DASH_AWAY: Final = 4


def reach(motion: Motion, dy: float) -> float:
    """How far a full running jump goes before it is `dy` lower than it began."""
    return motion.speed * (motion.rise_ticks + motion.ticks_to_fall(max(0.0, motion.height + dy)))


def landing_x(routes: Routes, landing: int, heading: int) -> float:
    """Well inside the floor landed on, and along the way on if that lies straight ahead."""
    graph, room = routes.graph, 0
    while (
        room < _FLOOR_LOOKED_AT and heading and graph.is_safe_floor(landing + heading * (room + 1))
    ):
        room += 1
    onward = (routes.leg(landing).takeoff - landing) * heading
    inside = min(room, 2) / 2
    if 1 < onward < _SAME_FLOOR and room:
        inside = min(float(onward), _MOST_OVERSHOOT, room - 0.5)
    return graph.position(landing)[0] + heading * inside


def ways_over(world: World, routes: Routes, leg: Leg) -> list[Manoeuvre]:
    """From solid ground to solid ground."""
    crossing = _Crossing(world, routes, leg)
    ways = crossing.drops() if leg.move in ("drop", "dash") and crossing.dy > 0 else []
    if leg.move == "dash":
        ways += crossing.dashes()
    return ways + crossing.jumps()


class _Crossing:
    def __init__(self, world: World, routes: Routes, leg: Leg) -> None:
        self._graph, self._takeoff = routes.graph, leg.takeoff
        self._motion, self._player = world.cache.motion, world.state.player
        (x, y), (land_x, land_y) = (
            self._graph.position(leg.takeoff),
            self._graph.position(leg.landing),
        )
        self._x, self._land_x, self.dy = x, land_x, land_y - y
        self._heading = heading = int(land_x > x) - int(land_x < x)
        self._to_x, self._rim = landing_x(routes, leg.landing, heading), x + heading / 2

    def drops(self) -> list[Manoeuvre]:
        graph, x, to_x, heading = self._graph, self._x, self._to_x, self._heading
        through = []
        if graph.tile(self._takeoff + graph.stride) == ONE_WAY:
            through.append(Manoeuvre(to_x, "through", x))
        ways = [] if heading else through.copy()
        for side in [heading, -heading] if heading else [1, -1]:
            if not graph.is_node(self._takeoff + side):
                out = x + side * _CLEAR_OF_LEDGE
                ways.append(Manoeuvre(to_x, "fall", heading=side))
                ways += [Manoeuvre(to_x, "fall", None, side, 0, out, steps) for steps in _STEPS_OUT]
                ways.append(Manoeuvre(self._land_x, "fall", heading=side))
        return ways + through

    def dashes(self) -> list[Manoeuvre]:
        to_x, rim, heading = self._to_x, self._rim, self._heading
        apex = self._motion.rise_ticks // STEP
        ways = [Manoeuvre(to_x, "dash", rim + heading * at, heading) for at in _GROUND_DASH_LEADS]
        for dash_at in [apex, apex + 2, apex - 2, 1, 2, apex + 4]:
            for lead in _AIR_DASH_LEADS:
                ways.append(Manoeuvre(to_x, "jump", rim + heading * lead, heading, dash_at=dash_at))
        return [*ways, Manoeuvre(to_x, "fall", heading=heading, dash_at=0)]

    def jumps(self) -> list[Manoeuvre]:
        x, land_x, to_x, heading = self._x, self._land_x, self._to_x, self._heading
        ideal = self._rim + heading * self._ideal_lead() if heading else x
        short = max(1, self._motion.rise_ticks // STEP // 2)
        holds = [FULL_JUMP, short, 1] if short > 1 else [FULL_JUMP, 1]
        others = [self._rim + heading * lead for lead in _OTHER_LEADS if heading]
        ways = [
            Manoeuvre(to_x, "jump", at, heading, hold) for at in [ideal, *others] for hold in holds
        ]
        # From a standstill: straight up and then across, or out round an overhang and back.
        for hold in holds:
            ways += [
                Manoeuvre(land_x, "jump", x, 0, hold, x, steps) for steps in [0, short, 2 * short]
            ]
        for side in [1, -1] if self.dy < 0 else []:
            wide, tight = x + side * _CLEAR_OF_OVERHANG, x + side * _CLEAR_OF_LEDGE
            running = x + side * _RUNNING_START
            for steps in [short, short + 1, 2 * short]:
                for from_x in [x + side / 2, x]:
                    ways.append(Manoeuvre(land_x, "jump", from_x, 0, FULL_JUMP, wide, steps))
                ways.append(Manoeuvre(land_x, "jump", running, side, FULL_JUMP, tight, steps))
        if heading and (self._player.x - ideal) * heading > 0:
            ways.append(Manoeuvre(land_x, "jump"))
        return ways

    def _ideal_lead(self) -> float:
        """Midway between too early to arrive and too late to leave, but no sooner than need be."""
        if abs(self._land_x - self._x) <= 1:
            return _SHORT_HOP_LEAD
        motion = self._motion
        spiked = self._graph.tile(self._takeoff + self._heading) == SPIKES
        latest = _SPIKE_BERTH if spiked else motion.coyote * motion.speed + _TOE_HOLD
        earliest = abs(self._land_x - self._rim) - 0.5 - HALF_WIDTH - reach(motion, self.dy)
        return max(latest - _WIDEST_WINDOW, (earliest + latest) / 2)


def ways_between_platforms(world: World, routes: Routes, leg: Leg) -> list[Manoeuvre]:
    """Onto or off a moving platform. Nothing, until it is near enough."""
    graph, player, motion = routes.graph, world.state.player, world.cache.motion
    (from_x, from_y), (end_x, end_y) = graph.position(leg.takeoff), graph.position(leg.landing)
    onto = None
    if graph.is_ride(leg.landing):
        onto = world.level.platforms[graph.platform_at(leg.landing)]
        left, top, right, _ = onto.box_at(world.state.tick + 2 * motion.rise_ticks - 2 * STEP)
        near_x, to_x = min(max(player.x, left), right), onto.width / 2
        dy = top - player.y - player.half_height
    else:
        heading = 1 if end_x > player.x else -1
        near_x, to_x = end_x - heading / 2, landing_x(routes, leg.landing, heading)
        dy = end_y - player.y
    # The route's own jump is the measure where no comfortable one is ever on offer.
    allowed = max(_COMFORT * reach(motion, dy), abs(end_x - from_x) + _ROUTE_SLACK_X)
    highest = max(_COMFORT * motion.height, from_y - end_y + _ROUTE_SLACK_Y)
    if abs(near_x - player.x) > allowed or -dy > highest:
        return []
    heading = -1 if near_x < player.x else 1
    ways = []
    if dy > -_LEVEL and abs(near_x - player.x) < _STEP_ACROSS + max(0.0, dy) / 2:
        ways += [Manoeuvre(to_x, onto=onto), Manoeuvre(to_x, "through", onto=onto)]
    ways += [
        Manoeuvre(to_x, "jump", onto=onto),
        Manoeuvre(to_x, "jump", player.x + heading * _DECK_RUN_UP, heading, onto=onto),
        Manoeuvre(to_x, "jump", hold=_HOP_STEPS, onto=onto),
    ]
    if dy > _LEVEL:  # the floor may lie under the platform itself
        ways += [Manoeuvre(to_x, "fall", heading=side, onto=onto) for side in [heading, -heading]]
    return ways


def far_and_near(world: World, heading: int) -> list[Manoeuvre]:
    """More landings than the evasions have, for one who wants the roomiest."""
    player, span = world.state.player, world.tuning.jump_length
    launch: Launch = "jump" if player.grounded else "none"
    return [Manoeuvre(player.x + heading * share * span, launch) for share in _OTHER_JUMPS]


def evasions(world: World, heading: int) -> list[Manoeuvre]:
    """What to try when the plain way on would hurt, or is blocked."""
    player, span = world.state.player, world.tuning.jump_length
    x = player.x
    if player.grounded:
        lengths = [span, _MEDIUM_JUMP * span, _SHORT_JUMP * span]
        ways = [Manoeuvre(x + heading * length, "jump") for length in lengths]
        for run_up in _RUN_UPS:
            ways.append(
                Manoeuvre(x + heading * (span + run_up), "jump", x + heading * run_up, heading)
            )
        ways.append(Manoeuvre(x + heading * span, "jump", hold=_HOP_STEPS))
        ways += [Manoeuvre(x + heading * length) for length in _SIDESTEPS]
        ways += [Manoeuvre(x, "jump"), Manoeuvre(x - heading * _MEDIUM_JUMP * span, "jump")]
    else:
        ways = [Manoeuvre(x + heading * length) for length in [*_SWERVES, 2 * span, -2 * span]]
        if player.vy < 0:
            ways.append(Manoeuvre(x + heading * _CUT_SHORT, hold=0))
        elif world.state.tick < player.coyote_until:
            ways.append(Manoeuvre(x + heading * span, "jump"))
    if "dash" in world.level.skills and world.state.tick >= player.dash_ready:
        ways.append(Manoeuvre(x + heading * _DASH_AWAY, dash_at=0))
    return ways
