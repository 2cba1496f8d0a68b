"""Makes a winning route shorter: by cutting out its loops, and by flying its tail again."""

from collections.abc import Hashable
from random import Random

from rogue_env.env.rogue import RogueEnv, Snapshot
from rogue_env.players.human.habits import Habits
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.buttons import Buttons

from .archive import phase_key
from .explore import PILOT_COST, Budget

_STRAY = 2.0  # tiles off the old route, at which a cut is given up


class Route:
    """Winning actions, with the state before each."""

    def __init__(self, env: RogueEnv, start: Snapshot, actions: list[Buttons]) -> None:
        self.actions: list[Buttons] = []
        self.states: list[Snapshot] = []
        self.places: list[Hashable] = []
        env.rewind(start)
        for action in actions:
            player = env.world.state.player
            self.actions.append(action)
            self.states.append(env.clone_state())
            self.places.append((round(player.x), round(player.y), player.grounded, phase_key(env)))
            if env.advance(action)[1]:
                break


def shorten(
    env: RogueEnv, start: Snapshot, actions: list[Buttons], random: Random, budget: Budget
) -> list[Buttons]:
    route, tried = Route(env, start, actions), set[tuple[int, int]]()
    for attempt in range(40):
        if not budget:
            break
        if attempt % 5 == 0:
            better = _fly_again(
                env, route, random.randrange(len(route.actions)) * bool(attempt), random, budget
            )
        else:
            better = _cut_a_loop(env, route, tried, budget)
        if better:
            budget.spend(len(better))
            route = Route(env, start, better)
    return route.actions


def _fly_again(
    env: RogueEnv, route: Route, first: int, random: Random, budget: Budget
) -> list[Buttons] | None:
    """Let a pilot in a hurry take over at step `first`."""
    env.rewind(route.states[first])
    hurry = Habits(fights=random.random() < 0.3, fetch=random.choice((0.0, 3.0)), margin=0.05)
    pilot, actions, over = Pilot(random.getrandbits(32), hurry), route.actions[:first], False
    while not over and len(actions) < len(route.actions) - 1:
        actions.append(pilot(env))
        over = any(env.advance(actions[-1])[1:])
    budget.spend(PILOT_COST * (len(actions) - first))
    return actions if env.world.state.outcome == "won" else None


def _cut_a_loop(
    env: RogueEnv, route: Route, tried: set[tuple[int, int]], budget: Budget
) -> list[Buttons] | None:
    """Where the route comes back to a place with nothing gained, try going straight on."""
    last_visit = {place: step for step, place in enumerate(route.places)}
    loops = sorted(
        ((step, last_visit[place]) for step, place in enumerate(route.places)),
        key=lambda loop: loop[0] - loop[1],
    )
    for first, last in loops:
        if first == last or not budget:
            break
        if (first, last) not in tried:
            tried.add((first, last))
            if _wins_without(env, route, first, last, budget):
                return route.actions[:first] + route.actions[last:]
    return None


def _wins_without(env: RogueEnv, route: Route, first: int, last: int, budget: Budget) -> bool:
    env.rewind(route.states[first])
    step = last
    for step in range(last, len(route.actions)):
        player, was = env.world.state.player, route.states[step].state.player
        if abs(player.x - was.x) + abs(player.y - was.y) > _STRAY:
            break
        if env.advance(route.actions[step])[1]:
            break
    budget.spend(step - last + 1)
    return env.world.state.outcome == "won"
