"""Slips of the keyboard and the editor are forgiven, or named."""

import warnings

import gymnasium
import pytest

from rogue_env import LevelError, Recorder
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.load import load_level
from rogue_env.level.source import Source
from tests.plain import plain

MAP = "map = '''\nP.1.2.3.4.5X\n############\n'''\n"
TABLES = """
theme = "data_centre"
exit = "clear"
skills = ["wall_run", "dash"]
door = [{ at = "1", material = "concrete" }]
laser = [{ at = "2", direction = "up" }]
enemy = [{ at = "3", kind = "robocop", facing = "right" }]
prompt = [{ at = "4", text = "...", until = "jump" }]
platform = [{ at = "5", material = "one_way" }]
hunter = { delay = 3 }
tuning = { run_speed = 5, enemies.thug.body = "metal" }
"""
JOINED = 'map = """\n........./\\\nP.......X##\n###########\n"""'
PLAIN = "map = '''\nP..X\n####\n'''\n"


@pytest.fixture
def load(tmp_path):
    def from_text(text):
        (tmp_path / "level.toml").write_bytes(text.encode())
        return load_level(tmp_path / "level.toml")

    return from_text


def essence(level):
    return plain(level) | {"source": None}


@pytest.mark.parametrize("spell", [str.upper, str.title, lambda text: text.replace("_", "-")])
def test_keys_and_choices_may_be_spelt_in_any_case(load, spell):
    assert essence(load(MAP + spell(TABLES))) == essence(load(MAP + TABLES))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("data_centre", "moon", "theme: unknown value 'moon'; choose from core, data_centre, "),
        ("clear", "ajar", "exit: unknown value 'ajar'; choose from clear, open, switches"),
        ('"dash"', '"fly"', "skills number 2: unknown value 'fly'; choose from dash, decoy"),
        (
            "concrete",
            "wood",
            "door number 1.material: unknown value 'wood'; choose from concrete, metal",
        ),
        ("robocop", "ogre", "unknown enemy kind 'ogre'; choose from thug, robocop"),
        ('"metal"', '"jelly"', "thug.body: unknown value 'jelly'; choose from armour, flesh"),
        ("delay", "wait", "hunter: unknown key `wait`; choose from delay"),
        ("run_speed", "runspeed", "choices are run_speed, "),
        ("hunter", 'Exit = "open"\nhunter', "`exit` is given twice"),
        ("thug.body", "thug.Char", "`Char` cannot be tuned"),
    ],
)
def test_a_wrong_word_gets_its_choices(load, old, new, message):
    with pytest.raises(LevelError) as refusal:
        load(MAP + TABLES.replace(old, new))
    assert message in str(refusal.value)


def test_an_environments_words_may_be_in_any_case():
    env = gymnasium.make(
        "rogue_env:Rogue-v0", level="2_Foundry", obs_type="Pixels", reward="SPARSE"
    )
    assert env.reset(seed=0)[0].ndim == 3
    assert (env.unwrapped.world.level.theme, env.step([0] * 5)[1]) == ("foundry", 0)
    with pytest.raises(ValueError, match="choose from state, pixels"):
        RogueEnv(obs_type="ram")


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"name = “Café”\n{PLAIN}", "line 1: a curly quote, “ (U+201C left double quotation mark)"),
        (f'{PLAIN}name = "Café”\n', "line 5: a curly quote, ” (U+201D"),
        (f"name = 'Café’\n{PLAIN}", "a curly quote, ’ (U+2019"),
        (f"{PLAIN}name = 'Café’", "line 5: a curly quote, ’ (U+2019"),
        ("map = ‘‘‘\nPX\n’’’", "line 1: a curly quote, ‘ (U+2018"),
        ("map = '''\nPX\n’’’\nname = 'x'", "line 3: a curly quote, ’ (U+2019"),
        (f"magazine\xa0= 3\n{PLAIN}", "line 1: U+00A0 no-break space; use an ordinary space"),
        (f"{PLAIN}magazine = 3\u200b", "line 5: U+200B zero width space"),
        (f"{PLAIN}magazine = –3", "– (U+2013 en dash)"),
        (PLAIN.replace("P.", "P\xa0"), "column 2: unknown character U+00A0 no-break space"),
        (PLAIN.replace("P.", "P…"), "unknown character … (U+2026 horizontal ellipsis)"),
        (f'name = "Ada’s"\nmagazine = six\n{PLAIN}', "not valid TOML: Invalid value (at line 2"),
        (JOINED, "joins its row to the next; put the map between '''"),
        (JOINED.replace("\\", "\\  "), 'line 2: between """ a backslash joins its row'),
        (JOINED.replace("\\", "\\.."), "put the map between '''"),
        (JOINED.replace("\\", "\\n."), "put the map between '''"),
        (JOINED.replace("\\", "\\r."), "put the map between '''"),
    ],
    ids=range(17),
)
def test_a_slip_is_named(load, text, message, ending):
    with pytest.raises(LevelError) as refusal:
        load(text.replace("\n", ending))
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        'map = """\n../\\\\\nP..X\n####\n"""',
        'map = """\\\n../\\\\\nP..X\n####\\\n"""',
        'map = """../\\\\\\nP..X\\n####"""',
        'map = "../\\\\\\nP..X\\n####"',
    ],
    ids=["doubled", "at the ends", "on one line", "as a program writes it"],
)
def test_escapes_that_are_meant_still_load(load, text):
    assert load(text).tiles == load("map = '''\n../\\\nP..X\n####\n'''").tiles


def test_a_replay_of_a_level_with_joined_rows_still_plays():
    env = Recorder(RogueEnv(Source("joined", JOINED)))
    env.reset(seed=0)
    env.step([2, 0, 0, 0, 0])
    assert env.replay().first_difference() is None


def test_an_indented_map_loads_as_drawn_with_a_warning(load):
    with pytest.warns(UserWarning, match="level.toml: .* indented by 4 spaces.* pit"):
        assert load("map = '''\n    P..X\n\n    ####\n    '''").width == 8
    with warnings.catch_warnings(action="error"):
        assert load("map = '''\n  P..X\n######\n'''").width == 6
