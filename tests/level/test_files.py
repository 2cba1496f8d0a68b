import codecs

import gymnasium
import numpy as np
import pytest

from rogue_env import LevelError
from rogue_env.level import tiles
from rogue_env.level.load import load_level
from tests.plain import plain

MAP = "#..=...M\n#P.e^+XM\n########"
CLEAN = f"name = 'Café'\nmagazine = 2\nmap = '''\n{MAP}\n'''\n\n[tuning]\njump_height = 4.5\n"


def level(drawing=MAP, before="", after=""):
    return f"{before}\nmap = '''\n{drawing}\n'''\n{after}"


@pytest.fixture
def load(tmp_path):
    def from_content(content, **arguments):
        path = tmp_path / "my level.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_level(path, **arguments)

    return from_content


def test_only_the_map_is_required(load):
    loaded = load(level())
    assert (loaded.name, loaded.magazine, loaded.exit_rule) == ("my level", 6, "open")
    assert (loaded.time_limit, loaded.skills, loaded.start) == (300, frozenset(), (1.5, 1.5))


def test_short_rows_are_padded_and_spaces_are_empty(load):
    loaded = load(level("\nP X\n\n####"))
    assert loaded.tiles == (bytes(4), bytes(4), bytes([tiles.CONCRETE]) * 4)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(CLEAN.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(), id="byte-order mark"),
        pytest.param(CLEAN.replace(MAP, f"\n  \n{MAP}\n\n   "), id="blank lines around the map"),
        pytest.param(CLEAN.replace("\n", "    \n"), id="spaces after rows"),
        pytest.param(CLEAN.rstrip(), id="no final newline"),
    ],
)
def test_a_file_as_people_save_it_loads_like_a_clean_one(load, content):
    def essence(loaded):
        return {name: value for name, value in plain(loaded).items() if name != "source"}

    assert essence(load(content)) == essence(load(CLEAN))


DOOR = '[[door]]\nat = "A"\n'
REFUSALS = {
    "unknown character": (level(MAP.replace("+", "?")), "row 2, column 6: unknown character '?'"),
    "tab": (level("P\tX\n###"), "row 1, column 2: a tab"),
    "no start": (level(MAP.replace("P", ".")), "no start"),
    "two starts": (level(MAP.replace("e", "P")), "row 2, column 4: two starts"),
    "no exit": (level(MAP.replace("X", ".")), "no exit"),
    "empty map": (level(""), "the map is empty"),
    "no map": ("name = 'x'", "missing key `map`"),
    "unknown key": (level(before="magazin = 3"), "unknown key `magazin`"),
    "key of two lines": (level(before='"maga\\nzine" = 3'), "unknown key `maga zine`"),
    "unknown tuning": (level(after="[tuning]\njump = 3"), "tuning: unknown key `jump`"),
    "unknown enemy": (level(after="[tuning.enemies.ogre]\nspeed = 3"), "unknown key `ogre`"),
    "unknown skill": (level(before="skills = ['fly']"), "unknown value 'fly'"),
    "unknown exit": (level(before="exit = 'ajar'"), "exit: unknown value 'ajar'"),
    "magazine high": (level(before="magazine = 100"), "magazine: expected a whole number <= 99"),
    "magazine low": (level(before="magazine = -1"), "magazine: expected a whole number >= 0"),
    "magazine text": (level(before="magazine = 'six'"), "magazine: expected a whole number"),
    "magazine flag": (level(before="magazine = true"), "magazine: expected a whole number"),
    "time limit": (level(before="time_limit = 0"), "time_limit: expected a number > 0"),
    "run speed": (level(after="[tuning]\nrun_speed = 21"), "run_speed: expected a number <= 20"),
    "jump height": (level(after="[tuning]\njump_height = 0.5"), "jump_height: expected"),
    "jump length": (level(after="[tuning]\njump_length = inf"), "jump_length: expected"),
    "not a number": (level(after="[tuning]\nrecall_range = nan"), "recall_range: expected"),
    "health": (level(after="[tuning]\nmax_health = 0"), "max_health: expected"),
    "newer format": (level(before="format = 2\nweather = 'rain'"), "format 2 is newer"),
    "not TOML": ("map = '''\nPX", "not valid TOML"),
    "deep nesting": ("a = " + "[" * 5_000, "not valid TOML"),
    "UTF-16": (CLEAN.encode("utf-16"), "not UTF-8"),
    "Windows-1252": (CLEAN.encode("cp1252"), "not UTF-8"),
    "missing marker": (level(after=DOOR), "marker 'A', which is not in the map"),
    "crooked door": (level("PA.X\n#AA#", after=DOOR), "must fill one rectangle"),
    "reserved marker": (level(after='[[door]]\nat = "#"'), "'#' cannot be a marker"),
    "no such door": (level("P1X", after='[[switch]]\nat = "1"\nopens = "B"'), "is no door"),
    "no switches": (level(before="exit = 'switches'"), "needs at least one"),
    "path twice": (level("P122X", after='[[saw]]\nat = "1"\npath = "2"'), "must stand once"),
    "boss alone": (level("P.B.X"), r"an [arena] and exactly one PULSE"),
    "large file": (level(before="#" * 1_000_000), "the limit is 1 MB"),
    "many tiles": (level("PX" + "." * 999 + "\n#" * 100), "the limit is 100,000 tiles"),
    "many objects": (level("PX" + "e" * 2_000), "the limit is 2,000 objects"),
}


@pytest.mark.parametrize("mistake", REFUSALS)
def test_a_mistake_is_refused_naming_the_file_and_the_cause(load, mistake):
    content, words = REFUSALS[mistake]
    with pytest.raises(LevelError) as refusal:
        load(content)
    assert isinstance(refusal.value, ValueError)
    assert "my level.toml: " in str(refusal.value)
    assert words in str(refusal.value)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(LevelError, match=r"no such file.*1_streets"):
        load_level("1_street")
    with pytest.raises(LevelError, match="cannot be read"):
        load_level(tmp_path)


def test_an_override_beats_the_levels_own_tuning_and_may_be_a_numpy_number(load):
    tuning = load(CLEAN, tuning={"jump_height": np.float64(2), "max_health": np.int64(3)}).tuning
    assert (tuning.jump_height, tuning.max_health) == (2, 3)


def test_a_table_may_claim_a_letter_of_the_legend(load):
    loaded = load(level("P.L.X\n#####", after='[[door]]\nat = "L"'))
    assert (loaded.doors[0].box, loaded.tiles[0][2]) == ((2, 0, 3, 1), tiles.EMPTY)


@pytest.mark.parametrize(
    "drawing",
    [
        pytest.param("." * 1000 + "\n." * 97 + "\nP" + ".e" * 499 + "X\n" + "#" * 1000, id="large"),
        pytest.param("P" + "." * 49_998 + "X\n" + "#" * 50_000, id="wide"),
        pytest.param("P.\n" + "=.\n..\n" * 1_000 + ".X\n##", id="tall"),
        pytest.param("PX", id="tiny"),
    ],
)
def test_a_level_at_the_limits_plays(load, drawing):
    env = gymnasium.make("rogue_env:Rogue-v0", level=load(level(drawing)).source)
    start = env.reset(seed=0)[1]["x"]
    assert env.step((2, 0, 0, 1, 0))[4]["x"] > start
