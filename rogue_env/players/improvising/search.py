"""The search: go back to a promising state, then explore from it, by pilot or at random."""

import math
from collections.abc import Callable
from random import Random
from typing import Final, NamedTuple

from rogue_env.level.model import barrels_in
from rogue_env.level.track import Point
from rogue_env.planning.goals import Goal, Plan
from rogue_env.planning.guide import Guide
from rogue_env.sim.buttons import RELEASED, Buttons
from rogue_env.sim.simple_buttons import simplified
from rogue_env.sim.world import World

from ..human.habits import Habits
from ..scripted.pilot import Pilot
from .archive import Archive, Cell, Phase, Trail, actions_of
from .errands import beside_a_thing, to_a_shot, to_new_floor
from .experiments import devise, is_astir, script
from .follower import Follower
from .fumbling import Fumbler
from .stepping import play
from .tracker import Care
from .tricks import Playbook

# A step of the pilot costs about as much time as this many random ones, and is charged so.
PILOT_COST: Final = 4
NO_TIME_LIMIT: Final = 10**9

_PILOT_SHARE: Final = 0.08
_EXPERIMENTS: Final = 0.08  # their share
_UNDISTURBED: Final = 0.5  # the share of those that begin before anything was moved
_PILOT_PATIENCE: Final = 50  # steps without a new cell
_FIRST_PATIENCE: Final = 400
_LONGEST_THOUGHT: Final = 1_500  # steps imagined without a new cell, at a trick that will not go
_FIRST_BY_THE_BOOK: Final = 3_000  # steps since the last discovery that may go on the playbook,
_BY_THE_BOOK: Final = 0.25  # and the share of the rest: it is slow, and may be the wrong way here
_LONGEST_FUMBLE: Final = 120  # steps, for one that keeps finding new cells
_FRESH_STEPS: Final = 6  # by which each of those lengthens it
_NEW_PHASE: Final = 3  # picks, by when the pilot has only half as much of it again
_ERRAND_STEPS: Final = 30  # on top of the travel
_LONGEST_ERRAND: Final = 400.0  # tiles
_A_PLACE: Final = Goal("place")


class Budget(NamedTuple):
    steps: int
    patience: int = NO_TIME_LIMIT  # steps without coming anywhere new


class Aim(NamedTuple):
    """What a search is for. With none of it, a win."""

    is_met: Callable[[World], bool] | None = None  # in place of a win
    playbook: Playbook = []  # noqa: RUF012
    shut: int = 0  # a bit mask of doors that may not be opened
    last_tick: int = NO_TIME_LIMIT
    lure: Point | None = None  # a place to make for, in place of the level's own goals
    leash: float = math.inf  # how far from the lure it may go
    is_simple: bool = False  # only the simple buttons may be pressed


class Search:
    def __init__(self, world: World, seed: int, aim: Aim) -> None:
        """From the state that `world` is in, which it leaves alone."""
        self._world, self._random, self._aim = world.fork(), Random(seed), aim
        self.archive = Archive(world, self._random, aim.lure)
        self.archive.offer(world, None)
        level = world.level
        has_things = bool(level.crates or level.plates or level.switches)
        has_barrels = len(barrels_in(level)) > 1
        has_means = level.skills or level.plates or has_barrels or world.tuning.antimatter_shots
        self._has_verbs = has_things and bool(has_means)
        self.spent = 0
        self.has_gone_back = False  # the pilot did not simply fly it
        self._trail: Trail | None = None
        self._has_found = self._is_over = False
        self._stale = 0  # steps since the last new cell
        self._discovered_at = self._by_the_book = 0  # steps; the latter since then

    def run(self, budget: Budget, report: Callable[[int], None] | None) -> list[Buttons] | None:
        """The actions that meet the aim, if any are found."""
        archive = self.archive
        discoveries, self._discovered_at = 0, self.spent
        self._fly(Habits(), _FIRST_PATIENCE, budget)
        while not self._has_found:
            if archive.discoveries > discoveries:
                discoveries, self._discovered_at = archive.discoveries, self.spent
                self._by_the_book = 0
            is_tired = self.spent - self._discovered_at >= budget.patience
            if is_tired or self.spent >= budget.steps or archive.is_empty:
                return None
            if report is not None:
                report(self.spent)
            cell = archive.pick()
            self._go_back(cell)
            self._explore(cell.phase, budget)
        return actions_of(self._trail)

    def _go_back(self, cell: Cell) -> None:
        self._world.adopt(cell.state.copy())
        self._trail, self._is_over, self._stale = cell.trail, False, 0
        self.spent, self.has_gone_back = self.spent + 1, True

    def _explore(self, phase: Phase, budget: Budget) -> None:
        """A phase that has not been tried often is the pilot's at first."""
        world, random, picks = self._world, self._random, phase.all_picks
        if picks > _NEW_PHASE and self._has_verbs and random.random() < _EXPERIMENTS:
            if random.random() < _UNDISTURBED:
                self._go_back(phase.least_disturbed(world.state))
            if self._experiment(budget):
                return
        if random.random() > _PILOT_SHARE + _NEW_PHASE / (_NEW_PHASE + picks - 1):
            self._fumble(random.randint(10, 30), 0)
            return
        guide, roll = Guide(world), random.random() if picks > 1 else 1.0
        if roll < 0.4 and (beside := beside_a_thing(guide, random)) is not None:
            if self._go(guide, beside[0], budget):
                self._fumble(random.randint(10, 30), beside[1])
        elif roll < 0.7 and (shot := to_a_shot(guide, random)) is not None:
            self._go(guide, shot, budget)
        else:
            self._fumble(random.choice([0, 0, 4, 10]) * (picks > 1), 0)
            self._fly(_some_habits(random), _PILOT_PATIENCE, budget)

    def _experiment(self, budget: Budget) -> bool:
        """False if there is nothing to try."""
        world, guide = self._world, Guide(self._world)
        if (experiment := devise(guide, self._random)) is None:
            return False
        if self._go(guide, experiment.plan, budget):
            there, trail = world.state.copy(), self._trail
            for verb in experiment.verbs:
                if not self._has_found:
                    world.adopt(there.copy())
                    self._trail, self._is_over = trail, False
                    self._try_out(script(verb, experiment.x, world))
        return True

    def _try_out(self, actions: list[Buttons]) -> None:
        for step in range(_LONGEST_FUMBLE):
            if self._is_over or (step >= len(actions) and not is_astir(self._world)):
                break
            self._step(actions[step] if step < len(actions) else RELEASED, None, 1)

    def _fumble(self, steps: int, heading: int) -> None:
        world, count = self._world, 0
        fumbler = Fumbler(world, self._random, heading)
        while steps and not self._is_over and count < _LONGEST_FUMBLE:
            if count >= steps and self._stale >= _FRESH_STEPS:
                break
            self._step(fumbler(world), None, 1)
            count += 1

    def _go(self, guide: Guide, plan: Plan, budget: Budget) -> bool:
        """To the end of a plan, and through its shot if it has one. True if it gets there."""
        world, fired = self._world, self._world.state.rounds_fired
        pilot = Pilot(self._random.getrandbits(32), Habits(fights=False, fetch=6.0))
        steps = _ERRAND_STEPS + int(3 * min(plan.routes.distance(guide.node), _LONGEST_ERRAND))
        while steps and not self._is_over and self.spent < budget.steps:
            state = world.state
            if plan.spots and state.rounds_fired > fired:
                plan, steps = Plan(plan.goal, plan.x, plan.y, plan.routes, {}), _ERRAND_STEPS
            if guide.node in plan.routes.goals and state.player.grounded and not plan.spots:
                if state.rounds_fired == fired or not state.rounds:
                    return True
            self._step(pilot.act(world, guide.toward(plan), world.scene(), None), guide, PILOT_COST)
            steps -= 1
        return False

    def _fly(self, habits: Habits, patience: int, budget: Budget) -> None:
        """Toward the goal; or, where no way there is known, to floor that nobody has been to."""
        if self._is_over:
            return
        world, guide = self._world, Guide(self._world)
        allowed = _FIRST_BY_THE_BOOK + _BY_THE_BOOK * (self.spent - self._discovered_at)
        playbook: Playbook = self._aim.playbook if self._by_the_book < allowed else []
        follower = Follower(playbook, self._random.getrandbits(32), habits, Care())
        tour: Plan | None = None
        lure = self._aim.lure
        self._stale = pondered = 0
        while not self._is_over and self._stale <= patience and self.spent < budget.steps:
            heading = follower.heading(world, guide)
            if lure is not None:
                heading = guide.toward(guide.planner.plan(_A_PLACE, world.state.ways_open, lure))
            if heading.distance == math.inf and not follower.is_in_a_trick:
                if tour is None or tour.routes.distance(guide.node) in (0, math.inf):
                    tour = to_new_floor(guide, self.archive.visits)
                if tour is not None:
                    heading = heading.toward(tour)
                elif not world.state.rounds or self._stale > _ERRAND_STEPS:
                    return
            imagined = follower.steps_imagined
            buttons = follower.act(world, heading, world.scene())
            cost = (follower.steps_imagined - imagined) // 2
            self._step(buttons, guide, PILOT_COST + cost)
            self._by_the_book += PILOT_COST + cost if playbook else 0
            if follower.is_waiting:
                self._stale = 0
            pondered = pondered + cost if self._stale else 0
            if pondered > _LONGEST_THOUGHT and not follower.is_in_a_trick:
                return

    def _step(self, buttons: Buttons, guide: Guide | None, cost: int) -> None:
        world, aim = self._world, self._aim
        if aim.is_simple:
            buttons = simplified(buttons, world.state.player.facing)
        play(world, buttons, guide)
        state = world.state
        self._trail = Trail(buttons, self._trail)
        self.spent += cost
        strays = aim.lure and math.dist(aim.lure, (state.player.x, state.player.y)) > aim.leash
        is_out = state.doors_open & aim.shut or state.tick > aim.last_tick or strays
        if is_out or state.outcome == "died" or (aim.lure and state.outcome == "won"):
            self._is_over = True
        elif state.outcome == "won" or (aim.is_met is not None and aim.is_met(world)):
            self._has_found = self._is_over = True
        else:
            self._stale = 0 if self.archive.offer(world, self._trail) else self._stale + 1


def _some_habits(random: Random) -> Habits:
    return Habits(
        fights=random.random() < 0.5,
        fetch=random.choice([8.0, 25.0, 200.0]),
        margin=random.choice([0.02, 0.15, 0.3]),
    )
