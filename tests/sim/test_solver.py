from hypothesis import given, settings
from hypothesis import strategies as st

from rogue_env.level.load import load_level
from rogue_env.sim.physics.blocks import Block
from rogue_env.sim.physics.solver import CRATE, Solver
from rogue_env.sim.state import Crate
from tests.arena import level_source

LEVEL = load_level(level_source("P......X\n........\n########"))
SPEEDS = st.sampled_from([0.0, -0.0, 0.05])
PROBLEMS = st.tuples(st.sampled_from([3.5, 3.6]), SPEEDS, SPEEDS, SPEEDS, SPEEDS, st.booleans())


def step(solver, x, vx, vy, deck_vx, deck_vy, is_on_a_deck):
    crate, deck = Crate(0, x, 1.45, False), Block(2.0, 1.94, 5.0, 2.2, False)
    crate.vx, crate.vy, deck.vx, deck.vy = vx, vy, deck_vx, -deck_vy
    return repr(solver.step(crate, CRATE, [deck] * is_on_a_deck))


@settings(max_examples=20)
@given(st.lists(PROBLEMS, min_size=30, max_size=30))
def test_a_step_does_not_depend_on_those_before_it(problems):
    solver = Solver(LEVEL)
    for problem in problems:
        assert step(solver, *problem) == step(Solver(LEVEL), *problem)
