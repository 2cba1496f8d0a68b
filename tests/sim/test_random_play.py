"""What must hold on every tick, whatever the map and whatever is pressed."""

import math
import random
import tomllib

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from rogue_env.level import tiles
from rogue_env.level.barrels import BARRELS
from rogue_env.level.cast import CAST
from rogue_env.level.items import ITEMS
from rogue_env.level.load import load_level
from rogue_env.level.schema import LevelFile
from rogue_env.level.tiles import CONCRETE
from rogue_env.sim.buttons import SIZES
from rogue_env.sim.cache import cache_of
from rogue_env.sim.physics.sweep import is_buried
from tests.arena import Game, level_source
from tests.plain import plain
from tests.random_maps import random_level


def check(world):
    state, terrain = world.state, world.terrain
    assert state.ammo >= 0
    assert state.ammo + len(state.rounds) + state.rounds_lost == world.magazine
    dash_rows = terrain.without_thin_walls().rows
    assert not is_buried(dash_rows if state.player.dashing else terrain.rows, state.player)
    for round_ in state.rounds:
        # A rail flies through a thin wall, and a dash takes a bomb or a recalled round into one.
        may_pass = round_.mode in ("flying", "pulled", "bomb")
        assert may_pass or not terrain.is_solid(round_.x, round_.y), plain(round_)
        assert dash_rows[int(round_.y // 1)][int(round_.x // 1)] < CONCRETE, plain(round_)
    for crate in state.crates:
        assert not terrain.is_solid(crate.x, crate.y), plain(crate)
    rows = world.cache.terrain(world.cache.all_doors).without_thin_walls().rows
    posted = cache_of(world.whole_level).posted_enemies
    for enemy in world.awake:
        assert enemy.y <= world.level.height + 1, plain(enemy)
        if enemy.route:  # it is not swept, and may clip a corner beside a slope
            corners = ((enemy.x + dx, enemy.y + dy) for dx in (-0.1, 0.1) for dy in (-0.1, 0.1))
            assert any(rows[int(y // 1)][int(x // 1)] < CONCRETE for x, y in corners), plain(enemy)
        elif not is_buried(rows, posted[enemy.index]):  # PULSE may not fit
            assert not is_buried(rows, enemy), plain(enemy)


def play_at_random(seed, tuning, steps=150):
    stream = random.Random(seed)
    game = Game(
        *random_level(stream, arena=stream.random() < 0.7),
        frame_skip=4,
        hard=stream.random() < 0.3,
        tuning=tuning | {"max_health": 99, "antimatter_shots": 3},
    )
    env = game.env.unwrapped
    env.after_tick = check
    buttons = [0] * 5
    for step in range(steps):
        if game.state.checkpoint and stream.random() < 0.02:
            game.env.reset(options={"checkpoint": True})
        elif step == 0 or game.over:
            game.env.reset(seed=step)
            game.player.barrels = tuple(game.world.tuning.barrels)
        buttons = [
            stream.randrange(size) if stream.random() < 0.4 else held
            for held, size in zip(buttons, SIZES, strict=True)
        ]
        assert math.isfinite(game.step(buttons))
        assert game.observation in env.observation_space


@settings(max_examples=60, phases=[Phase.explicit, Phase.generate])
@example(8, {})  # PULSE hops into a pit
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
def test_rounds_are_conserved_and_nothing_enters_a_wall_or_falls_for_ever(seed, tuning):
    play_at_random(seed, tuning)


def test_a_random_map_holds_every_tile_piece_and_enemy():
    level = load_level(level_source(*random_level(random.Random(0))))
    assert set(b"".join(level.tiles)) == set(tiles.LEGEND.values())
    assert {spawn.kind for spawn in level.spawns} == set(CAST)
    assert {item.kind for item in level.items} == {*ITEMS, *BARRELS} - {"pistol", "antimatter"}
    assert {crate.metal for crate in level.crates} == {False, True}
    unused = set(LevelFile.__struct_fields__) - tomllib.loads(level.source.text).keys()
    assert unused == {"format", "name", "theme", "time_limit", "tuning"}
