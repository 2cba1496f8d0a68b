"""The second generator, and its environment."""

import copy
import hashlib
import pickle

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3.common.env_checker import check_env as check_env_for_sb3

from rogue_env import LevelError, Recorder, Replay
from rogue_env.env import layout
from rogue_env.level.cast import CAST
from rogue_env.level.generate import generate_level, split_of
from rogue_env.level.generate.rooms import rooms_of
from rogue_env.level.generate.set_pieces import read_set_pieces, set_pieces_of
from rogue_env.level.items import ITEMS
from rogue_env.level.load import load_level, parse_level
from rogue_env.level.model import foes
from rogue_env.level.mods import shipped_mods
from rogue_env.sim.world import World
from tests.env.episodes import random_actions, trace
from train.playtest.audit import level_faults
from train.search.solve import solve

SOURCES = [generate_level(seed, seed % 11 / 10, 1) for seed in range(400)]


def make(**arguments):
    return gymnasium.make("rogue_env:RogueRandom-v1", **arguments)


def rooms_in(source):
    return source.text.split("\n")[0].split(": ")[1].rstrip(".").split(", ")


def names(kinds):
    return [room.name for rooms in kinds.values() for room in rooms]


def test_a_seed_gives_the_same_level_for_good():
    digest = hashlib.sha256("".join(source.text for source in SOURCES).encode()).hexdigest()
    assert digest[:16] == "a5cace335a371d96"


def test_the_splits_share_no_room_and_each_uses_its_set_pieces():
    own = {split: names(set_pieces_of(split)) for split in ("train", "test")}
    every = [name for split in own for name in own[split] + names(rooms_of(split))]
    assert len(every) == len(set(every))
    used = {"train": set(), "test": set()}
    for seed, source in enumerate(SOURCES):
        used[split_of(seed)].update(rooms_in(source))
    assert not used["train"] & used["test"]
    assert used["train"] >= set(own["train"])


def test_it_uses_the_whole_cast_and_every_piece():
    levels = [load_level(source) for source in SOURCES[:120]]
    assert {spawn.kind for level in levels for spawn in level.spawns} == set(CAST)
    items = {item.kind for level in levels for item in level.items}
    assert items == {*ITEMS, "scatter", "rail", "roller"} - {"fragment"}
    for pieces in "platforms saws lasers plates crumbles crates supplies lock_ins arena".split():  # noqa: SIM905
        assert any(getattr(level, pieces) for level in levels), pieces
    doors = [door for level in levels for door in level.doors]
    assert any(door.by_hand for door in doors) and any(door.closes_after for door in doors)


def test_enemies_outnumber_rounds_with_any_mod_and_the_player_faces_the_way_on():
    for seed in range(33):
        level = load_level(generate_level(seed, seed % 11 / 10, 1, ("drum",)))
        assert len(foes(level.spawns, level.tuning)) > level.magazine
        assert not list(level_faults(level, 1))
        world = World(level, 0)
        graph, player = world.cache.graph(0, False), world.state.player
        nodes = [graph.below(*level.start)]
        for node in nodes:  # nearest first, as far as the way out of the first room
            ahead, _ = graph.position(node)
            if abs(ahead - player.x) > 12:
                break
            nodes += [other for other, _, _ in graph.edges_out_of(node) if other not in nodes]
        assert (ahead - player.x) * player.facing > 0, seed


def test_mods_leave_the_map_as_it_is():
    plain, modded = (generate_level(4, 0.5, 1, mods) for mods in ((), tuple(shipped_mods())))
    assert parse_level(plain.text).map == parse_level(modded.text).map


@pytest.mark.parametrize(
    ("seed", "difficulty", "mods"), [(0, 0, ()), (3, 0.5, ("springs", "magnet")), (19, 0.8, ())]
)
def test_search_wins(seed, difficulty, mods):
    source = generate_level(seed, difficulty, 1, mods)
    assert solve(source, steps=200_000, shortening=0).verdict == "solved"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("obs_type", ["state", "pixels"])
def test_both_checkers_pass(obs_type):
    env = make(obs_type=obs_type, difficulty=(0, 1), mods=["guided"])
    check_env(env.unwrapped)
    check_env_for_sb3(env)


def test_the_clock_that_truncates_is_hidden():
    env = make(time_limit=1)
    env.reset(seed=0)
    *_, (observation, _, _, truncated, _) = (env.step([0] * 5) for _ in range(15))
    assert truncated and observation[layout.index_of("player", "time_used")] == 0


@pytest.mark.parametrize("mod", ["guided", "focus", "bellows"])
def test_an_episode_restores_exactly_and_replays(tmp_path, mod):
    arguments = {"difficulty": (0, 1), "mods": [mod], "magazine": 50, "invulnerable": True}
    env, other, actions = Recorder(make(**arguments)), make(**arguments), random_actions(400)
    actions[:, 3] = actions[::5, 3].repeat(5)
    env.reset(seed=3), other.reset(seed=4)
    for place, action in enumerate(actions):
        env.step(action)
        if env.unwrapped.world.state.player.alt_fire:
            rest = actions[place + 1 :]
            break
    other.reset(options={"state": pickle.loads(pickle.dumps(env.unwrapped.clone_state()))})
    assert trace(copy.deepcopy(other), rest) == trace(other, rest) == trace(env, rest) != []
    env.replay().save(tmp_path / "a.replay")
    assert Replay.load(tmp_path / "a.replay").first_difference() is None


@pytest.mark.parametrize(("mods", "words"), [(["magnit"], "magnet"), ("drum", "a list of names")])
def test_bad_mods_are_named(mods, words):
    with pytest.raises(ValueError, match=words):
        make(mods=mods)


def test_a_set_piece_with_a_stray_marker_is_refused(tmp_path):
    path = tmp_path / "puzzle.toml"
    room = "[[room]]\nname = 'x'\nmap = '''\n...\n...\n<.>\n###\n'''\n"
    path.write_text(f"format = 1\n{room}tables.door = [{{ at = 'D' }}]")
    with pytest.raises(LevelError, match="room 'x': the marker 'D' is not in its map"):
        read_set_pieces(path)
