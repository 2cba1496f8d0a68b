"""A stretch of play with the state before each step, and what can be read from it."""

from typing import Final

from rogue_env.level.model import Box
from rogue_env.level.track import Point
from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import SWAP, Buttons, press
from rogue_env.sim.cache import LevelCache
from rogue_env.sim.events import AntimatterFired, Bounced, Fired
from rogue_env.sim.state import State
from rogue_env.sim.world import World

from .berths import shift
from .stepping import play
from .targets import Target
from .tricks import Pose, Trick, deeds

_MOVED: Final = 0.1  # tiles
_TOUCHING: Final = 1.25  # tiles between centres


class Take:
    def __init__(self, cache: LevelCache, first: State) -> None:
        self._cache, self.states = cache, [first]
        self.actions: list[Buttons] = []
        self.contacts: list[list[Point]] = []  # in each step, of rounds and of feet
        self.barrels: list[list[str]] = []  # that were fired

    def part(self, first: int, last: int) -> "Take":
        """From the state at `first` to that at `last`."""
        part = Take(self._cache, self.states[first])
        part.states, part.actions = self.states[first : last + 1], self.actions[first:last]
        part.contacts, part.barrels = self.contacts[first:last], self.barrels[first:last]
        return part

    def followed_by(self, rest: "Take") -> "Take":
        whole = Take(self._cache, self.states[0])
        whole.states, whole.actions = self.states + rest.states[1:], self.actions + rest.actions
        whole.contacts, whole.barrels = self.contacts + rest.contacts, self.barrels + rest.barrels
        return whole

    def until_a_crate_moves(self, first: int) -> int:
        """The end of the step in which one does, from `first` on."""
        for step in range(first + 1, len(self.actions)):
            if self.part(first, step).moved_crates():
                return step
        return len(self.actions)

    def moved_crates(self) -> list[int]:
        first, last = self.states[0], self.states[-1]
        return [i for i in range(len(first.crates)) if shift(self._cache, first, last, i) > _MOVED]

    def used_crates(self) -> int:
        """A mask of those that are moved, touched or shot at."""
        mask = sum(1 << index for index in self.moved_crates())
        for step, state in enumerate(self.states[1:]):
            for x, y in [(state.player.x, state.player.y), *self.contacts[step]]:
                for index in state.awake_crates:
                    crate = state.crates[index]
                    if abs(crate.x - x) < _TOUCHING and abs(crate.y - y) < _TOUCHING:
                        mask |= 1 << index
        return mask

    def met_enemies(self) -> list[int]:
        """Those that the player comes up against."""
        met: list[int] = []
        for state in self.states:
            for index in state.awake:
                enemy, player = state.enemies[index], state.player
                wide, tall = enemy.half_width + _TOUCHING, enemy.half_height + 2 * _TOUCHING
                if abs(enemy.x - player.x) < wide and abs(enemy.y - player.y) < tall:
                    met.append(index)
        return sorted(set(met))

    def swept(self) -> list[Box]:
        """Boxes that hold every move of the player and of the rounds."""
        boxes = []
        for before, after in zip(self.states, self.states[1:]):  # noqa: B905
            boxes.append(span(before.player.x, before.player.y, after.player.x, after.player.y))
            boxes += [(r.x - 2, r.y - 2, r.x + 2, r.y + 2) for r in after.rounds if not r.resting]
        return boxes

    def as_trick(self, sandbox: World, target: Target) -> Trick:
        """With no entries yet."""
        first, last, moved = self.states[0], self.states[-1], self.moved_crates()
        sandbox.adopt(first)
        before, poses = deeds(sandbox), []
        for state in self.states:
            sandbox.adopt(state)
            body = state.player
            crates = tuple([(i, state.crates[i].x, state.crates[i].y) for i in moved])
            done = deeds(sandbox) - before
            decoy = None if state.decoy is None else state.decoy.x
            x, y, vx, vy, ammo = body.x, body.y, body.vx, body.vy, state.ammo
            poses.append(Pose(x, y, vx, vy, body.grounded, body.facing, ammo, done, crates, decoy))
        lost = last.rounds_lost - first.rounds_lost
        damage = max(0, first.player.health - last.player.health)
        trick = Trick(self.actions, poses, [], target, first.tick, False, lost, damage)
        return trick._replace(barrel=self._first_barrel())

    def _first_barrel(self) -> str:
        """One that is picked up on the way counts: at a second try, it is not there to pick up."""
        for step, buttons in enumerate(self.actions if any(self.barrels) else []):
            if buttons.gun == SWAP or self.barrels[step]:
                return self.states[step].player.barrel
        return ""


def span(x: float, y: float, to_x: float, to_y: float) -> Box:
    """Of a body that moves from one place to another."""
    return min(x, to_x) - 0.3, min(y, to_y) - 0.4, max(x, to_x) + 0.3, max(y, to_y) + 0.4


def record_take(sandbox: World, start: State, actions: list[Buttons], ticks: int = STEP) -> Take:
    """Each of `actions` lasts `ticks`. The take has one for each step, as near as can be."""
    sandbox.adopt(start.copy())
    take, player = Take(sandbox.cache, start), sandbox.state.player
    by_tick = [buttons for buttons in actions for _ in range(ticks)]
    for first in range(0, len(by_tick), STEP):
        if sandbox.state.outcome != "playing":
            break
        step = by_tick[first : first + STEP]
        take.contacts.append([])
        take.barrels.append([])
        for buttons in step:
            play(sandbox, buttons, None, 1)
            take.contacts[-1] += [(e.x, e.y) for e in sandbox.events if isinstance(e, Bounced)]
            if player.grounded and not take.states[-1].player.grounded:  # it may leave at once
                take.contacts[-1].append((player.x, player.y))
            take.barrels[-1] += [e.barrel for e in sandbox.events if isinstance(e, Fired)]
            take.barrels[-1] += [
                player.barrel for e in sandbox.events if isinstance(e, AntimatterFired)
            ]
        take.actions.append(_as_one(step))
        take.states.append(sandbox.state.copy())
    return take


def _as_one(step: list[Buttons]) -> Buttons:
    """The held buttons of the step's middle, and any tap."""
    middle = step[len(step) // 2]
    gun = middle.gun or max([buttons.gun for buttons in step])
    skill = middle.skill or max([buttons.skill for buttons in step])
    return press(middle.move, middle.aim, middle.jump, gun, skill)
