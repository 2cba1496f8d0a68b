"""Turns a way of doing a trick that was stumbled on into one that a player would choose."""

from random import Random
from typing import Final, Literal

from rogue_env.sim.buttons import NONE, RELEASED, Buttons
from rogue_env.sim.state import Player, State
from rogue_env.sim.world import World

from ..human.people import PEOPLE
from .plans import AIM, GUN, JUMP, MOVE, SKILL, mutated, overwritten, runs_and_jumps
from .takes import Take, record_take
from .targets import Target
from .trials import Trial, Trials
from .tricks import Trick, deeds

_HANDS: Final = PEOPLE["regular"].limits._replace(misaim=0.0)
_SLIP_TRIES: Final = 8
_FORGIVENESS: Final = 60.0  # its worth, in steps
_SPARE_STEPS: Final = 6
_Edit = Literal["cut", "skill", "gun", "aim", "jump", "move on", "move early"]
_EDITS: Final[list[_Edit]] = ["cut", "skill", "gun", "aim", "jump", "move on", "move early"]
_CHANNELS: Final = {"skill": SKILL, "gun": GUN, "aim": AIM, "jump": JUMP}


class Polisher:
    def __init__(self, sandbox: World, random: Random, steps: int) -> None:
        """It plays about `steps` on each part of the work."""
        self._sandbox, self._random, self._steps = sandbox, random, steps

    def polish(self, take: Take, target: Target, other_start: State | None) -> tuple[Take, float]:
        """The better take, and how well it bears slips of timing. It is from `other_start` if it
        can be done from there."""
        mended = None if other_start is None else self._mend(take, target, other_start)
        mended = mended or self._mend(take, target, take.states[0])
        if mended is None:
            return take, 0.0  # it takes presses finer than a step, and is kept as it was played
        take, forgiveness = self._ease(self._simplify(mended, target), target)
        first, start = 0, take.states[0].player
        while first < len(take.actions) - 1 and _is_idle(take, first, start):
            first += 1  # whoever follows it finds its own moment
        return take.part(first, len(take.actions)), forgiveness

    def _mend(self, take: Take, target: Target, start: State) -> Take | None:
        """A take that attains the target, if one is found near this one."""
        trials = self._trials(take, target)
        best = trials.run(start, 0, _with_time_to_spare(take.actions))
        while not best.done and trials.steps_played < self._steps:
            trial = trials.run(start, 0, mutated(_with_time_to_spare(best.actions), self._random))
            if trial.done or trial.score >= best.score:
                best = trial
        return record_take(self._sandbox, start, best.actions) if best.done else None

    def _simplify(self, take: Take, target: Target) -> Take:
        """Without the waste, the wounds and the lost rounds that it can do without."""
        trials, start = self._trials(take, target, True), take.states[0]
        best = trials.run(start, 0, take.actions)
        size = len(best.actions)
        while size and trials.steps_played < self._steps:
            first = 0
            while first < len(best.actions) and trials.steps_played < self._steps:
                for edit in _EDITS:
                    plan = _simpler(best.actions, first, size, edit)
                    if plan != best.actions:
                        best = _better(best, trials.run(start, 0, _with_time_to_spare(plan)))
                first += size
            size //= 2
        while best.harm and trials.steps_played < 2 * self._steps:
            best = _better(best, trials.run(start, 0, self._variant(best)))
        return record_take(self._sandbox, start, best.actions)

    def _ease(self, take: Take, target: Target) -> tuple[Take, float]:
        """The variant that best bears slips of timing, and how well it does."""
        trials, start = self._trials(take, target), take.states[0]
        seed = self._random.getrandbits(32)
        best = trials.run(start, 0, take.actions)
        share = trials.forgiveness(start, 0, best.actions, _HANDS, seed, _SLIP_TRIES)
        while share < 1 and trials.steps_played < 2 * self._steps:
            trial = trials.run(start, 0, self._variant(best))
            if trial.done and trial.works and trial.actions != best.actions:
                needed = share + (best.score - trial.score) / _FORGIVENESS
                if needed < 1:
                    own = trials.forgiveness(start, 0, trial.actions, _HANDS, seed, _SLIP_TRIES)
                    if own >= needed:
                        best, share = trial, own
        return record_take(self._sandbox, start, best.actions), share

    def _variant(self, trial: Trial) -> list[Buttons]:
        random, plan = self._random, _with_time_to_spare(trial.actions)
        if random.random() < 0.05:
            return runs_and_jumps(random, len(plan))
        for _ in range(random.choice([1, 1, 2, 3])):
            plan = mutated(plan, random)
        return _with_time_to_spare(plan)

    def _trials(self, take: Take, target: Target, is_strict: bool = False) -> Trials:
        trick: Trick = take.as_trick(self._sandbox, target)
        if is_strict:
            trick = trick._replace(damage=0, rounds_lost=0)
        self._sandbox.adopt(take.states[0])
        return Trials(self._sandbox, trick, target, deeds(self._sandbox))


def _simpler(plan: list[Buttons], first: int, size: int, edit: _Edit) -> list[Buttons]:
    """With some steps cut out, or one button left alone in them."""
    if first >= len(plan):
        return plan
    if edit == "cut":
        return plan[:first] + plan[first + size :]
    if edit in _CHANNELS:
        return overwritten(plan, first, size, _CHANNELS[edit], NONE)
    held = plan[max(0, first - 1) if edit == "move on" else min(len(plan) - 1, first + size)]
    return overwritten(plan, first, size, MOVE, held.move)


def _is_idle(take: Take, step: int, start: Player) -> bool:
    player, buttons = take.states[step + 1].player, take.actions[step]
    is_still = player.x == start.x and player.y == start.y and player.facing == start.facing
    return is_still and not (buttons.jump or buttons.gun or buttons.skill)


def _with_time_to_spare(plan: list[Buttons]) -> list[Buttons]:
    return plan + (plan[-1:] or [RELEASED]) * _SPARE_STEPS


def _better(best: Trial, trial: Trial) -> Trial:
    return trial if trial.done and trial.score > best.score else best
