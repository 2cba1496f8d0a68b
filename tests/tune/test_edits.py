"""An edit changes what it says, and no other byte of the file."""

import pytest

from rogue_env.level.load import campaign, load_level
from rogue_env.level.source import Source
from train.tune.edits import Edit, changed_cells, edited, painted

TEXT = """# map = 'not this one'
Magazine   = 1  # tight
"map" = '''

P...1.X
##\\ #
''' # the map

[[laser]]
at = "1"  # [[laser]]
# About the sign
[[sign]]
at = "1"
text = \"""
off = 3\"""

[[ laser ]]
at = "1"
off = 2
"""


def after(text, *edits):
    return edited(Source("a.toml", text), edits).text


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_tiles_and_keys(end):
    keys = (
        (("magazine",), 2),
        (("exit",), "clear"),
        (("laser", 0, "off"), 4.5),
        (("laser", 1, "off"), 3.0),
    )
    wanted = (
        TEXT.replace("= 1 ", "= 2 ").replace("##\\ #", "#M\\ #.=").replace("off = 2", "off = 3")
    )
    wanted = wanted.replace('"map"', 'exit = "clear"\n"map"').replace(
        "# About", "off = 4.5\n# About"
    )
    edit = Edit("", (((1, 1), "M"), ((6, 1), "=")), keys)
    assert after(TEXT.replace("\n", end), edit) == wanted.replace("\n", end)


@pytest.mark.parametrize(
    ("old", "new"),
    [('"""\nP.X\n#\\\\#\n"""', '"""\nP+X\n#\\\\#\n"""'), ('"P.X\\n###"', '"P+X\\n###"')],
)
def test_a_map_keeps_its_quotes(old, new):
    assert after(f"map = {old}", Edit("", (((1, 0), "+"),))) == f"map = {new}"


def test_a_table_is_added_at_the_end():
    edit = Edit("", (((2, 0), "2"),), tables=(("supply", (("at", "2"), ("kind", "stim"))),))
    assert after(TEXT, edit).endswith('off = 2\n\n[[supply]]\nat = "2"\nkind = "stim"\n')


@pytest.mark.parametrize("name", campaign())
def test_one_tile_of_a_large_level_is_one_character_of_its_file(name):
    level = load_level(name)
    cell = int(level.start[0]), int(level.start[1]) - 1
    new = edited(level.source, [painted("", [cell], "+")])
    assert sum(a != b for a, b in zip(level.source.text, new.text, strict=True)) == 1
    assert changed_cells(level.source, new) == {cell: (".", "+")}


def test_places_in_words():
    cells = [(1, 1), (2, 1), (3, 1), (7, 4)]
    assert painted("at {}", cells, "#").text == "at (1, 1) to (3, 1), (7, 4)"
