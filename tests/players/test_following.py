"""Getting to the start of a trick, and through it."""

from random import Random

import pytest

from rogue_env.planning.guide import Guide
from rogue_env.players.human.habits import Habits
from rogue_env.players.improvising.stepping import footing, play
from rogue_env.players.improvising.takes import record_take
from rogue_env.players.improvising.targets import Target, is_attained, plan_for
from rogue_env.players.improvising.tracker import Care, Tracker
from rogue_env.players.improvising.tricks import Entry
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.buttons import MOVE_FOR, RELEASED, press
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
