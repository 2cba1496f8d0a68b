"""The search: go back to a promising state, then explore from it, by pilot or at random."""

from collections.abc import Callable, Iterator
from random import Random

from rogue_env.env.rogue import RogueEnv
from rogue_env.players.human.habits import Habits
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.buttons import (
    FIRE,
    LEFT,
    RECALL,
    RIGHT,
    SWAP,
    Buttons,
    press,
)

from .archive import Archive, Trail, actions_of

# A step of the pilot costs about as much time as this many random ones, and is charged so.
PILOT_COST = 4
_PILOT_PATIENCE = 60  # steps without a new cell
_FIRST_PATIENCE = 400


class Budget:
    """Steps left to spend."""

    def __init__(self, steps: int, report: Callable[[int], None] = lambda spent: None) -> None:
        self.steps, self.spent, self._report = steps, 0, report

    def __bool__(self) -> bool:
        return self.spent < self.steps

    def spend(self, steps: int) -> None:
        self.spent += steps
        self._report(self.spent)


def explore(
    env: RogueEnv, archive: Archive, random: Random, budget: Budget
) -> list[Buttons] | None:
    """Search from the environment's current state. The winning actions, if any are found."""
    archive.offer(env, None)
    trail, policy, patience = None, _pilot(env, random, Habits()), _FIRST_PATIENCE
    while budget:
        stale = spent = 0
        for action, cost in policy:
            _, terminated, truncated = env.advance(action)
            trail, spent = Trail(action, trail), spent + cost
            if terminated or truncated:
                break
            stale = 0 if archive.offer(env, trail) else stale + 1
            if stale > patience or budget.spent + spent >= budget.steps:
                break
        budget.spend(spent + 1)
        if env.world.state.outcome == "won":
            return actions_of(trail)
        if not any(phase.order for phase in archive.phases.values()):
            return None
        cell = archive.pick()
        env.rewind(cell.snapshot)
        trail, policy, patience = cell.trail, _next_try(env, random), _PILOT_PATIENCE
    return None


def _next_try(env: RogueEnv, random: Random) -> Iterator[tuple[Buttons, int]]:
    with_pilot = random.random() < 0.15
    yield from _fumble(env, random, random.randint(0, 12) if with_pilot else random.randint(10, 40))
    if with_pilot:
        habits = Habits(
            fights=random.random() < 0.5,
            fetch=random.choice((8.0, 25.0, 200.0)),
            margin=random.choice((0.02, 0.15, 0.3)),
        )
        yield from _pilot(env, random, habits)


def _pilot(env: RogueEnv, random: Random, habits: Habits) -> Iterator[tuple[Buttons, int]]:
    pilot = Pilot(random.getrandbits(32), habits)
    while True:
        yield pilot(env), PILOT_COST


def _fumble(env: RogueEnv, random: Random, steps: int) -> Iterator[tuple[Buttons, int]]:
    """Random buttons, each held for a while, leaning toward the goal."""
    world, roll = env.world, random.random
    onward = RIGHT if env.guide.plan.x > world.state.player.x else LEFT
    moves = (onward, onward, LEFT, RIGHT, LEFT, RIGHT, 0)
    skills = [skill.button() for skill in world.cache.skills if skill.button()]
    trigger_happy, jumpy = roll() < 0.4, random.choice((0.1, 0.3, 0.6))
    move, aim, jump = random.choice(moves), 0, bool(world.state.player.held.jump)
    for _ in range(steps):
        state = env.world.state
        if roll() < 0.15:
            move = random.choice(moves)
        if roll() < 0.15:
            aim = random.choice((0, 0, 1, 2))
        holds = 0.9 if state.player.vy < 0 else 0.3
        jump = roll() < (holds if jump else jumpy)
        gun = RECALL if state.rounds and roll() < 0.7 else 0
        if trigger_happy and state.ammo and roll() < 0.12:
            gun = SWAP if len(state.player.barrels) > 1 and roll() < 0.3 else FIRE
        skill = random.choice(skills) if skills and roll() < 0.1 else 0
        yield press(move, aim, int(jump), gun, skill), 1
