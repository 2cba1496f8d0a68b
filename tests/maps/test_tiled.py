"""Maps as designers draw them with our tileset, and their mistakes."""

import base64
import gzip
import json
import re
import struct
import zlib
from pathlib import Path

import gymnasium
import pytest
import zstandard

from rogue_env import LevelError, LevelWarning
from rogue_env.level.load import level_files, load_level
from tests.maps.drawings import (
    DIAGONAL,
    FLOOR,
    THEIRS,
    X,
    Y,
    built,
    drawing,
    gid,
    layer,
    objects,
    properties,
    save,
    thing,
)

GROUND = layer("Ground", ["........"] * 3 + list(FLOOR))
DOOR = thing(1, "door", 5, 1, high=3)
BLANK = '<object id="9"/>'
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def line(id_, x, y, points, tag="polyline"):
    return f'<object id="{id_}" x="{x}" y="{y}"><{tag} points="{points}"/></object>'


def packed(data, compression, size='width="8" height="2"'):
    text = base64.b64encode(PACKERS[compression](data)).decode()
    how = f' compression="{compression}"' * bool(compression)
    return f'<layer name="G" {size}><data encoding="base64"{how}>\n {text}\n</data></layer>'


def test_a_map_is_a_level_for_the_environment_and_the_commands():
    env = gymnasium.make("rogue_env:Rogue-v0", level=save(GROUND))
    env.reset(seed=0)
    assert (env.unwrapped.world.level.name, env.unwrapped.world.state.player.x) == ("map", 0.5)
    assert level_files("map.tmx") == [Path("map.tmx"), Path("last_magazine.tsx")]


@pytest.mark.parametrize("compression", PACKERS)
def test_every_encoding(compression):
    numbers = [gid("start"), 0, 0, 0, 0, 0, 0, gid("exit")] + [gid("concrete")] * 8
    assert drawing(save(packed(struct.pack("<16I", *numbers), compression))) == list(FLOOR)


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_layer_that_inflates_to_far_more_than_the_map_is_refused(compression):
    with pytest.raises(LevelError, match="100001 tiles where 16 belong"):
        load_level(save(packed(bytes(50_000_000), compression)))


def test_properties_may_all_be_text_and_in_any_case():
    values = {"Magazine": "2", "skills": "Dash, wall run", "tuning.burn_out": "False"}
    values |= {"tuning.enemies.thug.speed": "2.5", "par.time": "30", "name": "12"}
    level = load_level(save(properties(**values), GROUND, objects(thing(1, "saw", 3, 0, Speed=4))))
    assert (level.magazine, level.skills, level.name) == (2, {"dash", "wall_run"}, "12")
    assert (level.tuning.burn_out, level.tuning.enemies["thug"].speed) == (False, 2.5)
    assert level.par.time == 30


def test_layers_add_up_through_groups_whether_hidden_or_not_but_for_notes():
    more = layer("More", ["........"] * 3 + ["...e....", "MM......"], 'visible="0"')
    moved = layer("Moved", ["=......."] + ["........"] * 4, 'offsetx="64" offsety="0"')
    notes = f'<group name="Notes">{layer("Idea", ["########"] * 5)}{objects(BLANK)}</group>'
    label = '<object id="3" x="0" y="0"><text>Hello</text></object>'
    file = save(
        GROUND, f'<group name="A" offsety="32">{moved}</group>', more, notes, objects(label)
    )
    assert drawing(file) == ["........", "..=.....", "........", "P..e...X", "MM######"]


@pytest.mark.parametrize(
    ("name", "flips", "char"),
    [
        ("slope_se", X, "\\"),
        ("slope_se", DIAGONAL, "/"),
        ("deflector_se", Y, "T"),
        ("deflector_se", X | Y, "F"),
        ("deflector_sw", DIAGONAL, "T"),
        ("deflector_sw", DIAGONAL | X, "F"),
        ("metal", X | Y | DIAGONAL, "M"),
        ("spikes", X, "^"),
    ],
)
def test_a_flipped_tile_is_what_it_looks_like(name, flips, char):
    assert drawing(save(layer("G", [["P", gid(name) | flips, "X"], "###"])))[0] == f"P{char}X"


def test_flipping_turns_the_player_and_an_enemy_round():
    tiles = layer("G", [[gid("start") | X, ".", gid("thug") | X, "e", ".", "X"], "######"])
    level = load_level(save(tiles, objects(thing(1, "robocop", 4, 0, flips=X))))
    assert (level.facing, [spawn.facing for spawn in level.spawns]) == (-1, [1, -1, 1])


def test_objects_snap_to_tiles_and_a_door_takes_the_place_of_a_wall():
    wall = layer("Wall", [".....#.."] * 4 + ["........"])
    box = '<object id="4" class="Door" x="70" y="-3" width="29" height="70"/>'
    lying = (
        f'<object id="5" gid="{gid("door")}" x="192" y="0" width="64" height="32" rotation="90"/>'
    )
    switch = thing(2, "switch", 1.2, 2.3, **{"opens": [1], "opens 2": [4]})
    level = load_level(
        save(GROUND, wall, objects(DOOR, switch, box, lying, thing(6, "thug", 3, 3)))
    )
    assert [(d.box, d.switches) for d in level.doors] == [
        ((5, 1, 6, 4), 1),
        ((2, 0, 3, 2), 1),
        ((6, 0, 7, 2), 0),
    ]
    assert (level.switches[0].box, drawing("map.tmx")[3][3]) == ((1, 2, 2, 3), "e")


def test_a_line_is_the_path_of_what_it_starts_on_and_a_polygon_loops():
    lift, saw = thing(1, "platform", 0, 2, wide=3), thing(2, "saw", 5, 0)
    paths = line(3, 48, 70, "0,0 0,-64"), line(4, 176, 16, "0,0 64,0 64,32", "polygon")
    level = load_level(save(GROUND, objects(*paths, lift, saw)))
    assert list(level.platforms[0].track.points) == [(0, 2), (0, 0), (0, 2)]
    assert "loop = true" in level.source.text and (7.5, 1.5) in level.saws[0].track.points


def test_two_pieces_may_share_a_tile():
    signs = (thing(n, "sign", n, 3, text="Hi") for n in (2, 3))
    level = load_level(save(GROUND, objects(*signs, thing(4, "switch", 3, 3))))
    assert [sign.box[0] for sign in level.signs] == [2, 3] and level.switches[0].box[0] == 3


@pytest.mark.parametrize("template", ["door.tx", "door.tj"])
def test_an_object_has_what_it_leaves_of_its_template(convert, template):
    Path("parts").mkdir()
    source = "../last_magazine.tsx"
    Path("parts/door.tx").write_text(
        f'<template><tileset firstgid="7" source="{source}"/><object gid="{gid("door") + 6}" '
        f'width="32" height="64">{properties(material="concrete")}</object></template>'
    )
    shape = {"gid": gid("door", material="concrete"), "width": 32, "height": 64}
    tileset = {"firstgid": 1, "source": source}
    Path("parts/door.tj").write_text(json.dumps({"tileset": tileset, "object": shape}))
    plain = f'<object id="1" template="parts/{template}" x="64" y="128"/>'
    taller = f'<object id="2" template="parts/{template}" x="128" y="128" height="96">'
    taller += properties(material="metal") + "</object>"
    level = load_level(save(GROUND, f"<group>{objects(plain, taller)}</group>"))
    assert [(d.box, d.metal) for d in level.doors] == [((2, 2, 3, 4), False), ((4, 1, 5, 4), True)]
    assert Path("parts", template) in level_files("map.tmx")


def test_an_infinite_map_is_cut_to_its_tiles():
    numbers = f"0,0,0,0,0,{gid('start')},0,{gid('exit')},0,1,1,1,0,0,0,0"
    chunk = f'<chunk x="-4" y="0" width="4" height="4">{numbers}</chunk>'
    tiles = (
        f'<layer name="G" width="9999" height="9999"><data encoding="csv">{chunk}</data></layer>'
    )
    empty = '<layer name="E" width="9" height="9"><data encoding="csv"/></layer>'
    with pytest.warns(LevelWarning, match=r"its tile \(-3, 0\) is now \(0, 0\)"):
        rows = drawing(save(tiles, empty, objects(thing(1, "stim", -2, 1)), infinite=1))
    assert rows == ["...", "P!X", "###"]


@pytest.mark.parametrize("file", ["level.tmx", "level.tmj", "level.ldtk"])
def test_a_file_from_windows_loads_like_a_clean_one(convert, file):
    convert("1_streets", file)
    clean = built(file)
    Path(file).write_bytes(b"\xef\xbb\xbf\r\n" + Path(file).read_bytes().replace(b"\n", b"\r\n"))
    assert built(file) == clean


WHOLE = '<object id="7" class="lock_in" x="0" y="0" width="256" height="160">'
MISTAKES = {
    "the door at (5, 1) has no property 'colour'": [thing(1, "door", 5, 1, colour="red")],
    "the saw at (3, 1): speed: expected a number <= 20": [thing(1, "saw", 3, 1, speed=99)],
    "the saw at (3, 1): speed: expected a number, got text": [thing(1, "saw", 3, 1, speed="2,5")],
    "the switch at (2, 1): `opens` points at something that is no door": [
        thing(2, "switch", 2, 1, opens=[33])
    ],
    "the sign at (2, 4) needs a free tile, and (2, 4) has the concrete": [thing(1, "sign", 2, 4)],
    "the stim at (0, 3) shares its tile with the start": [thing(1, "stim", 0, 3)],
    "the stim at (9, 3) is off the map": [thing(1, "stim", 9, 3)],
    "the door at (7, -1) reaches off the map": [thing(1, "door", 7, -1, high=2)],
    "the door at (5, 1) shares (5, 2) with another": [DOOR, thing(2, "sign", 5, 2)],
    "the door at (5, 1) has `closes_after`, but no switch": [
        thing(1, "door", 5, 1, closes_after=2)
    ],
    "(3, 3): two starts; the first is at (0, 3)": [thing(1, "start", 3, 3)],
    "the object at (0, 0) has no class": ['<object id="1" x="0" y="0" width="9" height="9"/>'],
    "has the unknown class 'dor'; the nearest": ['<object id="1" type="dor" x="0" y="0"/>'],
    "the line from (3, 0) is nobody's path": [line(1, 100, 10, "0,0 50,0")],
    "nothing links to the call point at (3, 3)": [thing(1, "call_point", 3, 3)],
    "the lock in at (0, 0): set `doors` to a door": [WHOLE + "</object>"],
    "draw it inside the walls": [DOOR, WHOLE + properties(doors=[1]) + "</object>"],
    "the hunter at (3, 3) is the second": [thing(1, "hunter", 2, 3), thing(2, "hunter", 3, 3)],
    "its template gone.tx is missing": ['<object id="1" template="gone.tx" x="0" y="0"/>'],
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_in_an_object_is_named_by_its_place(message):
    with pytest.raises(LevelError, match=f"^map.tmx: .*{re.escape(message)}"):
        load_level(save(GROUND, objects(*MISTAKES[message])))


OLD = '<layer name="G" width="1" height="1"><data><tile gid="1"/></data></layer>'
BAD_MAPS = {
    "the map is isometric": lambda: save(GROUND, orientation="isometric"),
    "the limit is 100,000 tiles": lambda: save(GROUND, width=40_000, height=40_000),
    "its tileset gone.tsx is missing": lambda: save(
        GROUND, tileset='<tileset firstgid="1" source="gone.tsx"/>'
    ),
    "not drawn with Last Magazine's tileset": lambda: save(GROUND, tileset=THEIRS),
    "XML tile layer format, which Tiled has deprecated": lambda: save(OLD),
    "has 39 tiles where 40 belong": lambda: save(GROUND.replace("0,", "", 1)),
    "the map is damaged: invalid literal": lambda: save(GROUND.replace("0,", "x,", 1)),
    "it is damaged, or is not from Tiled": lambda: save(GROUND[:-3]),
    "is turned over": lambda: save(layer("G", [["P", gid("spikes") | Y, "X"]])),
    "put it in an object layer": lambda: save(layer("G", [["P", gid("door"), "X"]])),
    "the tile at (1, 0) in the layer 'G' has no class": lambda: save(layer("G", [["P", 16, "X"]])),
    "no exit: put an exit in the map": lambda: save(layer("G", ["P.", "##"])),
    "unknown key `magazin`": lambda: save(properties(magazin=1), GROUND),
    "tuning: unknown key `speed`": lambda: save(properties(**{"tuning.speed": 1}), GROUND),
    "format 2 is newer": lambda: save(properties(format=2, new=1), GROUND),
    "no such file": lambda: "map.tmx",
}


@pytest.mark.parametrize("message", BAD_MAPS)
def test_a_map_that_cannot_be_a_level_gets_one_message(message):
    with pytest.raises(LevelError, match=f"^map.tmx: .*{re.escape(message)}"):
        load_level(BAD_MAPS[message]())


@pytest.mark.parametrize("text", ["x", "[]", "{}", '{"orientation": "orthogonal"}', "[" * 100_000])
def test_json_that_is_no_map(text):
    Path("map.json").write_text(text)
    with pytest.raises(LevelError, match=r"damaged|not from Tiled|not a Tiled map"):
        load_level("map.json")


def test_json_from_a_script_may_have_nulls_and_numbers_for_names(convert):
    expected = load_level(save(GROUND, objects(DOOR))).source.text
    convert("map.tmx", "map.tmj")
    map_ = json.loads(Path("map.tmj").read_text())
    map_["properties"].append({"name": "tuning.run_speed", "type": "float", "value": None})
    for number, each in enumerate(map_["layers"], 1):
        each["name"] = number
        for shape in each.get("objects", ()):
            shape["name"] = None
    Path("map.tmj").write_text(json.dumps(map_))
    assert load_level("map.tmj").source.text == expected


def test_an_empty_file_is_called_so():
    Path("map.tmx").write_text("\n")
    with pytest.raises(LevelError, match="the file is empty"):
        load_level("map.tmx")


def test_the_manuals_level_as_tiled_saved_it():
    level = load_level(Path(__file__).with_name("well.tmx"))
    ((door,), (switch,)) = level.doors, level.switches
    assert (door.box, door.switches, switch.centre) == ((24, 6, 25, 8), 1, (22.5, 3.5))


def test_an_output_may_not_be_a_tileset_of_the_input(convert):
    save(GROUND, tileset='<tileset firstgid="1" source="tiles.json"/>')
    Path("tiles.json").write_text("{}")
    assert "one of the inputs" in convert("map.tmx", "tiles.json", status=2)
    assert "end it with .toml" in convert("map.tmx", "level.txt", status=2)
