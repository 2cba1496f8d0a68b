"""Gets the player along a route in one piece: picks a manoeuvre, and changes it if it sours."""

import math
from math import floor
from random import Random
from typing import Final

from rogue_env.level.model import Platform
from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE
from rogue_env.navigation.routes import Leg, Routes
from rogue_env.planning.goals import Plan
from rogue_env.planning.manoeuvre import APPROACHING, FULL_JUMP, Manoeuvre, perform
from rogue_env.planning.rehearsal import WALK_TICKS, Outcome, Rehearsal
from rogue_env.planning.threats import Threat
from rogue_env.sim.buttons import Buttons, press
from rogue_env.sim.state import Crate, Player
from rogue_env.sim.world import World

from . import jumps
from .caution import Caution

# Costs, in tiles of running.
_WOUND: Final = 60.0
_WOUND_PUT_OFF: Final = 0.3  # less for each tick until it comes, as it may yet be dodged
_FORESIGHT: Final = 60  # ticks, beyond which a wound is no cheaper
_LAST_LIFE: Final = 50.0  # times a wound
_FAIR_RISK: Final = 1.0  # that is taken without a look at other ways
_DEATH: Final = 1e5
_NO_WAY_ON: Final = 2e4
_FAILED_LEAP: Final = 200.0
_FAILED_SPOT: Final = 50.0
_DELAY: Final = 0.1  # for each tile that could have been run in the time
_ROUND_A_CRATE: Final = 15.0  # the longest way round that is better than pushing it
_LEAST_GAIN: Final = 0.5  # that makes a leap worth taking

# Distances, in tiles.
_RUN_UP: Final = 2.6  # a leap is planned from this near its take-off
_USUAL_SPEED: Final = 8  # tiles a second: a faster runner plans from further off
_OTHER_FLOOR: Final = 1.5  # a take-off this far up or down is not yet in reach
_AT_TAKEOFF: Final = 0.7
_DECK_MARGIN: Final = 0.8  # kept from the ends of a platform
_STEP_BACK: Final = 1.5
_WANDER: Final = 4
_CLEAR_FLOOR: Final = 2  # to either side, and above and below, for a walk that needs no rehearsal
_ON_DECK: Final = 0.01
_CRATE_EDGE: Final = 0.5  # from its middle

# Patience, in steps held up.
_THOROUGH_EVERY: Final = 3  # in between, it tries only the obvious
_LONGEST_WAIT: Final = 60
_OUT_OF_PATIENCE: Final = 75  # by when a wound has come to seem next to nothing
_LEAST_NERVE: Final = 0.01

_SETTLE: Final = 4  # steps after a landing, before unsteady hands can be counted on again
_OVERHOLD: Final = 2  # steps
_CLOSE_SHAVE: Final = 0.02  # the margin that is left to one who is cornered
_OBVIOUS_WAYS: Final = 3
_PAINFUL_WAYS: Final = 5  # after this many that would hurt, it looks no further
_PAINFUL_COMPARED: Final = 2
_RETRIES: Final = 4  # of one leap, before it looks for another route
_WRONG_WAY: Final = 0.3  # the chance, when it explores
_EXPLORED_WAYS: Final = 3

_Choice = tuple[Manoeuvre, Outcome | None]


class RouteFollower:
    def __init__(self, random: Random, margin: float, slip: float = 0.0) -> None:
        self._random, self._margin, self._slip = random, margin, slip * TICK_RATE
        self._doing: Manoeuvre | None = None  # kept until it lands
        self._clock = APPROACHING
        self._trail: list[Point] = []
        self._promised = 0.0  # the distance at which it should end
        self._risked = 0.0
        self._tolls: dict[tuple[int, int], float] = {}
        self._shunned: dict[int, float] = {}
        self._failures: dict[Leg, int] = {}
        self._detours: dict[Routes, Routes] = {}
        self._overheld = 0
        self.held_up = 0  # steps for which the way on has been too dangerous

    def routes_for(self, plan: Plan) -> Routes:
        """The plan's routes, less the leaps and spots that have not worked for this player."""
        if not (self._tolls or self._shunned):
            return plan.routes
        if plan.routes not in self._detours:
            goals = {n: cost + self._shunned.get(n, 0.0) for n, cost in plan.routes.goals.items()}
            self._detours[plan.routes] = Routes(plan.routes.graph, goals, self._tolls)
        return self._detours[plan.routes]

    def forget(self) -> None:
        self._doing, self._clock, self.held_up = None, APPROACHING, 0

    def shun(self, goal_node: int) -> None:
        self._shunned[goal_node] = self._shunned.get(goal_node, 0.0) + _FAILED_SPOT
        self._detours = {}

    def step(
        self, world: World, threats: list[Threat], plan: Plan, node: int, errand: Manoeuvre | None
    ) -> Buttons:
        """Follow the plan from `node`, or do `errand` instead if one is given and it is safe."""
        self._world, self._plan, self._routes = world, plan, self.routes_for(plan)
        self._rehearsal = Rehearsal(world, threats, self._margin, _SETTLE if self._slip else 0)
        self._caution = Caution(self._rehearsal, self._routes.graph, self._slip)
        player = world.state.player
        if player.grounded and not player.dashing and self._clock != APPROACHING:
            self._doing = None
        if player.pushing and not player.grounded and threats and "wall_run" in world.level.skills:
            self.held_up += 1  # or it could cling to a wall over a danger for ever
        if self._doing and not self._still_holds(self._doing):
            self._doing = None
        if self._doing:
            manoeuvre = self._doing
        else:
            manoeuvre, outcome = self._decide(node, errand)
            self._clock = APPROACHING
            if outcome and (manoeuvre.launch != "none" or not player.grounded):
                self._doing, self._trail = manoeuvre, outcome.trail[::-1]
                self._promised = self._distance(outcome.body) + 1
                self._risked = self._risk(outcome)
        buttons, self._clock = perform(
            manoeuvre, self._clock, world.cache.motion, player, world.state.tick
        )
        if self._doing and manoeuvre.launch == "none":
            self._clock = 0
        return self._held_on(buttons, manoeuvre) if self._slip else buttons

    def _held_on(self, buttons: Buttons, manoeuvre: Manoeuvre) -> Buttons:
        """Jump stays down past the top of a full jump, which an early release would cut short."""
        player = self._world.state.player
        is_at_the_top = not (player.grounded or buttons.jump) and player.vy >= 0
        if not (is_at_the_top and player.held.jump and manoeuvre.hold == FULL_JUMP):
            self._overheld = 0
            return buttons
        self._overheld += 1
        jump = int(self._overheld <= _OVERHOLD)
        return press(buttons.move, buttons.aim, jump, buttons.gun, buttons.skill)

    def _still_holds(self, manoeuvre: Manoeuvre) -> bool:
        player = self._world.state.player
        as_planned = bool(self._trail) and self._trail.pop() == (player.x, player.y)
        if as_planned and (not self._rehearsal.threats or len(self._trail) % 2):
            return True
        outcome = self._rehearsal.run(manoeuvre, self._clock)
        self._trail = outcome.trail[::-1]
        if outcome.fatal or outcome.hurt_by or self._risk(outcome) > self._risked + _FAIR_RISK:
            return False
        if as_planned or not player.grounded:
            return as_planned or self._cost(outcome) < _NO_WAY_ON
        return not manoeuvre.onto and self._distance(outcome.body) <= self._promised

    def _decide(self, node: int, errand: Manoeuvre | None) -> _Choice:
        world, routes = self._world, self._routes
        player, graph = world.state.player, routes.graph
        riding = self._platform_underfoot(player, 0) if player.grounded else None
        if riding and not graph.is_ride(node):
            # The guide does not notice a lift that rises out of the floor under one who stands.
            deck = graph.locate(player.x, player.y)
            if deck is not None and graph.is_ride(deck) and routes.distance(deck) < math.inf:
                node = deck
        leg = routes.leg(node)
        takeoff_x, takeoff_y = graph.position(leg.takeoff)
        aim_x = graph.position(leg.landing)[0] if abs(takeoff_x - player.x) < 1 else takeoff_x
        heading = 1 if aim_x > player.x else -1
        if not player.grounded:
            onward = Manoeuvre(jumps.landing_x(routes, leg.landing, heading))
            return self._best([onward, *self._evasions(heading)], errand)
        if errand:
            return self._safely(errand, 1 if errand.to_x > player.x else -1)
        if routes.distance(node) == math.inf:
            return self._explore()

        if (
            riding
            and not graph.is_ride(node)
            and leg.takeoff != node
            and abs(takeoff_x - player.x) > 1
        ):
            leg = Leg(node, node, "walk")
        if riding and (graph.is_ride(node) or leg.move == "ride"):
            return self._ride(riding, leg, heading)
        approach = Manoeuvre(takeoff_x)
        far = abs(takeoff_x - player.x) > _RUN_UP * max(1.0, world.tuning.run_speed / _USUAL_SPEED)
        if leg.move == "walk" or far or abs(takeoff_y - player.y) > _OTHER_FLOOR:
            return self._safely(approach, heading)
        if graph.is_ride(leg.landing):
            return self._leap(jumps.ways_between_platforms(world, routes, leg), leg, approach)
        return self._leap(jumps.ways_over(world, routes, leg), leg, approach)

    def _ride(self, platform: Platform, leg: Leg, heading: int) -> _Choice:
        """Stay on it, at the end nearer to the landing, until that can be leapt to."""
        world, graph = self._world, self._routes.graph
        along = graph.position(leg.landing)[0] - platform.track.at(world.state.tick)[0]
        along = min(max(along, _DECK_MARGIN), max(0.5, platform.width - _DECK_MARGIN))
        stay = Manoeuvre(along, onto=platform)
        if graph.platform_at(leg.landing) == platform.index:
            return self._safely(stay, heading)
        if leg.move == "walk":
            leg = Leg(leg.takeoff, leg.landing, "jump")
        return self._leap(jumps.ways_between_platforms(world, self._routes, leg), leg, stay)

    def _leap(self, ways: list[Manoeuvre], leg: Leg, meanwhile: Manoeuvre) -> _Choice:
        """The first of `ways` that gets further unhurt; failing that, `meanwhile`."""
        routes, player = self._routes, self._world.state.player
        graph, riding = routes.graph, self._platform_underfoot(player, 0)
        to_beat = routes.distance(leg.takeoff) - _LEAST_GAIN
        painful: list[Manoeuvre] = []
        surest: _Choice | None = None
        held_up, least_doubt = self.held_up, math.inf
        patient = held_up % _THOROUGH_EVERY != 0
        for way in ways[:_OBVIOUS_WAYS] if patient else ways:
            outcome = self._rehearsal.run(way)
            if outcome.fatal:
                continue
            ends_on = self._platform_underfoot(outcome.body, outcome.ticks)
            if way.onto:
                gains = ends_on is way.onto
            else:
                gains = self._distance(outcome.body) < to_beat and (
                    not ends_on or ends_on is not riding
                )
            if gains and self._is_safe(outcome):
                doubt = self._caution.mistiming(way, outcome)
                if doubt < least_doubt:
                    surest, least_doubt = (way, outcome), doubt
                if doubt < _FAIR_RISK:
                    break
            elif gains:
                painful.append(way)
                if len(painful) >= _PAINFUL_WAYS:
                    break
        # A tight jump is put off only where danger, which passes, is what makes it so.
        if surest and (least_doubt * self._fear() < _FAIR_RISK or not painful):
            self.held_up = 0
            return surest
        if painful:
            tight = [surest[0]] if surest else []
            way, outcome = self._best(
                [meanwhile, Manoeuvre(player.x), *painful[:_PAINFUL_COMPARED], *tight], None
            )
            if not self._is_safe(outcome) or (self._slip and not patient):
                heading = 1 if graph.position(leg.landing)[0] > player.x else -1
                heading = heading if self._slip else player.facing
                way, outcome = self._best([way, *self._evasions(heading)], None)
            self.held_up += 1
            return way, outcome
        moving = riding is not None or graph.is_ride(leg.landing)
        at_takeoff = abs(graph.position(leg.takeoff)[0] - player.x) < _AT_TAKEOFF
        cooling = leg.move == "dash" and self._world.state.tick < player.dash_ready
        if at_takeoff and not (moving or patient or cooling):
            return self._give_up(leg)
        choice = self._safely(meanwhile, player.facing)
        self.held_up = held_up + 1 if patient or (not moving and at_takeoff) else 0
        return choice

    def _give_up(self, leg: Leg) -> _Choice:
        """Step back for another run-up; after a few, look for another route."""
        self._failures[leg] = self._failures.get(leg, 0) + 1
        if self._failures[leg] % _RETRIES == 0:
            edge = leg.takeoff, leg.landing
            self._tolls = self._tolls | {edge: self._tolls.get(edge, 0.0) + _FAILED_LEAP}
            self._detours = {}
        player = self._world.state.player
        back = Manoeuvre(player.x + self._random.choice([-1, 1]) * _STEP_BACK)
        return self._best([back, *jumps.evasions(self._world, player.facing)], back)

    def _safely(self, wish: Manoeuvre, heading: int) -> _Choice:
        """`wish` if nothing is in its way, else the best of the alternatives."""
        player = self._world.state.player
        blocked = player.pushing == heading and wish.launch == "none"
        if wish.launch == "none" and not blocked and self._is_calm():
            self.held_up = 0
            return wish, None
        outcome = self._rehearsal.run(wish)
        # Walking into a crate would move it, and it may be needed where it is.
        crate = self._crate_run_into(outcome.body) if wish.launch == "none" else None
        blocked = blocked or crate is not None
        if self._is_safe(outcome) and not blocked:
            self.held_up = 0
            return wish, outcome
        self.held_up += 1
        stay = wish if wish.onto else Manoeuvre(player.x)
        if not blocked and (outcome.hurt_by == "laser" or self.held_up % _THOROUGH_EVERY != 1):
            waiting = self._rehearsal.run(stay)
            if self._is_safe(waiting) and self.held_up < _LONGEST_WAIT:
                return stay, waiting
        best = self._best([wish, stay, *self._evasions(heading)], None)
        if crate is not None and best[0] is wish and (wish.to_x - crate.x) * heading > _CRATE_EDGE:
            return self._hop_over(crate, heading, best[1]) or best
        return best

    def _hop_over(self, crate: Crate, heading: int, push: Outcome) -> _Choice | None:
        """To a place just behind a crate, a push looks shorter than any hop, and never ends."""
        hops, furthest = [], self._distance(push.body) + _ROUND_A_CRATE
        for way in self._evasions(heading):
            outcome = self._rehearsal.run(way)
            if (outcome.body.x - crate.x) * heading > 0 and self._is_safe(outcome):
                if self._distance(outcome.body) < furthest:
                    hops.append(way)
        return self._best(hops, None) if hops else None

    def _evasions(self, heading: int) -> list[Manoeuvre]:
        ways = jumps.evasions(self._world, heading)
        return ways + jumps.far_and_near(self._world, heading) if self._slip else ways

    def _crate_run_into(self, body: Player) -> Crate | None:
        for crate in self._world.awake_crates:
            if 0 < (crate.x - body.x) * body.pushing < 1 and abs(crate.y - body.y) < 0.5:
                return crate
        return None

    def _is_calm(self) -> bool:
        """Whether a walk is sure to be harmless, so that it need not be rehearsed."""
        world, graph = self._world, self._routes.graph
        x, y = world.state.player.x, world.state.player.y
        stride = world.cache.motion.speed * WALK_TICKS + 1
        for at in [x - stride, x, x + stride]:
            near = world.cache.close.at(at, y)
            if near.hazards or near.platforms or near.crumbles:
                return False
        if any(abs(crate.x - x) < stride and abs(crate.y - y) < 1 for crate in world.awake_crates):
            return False
        here = graph.node(int(x), floor(y))
        if any(graph.hurts(node) for node in range(here - _CLEAR_FLOOR, here + _CLEAR_FLOOR + 1)):
            return False
        return not any(
            abs(t.x - x) < stride + t.half_width + abs(t.vx) * (WALK_TICKS - min(t.start, 0))
            and abs(t.y - y)
            < _CLEAR_FLOOR + t.half_height + abs(t.vy) * (WALK_TICKS - min(t.start, 0))
            for t in self._rehearsal.threats
        )

    def _explore(self) -> _Choice:
        """No route is known: try things, and prefer those that end nearer the goal."""
        player = self._world.state.player
        heading = 1 if self._plan.x > player.x else -1
        if self._random.random() < _WRONG_WAY:
            heading = -heading
        options = [Manoeuvre(player.x + _WANDER * heading), *jumps.evasions(self._world, heading)]
        return self._best(self._random.sample(options, _EXPLORED_WAYS), None)

    def _best(
        self, options: list[Manoeuvre], errand: Manoeuvre | None
    ) -> tuple[Manoeuvre, Outcome]:
        if errand:
            outcome = self._rehearsal.run(errand)
            if self._is_safe(outcome) and self._cost(outcome) < _NO_WAY_ON:
                return errand, outcome
        outcomes = [self._rehearsal.run(option) for option in options]
        costs = [self._cost(outcome) for outcome in outcomes]
        best, doubted = costs.index(min(costs)), set[int]()
        while self._slip and best not in doubted:
            doubted.add(best)
            costs[best] += self._caution.mistiming(options[best], outcomes[best]) * self._fear()
            best = costs.index(min(costs))
        if self._slip and outcomes[best].hurt_by == "enemy":
            return self._narrowest_escape(options) or (options[best], outcomes[best])
        return options[best], outcomes[best]

    def _narrowest_escape(self, options: list[Manoeuvre]) -> tuple[Manoeuvre, Outcome] | None:
        """Where every way passes too close to an enemy, the one with most room to spare."""
        daring = Rehearsal(self._world, self._rehearsal.threats, _CLOSE_SHAVE)
        best: tuple[Manoeuvre, Outcome] | None = None
        for option in options:
            outcome = daring.run(option)
            if not (outcome.hurt_by or outcome.fatal) and self._distance(outcome.body) < _NO_WAY_ON:
                if best is None or outcome.slack > best[1].slack:
                    best = option, outcome
        return best

    def _cost(self, outcome: Outcome) -> float:
        if outcome.fatal:
            return _DEATH - outcome.ticks
        cost = (
            self._distance(outcome.body) + _DELAY * outcome.ticks * self._world.cache.motion.speed
        )
        if outcome.hurt_by:
            wound = _WOUND - _WOUND_PUT_OFF * min(outcome.hurt_after, _FORESIGHT)
            cost += wound * (_LAST_LIFE if self._world.state.player.health <= 1 else self._fear())
        return cost + self._risk(outcome) + self._caution.footing(outcome) * self._fear()

    def _is_safe(self, outcome: Outcome) -> bool:
        return not (outcome.hurt_by or outcome.fatal) and self._risk(outcome) < _FAIR_RISK

    def _risk(self, outcome: Outcome) -> float:
        return self._caution.near_miss(outcome) * self._fear()

    def _fear(self) -> float:
        """The longer it has been held up, the more a wound seems a fair price."""
        return math.pow(max(_LEAST_NERVE, 1 - self.held_up / _OUT_OF_PATIENCE), 2)

    def _distance(self, body: Player) -> float:
        node = self._routes.graph.under(body.x, body.y)
        distance = self._routes.distance(node) if node else math.inf
        if distance == math.inf:
            return _NO_WAY_ON + math.hypot(self._plan.x - body.x, self._plan.y - body.y)
        return distance

    def _platform_underfoot(self, body: Player, after: int) -> Platform | None:
        """`after` so many ticks."""
        world = self._world
        for platform in world.cache.close.at(body.x, body.y).platforms:
            left, top, right, _ = platform.box_at(world.state.tick + after)
            stands = abs(body.y + body.half_height - top) < _ON_DECK
            if stands and body.overlaps(left, top - 1, right, top):
                return platform
        return None
