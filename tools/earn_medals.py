"""`python -m tools.earn_medals [TRIAL...]`: finds and stores the wins that earn the trials' medals.

The solver stops at any win, however slow or wasteful. From its wins, this looks for the fastest
with each number of rounds kept, and prints their times: a par is set by those.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import typer

from rogue_env.level.load import level_path, load_level, trials
from rogue_env.level.units import TICK_RATE
from rogue_env.players.improvising.archive import Trail, actions_of
from rogue_env.players.improvising.fumbling import Fumbler
from rogue_env.players.improvising.search import Aim, Budget, Search
from rogue_env.players.improvising.stepping import armed_rounds, play
from rogue_env.sim.buttons import SIZES, Buttons
from rogue_env.sim.enemies.bystander import memory_of
from rogue_env.sim.rank import medals, performance
from rogue_env.sim.state import State
from train.search.scenario import SEARCH, Route, Scenario
from train.search.solve import solve

WINS = Path(__file__).resolve().parents[1] / "tests" / "wins" / "trials"

_SEED = 0
_TURNS = 8  # of searching, exploring and trimming, among which the steps are shared
_LONGEST = 40 * TICK_RATE
_SEARCH_STEPS = 2_000
_WASTE = 0.15  # a stage's weight, for each round that it has lost
_FRESH_PICKS = 30  # after which a stage has half its weight
_WHIMS = 0.0, 0.0, 0.1, 0.3  # chances of a stray press: a fumbler fires mostly at what it sees


class Win(NamedTuple):
    ticks: int
    actions: list[Buttons]


@dataclass
class Place:
    state: State
    trail: Trail | None
    picks: int = 0


@dataclass
class Stage:
    """The places with the same deeds done and the same rounds left."""

    weight: float
    picks: int = 0
    known: dict[Hashable, Place] = field(default_factory=dict)
    places: list[Place] = field(default_factory=list)


class Contest:
    """The fastest win yet for each number of rounds kept, and the soonest way to each situation."""

    def __init__(self, scenario: Scenario) -> None:
        self._world, self._random = scenario.begin(_SEED), Random(_SEED)
        self._start = Place(self._world.state.copy(), None)
        self._stages: dict[Hashable, Stage] = {}
        self._trail: Trail | None = None
        self._spent = 0
        self.wins: dict[int, Win] = {}
        self._note()

    def follow(self, actions: Sequence[Buttons]) -> None:
        self._go_to(self._start)
        for buttons in actions:
            if not self._step(buttons):
                return
            self._note()

    def search(self, steps: int) -> None:
        """Let the solver go on from where exploring has got to."""
        end = self._spent + steps
        while self._spent < end:
            place = self._some_place()
            self._go_to(place)
            search = Search(self._world, self._random.getrandbits(32), Aim(last_tick=_LONGEST))
            if actions := search.run(Budget(_SEARCH_STEPS), None):
                self.follow(actions_of(place.trail) + actions)
            self._spent += search.spent + 1

    def explore(self, steps: int) -> None:
        random, end = self._random, self._spent + steps
        while self._spent < end:
            self._go_to(self._some_place())
            fumbler, whim = Fumbler(self._world, random, 0), random.choice(_WHIMS)
            for _ in range(random.randint(5, 40)):
                buttons = fumbler(self._world)
                if random.random() < whim:
                    buttons = buttons._replace(**_stray_press(random))
                if not self._step(buttons):
                    break
                self._note()

    def trim(self, steps: int) -> None:
        """Try the best wins with a few steps left out or changed."""
        end = self._spent + steps
        while self.wins and self._spent < end:
            self._try(self._varied(self.wins[self._random.choice(list(self.wins))].actions))
        for win in list(self.wins.values()):
            self.follow(win.actions)

    def _try(self, actions: list[Buttons]) -> None:
        self._go_to(self._start)
        for buttons in actions:
            if not self._step(buttons):
                return

    def _varied(self, actions: list[Buttons]) -> list[Buttons]:
        random, varied = self._random, actions + actions[-1:] * 5
        first, length = random.randrange(len(actions)), random.choice([1, 1, 1, 2, 3, 5, 9, 17])
        if random.random() < 0.5:
            del varied[first : first + length]
        else:
            change = _stray_press(random)
            varied[first : first + length] = [
                buttons._replace(**change) for buttons in varied[first : first + length]
            ]
        return varied

    def _some_place(self) -> Place:
        stages = list(self._stages.values())
        weights = [stage.weight / (_FRESH_PICKS + stage.picks) for stage in stages]
        (stage,) = self._random.choices(stages, weights)
        place = min(self._random.choices(stage.places, k=4), key=lambda place: place.picks)
        stage.picks, place.picks = stage.picks + 1, place.picks + 1
        return place

    def _go_to(self, place: Place) -> None:
        self._world.adopt(place.state.copy())
        self._trail = place.trail

    def _step(self, buttons: Buttons) -> bool:
        """Whether there is any point in going on."""
        world, state = self._world, self._world.state
        play(world, buttons)
        self._trail, self._spent = Trail(buttons, self._trail), self._spent + 1
        if state.bystanders_shot:
            return False
        if state.outcome == "won":
            kept = performance(world).rounds
            if state.tick <= self._ticks_to_beat(kept):
                self.wins = {n: w for n, w in self.wins.items() if n > kept or w.ticks < state.tick}
                self.wins[kept] = Win(state.tick, actions_of(self._trail))
        return state.outcome == "playing" and state.tick < self._ticks_to_beat(world.magazine)

    def _ticks_to_beat(self, kept: int) -> int:
        return min((win.ticks for n, win in self.wins.items() if n >= kept), default=_LONGEST)

    def _note(self) -> None:
        state = self._world.state
        lost = state.rounds_lost + state.rounds_reclaimed
        crates = tuple(int(crate.y) for crate in state.crates if crate.resting)
        mines = frozenset((r.x // 8, r.y // 3) for r in armed_rounds(state) if r.resting)
        deeds = state.enemies_left, state.switches_on, state.doors_open, state.taken, crates, mines
        if (stage := self._stages.get((deeds, lost))) is None:
            stage = self._stages[deeds, lost] = Stage(_WASTE**lost)
        key = _situation(state)
        if (place := stage.known.get(key)) is None:
            stage.known[key] = Place(state.copy(), self._trail)
            stage.places.append(stage.known[key])
        elif state.tick < place.state.tick:
            place.state, place.trail = state.copy(), self._trail


def _stray_press(random: Random) -> dict[str, int]:
    channel = random.randrange(len(SIZES))
    return {Buttons._fields[channel]: random.randrange(SIZES[channel])}


def _situation(state: State) -> Hashable:
    player = state.player
    return (
        (int(player.x), math.floor(player.y), player.grounded, player.vy < 0, player.barrel),
        tuple((round_.mode, round_.x // 3, round_.y // 3) for round_ in state.rounds),
        tuple((int(crate.x), int(crate.y)) for crate in state.crates),
        tuple(enemy.mode if enemy.health else "" for enemy in state.enemies),
        tuple(memory_of(e).has_helped for e in state.enemies if not e.row.hostile),
        state.decoy and state.decoy.x // 2,
    )


def fastest_wins(scenario: Scenario, steps: int) -> dict[int, Win]:
    """By the rounds kept. Each is faster than all that keep more."""
    contest, share = Contest(scenario), steps // _TURNS // 3
    contest.follow(solve(scenario.level, _SEED, steps).actions)
    for _ in range(_TURNS):
        contest.explore(share)
        contest.search(share)
        contest.trim(share)
    return contest.wins


def earn_medals(trial: str, steps: int) -> bool:
    """Stores nothing unless both are earned."""
    level, name = load_level(trial), level_path(trial).stem
    if (par := level.par) is None:
        raise SystemExit(f"{name} has no [par]")
    scenario = Scenario(level.source)
    wins = sorted(fastest_wins(scenario, steps).items(), reverse=True)
    times = ", ".join(f"{win.ticks / TICK_RATE:.1f} s with {kept}" for kept, win in wins)
    print(f"{name}: par is {par.time:g} s with {par.rounds}; {times or 'no win'}", flush=True)

    routes: dict[str, Route] = {}
    missing = {"time", "rounds"}
    for _, win in wins:
        route = Route(scenario, _SEED, win.actions)
        if missing & set(earned := medals(par, performance(route.end()))):
            routes["-".join([name, *earned])] = route
            missing -= set(earned)
    if missing:
        print(f"{name}: no medal for {' or '.join(sorted(missing))}")
        return False
    for old in WINS.glob(f"{name}-*.replay"):
        old.unlink()
    for stem, route in routes.items():
        (WINS / f"{stem}.replay").write_bytes(route.record(SEARCH).to_bytes())
    return True


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Default: every trial.")] = None,
    steps: Annotated[int, typer.Option(min=1000, help="To spend on each.")] = 1_500_000,
) -> None:
    """Exit status 1 unless every medal is earned."""
    earned = [earn_medals(trial, steps) for trial in names or trials()]
    raise typer.Exit(0 if all(earned) else 1)


if __name__ == "__main__":
    typer.run(main)
