"""Go-Explore's archive: the best way yet into each kind of state, and which to go back to."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from rogue_env.env.rogue import RogueEnv, Snapshot
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.sim.buttons import Buttons

_NO_ROUTE = 400.0  # added to the straight-line distance where the graph knows no way
_PICK_COST = 4.0  # in tiles: each visit makes a cell look this much further from the goal
_TOURNAMENT = 12


class Trail(NamedTuple):
    """Actions as a linked list, so that branches share their past."""

    action: Buttons
    before: "Trail | None"


def actions_of(trail: Trail | None) -> list[Buttons]:
    actions = []
    while trail:
        actions.append(trail.action)
        trail = trail.before
    return actions[::-1]


@dataclass(slots=True)
class Cell:
    snapshot: Snapshot
    trail: Trail | None
    distance: float
    health: int
    tick: int
    picks: int = 0


@dataclass(slots=True)
class Phase:
    """The cells that share their milestones and their stock of rounds."""

    milestones: int
    rounds: int
    hopeless: bool
    cells: dict[Hashable, Cell] = field(default_factory=dict)
    order: list[Cell] = field(default_factory=list)
    nearest: list[Cell] = field(default_factory=list)  # each was the nearest yet, in its time
    picks: int = 0  # since it last came nearer


def phase_key(env: RogueEnv) -> tuple[int, ...]:
    world = env.world
    state = world.state
    kills = state.kills if world.level.exit_rule == "clear" else 0
    rounds = state.ammo + len(state.rounds)
    return (
        world.objectives.milestones(state),
        min(rounds, 3 + state.enemies_left * bool(kills)),
        state.switches_on,
        min(state.ammo, 1),
    )


def place_key(env: RogueEnv) -> Hashable:
    world = env.world
    state, player = world.state, world.state.player
    near = world.cache.close.at(player.x, player.y)
    fight = world.objectives.fight_under_way(state)
    boss = fight and fight.boss(state)
    timing: tuple[int, ...] = ()
    if near.platforms:
        timing = tuple(
            state.tick % p.track.period * 8 // p.track.period for p in near.platforms[:2]
        )
    return (
        int(player.x * (2 if player.grounded else 1)),
        int(player.y // 1),
        player.grounded or (player.vy < 0, player.dash_spent),
        state.tick < player.stim_until,
        len(player.barrels),
        timing,
        tuple((round(crate.x), round(crate.y)) for crate in world.awake_crates),
        boss and (boss.mode, world.behaviour(boss).phase(boss)),
    )


class Archive:
    def __init__(self, random: Random) -> None:
        self._random = random
        self.phases: dict[tuple[int, ...], Phase] = {}

    def offer(self, env: RogueEnv, trail: Trail | None) -> bool:
        """Keep the current state if it is new, or a better way into a known one. True if new."""
        state, key = env.world.state, phase_key(env)
        if key not in self.phases:
            if not key[1] and not state.player.grounded and state.tick:
                return False  # whether an empty gun is the end is judged on the ground
            proof = None if key[1] else why_unwinnable(env.world)
            self.phases[key] = Phase(key[0], key[1], bool(proof and proof.kind == "ammo"))
        phase, place = self.phases[key], place_key(env)
        if phase.hopeless:
            return False
        health, known = state.player.health, phase.cells.get(place)
        if known:
            if (health, -state.tick) > (known.health, -known.tick + 30):
                known.snapshot, known.trail = env.clone_state(), trail
                known.health, known.tick = health, state.tick
            return False
        cell = phase.cells[place] = Cell(
            env.clone_state(), trail, _distance(env), health, state.tick
        )
        phase.order.append(cell)
        if not phase.nearest or cell.distance < phase.nearest[-1].distance:
            phase.nearest.append(cell)
            phase.picks //= 2
        return True

    def pick(self) -> Cell:
        """Mostly from the furthest phase and near its goal, but less so the more that fails."""
        random = self._random
        phases = [phase for phase in self.phases.values() if phase.order]
        top = max(phase.milestones for phase in phases)
        weights = [
            0.5 ** min(top - phase.milestones, 6) * (1 + phase.rounds) / (4 + phase.picks)
            for phase in phases
        ]
        phase = random.choices(phases, weights)[0]
        phase.picks += 1
        entrants = random.choices(phase.order, k=random.choice((1, 3, _TOURNAMENT)))
        if random.random() < 0.6:
            entrants += random.choices(phase.nearest[-12:], k=3) + phase.order[-2:]
        cell = min(entrants, key=lambda c: c.distance + _PICK_COST * c.picks - 3 * c.health)
        cell.picks += 1
        return cell

    def furthest(self) -> Cell | None:
        cells = [
            (-p.milestones, p.nearest[-1].distance, i)
            for i, p in enumerate(self.phases.values())
            if p.nearest
        ]
        return list(self.phases.values())[min(cells)[2]].nearest[-1] if cells else None


def _distance(env: RogueEnv) -> float:
    plan, player = env.guide.plan, env.world.state.player
    distance = env.guide.distance
    if distance == math.inf:
        return _NO_ROUTE + math.hypot(plan.x - player.x, plan.y - player.y)
    return distance + (not player.grounded)
