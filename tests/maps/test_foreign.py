"""Tiled maps of other games, read by a legend."""

from pathlib import Path

import pytest

from tests.maps.drawings import THEIRS, X, Y, drawing, layer, objects, save
from train.maps.foreign import parse_legend
from train.support.errors import UsageError

PLACES = "--start", "0,0", "--exit", "5,0"
EMPTY = layer("Sky", [[0] * 6] * 4)
PLATFORMS = layer(
    "Platforms", [[0] * 6, [0, 2, 0, 0, 0, 0], [0, 2, 3, 3 | X, 3 | Y, 0], [1 | X] * 6]
)


def test_a_class_comes_before_its_layer_and_the_rest_is_listed(convert):
    mobs = objects(
        '<object id="1" type="Mob" x="160" y="40" width="32" height="56"/>',
        '<object id="2" name="coin" x="0" y="0"/>',
        name="Actors",
    )
    save(
        layer("Clouds", [[5] * 6] * 4),
        f'<group name="World">{PLATFORMS}</group>',
        mobs,
        tileset=THEIRS,
    )
    said = convert("map.tmx", "a.toml", "--legend", "platforms=#, ladder==,Slope=/,Mob=e", *PLACES)
    assert drawing("a.toml") == ["P....X", ".=....", ".=/\\#e", "######"]
    assert "Clouds: 24 cells" in said and "Actors > coin: 1 object" in said
    convert("map.tmx", "a.toml", "--legend", "World=M,Clouds=#,cave:1=.,coin=P", "--exit", "5,0")
    assert drawing("a.toml") == ["P####X", "#.####", "#.MMM#", "MMMMMM"]


@pytest.mark.parametrize(
    ("shape", "rows"),
    [
        ('x="30" y="62" width="100" height="40">', ["......", ".###..", "......"]),
        ('x="32" y="70" width="64" height="6">', ["......", ".##...", "......"]),
        ('x="96" y="32" width="96" height="32" rotation="90">', ["..#...", "..#...", "..#..."]),
        ('gid="1" x="64" y="96" width="32" height="32">', ["......", "..#...", "......"]),
        ('x="0" y="32" width="192" height="96"><ellipse/>', [".####.", "######", ".####."]),
        ('x="0" y="128"><polygon points="0,0 110,0 110,-120"/>', ["..#...", ".##...", "###..."]),
        ('x="0" y="40"><polyline points="0,0 80,0 80,70"/>', ["###...", "..#...", "..#..."]),
        ('x="-999" y="96" width="1e9" height="1e9">', ["......", "......", "######"]),
    ],
)
def test_terrain_fills_an_objects_shape(convert, shape, rows):
    save(EMPTY, objects(f'<object id="1" {shape}</object>', name="Walls"), tileset=THEIRS)
    convert("map.tmx", "a.toml", "--legend", "Walls=#", *PLACES)
    assert drawing("a.toml")[1:] == rows


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "--legend 'Ground=#,Mob=e'; it has 'Platforms', 'ladder', 'Slope'"),
        (("--legend", "Platform=#"), "does not have; choose from Platforms, ladder, Slope"),
        (("--legend", "Platforms=#"), "no start: give --start X,Y"),
        (("--legend", "Platforms=#", "--start", "6,0"), "off the map, which is 6 by 4 tiles"),
        (("--legend", "Platforms=#", "--start", "1.5,0"), "takes a column and a row"),
        (("--legend", "ladder=P", "--exit", "0,0"), "(1, 2): two starts; the first is at (1, 1)"),
        (("--legend", "ladder=#", "--start", "0,0", "--exit", "0,0"), "are the same tile"),
    ],
)
def test_refusals(convert, arguments, message):
    save(PLATFORMS, tileset=THEIRS)
    assert message in convert("map.tmx", "a.toml", *arguments, status=2)
    assert not Path("a.toml").exists()


def test_a_legend_takes_any_name():
    text = "Tile Layer 1=#,a, b==,x=y=M, Slope = \\,"
    assert parse_legend(text) == {"Tile Layer 1": "#", "a, b": "=", "x=y": "M", "Slope": "\\"}


@pytest.mark.parametrize("text", ["", "A", "A=", "A=##", "A=##,B=#", "A=?", "A=#,A=M", "=#"])
def test_a_legend_that_is_mistyped(text):
    with pytest.raises(UsageError, match="--legend"):
        parse_legend(text)
