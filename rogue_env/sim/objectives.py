"""What must be done before the exit unlocks: switches, a clear-out, or a boss. And lock-ins.

Rewards, search, proofs and players ask an objective how far it has come and what it wants next.
"""

from typing import Final, Literal

from rogue_env.level.model import Arena, Level, LockIn, Switch, indices
from rogue_env.level.terrain import open_terrain
from rogue_env.level.tiles import CONCRETE

from .state import Enemy, State

Weakness = Literal["stun", "ricochet", "pit"]

_WEAKNESSES: Final[list[Weakness]] = ["stun", "ricochet", "pit"]  # of a boss, stage by stage
LAST_STAGE: Final = 3
LEEWAY: Final = 1.0  # tiles outside its corners that are still in a lock-in: no wall is thinner


class Objective:
    def progress(self, state: State) -> int:
        """The steps made toward it. It never falls."""
        raise NotImplementedError

    def is_met(self, state: State) -> bool:
        raise NotImplementedError

    def milestones(self, state: State) -> int:
        """Its progress, and whatever else shows a search that it has got further."""
        return self.progress(state)

    def rewarded_progress(self, state: State) -> int:
        """The part of its progress for which no other term of the reward pays."""
        return self.progress(state)

    def enemies_to_kill(self, state: State) -> list[Enemy]:
        return []

    def kills_owed(self, state: State) -> int:
        """Those, and any that are still to come."""
        return len(self.enemies_to_kill(state))

    def switches_to_throw(self, state: State) -> int:
        """As a bit mask, like the next three."""
        return 0

    def dormant_switches(self, state: State) -> int:
        """Those that it keeps from coming on for now."""
        return 0

    def doors_open_at_first(self) -> int:
        return 0

    def doors_moved(self) -> int:
        """Those that it opens and shuts, whatever their switches say."""
        return 0

    def why_rounds_are_needed(self, state: State) -> str | None:
        """None if it might be met without any."""
        return None


class Switches(Objective):
    """Every level has this one: a switch is progress even where the exit does not ask for it."""

    def __init__(self, level: Level) -> None:
        self._required = (1 << len(level.switches)) - 1 if level.exit_rule == "switches" else 0

    def progress(self, state: State) -> int:
        return state.switches_on.bit_count()

    def is_met(self, state: State) -> bool:
        return not self.switches_to_throw(state)

    def switches_to_throw(self, state: State) -> int:
        return self._required & ~state.switches_on


class ClearOut(Objective):
    def progress(self, state: State) -> int:
        return state.kills

    def is_met(self, state: State) -> bool:
        return not state.enemies_left

    def rewarded_progress(self, state: State) -> int:
        return 0

    def enemies_to_kill(self, state: State) -> list[Enemy]:
        return [enemy for enemy in state.enemies if enemy.health and enemy.counts]


class LockIns(Objective):
    """The exit asks nothing of them, but the one that the player is in has to be fought out."""

    def __init__(self, level: Level) -> None:
        self._rooms = level.lock_ins

    def progress(self, state: State) -> int:
        steps, cleared = 0, state.lock_ins_cleared
        for room in self._rooms:
            if cleared >> room.index & 1:
                steps += room.size + 1
            elif room.index == state.lock_in:
                steps += min(state.lock_in_kills, room.size)
        return steps

    def is_met(self, state: State) -> bool:
        return True

    def rewarded_progress(self, state: State) -> int:
        return state.lock_ins_cleared.bit_count()

    def enemies_to_kill(self, state: State) -> list[Enemy]:
        """Between waves, those that come next."""
        if state.lock_in < 0:
            return []
        room = self._rooms[state.lock_in]
        if present := foes_in(state, room):
            return present
        coming = foes_to_come(state, room)
        return coming[:1]

    def kills_owed(self, state: State) -> int:
        return 0 if state.lock_in < 0 else foes_left(state, self._rooms[state.lock_in])


def foes_left(state: State, room: LockIn) -> int:
    return len(foes_in(state, room)) + len(foes_to_come(state, room))


def foes_in(state: State, room: LockIn) -> list[Enemy]:
    return [e for e in state.enemies if e.counts and e.is_present and room.holds(e.x, e.y, LEEWAY)]


def foes_to_come(state: State, room: LockIn) -> list[Enemy]:
    """In the order of their waves."""
    coming: list[Enemy] = []
    for wave in range(room.waves):
        for hatch in room.hatches:
            if wave < len(hatch.waves):
                members = [state.enemies[index] for index in hatch.waves[wave]]
                coming += [enemy for enemy in members if enemy.mode == "absent"]
    return coming


class BossFight(Objective):
    """In an arena, and in stages that each yield to one thing."""

    def __init__(self, level: Level, arena: Arena) -> None:
        self._level, self.arena = level, arena
        self._may_fall: bool | None = None

    def boss(self, state: State) -> Enemy:
        return state.enemies[self.arena.boss]

    def weakness(self, state: State) -> Weakness | None:
        """What hurts the boss now; None unless the fight is under way."""
        return _WEAKNESSES[state.boss_stage - 1] if state.boss_stage else None

    def stage(self, state: State) -> int:
        """0 before the fight, and one more than the last after it."""
        return LAST_STAGE + 1 if self.is_met(state) else state.boss_stage

    def progress(self, state: State) -> int:
        boss = self.boss(state)
        return boss.row.health - boss.health

    def is_met(self, state: State) -> bool:
        return not self.boss(state).health

    def milestones(self, state: State) -> int:
        has_begun = state.boss_stage > 0 or self.is_met(state)
        return self.progress(state) + int(has_begun)

    def dormant_switches(self, state: State) -> int:
        return 0 if self.weakness(state) == "pit" else self.arena.floor.switches

    def doors_open_at_first(self) -> int:
        return 1 << self.arena.gate.index

    def doors_moved(self) -> int:
        return 1 << self.arena.gate.index | 1 << self.arena.floor.index

    def why_rounds_are_needed(self, state: State) -> str | None:
        if self._may_fall is None:
            self._may_fall = self._has_a_way_down()
        if self._may_fall or self.is_met(state) or self.weakness(state) == "pit":
            return None
        return f"only rounds get {self.boss(state).kind.upper()} to its last stage"

    def _has_a_way_down(self) -> bool:
        """Whether any open cells lead from the boss to below the arena's floor, which kills it."""
        level, arena = self._level, self.arena
        terrain = open_terrain(level)
        rows = terrain.with_doors(terrain.open_doors & ~self.doors_moved()).rows
        start = int(level.spawns[arena.boss].x), int(level.spawns[arena.boss].y)
        seen, frontier = {start}, [start]
        while frontier:
            col, row = frontier.pop()
            if row >= arena.floor.box[3]:
                return True
            for cell in [(col - 1, row), (col + 1, row), (col, row - 1), (col, row + 1)]:
                if cell[1] >= -1 and cell not in seen and rows[cell[1]][cell[0]] < CONCRETE:
                    seen.add(cell)
                    frontier.append(cell)
        return False


class Objectives(Objective):
    """All of a level's, as one."""

    def __init__(self, level: Level) -> None:
        self.fight = None if level.arena is None else BossFight(level, level.arena)
        self._all_switches = (1 << len(level.switches)) - 1
        self._counted: list[Objective] = [ClearOut()] if level.exit_rule == "clear" else []
        if self.fight is not None:
            self._counted.append(self.fight)
        self.parts: list[Objective] = [Switches(level), *self._counted]
        if level.lock_ins:
            self.parts.insert(1, LockIns(level))

    def counted_milestones(self, state: State) -> int:
        """Those that differ only in number. Which switch or which lock-in it is, matters."""
        return sum(part.milestones(state) for part in self._counted)

    def fight_under_way(self, state: State) -> BossFight | None:
        return self.fight if state.boss_stage else None

    def is_live(self, state: State, switch: Switch) -> bool:
        """Whether it is off, and able to come on."""
        return not self._dead_switches(state) >> switch.index & 1

    def live_switches(self, state: State) -> list[int]:
        return indices(self._all_switches & ~self._dead_switches(state))

    def _dead_switches(self, state: State) -> int:
        return state.switches_on & ~state.switches_lapsed | self.dormant_switches(state)

    def progress(self, state: State) -> int:
        return sum(part.progress(state) for part in self.parts)

    def is_met(self, state: State) -> bool:
        return all(part.is_met(state) for part in self.parts)

    def milestones(self, state: State) -> int:
        return sum(part.milestones(state) for part in self.parts)

    def rewarded_progress(self, state: State) -> int:
        return sum(part.rewarded_progress(state) for part in self.parts)

    def enemies_to_kill(self, state: State) -> list[Enemy]:
        """Those of the first objective that wants any, since a lock-in's come before the rest."""
        for part in self.parts:
            if enemies := part.enemies_to_kill(state):
                return enemies
        return []

    def kills_owed(self, state: State) -> int:
        return max([part.kills_owed(state) for part in self.parts])

    def switches_to_throw(self, state: State) -> int:
        mask = 0
        for part in self.parts:
            mask |= part.switches_to_throw(state)
        return mask

    def dormant_switches(self, state: State) -> int:
        mask = 0
        for part in self.parts:
            mask |= part.dormant_switches(state)
        return mask

    def doors_open_at_first(self) -> int:
        return sum(part.doors_open_at_first() for part in self.parts)

    def doors_moved(self) -> int:
        return sum(part.doors_moved() for part in self.parts)

    def why_rounds_are_needed(self, state: State) -> str | None:
        for part in self.parts:
            if reason := part.why_rounds_are_needed(state):
                return reason
        return None
