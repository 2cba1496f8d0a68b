"""Where neither the observation nor the reward uses the planner, it does not run."""

import numpy as np
import pytest

from rogue_env.env import layout
from rogue_env.env.rewards import SHAPED
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.cache import cache_of
from tests.env.episodes import LEVELS, make, random_actions, trace
from tests.plain import plain

NO_PROGRESS = SHAPED | {"progress": 0}

each_blind_view = pytest.mark.parametrize(
    "view", [{"guidance": False}, {"obs_type": "pixels"}], ids=["no guidance", "pixels"]
)


def started(level=LEVELS[1], **arguments):
    env = make(level, **arguments).unwrapped
    env.reset(seed=0)
    return env


def plans(**arguments):
    """Whether the planner was called in some play and a restore, and whether there is a guide."""
    cache_of.cache_clear()
    env = started(**arguments)
    trace(env, random_actions(100))
    env.restore_state(env.clone_state())
    trace(env, random_actions(20))
    return env.world.cache.planner is not None, env.clone_state().guide is not None


@each_blind_view
@pytest.mark.parametrize("reward", ["sparse", NO_PROGRESS], ids=["sparse", "no progress"])
def test_the_planner_does_not_run_when_nothing_uses_it(view, reward):
    assert plans(reward=reward, **view) == (False, False)


@pytest.mark.parametrize(
    "arguments",
    [{"reward": "sparse"}, {"guidance": False}, {"obs_type": "pixels", "reward": {"progress": -1}}],
    ids=str,
)
def test_the_planner_runs_when_either_uses_it(arguments):
    assert plans(**arguments) == (True, True)


@each_blind_view
def test_doing_without_it_changes_no_observation_or_reward(view):
    """The pilot plays in a third environment, which shows guidance and pays the same."""
    unguided, guided = started(reward=NO_PROGRESS, **view), started(reward=NO_PROGRESS)
    same_view, pilot = started(**view), Pilot(0)
    for _ in range(400):
        action = pilot(guided)
        observation, *rest = unguided.step(action)
        assert tuple(rest) == guided.step(action)[1:]
        assert np.array_equal(observation, same_view.step(action)[0])
    terms = unguided.reward_terms()
    assert terms == same_view.reward_terms() | {"progress": 0} and terms["kill"] > 0
    assert unguided.clone_state().guide is None


@each_blind_view
def test_the_pilot_plays_as_it_does_with_guidance(view):
    def play(env):
        pilot, actions = Pilot(0), []
        while not actions or not any(env.advance(actions[-1])[1:]):
            actions.append(pilot(env))
        return actions, env.world.state.outcome

    actions, outcome = play(started(LEVELS[0], reward="sparse", **view))
    assert outcome == "won"
    assert (actions, outcome) == play(started(LEVELS[0]))


@each_blind_view
def test_its_snapshot_restores_into_a_guided_environment(view):
    unguided, leader, pilot = (
        started(LEVELS[0], reward="sparse", **view),
        started(LEVELS[0]),
        Pilot(0),
    )
    for _ in range(100):
        action = pilot(leader)
        leader.step(action), unguided.step(action)
    snapshot, guided = unguided.clone_state(), make(LEVELS[0]).unwrapped
    assert snapshot.guide is None and leader.reward_terms()["progress"] > 0

    observation, _ = guided.reset(options={"state": snapshot})
    assert observation[layout.SLICES["guidance"]].any()
    assert guided.reward_terms()["progress"] == 0  # the way so far is not paid for afterwards
    pilot, over = Pilot(0), False
    while not over:
        action = pilot(guided)
        unguided.advance(action)
        over = any(guided.advance(action)[1:])
    assert guided.world.state.outcome == "won" and guided.reward_terms()["progress"] > 0
    assert plain(guided.world.state) == plain(unguided.world.state)
