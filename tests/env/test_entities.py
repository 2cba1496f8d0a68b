"""The entity observation, and what the revised state observation adds to the released one."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from rogue_env import Level, Replay
from rogue_env.env import entity_layout, layout
from rogue_env.level import tiles
from rogue_env.level.cast import CAST
from rogue_env.level.items import ITEMS
from tests.env.episodes import LEVELS, make

WAIT = [0, 0, 0, 0, 0]
WIDE_ARENA = f"""
map = '''
(..........a{"." * 48}
G{"." * 59}
G{"." * 42}P.........B....X)
#####FF{"#" * 53}
'''
[[door]]
at = "G"
[[door]]
at = "F"
[[switch]]
at = "a"
opens = "F"
[arena]
corners = "()"
gate = "G"
floor = "F"
"""


def level(drawing, head="", tail=""):
    return Level.from_text(f"{head}\nmap = '''\n{drawing}\n'''\n{tail}")


def things(observation, kind=None):
    rows = [dict(zip(entity_layout.THING, row, strict=True)) for row in observation["things"]]
    named = [
        row | {"kind": entity_layout.KINDS[int(row["kind"])]} for row in rows if row["present"]
    ]
    return [row for row in named if kind in (None, row["kind"])]


def player(observation, name):
    return observation["player"][entity_layout.PLAYER.index(name)]


def revised(level):
    env = gymnasium.make("RogueRandom-v1", guidance=False, reward="sparse")
    return env, env.reset(seed=0, options={"level": level})[0]


def test_every_enemy_and_item_has_a_kind():
    assert {*CAST, *ITEMS} <= set(entity_layout.KINDS)


def test_a_crowd_is_shown_whole_and_nearest_first_to_the_far_side_of_the_screen():
    env = make(level("P..V.c+" + "e" * 22 + "X" + "." * 9 + "r\n" + "#" * 40), obs_type="entities")
    shown = things(env.reset(seed=0)[0])
    kinds = ["reclaimer", "crate", "small_medkit", *["thug"] * 22, "exit"]
    assert [row["kind"] for row in shown] == kinds
    assert (shown[-1]["dx"], shown[-1]["useful"]) == (29 / 8, 2)


def test_the_grid_is_centred_on_the_player():
    grid = make(level("..=.\n.P^X\n#M/#"), obs_type="entities").reset(seed=0)[0]["tiles"]
    assert grid[16:20, 28:34].tolist() == [
        [tiles.CONCRETE, 0, 0, tiles.ONE_WAY, 0, tiles.CONCRETE],
        [tiles.CONCRETE, 0, 0, tiles.SPIKES, 0, tiles.CONCRETE],
        [tiles.CONCRETE, tiles.CONCRETE, tiles.METAL, tiles.SLOPE_SE, *[tiles.CONCRETE] * 2],
        [tiles.CONCRETE, 0, 0, 0, 0, tiles.CONCRETE],
    ]


def test_an_enemys_health_shows():
    tough = level("P.....e..M.X\n############", tail="[tuning]\nenemies.thug.health = 3")
    env, (other, state) = make(tough, obs_type="entities"), revised(tough)
    present = layout.index_of("enemies", "present")
    assert things(env.reset(seed=0)[0], "thug")[0]["health"] == pytest.approx(0.6)
    assert state[present] == pytest.approx(1.4) and make(tough).reset(seed=0)[0][present] == 1
    for action in [[0, 0, 0, 1, 0], WAIT, WAIT]:
        observation, state = env.step(action)[0], other.step(action)[0]
    assert things(observation, "thug")[0]["health"] == pytest.approx(0.4)
    assert state[present] == pytest.approx(1.2)
    (flying,) = things(observation, "flying_round")
    assert flying["vx"] == 3


def test_a_boss_shows_from_off_screen_once_the_fight_has_begun():
    arena = Level.from_text(WIDE_ARENA)
    env, released, (other, _) = make(arena, obs_type="entities"), make(arena), revised(arena)
    env.reset(seed=0), released.reset(seed=0)
    for each in env, released, other:
        each.step(WAIT)
        each.unwrapped.world.state.player.x = 2.5
    observation, old, new = (each.step(WAIT)[0] for each in (env, released, other))
    assert things(observation)[0]["kind"] == "pulse" and player(observation, "boss_health") == 1
    present = layout.index_of("enemies", "present")
    assert (old[present], new[present]) == (0, 2)


def test_the_revised_picture_shows_a_boss_that_is_out_of_it_and_what_the_exit_needs():
    def added(level, x=None):
        """The rows and columns that differ from the released picture."""
        pictures = []
        for name in "Rogue-v0", "RogueRandom-v1":
            env = gymnasium.make(name, obs_type="pixels").unwrapped
            env.reset(seed=0, options={"level": level})
            env.step(WAIT)
            env.world.state.player.x = x or env.world.state.player.x
            pictures.append(env.observe())
        return {tuple(at) for at in np.argwhere((pictures[0] != pictures[1]).any(2)).tolist()}

    boss = added(Level.from_text(WIDE_ARENA), x=2.5)
    assert {(2, 0), (2, 127), (36, 127)} <= boss
    assert added(level("P...e.e.X\n#########", "exit = 'clear'")) == {(0, 36), (0, 38)}
    switch = level("P...1.X\n#######", "exit = 'switches'", "[[switch]]\nat = '1'")
    assert added(switch) == {(1, 36)}
    assert len(added(level("P...e.X\n#######", tail="[tuning]\nenemies.thug.health = 3"))) == 3


def test_the_objective_shows():
    switches = level("P1...1.X\n########", "exit = 'switches'", "[[switch]]\nat = '1'")
    env, (other, state) = make(switches, obs_type="entities"), revised(switches)
    observation, must_clear = env.reset(seed=0)[0], layout.index_of("rules", "must_clear")
    exit_ = layout.index_of("fixtures", "useful", slot=2)
    assert (player(observation, "switches_left"), state[must_clear], state[exit_]) == (1, -1, -2)
    for _ in range(3):
        observation, state = (each.step([2, 0, 0, 0, 0])[0] for each in (env, other))
    assert (player(observation, "switches_left"), state[must_clear]) == (0.5, -0.5)
    assert [row["useful"] for row in things(observation, "switch")] == [0, 1]


def test_a_lock_in_shows_how_many_are_left_in_it():
    tables = "[[door]]\nat = 'D'\n[[lock_in]]\ncorners = '()'\ndoors = 'D'\n"
    room = level("(P...1.)D.eX\n" + "#" * 12, tail=f"{tables}[[hatch]]\nat = '1'\nwaves = ['ee']")
    env, (other, _) = make(room, obs_type="entities"), revised(room)
    env.reset(seed=0)
    observation, state = env.step(WAIT)[0], other.step(WAIT)[0]
    assert player(observation, "locked_in") == state[layout.index_of("rules", "must_clear")] == 1
    assert state[layout.index_of("player", "enemies_left")] == pytest.approx(0.2)


def test_the_time_limit_is_hidden():
    env = make(level("P..X\n####"), obs_type="entities", time_limit=1)
    first = env.reset(seed=0)[0]
    for _ in range(15):
        last, _, _, truncated, _ = env.step(WAIT)
    assert truncated and all(np.array_equal(first[key], last[key]) for key in first)


@pytest.mark.parametrize("name", LEVELS)
def test_it_stays_in_its_space_along_a_win(name):
    replay = Replay.load(f"tests/wins/{name}.replay")
    env, kinds = replay.make_env(obs_type="entities", reward="sparse"), set()
    for step, action in enumerate(replay.steps(env)):
        env.advance(action)
        if not step % 20:
            observation = env.observe()
            assert observation in env.observation_space
            kinds.update(row["kind"] for row in things(observation))
    assert "exit" in kinds and "other" not in kinds


@pytest.mark.filterwarnings("error", "ignore:.*out of date")
@pytest.mark.parametrize(
    "name", ["Rogue-v0", "RogueRandom-v0", "RogueRandom-v1", "RogueDescent-v0", "RogueEndless-v0"]
)
def test_every_environment_has_it(name):
    check_env(gymnasium.make(name, obs_type="entities", sticky=0.25).unwrapped)
