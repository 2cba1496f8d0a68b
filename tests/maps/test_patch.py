"""An edit of a designer's own map leaves the rest of it as it was."""

from pathlib import Path

import pytest

from rogue_env.level.load import load_level
from tests.maps.drawings import built, gid, layer, objects, properties, save, thing
from train.maps.export import exported
from train.tune.edits import Edit, edited

EVERYTHING = Path(__file__).parent / "everything.toml"


def mended(original, out, *edits):
    source = edited(load_level(original).source, edits)
    (data,) = exported(source.text, Path(out), Path(original)).values()
    Path(out).parent.mkdir(exist_ok=True)
    Path(out).write_bytes(data)
    assert built(out) | {"name": ""} == built(source) | {"name": ""}
    return data.decode()


def test_layers_notes_and_objects_stay_and_the_tileset_is_still_found():
    note = objects('<object id="8" x="0" y="0"><text>Too hard?</text></object>', name="notes")
    actors = objects(thing(1, "thug", 3, 0), thing(2, "sign", 1, 0, text="Hi"), name="Actors")
    save(properties(Magazine=1), layer("Rock", ["P......X", "##..####"]), actors, note)
    cells = ((2, 1), "="), ((4, 1), "M"), ((3, 0), "."), ((5, 0), "e")
    text = mended("map.tmx", "out/map.tmx", Edit("", cells, ((("magazine",), 2),)))
    for kept in 'name="Rock"', 'name="Actors"', "Too hard?", '"../last_magazine.tsx"', 'id="2"':
        assert kept in text


def test_an_infinite_map():
    numbers = f"{gid('start')},0,{gid('exit')},1,0,1"
    chunk = f'<chunk x="16" y="0" width="3" height="2">{numbers}</chunk>'
    save(
        f'<layer name="G" width="9" height="9"><data encoding="csv">{chunk}</data></layer>',
        infinite=1,
    )
    assert 'infinite="1"' in mended("map.tmx", "out.tmx", Edit("", (((2, 1), "="),)))


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_pieces_that_are_changed_moved_and_added_keep_their_links(convert, tiled, suffix):
    convert(EVERYTHING, f"map{suffix}")
    supply = ("supply", (("at", "Z"), ("kind", "crate"), ("call", "Y")))
    text = mended(
        f"map{suffix}",
        f"out{suffix}",
        Edit("", (((18, 6), "."), ((14, 6), "2"))),  # the captor
        Edit("", keys=((("platform", 0, "speed"), 2.0),)),
        Edit("", (((23, 6), "Z"), ((25, 5), "Y")), tables=(supply,)),
    )
    assert "Tuned" in text
    tiled("tiled", "--export-map", "tmx", f"out{suffix}", "saved.tmx")
    assert built("saved.tmx") == built(f"out{suffix}")
