"""Go-Explore's archive: the best way yet into each kind of state, and which to go back to.

A state is worth going back to while any one of its features is rare: the player's place, or that
of one crate. So a puzzle costs the sum of what can be moved in it, and not the product.
"""

from __future__ import annotations

import heapq
import math
from random import Random
from typing import Final

from rogue_env.level.track import Point
from rogue_env.navigation.nearness import FlightDistances, flight_distances
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.planning.supplies import supplies_of
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.state import Crate, State
from rogue_env.sim.world import World

from .berths import berth, carrier, is_near_a_wall
from .stepping import armed_rounds, stock

Key = tuple[int, ...]

_NEAR: Final = 5.0  # tiles within which whatever moves is part of the player's place
_VICINITY: Final = 15.0
_SWITCHES: Final = 8
_TIMINGS: Final = 2  # things that move, at most, in one key
_BETTER_TICKS: Final = 30  # sooner by this much, one way into a cell replaces another
_ROUNDS_TOLD_APART: Final = 3
# What a pick is pulled toward.
_NOWHERE: Final = 0
_AN_EXIT: Final = 1
_A_SWITCH: Final = 2

# In visits.
_PICK: Final = 4.0
_OWN_PICK: Final = 3.0  # on top, for the cell itself
_PAIRING: Final = 12.0  # for a cell in which only the combination is new
_FAMILIAR: Final = 0.25  # for each visit to its place in any phase
_WOUND: Final = 4.0
_FALLING: Final = 3.0
_PULL: Final = 2.0  # for each tile from an exit
_FURTHEST: Final = 10_000
_STILL: Final = 0.01  # tiles a tick
_TOUCHING: Final = 0.1  # tiles between a crate and a wall
_RANK_EVERY: Final = 8  # picks
_LEAD: Final = 15  # discoveries by which a phase must be ahead, to outdo another
_OUTDONE: Final = 0.03  # the weight of a phase that is


class Trail:
    """Actions as a linked list, so that branches share their past."""

    def __init__(self, action: Buttons, before: Trail | None) -> None:
        self.action, self.before = action, before


def actions_of(trail: Trail | None) -> list[Buttons]:
    actions = []
    while trail is not None:
        actions.append(trail.action)
        trail = trail.before
    return actions[::-1]


class Feature:
    def __init__(self) -> None:
        self.visits = 0.0
        self.last_try = -1
        self.discovery = 0  # its number, for a place on the ground

    def visit(self, try_: int) -> None:
        if self.last_try != try_:
            self.last_try, self.visits = try_, self.visits + 1


class Cell:
    def __init__(self, state: State, trail: Trail | None, phase: Phase) -> None:
        self.state, self.trail, self.phase = state, trail, phase
        self.picks = 0
        self.features: list[Feature] = []
        self.pairing = self.anywhen = Feature()
        self.handicap = 0.0
        self.distance = 0.0  # from an exit, as the crow flies round corners
        self.to_switch = 0.0  # from the nearest that is still to be thrown, or else the same

    def pull(self, toward: int) -> float:
        if toward == _NOWHERE:
            return 0.0
        return _PULL * (self.distance if toward == _AN_EXIT else self.to_switch)

    def familiarity(self) -> float:
        least = self.pairing.visits + _PAIRING
        for feature in self.features:
            least = min(least, feature.visits)
        return least + _OWN_PICK * self.picks + self.handicap


class Phase:
    """The cells that share their milestones, their supplies and their stock of rounds."""

    def __init__(self, milestones: int, rounds: int, hopeless: bool) -> None:
        self.milestones, self.rounds, self.hopeless = milestones, rounds, hopeless
        self.cells: dict[Key, Cell] = {}
        self.features: dict[Key, Feature] = {}
        self.order: list[Cell] = []
        # For each pull, a heap of a rank that was, and minus an index.
        self.queues: list[list[tuple[float, int]]] = [[], [], []]
        self.all_picks = self.picks = 0  # the latter since it last came anywhere new
        self.depth = 0  # the latest discovery that it has come to
        self.supplies = 0  # pickups not yet spent
        self.switches: list[Point] = []  # the nearest that were live as it began
        self.weight = 1.0

    def outdoes(self, other: Phase) -> bool:
        is_no_worse = self.milestones >= other.milestones and self.rounds >= other.rounds
        return is_no_worse and self.supplies >= other.supplies and self.depth > other.depth + _LEAD

    def feature(self, key: Key) -> Feature:
        feature = self.features.get(key)
        if feature is None:
            feature = self.features[key] = Feature()
        return feature

    def least_disturbed(self, like: State) -> Cell:
        """The first to be found near a state, when least had been meddled with."""
        x, y = like.player.x, like.player.y
        for cell in self.order:
            player = cell.state.player
            if player.grounded and abs(player.x - x) + abs(player.y - y) < _VICINITY:
                return cell
        return self.order[0]

    def least_familiar(self, pull: int) -> Cell:
        queue = self.queues[pull]
        while True:
            was, index = queue[0]
            cell = self.order[-index]
            now = cell.familiarity() + cell.pull(pull)
            if now <= was:
                return cell
            heapq.heapreplace(queue, (now, index))


def phase_key(world: World) -> Key:
    state, supplies = world.state, supplies_of(world.cache)
    is_clearing = world.level.exit_rule == "clear"
    needed = state.enemies_left if is_clearing else _ROUNDS_TOLD_APART * (state.lock_in >= 0)
    return (
        world.objectives.milestones(state),
        min(stock(world), _ROUNDS_TOLD_APART + needed),
        state.switches_on,
        state.ways_open,
        min(state.ammo, 1),
        state.taken & supplies.all,
        supplies.held(world),
        state.plates_loaded,
        state.player.antimatter,
    )


class Archive:
    def __init__(self, world: World, random: Random, lure: Point | None = None) -> None:
        """With a `lure`, that draws it in place of the exit."""
        level, self._random, self._is_lured = world.level, random, lure is not None
        self._distances = FlightDistances(level, [], lure) if lure else flight_distances(level)
        self._homes = [_cell_of(world, crate) for crate in world.state.crates]
        self._phases: dict[Key, Phase] = {}
        self._live: list[Phase] = []
        self._places: dict[Key, Feature] = {}
        self._top = -1  # the most milestones yet
        self._try = 0
        self.discoveries = 0  # of floor, or of a milestone, that no phase had come to

    @property
    def is_empty(self) -> bool:
        return not self._live

    def cells(self) -> list[Cell]:
        """Those of the furthest phases."""
        return [
            cell for phase in self._live if phase.milestones == self._top for cell in phase.order
        ]

    def visits(self, x: float, y: float) -> float:
        """To a place on the ground, in any phase."""
        place = self._places.get((int(x), math.floor(y), 0))
        return 0.0 if place is None else place.visits

    def offer(self, world: World, trail: Trail | None) -> bool:
        """Keep the world's state if it is new, or a better way into a known one. True if new."""
        state, player = world.state, world.state.player
        phase = self._phase_of(world)
        if phase is None or phase.hopeless:
            return False
        flight = 0 if player.grounded else 1 if player.vy <= 0 else 2
        place: Key = int(player.x), math.floor(player.y), flight
        moved = self._moved_crates(world)
        enemy = _near_enemy(world)
        key = place + _details(world) + enemy + tuple([part for crate in moved for part in crate])
        cell, is_new = phase.cells.get(key), False
        if cell is None:
            cell, is_new = Cell(state.copy(), trail, phase), True
            self._enter(cell, key, place, moved, enemy)
        elif (player.health, -state.tick) > (
            cell.state.player.health,
            _BETTER_TICKS - cell.state.tick,
        ):
            cell.state, cell.trail = state.copy(), trail
        cell.handicap = _WOUND * (world.tuning.max_health - cell.state.player.health)
        cell.handicap += _FALLING * (flight == 2) + _FAMILIAR * min(cell.anywhen.visits, 40.0)
        for feature in cell.features:
            feature.visit(self._try)
        cell.pairing.visit(self._try)
        cell.anywhen.visit(self._try)
        return is_new

    def pick(self) -> Cell:
        """Mostly from the furthest phase, but less so the longer that gets nowhere."""
        random, self._try = self._random, self._try + 1
        if self._try % _RANK_EVERY == 0:
            self._rank_phases()
        weights = [phase.weight / math.pow(4 + phase.picks, 1.5) for phase in self._live]
        phase = random.choices(self._live, weights)[0]
        phase.picks, phase.all_picks = phase.picks + 1, phase.all_picks + 1
        roll = random.random()
        pull = _AN_EXIT if roll < 0.5 else _NOWHERE
        if self._is_lured and roll > 0.1:
            pull = _AN_EXIT
        elif roll < (0.35 if phase.switches else 0.2):
            pull = _A_SWITCH
        cell = phase.least_familiar(pull) if roll < 0.9 else random.choice(phase.order)
        cell.picks += 1
        cell.pairing.visits += _PICK
        for feature in cell.features:
            feature.visits += _PICK
        return cell

    def _rank_phases(self) -> None:
        leaders: list[Phase] = []
        for phase in sorted(self._live, key=_minus_depth):
            phase.weight = self._weight(phase)
            if any(leader.outdoes(phase) for leader in leaders):
                phase.weight *= _OUTDONE
            else:
                leaders.append(phase)

    def _weight(self, phase: Phase) -> float:
        return math.pow(0.5, min(self._top - phase.milestones, 8)) * (0.3 + min(phase.rounds, 3))

    def _phase_of(self, world: World) -> Phase | None:
        key, state = phase_key(world) + self._lodged_crates(world), world.state
        phase = self._phases.get(key)
        if phase is None:
            milestones, rounds = key[0], key[1]
            if not rounds and not state.player.grounded and self._phases:
                return None  # whether an empty gun is the end is judged on the ground
            proof = None if rounds else why_unwinnable(world)
            phase = Phase(milestones, rounds, proof is not None and proof.kind == "ammo")
            self._phases[key] = phase
            if not phase.hopeless:
                self._live.append(phase)
                self.discoveries += phase.milestones > self._top
                self._top = max(self._top, phase.milestones)
                supplies = supplies_of(world.cache)
                phase.supplies = (supplies.untaken(world) | supplies.held(world)).bit_count()
                phase.weight, phase.switches = self._weight(phase), self._leads(world)
        return phase

    def _leads(self, world: World) -> list[Point]:
        """The nearest live switches, and plates whose doors nobody has been through."""
        state, level = world.state, world.level
        places = [level.switches[i].centre for i in world.objectives.live_switches(state)]
        wanted = 0
        for door in level.doors:
            if not self.visits(door.centre[0], door.box[3] - 0.5):
                wanted |= door.plates & ~state.plates_loaded
        places += [plate.centre for plate in level.plates if wanted >> plate.index & 1]
        here = state.player.x, state.player.y
        return [at for _, at in sorted([(math.dist(here, at), at) for at in places])[:_SWITCHES]]

    def _lodged_crates(self, world: World) -> Key:
        """Those that have come to another floor, a wall or a platform: each is a new start."""
        lodged: list[int] = []
        for crate in world.awake_crates:
            col, row = int(crate.x), int(crate.y)
            home_col, home_row = self._homes[crate.index]
            if (platform := carrier(world.cache, world.state, crate)) is not None:
                lodged += [crate.index, -2, platform.index]
            elif (col != home_col or row != home_row) and abs(crate.vy) < _STILL:
                at_a_wall = is_near_a_wall(world, crate, _TOUCHING)
                if at_a_wall or row != home_row:
                    lodged += [crate.index, col if at_a_wall else -1, row]
        return tuple(lodged)

    def _moved_crates(self, world: World) -> list[Key]:
        moved: list[Key] = []
        for crate in world.awake_crates:
            col, row = _cell_of(world, crate)
            if (col, row) != self._homes[crate.index]:
                moved.append((crate.index, col, row))
        return moved

    def _enter(self, cell: Cell, key: Key, place: Key, moved: list[Key], enemy: Key) -> None:
        phase = cell.phase
        if place not in self._places:
            self._places[place] = Feature()
            if not place[2]:
                self._places[place].discovery = self.discoveries = self.discoveries + 1
                phase.picks //= 2
        cell.anywhen = self._places[place]
        phase.depth = max(phase.depth, cell.anywhen.discovery)
        cell.distance = float(min(self._distances.at(place[0], place[1]), _FURTHEST))
        gaps = [abs(x - place[0]) + abs(y - place[1]) for x, y in phase.switches]
        cell.to_switch = min(gaps, default=cell.distance)
        cell.features = [phase.feature(place)] + [phase.feature((-1, *crate)) for crate in moved]
        if enemy:
            cell.features.append(phase.feature((-3, *enemy)))
        region: Key = -2, place[0] // 3, place[1] // 3
        cell.pairing = phase.feature(region + tuple([part for crate in moved for part in crate]))
        phase.cells[key] = cell
        for pull, queue in enumerate(phase.queues):
            heapq.heappush(queue, (cell.pull(pull), -len(phase.order)))
        phase.order.append(cell)


def _cell_of(world: World, crate: Crate) -> tuple[int, int]:
    x, y = berth(world.cache, world.state, crate.index)
    return int(x), int(y)


def _minus_depth(phase: Phase) -> int:
    return -phase.depth


def _near_enemy(world: World) -> Key:
    """Where on its beat it is. To follow it along that is one way of getting somewhere new."""
    player = world.state.player
    for enemy in world.awake:
        if abs(enemy.x - player.x) + abs(enemy.y - player.y) < _NEAR:
            return enemy.index, int(enemy.x / 2), enemy.facing, world.behaviour(enemy).phase(enemy)
    return ()


def _details(world: World) -> Key:
    """What else tells states at one place apart: skills spent, and where what moves has got to."""
    state, player = world.state, world.state.player
    spent = 0
    for skill in world.cache.skills:
        spent = 2 * spent + skill.is_spent(player)
    moving: list[int] = []
    for piece in world.cache.close.at(player.x, player.y).pieces:
        shown = piece.appearance(world)
        if shown is not None and shown.supports and len(moving) < 2 * _TIMINGS:
            moving += [int(shown.x / 2), int(shown.y / 2)]
    for round_ in armed_rounds(state)[:1]:
        moving += [int(round_.x / 2), int(round_.y / 2)]
    fight = world.objectives.fight_under_way(state)
    is_open = fight is not None and fight.boss(state).is_helpless
    return (spent, int(is_open), len(moving), *moving)
