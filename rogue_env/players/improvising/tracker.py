"""Does one trick in closed loop: keeps a plan that works, and finds another when it stops."""

from random import Random
from typing import Final, NamedTuple

from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import MOVE_FOR, RELEASED, Buttons, press
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import State
from rogue_env.sim.world import World

from ..human.fingers import Limits
from .plans import mutated, runs_and_jumps
from .stepping import stock
from .targets import Target
from .trials import Trial, Trials
from .tricks import Entry, Trick, deeds

_HORIZON: Final = 32  # steps that are planned of a long trick
_SEEN_WHOLE: Final = 48  # one with no more than this left is planned to its end
_SPARE_STEPS: Final = 5  # after the trick's own, for a plan that runs late
_CHECK_EVERY: Final = 3  # steps, while anything hostile is in view
_CHOOSY_STEPS: Final = 16  # the longest that it passes over plans for being too tight
_FORGIVENESS: Final = 30.0  # its worth in a plan's score
_SLIP_TRIES: Final = 4
_EAGER_STEPS: Final = 15  # of finding nothing that works, after which it looks only now and then
_NOW_AND_THEN: Final = 0.25


class Care(NamedTuple):
    """How much thought a player gives to a move."""

    plans: int = 24  # tried for one decision, at most
    choices: int = 1  # that work, among which it takes the most forgiving
    limits: Limits | None = None  # of its hands, if it allows for them


class Tracker:
    def __init__(
        self, trick: Trick, entry: Entry, world: World, sandbox: World, care: Care, random: Random
    ) -> None:
        self.trick, self._care, self._random = trick, care, random
        self.target = _within_means(trick, world)
        before = deeds(world) - trick.poses[entry.step].deeds
        self._trials = Trials(sandbox, trick, self.target, before)
        self._trial: Trial | None = None  # the plan being followed
        self._at = 0  # its next step
        self._from = 0  # the trick's own step at which it began
        self._draft: list[Buttons] = []  # the best that did not work, to be improved on
        self._passed_over = self._steps = self._in_vain = 0

    @property
    def is_under_way(self) -> bool:
        return self._trial is not None

    @property
    def steps_imagined(self) -> int:
        return self._trials.steps_played

    def step(self, world: World, scene: Scene) -> Buttons | None:
        """None if the player is on its feet, and nothing would work from here and now."""
        trial = self._trial
        self._steps = 0 if trial is None else self._steps + 1
        if self._steps > 2 * len(self.trick.actions) + _HORIZON and world.state.player.grounded:
            self._trial = None  # it is going round in circles
            return None
        is_a_long_wait = self._in_vain > _EAGER_STEPS and not (scene.enemies or self._passed_over)
        if is_a_long_wait and self._random.random() > _NOW_AND_THEN:
            return None
        if trial is None or not self._still_holds(trial, world, scene):
            trial = self._trial = self._replan(world, _as_believed(world, scene))
            self._at, self._in_vain = 0, self._in_vain + 1 if trial is None else 0
        if trial is None:
            return None
        self._at += 1
        return trial.actions[self._at - 1]

    def _still_holds(self, trial: Trial, world: World, scene: Scene) -> bool:
        at, state = self._at, world.state
        if at >= len(trial.actions) or not trial.works:
            return False
        if trial.trail[at - 1] != (state.player.x, state.player.y, state.ammo):
            return False
        if trial.actions[at - 1].gun != state.player.held.gun:
            return False  # to hold it on would be to press it again
        if not trial.done and at > len(trial.actions) // 2:
            return False
        return at % _CHECK_EVERY > 0 or not (scene.enemies or scene.shots)

    def _replan(self, world: World, start: State) -> Trial | None:
        care, trials, last, random = self._care, self._trials, self._trial, self._random
        step = self._from = trials.nearest(world, 0 if last is None else self._from + self._at)
        left, grounded = len(self.trick.actions) - step, start.player.grounded
        length = left + 3 * _SPARE_STEPS if left <= _SEEN_WHOLE else _HORIZON
        plans = [self._from_here(world, step), self._script(step + 1), self._script(step - 1)]
        if last is not None:
            rest = last.actions[self._at :]
            rest += rest[-1:] * _SPARE_STEPS if last.done else self._script(last.step)
            best = trials.run(start, step, rest[: max(length, len(last.actions) - self._at)])
            if best.works:
                return best
            plans.append(rest)
        elif self._draft:
            plans.append(self._draft)
        if not grounded:
            plans += [[press(move, jump=1)] * length for move in MOVE_FOR]
        tried: list[Trial] = []
        working: list[Trial] = []
        wanted = care.choices if grounded else 1
        # One that is only waiting has the next step to think in as well.
        for count in range(care.plans if last is not None else max(len(plans), care.plans // 3)):
            if count < len(plans):
                plan = plans[count]
            elif random.random() < 0.1:
                plan = runs_and_jumps(random, length)
            else:
                parent = max(tried, key=_score) if random.random() < 0.7 else tried[0]
                plan = mutated(parent.actions + parent.actions[-1:] * _SPARE_STEPS, random)
            tried.append(trials.run(start, step, plan[: length + _SPARE_STEPS] or [RELEASED]))
            if tried[-1].works:
                working.append(tried[-1])
                if len(working) >= wanted:
                    break
        best = max(working or tried, key=_score)
        self._draft = best.actions
        if not grounded:
            return best
        return self._most_forgiving(start, step, working, last is not None) if working else None

    def _most_forgiving(
        self, start: State, step: int, working: list[Trial], is_committed: bool
    ) -> Trial | None:
        limits = self._care.limits
        if limits is None:
            return max(working, key=_score)
        seed = self._random.getrandbits(32)
        shares = [
            self._trials.forgiveness(start, step, trial.actions, limits, seed, _SLIP_TRIES)
            for trial in working
        ]
        merits = [trial.score + _FORGIVENESS * share for trial, share in zip(working, shares)]  # noqa: B905
        best = merits.index(max(merits))
        self._draft = working[best].actions
        wanted = self.trick.forgiveness - 0.3 - self._passed_over / _CHOOSY_STEPS
        if shares[best] < wanted and not is_committed:
            self._passed_over += 1
            return None
        self._passed_over = 0
        return working[best]

    def _script(self, step: int) -> list[Buttons]:
        """The trick's own buttons from a step on."""
        actions = self.trick.actions
        return actions[max(0, step) :] + actions[-1:] * _SPARE_STEPS

    def _from_here(self, world: World, step: int) -> list[Buttons]:
        """The script, after a run to where it goes on from."""
        pose, player = self.trick.poses[step], world.state.player
        if not (player.grounded and pose.grounded):
            return self._script(step)
        steps = round((pose.x - player.x) / (world.cache.motion.speed * STEP))
        heading = player.facing if not steps else 1 if steps > 0 else -1
        run = [press(MOVE_FOR[heading])] * abs(steps)
        if heading != pose.facing and not self._script(step)[0].move:
            run += [press(MOVE_FOR[heading]), press(MOVE_FOR[pose.facing]), RELEASED]
        if player.held.jump and not run:
            run.append(press(player.held.move))  # a press needs a release before it
        return run + self._script(step)


def _score(trial: Trial) -> float:
    return trial.score


def _within_means(trick: Trick, world: World) -> Target:
    """The trick's target, less what was already amiss and the trick cannot put right."""
    target, moved = trick.target, [index for index, _, _ in trick.poses[0].crates]
    crates = tuple([crate for crate in target.crates if crate[0] in moved])
    rounds = min(target.rounds, stock(world) - trick.rounds_lost)
    return target._replace(crates=crates, rounds=rounds)


def _as_believed(world: World, scene: Scene) -> State:
    """The world's state, with the enemies and shots that the scene shows in place of its own."""
    state = world.state
    if scene.enemies is world.awake:
        return state
    state = state.copy()
    for enemy in scene.enemies:
        state.enemies[enemy.index] = enemy
    state.shots = scene.shots
    return state
