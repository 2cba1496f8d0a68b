import pickle

import gymnasium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rogue_env import Level, LevelError, Recorder
from rogue_env.level.load import build_level, parse_level, trials
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.sim.world import World
from tests.env.episodes import make
from train import api
from train.tune.edits import changed_cells

TEXT = "# mine\nmagazine = 2\nmap = '''\n..........\n..........\nP......e.X\n##########\n'''\n"
RANDOM_IDS = pytest.mark.parametrize("name", ["RogueRandom-v0", "RogueRandom-v1"])


def test_text_makes_a_level_that_is_good_wherever_one_is(tmp_path):
    level = Level.from_text(TEXT)
    assert level.text == TEXT and len({level, pickle.loads(pickle.dumps(level))}) == 1
    assert make(level).reset(seed=0)[1]["ammo"] == 2
    assert (
        gymnasium.make(type(make().spec).from_json(make(level).spec.to_json())).unwrapped.level
        == level
    )
    assert api.solve(level).verdict == "solved"
    level.save(tmp_path / "mine.toml")
    assert Level.load(tmp_path / "mine.toml").text == TEXT


def test_text_is_read_as_a_file_is():
    assert (
        Level.from_text("\ufeff" + TEXT.replace("\n", "\r\n")).mutate(0).text.startswith("# mine")
    )
    for text, words in (
        (TEXT.replace("P", "."), "mine: no start"),
        (TEXT + " " * 10**6, "the limit is 1 MB"),
        (TEXT.encode(), "must be a str"),
    ):
        with pytest.raises(LevelError, match=words):
            Level.from_text(text, "mine")


@pytest.mark.parametrize("name", ["Rogue-v0", "RogueRandom-v0", "RogueRandom-v1", "RogueTask-v0"])
def test_reset_takes_a_level_for_one_episode(name, tmp_path):
    (path := tmp_path / "mine.toml").write_text(TEXT)
    env = Recorder(gymnasium.make(name, tuning={"max_health": 9}))
    for level in Level.from_text(TEXT), path, str(path):
        info = env.reset(seed=0, options={"level": level})[1]
        assert (info["ammo"], info["health"], env.unwrapped.level.text) == (2, 9, TEXT)
        env.step([2, 0, 0, 0, 0])
        assert env.replay().first_difference() is None
    env.reset(options={"level": "0_tutorial"})
    assert env.unwrapped.level.text == Level.load("0_tutorial").text
    env.reset()
    assert env.unwrapped.level.text not in (TEXT, Level.load("0_tutorial").text)
    with pytest.raises(ValueError, match="a path or a rogue_env"):
        env.reset(options={"level": 7})


@settings(max_examples=25)
@given(st.sampled_from([*trials(), "0_tutorial"]), st.integers(0, 2**64))
def test_a_mutation_is_a_small_step_to_a_sound_level(name, seed):
    level = Level.load(name)
    neighbour = level.mutate(seed)
    assert neighbour == level.mutate(seed)
    changed = changed_cells(level, neighbour)
    assert 1 <= len(changed) <= 3 and all(was in ".#M^=+ersgl" for was, _ in changed.values())
    assert parse_level(neighbour.text).enemy == parse_level(level.text).enemy
    assert not why_unwinnable(World(build_level(neighbour), 0))


def test_a_long_line_of_mutations_varies_and_can_still_be_won():
    line = [Level.from_text(TEXT)]
    for seed in range(60):
        line.append(line[-1].mutate(seed))
    assert len(set(line)) > 45 and line[-1].text.startswith("# mine\nmagazine = 2\n")
    assert api.solve(line[-1]).verdict == "solved"


@pytest.mark.parametrize("drawing", ['"P....X\\n######"', '"""\nP..\\\\..X\n#######\n"""'])
def test_a_map_in_any_quotes_can_be_mutated(drawing):
    level = Level.from_text(f"map = {drawing}")
    assert len({level.mutate(seed) for seed in range(9)}) > 3


@RANDOM_IDS
def test_difficulty_is_a_reset_option_for_one_episode(name):
    env = gymnasium.make(name, difficulty=0.2)
    assert env.reset(options={"difficulty": 0.9, "level_seed": 3})[1]["difficulty"] == 0.9
    same = gymnasium.make(name, difficulty=0.9)
    same.reset(options={"level_seed": 3})
    assert env.unwrapped.level == same.unwrapped.level
    assert 0.4 <= env.reset(options={"difficulty": (0.4, 0.5)})[1]["difficulty"] <= 0.5
    assert env.reset()[1]["difficulty"] == 0.2
    with pytest.raises(ValueError, match="from 0 to 1"):
        env.reset(options={"difficulty": 2})


@pytest.mark.parametrize(
    "seeds", [range(100), range(7, 58, 3), range(95, 20, -2), [19, 3, 9, 4, 59], range(9, 10)]
)
@pytest.mark.parametrize("split", ["train", "test"])
def test_in_order_each_level_of_a_set_comes_once(seeds, split):
    wanted = [seed for seed in seeds if (seed % 10 == 9) == (split == "test")]
    arguments = {"level_seeds": seeds, "split": split, "order": "sequential"}
    if not wanted:
        with pytest.raises(ValueError, match="no seed of the train split"):
            gymnasium.make("RogueTask-v0", **arguments)
        return
    env = gymnasium.make("RogueTask-v0", **arguments)
    assert [env.reset()[1]["level_seed"] for _ in wanted * 2] == wanted * 2
    assert [env.reset(seed=n)[1]["level_seed"] for n in range(len(wanted))] == wanted


@RANDOM_IDS
def test_generated_levels_come_in_order_too(name):
    env = gymnasium.make(name, level_seeds=range(30), split="test", order="sequential")
    assert [env.reset()[1]["level_seed"] for _ in range(4)] == [9, 19, 29, 9]
