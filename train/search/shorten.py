"""Makes a win better: by playing it afresh from its playbook, and by cutting out its loops."""

from collections.abc import Hashable
from random import Random

from rogue_env.planning.guide import Guide
from rogue_env.players.human.habits import Habits
from rogue_env.players.improvising.archive import phase_key
from rogue_env.players.improvising.improviser import Improviser
from rogue_env.players.improvising.search import PILOT_COST
from rogue_env.players.improvising.stepping import play
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.state import State
from rogue_env.sim.world import World

from .scenario import Route

_STRAY = 2.0  # tiles off the old route, at which a cut is given up
_TIDY_TRIES = 3
_CARE_TAKES = 1.5  # times the steps, which a clean win may take in place of a reckless one
_SPARE_STEPS = 100


def tidy(route: Route) -> Route:
    """The same win as its playbook gives it, if it does."""
    for seed in range(_TIDY_TRIES):
        world = route.scenario.begin(route.seed)
        longest = int(_CARE_TAKES * route.steps) + _SPARE_STEPS
        actions = _fly(world, Improviser(seed, route.playbook, []), longest)
        if world.state.outcome == "won":
            return route._replace(actions=actions)
    return route


def shorten(route: Route, random: Random, steps: int) -> Route:
    """Plays about `steps` in all."""
    shortener = _Shortener(route, random)
    for attempt in range(40):
        if shortener.spent >= steps:
            break
        if attempt % 5 == 0:
            shortener.fly_again(random.randrange(shortener.route.steps) * bool(attempt))
        else:
            shortener.cut_a_loop(steps)
    return shortener.route


def _fly(world: World, player: Improviser, steps: int) -> list[Buttons]:
    guide, actions = Guide(world), list[Buttons]()
    player.may_search = False
    while len(actions) < steps and world.state.outcome == "playing" and not player.is_lost:
        actions.append(
            player.act(world, player.follower.heading(world, guide), world.scene(), None)
        )
        play(world, actions[-1], guide)
    return actions


class _Shortener:
    def __init__(self, route: Route, random: Random) -> None:
        self._world, self._random = route.scenario.begin(route.seed), random
        self._tried: set[tuple[int, int]] = set()
        self.spent = 0
        self._take_up(route)

    def fly_again(self, first: int) -> None:
        """Let a player in a hurry take over at step `first`."""
        route, random, world = self.route, self._random, self._at(first)
        hurry = Habits(fights=random.random() < 0.3, fetch=random.choice((0.0, 3.0)), margin=0.05)
        player = Improviser(random.getrandbits(32), route.playbook, [], hurry)
        actions = _fly(world, player, route.steps - first - 1)
        self.spent += PILOT_COST * len(actions) + player.follower.steps_imagined
        if world.state.outcome == "won":
            self._take_up(route.branch(first, actions))

    def cut_a_loop(self, steps: int) -> None:
        """Where the route comes back to a place with nothing gained, try going straight on."""
        last_visit = {place: step for step, place in enumerate(self._places)}
        loops = [(step, last_visit[place]) for step, place in enumerate(self._places)]
        for first, last in sorted(loops, key=lambda loop: loop[0] - loop[1]):
            if first == last or self.spent >= steps:
                return
            if (first, last) not in self._tried:
                self._tried.add((first, last))
                if self._wins_without(first, last):
                    self._take_up(self.route.branch(first, self.route.actions[last:]))
                    return

    def _take_up(self, route: Route) -> None:
        self._states: list[State] = []  # before each step
        self._places: list[Hashable] = []
        for world in route.along():
            if world.state.outcome == "playing":
                body = world.state.player
                self._states.append(world.state.copy())
                self._places.append((round(body.x), round(body.y), body.grounded, phase_key(world)))
        self.route = route.branch(len(self._states), [])
        self.spent += len(self._states)

    def _at(self, step: int) -> World:
        self._world.adopt(self._states[step].copy())
        return self._world

    def _wins_without(self, first: int, last: int) -> bool:
        state = self._at(first).state
        for step in range(last, self.route.steps):
            was = self._states[step].player
            strays = abs(state.player.x - was.x) + abs(state.player.y - was.y) > _STRAY
            if strays or state.outcome != "playing":
                break
            play(self._world, self.route.actions[step])
            self.spent += 1
        return state.outcome == "won"
