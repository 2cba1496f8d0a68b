from itertools import pairwise
from pathlib import Path
from statistics import pstdev

import pytest

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.load import load_level
from rogue_env.players.human.fingers import FRAME_SKIP, Limits
from rogue_env.players.human.limits import Limited
from rogue_env.players.human.people import PEOPLE
from rogue_env.sim.buttons import press
from tests.arena import level_source
from train.playtest.reference_route import ReferenceRoute
from train.playtest.rollouts import EpisodeSetup, play_episodes
from train.playtest.roster import enter
from train.search.solve import solve

VARIED = sorted(Path(__file__).parents[1].glob("levels/*.toml"))
FLOOR = level_source("P" + "." * 28 + "X\n" + "#" * 30)
STEADY = Limits(timing=0.0, reaction=0.3, press_rate=7.5, misaim=0.0, attention=1.0)


def limited_buttons(policy, limits, level=FLOOR, seed=0, ticks=120):
    env = RogueEnv(level, frame_skip=FRAME_SKIP)
    env.reset(seed=0)
    player, buttons = Limited(policy, limits, seed), {}
    while env.world.state.tick < ticks:
        buttons[env.world.state.tick] = action = player(env)
        env.advance(action)
    return buttons


@pytest.mark.parametrize("person", PEOPLE)
def test_presses_scatter_around_the_intended_tick_by_the_persons_sigma(person):
    def jump_at_40(env, scene):
        return press(jump=int(env.world.state.tick >= 40))

    limits = PEOPLE[person].limits
    presses = [
        min(
            t for t, b in limited_buttons(jump_at_40, limits, seed=seed, ticks=60).items() if b.jump
        )
        for seed in range(150)
    ]
    assert sum(presses) / len(presses) == pytest.approx(40, abs=0.8)
    assert pstdev(presses) / 60 == pytest.approx(limits.timing, rel=0.2)


def test_one_finger_presses_no_faster_than_its_rate():
    def mash(env, scene):
        return press(gun=int(not env.world.state.player.held.gun))

    held = [b.gun for b in limited_buttons(mash, STEADY._replace(press_rate=3), ticks=300).values()]
    presses = sum(now and not before for before, now in pairwise(held))
    assert 13 <= presses <= 15


def test_a_shot_that_goes_astray_is_noticed_by_one_who_stands_still():
    wiring = '[[door]]\nat = "A"\n[[switch]]\nat = "a"\nopens = "A"\nshot_only = true'
    level, beliefs = level_source("P....aA.X\n#########", wiring), []

    def fire_once(env, scene):
        beliefs.append(env.world.state.switches_on)
        return press(gun=int(len(beliefs) == 2))

    limited_buttons(fire_once, STEADY._replace(misaim=0.0), level, ticks=90)
    assert beliefs[-1] == 1
    beliefs.clear()
    limited_buttons(fire_once, STEADY._replace(misaim=1.0), level, ticks=90)
    assert beliefs[-1] == 0


def tap_until_it_is_done(state, tick):
    return state.tick >= tick and (state.tick - tick) % 8 < 4 and not state.rounds_fired


def hold_the_trigger(state, tick):
    return tick <= state.tick < tick + 32


@pytest.mark.parametrize("fires", [tap_until_it_is_done, hold_the_trigger])
def test_a_shot_that_is_meant_once_is_fired_once(fires):
    def hop_and_fire(env, scene):  # mistimed hops keep its mind parting from the game
        state = env.world.state
        return press(2, jump=int(state.tick % 20 < 4), gun=int(fires(state, 40 + seed % 32)))

    shots = []
    for seed in range(200):
        held = limited_buttons(hop_and_fire, STEADY._replace(timing=0.06), seed=seed).values()
        shots.append(sum(now.gun and not before.gun for before, now in pairwise(held)))
    assert max(shots) == 1


def test_a_shot_is_seen_a_reaction_time_late():
    level = level_source("P......r.....X\n##############")
    env = RogueEnv(level, frame_skip=1)
    env.reset(seed=0)
    while not env.world.state.shots:
        env.advance((0, 0, 0, 0, 0))

    def flinch(mind, scene):
        return press(jump=int(bool(scene.shots)))

    flinched = min(t for t, b in limited_buttons(flinch, STEADY, level).items() if b.jump)
    assert 16 <= flinched - env.world.state.tick <= 22


def test_nothing_off_screen_is_seen():
    seen = []

    def look(mind, scene):
        seen.append(len(scene.enemies))
        return press()

    limited_buttons(look, STEADY, level_source("P.........e........e.X\n" + "#" * 22), ticks=20)
    assert set(seen) == {1}


def test_the_expert_rarely_gets_stuck_on_varied_levels():
    stuck = played = 0
    for path in VARIED:
        level = load_level(path).source
        route = solve(level, shortening=0).route
        setup = EpisodeSetup(route.scenario, enter("expert", level), route.playbook)
        for episode, standstills in play_episodes(setup, ReferenceRoute(route), range(2)):
            played += 1
            stuck += episode.outcome == "timed_out" or any(not s.cause for _, s in standstills)
    assert played >= 40
    assert stuck / played < 0.05
