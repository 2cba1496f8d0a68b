"""Getting to the start of a trick, and through it."""

from random import Random

import pytest

from rogue_env.level.units import ticks
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.human.habits import Habits
from rogue_env.players.improvising.shortcuts import with_posts_manned
from rogue_env.players.improvising.stepping import footing, play
from rogue_env.players.improvising.takes import record_take
from rogue_env.players.improvising.targets import Target, is_attained, plan_for
from rogue_env.players.improvising.tracker import Care, Tracker
from rogue_env.players.improvising.tricks import Entry
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.buttons import FIRE, GADGET, MOVE_FOR, RELEASED, SWAP, press
from tests.arena import level_source
from train.search.scenario import Scenario


def begin(*rows):
    world = Scenario(level_source("\n".join([*["." * 20] * 6, *rows, "#" * 20]))).begin(0)
    for _ in range(3):
        play(world, RELEASED)
    return world


@pytest.mark.parametrize("side", [-1, 1])
def test_the_pilot_gets_behind_a_crate_without_pushing_it_into_the_corner(side):
    rows = "#...................", "#=..................", "#..c..P............X"
    world = begin(*(row[::-side] for row in rows))
    world.state.crates[0].x += 0.3 * side
    home, guide, pilot = world.state.crates[0].x, Guide(world), Pilot(0, Habits(slip=0.05))
    plan = plan_for(world.cache, 0, world.cache.graph(0, False).under(home + 0.8 * side, 8.5))
    for _ in range(60):
        play(world, pilot.act(world, guide.toward(plan), world.scene(), None), guide)
    crate = world.state.crates[0]
    assert (crate.x - home) * side < 0.3 < (world.state.player.x - crate.x) * side


def test_a_trick_with_a_long_wait_in_it_is_followed_to_its_end():
    world, right = begin("P..................X"), press(MOVE_FOR[1])
    sandbox = world.fork()
    take = record_take(sandbox, world.state, [right] * 5 + [RELEASED] * 200 + [right] * 12)
    target = Target(footing(sandbox), within=1.0)
    trick = take.as_trick(sandbox, target)
    tracker = Tracker(trick, Entry(0, Target()), world, sandbox, Care(), Random(0))
    for _ in range(len(trick.actions) + 20):
        if not is_attained(target, world):
            play(world, tracker.step(world, world.scene()) or RELEASED)
    assert is_attained(target, world)


def test_a_trick_is_judged_with_a_lured_doorman_back_at_his_post():
    rest = 'skills = ["decoy"]\n[[enemy]]\nat = "1"\nkind = "thug"\nstill = true'
    world = Scenario(level_source("X..P.......1\n############", rest)).begin(0)
    play(world, RELEASED)
    assert with_posts_manned(world) is None
    for buttons in [press(skill=GADGET)] + [RELEASED] * 30:
        play(world, buttons)
    assert world.state.enemies[0].x < 10
    assert with_posts_manned(world).enemies[0].x == 11.5


@pytest.mark.parametrize("swaps", [0, 1])
def test_a_trick_that_picks_up_its_barrel_is_taken_up_again_with_that(swaps):
    world = begin("P.O................X")
    actions = [press(MOVE_FOR[1])] * 8 + [press(gun=SWAP), RELEASED] * swaps + [press(gun=FIRE)]
    take = record_take(world.fork(), world.state, actions)
    assert take.as_trick(world.fork(), Target()).barrel == "roller"


def test_a_round_that_will_not_come_is_given_up_for_the_exit():
    world = begin("#######.............", "#..cc....P.........X")
    state, guide, pilot = world.state, Guide(world), Pilot(0)
    play(world, press(MOVE_FOR[-1], gun=FIRE), guide)
    state.ammo, state.rounds_lost = 0, 5
    for _ in range(ticks(25) // STEP):
        for round_ in state.rounds:  # wedged in the further crate
            round_.mode, round_.x, round_.y = "loose", state.crates[0].x, state.crates[0].y
            round_.vx, round_.vy, round_.still = 0.0, 0.0, 999
        if state.outcome == "playing":
            play(world, pilot.act(world, guide, world.scene(), None), guide)
    assert (state.outcome, state.ammo) == ("won", 0)
