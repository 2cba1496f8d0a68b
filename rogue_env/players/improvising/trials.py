"""Tries a plan for a trick on a copy of the world, and says how it went."""

import math
from random import Random
from typing import Final

from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import FIRE, GADGET, RELEASED, Buttons, press
from rogue_env.sim.state import State
from rogue_env.sim.world import World

from ..human.fingers import FRAME_SKIP, Limits
from .plans import fumbled, presses
from .stepping import has_a_round_in_flight, play, stock
from .targets import Target, is_attained
from .tricks import Pose, Trick, deeds

# Scores, in steps of the trick.
_DONE: Final = 1_000.0
_DEATH: Final = 2_000.0
_WOUND: Final = 150.0
_LOST_ROUND: Final = 300.0
_SHOT_ON_THE_RUN: Final = 6.0  # it cannot be lined up by the marker
_DROP_ON_THE_RUN: Final = 25.0  # a decoy, which is of use only in the right place
_PRESS: Final = 0.5
_GAP: Final = 8.0  # for each tile from a pose

# Differences from a pose, in tiles.
_SPEED: Final = 3.0  # for each tile a tick
_FOOTING: Final = 0.4
_CRATE: Final = 2.0
_AMMO: Final = 1.5
_DEED: Final = 4.0
_ON_TRACK: Final = 1.2

_BACK: Final = 3  # poses before the last one matched that are looked at
_ON: Final = 5
_AFTERMATH: Final = 4  # steps
_LONGEST_LURE: Final = 75  # steps
_LONGEST_FALL: Final = 25  # steps for which a plan that ends in the air is seen through


class Trial:
    def __init__(self) -> None:
        self.actions: list[Buttons] = []  # as far as they were played
        self.trail: list[tuple[float, float, int]] = []  # x, y and ammo after each
        self.step = 0  # of the trick: where it ends up
        self.score = 0.0
        self.done = False
        self.works = False  # it is done, or well on its way, at no more than the trick's own cost
        self.harm = 0.0  # beyond that cost, in lives


class Trials:
    """For one try at one trick."""

    def __init__(self, sandbox: World, trick: Trick, target: Target, deeds_before: int) -> None:
        self._world, self._trick, self._target = sandbox, trick, target
        self._deeds_before = deeds_before
        self.steps_played = 0

    def nearest(self, world: World, expected: int) -> int:
        """All the poses of a wait are alike, so in one it goes by the step that is `expected`."""
        poses, player = self._trick.poses, world.state.player
        gaps = [self._gap(world, pose) for pose in poses]
        if 0 < expected < len(poses) and poses[expected] == poses[expected - 1]:
            if gaps[expected] < _ON_TRACK and not (player.vx or player.vy):
                return expected
        return gaps.index(min(gaps))

    def run(self, start: State, step: int, plan: list[Buttons], ticks: int = STEP) -> Trial:
        """`step` is the trick's own that matches `start`, and `ticks` the length of an action."""
        world, trial, poses = self._world, Trial(), self._trick.poses
        world.adopt(start.copy())
        state, player = world.state, world.state.player
        rounds, first, cost, best, fit = stock(world), step, 0.0, -math.inf, -math.inf
        for count in range(len(plan) + _LONGEST_LURE):
            if count >= len(plan) and (state.decoy is None or poses[-1].decoy is None):
                break
            # Whoever is lured may have further to come than when the trick was found.
            buttons = plan[count] if count < len(plan) else RELEASED
            if buttons.gun == FIRE and player.held.gun != FIRE and player.grounded and player.vx:
                cost += _SHOT_ON_THE_RUN
            if buttons.skill == GADGET != player.held.skill and state.decoy is None:
                is_still = player.grounded and not (player.vx or buttons.move)
                cost += 0.0 if is_still else _DROP_ON_THE_RUN
            play(world, buttons, None, ticks)
            trial.actions.append(buttons)
            trial.trail.append((player.x, player.y, state.ammo))
            trial.done = is_attained(self._target, world)
            if trial.done or state.outcome != "playing":
                break
            fit, middle = -math.inf, step
            for near in range(max(0, middle - _BACK), min(len(poses), middle + _ON)):
                value = near - _GAP * self._gap(world, poses[near])
                if value > fit:
                    fit, step = value, near
            best = max(best, fit)
        played = len(trial.actions) * ticks / STEP
        self.steps_played += int(played)
        on_track = step - fit < _GAP * _ON_TRACK and step - first >= played / 2 > 4
        on_track = on_track and step < len(poses) - _ON
        if not (trial.done or on_track):
            self._see_through(world)
        elif trial.done and self._trick.forgiveness >= 0:
            self._come_to_rest(world)
        wounds = max(0, start.player.health - player.health - self._trick.damage)
        lost = max(0, rounds - stock(world) - self._trick.rounds_lost)
        died = state.outcome == "died"
        trial.step, trial.harm = step, 1.0 if died else min(1.0, (wounds + lost) / 2)
        trial.works = (trial.done or on_track) and not trial.harm
        cost += (
            _DEATH * died + _WOUND * wounds + _LOST_ROUND * lost + _PRESS * presses(trial.actions)
        )
        trial.score = (_DONE - played if trial.done else max(-_DONE, (best + fit) / 2)) - cost
        return trial

    def forgiveness(
        self, start: State, step: int, plan: list[Buttons], limits: Limits, seed: int, tries: int
    ) -> float:
        """The share of tries with slips of timing that work, less the harm that they come to."""
        total, random = 0.0, Random(seed)
        for _ in range(tries):
            slipped = fumbled(plan, start.player.held, limits, random)
            trial = self.run(start, step, slipped, FRAME_SKIP)
            total += trial.works - trial.harm
        return total / tries

    def _see_through(self, world: World) -> None:
        state = world.state
        held = press(state.player.held.move, gun=state.player.held.gun)
        for _ in range(_LONGEST_FALL):
            if state.outcome != "playing":
                break
            if state.player.grounded and not has_a_round_in_flight(world):
                break
            play(world, held)
            self.steps_played += 1

    def _come_to_rest(self, world: World) -> None:
        """A trick is no good if it ends in front of an enemy, or too fast to stop."""
        state = world.state
        for _ in range(_AFTERMATH):
            if state.outcome == "playing" and (state.player.vx or world.awake):
                play(world, RELEASED)
                self.steps_played += 1

    def _gap(self, world: World, pose: Pose) -> float:
        state, player = world.state, world.state.player
        gap = abs(player.x - pose.x) + abs(player.y - pose.y)
        gap += _SPEED * (abs(player.vx - pose.vx) + abs(player.vy - pose.vy))
        gap += _FOOTING * (player.grounded != pose.grounded)
        gap += _AMMO * (bool(state.ammo) != bool(pose.ammo))
        if pose.deeds:
            gap += _DEED * max(0, pose.deeds + self._deeds_before - deeds(world))
        if pose.decoy is not None:
            gap += _DEED if state.decoy is None else _CRATE * abs(state.decoy.x - pose.decoy)
        for index, x, y in pose.crates:
            crate = state.crates[index]
            gap += _CRATE * (abs(crate.x - x) + abs(crate.y - y))
        return gap
