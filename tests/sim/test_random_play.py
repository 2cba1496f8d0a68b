"""What must hold on every tick, whatever the map and whatever is pressed."""

import random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rogue_env.level.tiles import CONCRETE
from rogue_env.sim.buttons import SIZES
from rogue_env.sim.physics.sweep import is_buried
from tests.arena import Game
from tests.plain import plain

TABLES = """
skills = ["dash", "wall_run", "vault", "kick", "decoy"]
hunter = { delay = 1 }
door = [{ at = "1" }]
switch = [{ at = "2", opens = "1" }]
saw = [{ at = "3", path = "4" }]
laser = [{ at = "5" }]
platform = [{ at = "6", path = "7" }, { at = "8", path = "9", material = "metal" }]
"""
ONE_OF_EACH = "PX123456789SRO+H!cCerdysggln"
TERRAIN = "####MMMM===^/\\JLFT|IcC"


def random_map(stream):
    width, height = stream.randint(10, 26), stream.randint(6, 12)
    density = stream.uniform(0.05, 0.35)
    cells = [
        stream.choice(TERRAIN) if stream.random() < density else "." for _ in range(width * height)
    ]
    for char, place in zip(
        ONE_OF_EACH, stream.sample(range(len(cells)), len(ONE_OF_EACH)), strict=True
    ):
        cells[place] = char
    cells += stream.choices("#M.", (6, 6, 1), k=width)
    return "\n".join("".join(cells[at : at + width]) for at in range(0, len(cells), width))


def check(world):
    state, terrain = world.state, world.terrain
    assert state.ammo >= 0
    assert state.ammo + len(state.rounds) + state.rounds_lost == world.magazine
    dash_rows = terrain.without_thin_walls().rows
    assert not is_buried(dash_rows if state.player.dashing else terrain.rows, state.player)
    for round_ in state.rounds:
        assert round_.mode == "flying" or not terrain.is_solid(round_.x, round_.y), plain(round_)
        assert dash_rows[int(round_.y // 1)][int(round_.x // 1)] < CONCRETE, plain(round_)
    for crate in state.crates:
        assert not terrain.is_solid(crate.x, crate.y), plain(crate)
    rows = world.cache.terrain(world.cache.all_doors).without_thin_walls().rows
    for enemy in world.awake:
        # On a route it is not swept, and its box may clip a corner beside a slope.
        assert enemy.route or not is_buried(rows, enemy), plain(enemy)
        assert rows[int(enemy.y // 1)][int(enemy.x // 1)] < CONCRETE, plain(enemy)


def play_at_random(seed, tuning, steps=150):
    stream = random.Random(seed)
    game = Game(
        random_map(stream),
        'exit = "clear"\nmagazine = 30' + TABLES,
        frame_skip=4,
        hard=stream.random() < 0.3,
        tuning=tuning | {"max_health": 99},
    )
    env = game.env.unwrapped
    env.after_tick = check
    buttons = [0] * 5
    for step in range(steps):
        if step == 0 or game.over:
            game.env.reset(seed=step)
            game.player.barrels = tuple(game.world.tuning.barrels)
        buttons = [
            stream.randrange(size) if stream.random() < 0.4 else held
            for held, size in zip(buttons, SIZES, strict=True)
        ]
        game.step(buttons)


@settings(max_examples=30, phases=[Phase.generate])
@given(
    st.integers(0, 2**32),
    st.fixed_dictionaries(
        {},
        optional={
            "run_speed": st.floats(2, 20),
            "jump_height": st.floats(1, 10),
            "jump_length": st.floats(2, 20),
            "recall_range": st.floats(0, 100),
            "round_speed": st.floats(1, 60),
        },
    ),
)
def test_rounds_are_conserved_and_nothing_enters_a_wall(seed, tuning):
    play_at_random(seed, tuning)
