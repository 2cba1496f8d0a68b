"""What a detour may give up to get past a hold-up."""

from rogue_env.level.load import load_level
from rogue_env.planning.guide import Guide
from rogue_env.players.improvising.breakthrough import ANYTHING, ROUNDS, Breakthrough
from rogue_env.players.improvising.stepping import footing, play
from rogue_env.players.improvising.targets import Target, holds
from rogue_env.players.improvising.tricks import Entry, Trick
from rogue_env.sim.buttons import RELEASED, RIGHT, press
from tests.arena import level_source
from train.search.scenario import Scenario

LEVEL = load_level(level_source("#....c.P..........X\n" + "#" * 19, "magazine = 2")).source


def is_a_way_past(licence, crate_x=2.9, ammo=2):
    """For one who has got well on, with a trick ahead that needs a round and the crate at 2.9."""
    world = Scenario(LEVEL).begin(0)
    play(world, RELEASED)
    needs = Target(footing(world), rounds=1, crates=((0, 2.9, world.state.crates[0].y),))
    playbook = [Trick([], [], [Entry(0, needs)], Target(switches=1), 0)]
    goal = Breakthrough(world, Guide(world), playbook, licence)
    state = world.state
    state.player.x, state.crates[0].x, state.ammo = 16.5, crate_x, ammo
    return goal.is_met(world)


def test_it_may_spend_rounds_but_not_one_that_is_needed():
    assert is_a_way_past(ROUNDS, ammo=1)
    assert not is_a_way_past(ROUNDS, ammo=0)


def test_it_wedges_a_needed_crate_against_a_wall_only_as_a_last_resort():
    assert is_a_way_past(ROUNDS, crate_x=4.3)
    assert not is_a_way_past(ROUNDS, crate_x=1.5)
    assert is_a_way_past(ANYTHING, crate_x=1.5)


def test_a_detour_that_opens_a_plates_door_is_not_done_until_that_is_open():
    tables = '[[door]]\nat = "D"\n[[plate]]\nat = "1"\nopens = "D"'
    rows = "#........D...", "#........D...", "#P.c11#..D..X", "#############"
    world = Scenario(level_source("\n".join(["#" * 13, *rows]), tables)).begin(0)
    play(world, RELEASED)
    target = Breakthrough(world, Guide(world), [], ROUNDS).target([press(RIGHT)] * 30)
    assert target.doors == 1 and not holds(target, world)
